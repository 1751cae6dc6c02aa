"""Faults that would otherwise stop a job, found before any job starts."""

import logging
import sys
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from seamline.config.loading import PRESETS, read_yaml
from seamline.errors import SeamlineError
from seamline.evaluation.claims import read_claims
from seamline.models.registry import MODELS, lookup, model_class
from seamline.planning.plan import Plan
from seamline.planning.systems import Experiment
from seamline.runtime.settings import ConfigError

log = logging.getLogger(__name__)


def check(plan: Plan) -> None:
    """Raise an error for a fault in the plan, and warn of what its tables will lack."""
    _check_data_dir(plan)
    _check_users_models(plan)
    covered = _puzzles_answered_outside(plan)
    for name in plan.references.values():
        if name not in plan.rows and not plan.has_default_reference:
            log.warning("warning: the reference %s is not among `rows`, so nothing is tested", name)
    for name in plan.config.votes.keys() & plan.rows.keys():
        _check_vote(plan, name, covered)
    for name, corpora in plan.incomplete.items():
        log.warning("warning: the row %s goes without %s", name, " and ".join(corpora))
    causes = {plan.absent[corpus] for corpora in plan.incomplete.values() for corpus in corpora}
    for cause in causes:
        log.warning("warning: %s", cause)


def _check_users_models(plan: Plan) -> None:
    """Raise an error if a model from outside the registry cannot be imported."""
    for name, row in plan.needed.items():
        if row.recipe.model not in MODELS:
            sys.path.append(str(Path.cwd()))  # where a job finds it
            try:
                model_class(row.recipe.model)
            except SeamlineError as error:
                raise ConfigError(f"experiments.{name}.model", str(error)) from None


def _puzzles_answered_outside(plan: Plan) -> dict[tuple[str, str], set[str]]:
    """Return the ids of the puzzles that each outside row's files answer, by row and corpus."""
    covered = {}
    for name in plan.config.outside.keys() & plan.rows.keys():
        for corpus, file in plan.config.outside[name].files.items():
            # A bad file is left to fail its own job, which also takes the old tables away.
            with suppress(SeamlineError):
                claims = read_claims(Path(file).expanduser())
                covered[name, plan.really_read(corpus)] = {claim.id for claim in claims}
    return covered


def _check_data_dir(plan: Plan) -> None:
    """Stop where the bundled sample would be read in place of the files that the user gave."""
    config = plan.config
    corpora = [config.corpora[name] for name in plan.corpora]
    if not config.data_dir or not any(corpus.bundled for corpus in corpora):
        return
    reads_data_dir = any(not corpus.bundled and not corpus.path for corpus in corpora)
    preset_stand_ins = read_yaml(PRESETS / f"{config.preset}.yaml").get("stand_ins", {})
    replaced = [
        config.corpora[name].source or name
        for name, stand_in in preset_stand_ins.items()
        if name in config.corpora
        and plan.really_read(name) == stand_in
        and stand_in in plan.corpora
    ]
    is_passed_over = any(Path(config.data_dir, name).expanduser().is_dir() for name in replaced)
    if is_passed_over or not reads_data_dir:
        raise ConfigError(
            "data_dir",
            f"under the {config.preset} preset, these rows read the bundled sample and not "
            f"{config.data_dir}. To read your files, add preset=laptop, or stand_ins=null to keep "
            "this preset's rows and sizes. To read the sample, add data_dir=null",
        )


def _check_vote(plan: Plan, name: str, covered: dict[tuple[str, str], set[str]]) -> None:
    """Raise an error if two members share no puzzle, or one lacks probabilities to vote by.

    `covered` has the ids that the outside rows answer, by row and corpus.
    """
    where = f"votes.{name}.members"
    vote = plan.config.votes[name]
    for corpus in plan.rows[name].tests:
        outside_members = [member for member in vote.members if (member, corpus) in covered]
        for one, other in combinations(outside_members, 2):
            if covered[one, corpus].isdisjoint(covered[other, corpus]):
                raise ConfigError(where, f"{one} and {other} answer different puzzles of {corpus}")
    for member in vote.members:
        row = plan.every[member]
        if vote.by == "probabilities" and not (
            isinstance(row, Experiment) and lookup(row.recipe.model).has_probabilities
        ):
            raise ConfigError(where, f"{member} stores no probabilities; vote `by: answers`")
