"""The rows under `decodings` and `votes`, which are made of other rows' predictions."""

from collections.abc import Mapping
from dataclasses import replace

from seamline.config.loading import built_in
from seamline.config.schema import TableRow
from seamline.models.registry import lookup
from seamline.planning.systems import Experiment, System
from seamline.planning.targets import Targets, find
from seamline.runtime.choices import Task
from seamline.runtime.settings import ConfigError


def resolve_decoding(
    name: str, targets: Targets, experiments: Mapping[str, Experiment], rows: Mapping[str, System]
) -> System:
    """Return the row that decodes an experiment's pairwise scores in another way."""
    row = targets.config.decodings[name]
    where = f"decodings.{name}.scores"
    model = find("experiment", row.scores, experiments, where).recipe.model
    if not lookup(model).scores_pairs:
        raise ConfigError(where, f"{model} stores no pairwise scores; b_tsort does")
    system = _made_of(name, row, [row.scores], targets, rows, where)
    return replace(system, leaks=system.leaks or row.method == "topological_gold")


def resolve_vote(name: str, targets: Targets, rows: Mapping[str, System]) -> System:
    """Return the row in which some of `rows` vote."""
    row = targets.config.votes[name]
    for member in row.weights:
        find("member", member, dict.fromkeys(row.members), f"votes.{name}.weights")
    return _made_of(name, row, row.members, targets, rows, f"votes.{name}.members")


def _made_of(
    name: str,
    row: TableRow,
    member_names: list[str],
    targets: Targets,
    rows: Mapping[str, System],
    where: str,
) -> System:
    """Return a row over the task, the targets and the seeds that its members have in common."""
    members = [find("row", member, rows, where) for member in member_names]
    task = _shared_task(members, where)
    tests = _shared_corpora([member.tests for member in members], task, targets)
    absent_lists = [list(targets.absent), *(member.without for member in members)]
    absent = _shared_corpora(absent_lists, task, targets)
    protocols = [
        protocol
        for protocol in targets.protocols_of(row, task)
        if all(_is_scored_under(member, protocol, targets) for member in members)
    ]
    seeds = _shared_seeds(members)

    named_members = list(zip(member_names, members, strict=True))
    if not seeds:
        listing = "; ".join(f"{key}: {member.seeds}" for key, member in named_members)
        raise ConfigError(where, f"the members share no seed ({listing})")
    # A built-in vote that nobody asked for may lose its members' corpora to the user's own.
    is_idle = name in built_in("votes") and name not in (targets.config.rows or [])
    if not (tests or protocols or absent or is_idle):
        listing = "; ".join(f"{key}: {member.tests}" for key, member in named_members)
        raise ConfigError(where, f"the members share no test corpus ({listing})")
    return System(
        label=row.label or name,
        tables=row.tables or [],
        tasks=(task,),
        tests=tests,
        seeds=seeds,
        members=member_names,
        leaks=any(member.leaks for member in members),
        protocols=protocols,
        is_fixed=all(member.is_fixed for member in members),
        is_sampled=any(member.is_sampled for member in members),
        without=absent,
    )


def _shared_task(members: list[System], where: str) -> Task:
    """Return the first task that every member can do, or raise an error if there is none."""
    for task in members[0].tasks:
        if all(task in member.tasks for member in members):
            return task
    raise ConfigError(where, "the members must be only orderers or only inserters")


def _shared_corpora(lists: list[list[str]], task: Task, targets: Targets) -> list[str]:
    """Return the task's corpora that are in all of the lists, in the order of the first."""
    shared = [corpus for corpus in lists[0] if all(corpus in corpora for corpora in lists)]
    return [corpus for corpus in shared if targets.task_of(corpus) == task]


def _shared_seeds(members: list[System]) -> list[int]:
    """Return the seeds of all members that depend on one, or else those of the first member."""
    seeded = [member for member in members if member.depends_on_seed]
    if not seeded:
        return list(members[0].seeds)
    return [seed for seed in seeded[0].seeds if all(seed in member.seeds for member in seeded)]


def _is_scored_under(member: System, protocol: str, targets: Targets) -> bool:
    """Return whether a row has predictions for a protocol. A fixed one's are on its corpus."""
    if member.is_fixed:
        return targets.corpus_of(protocol) in member.tests
    return protocol in member.protocols
