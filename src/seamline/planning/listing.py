"""Every row of a config, with what it reads and what it still needs."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from seamline.config.chat_options import EndpointOptions
from seamline.config.loading import load_sources
from seamline.config.schema import Config
from seamline.errors import SeamlineError
from seamline.linguistics.resolver_kinds import PIPELINE_OF
from seamline.models.registry import options_of
from seamline.planning.estimates import Estimates
from seamline.planning.files import corpus_files, is_made_by_a_rule
from seamline.planning.plan import Plan
from seamline.planning.systems import Experiment


@dataclass(frozen=True)
class Listed:
    name: str
    label: str
    model: str
    corpora: list[str]
    needs: list[str]
    minutes: float
    runs: bool  # whether this config would run it


def list_rows(config: Config) -> list[Listed]:
    """Return every row, selected or not, with its model, corpora, needs and estimated time."""
    plan = Plan(config.model_copy(update={"rows": None}))
    estimates = Estimates(plan)
    listing = []
    chosen = Plan(config).rows if config.rows else plan.rows
    for name, row in plan.every.items():
        minutes = 0.0
        with suppress(SeamlineError):  # its missing files are among its needs
            minutes = round(estimates.of_row(name) / 60, 1)
        corpora = list(dict.fromkeys([*plan.read_by(name), *row.without]))
        needs = list(dict.fromkeys(_needs(plan, name)))
        listing.append(
            Listed(name, row.label, _model(plan, name), corpora, needs, minutes, name in chosen)
        )
    return listing


def _model(plan: Plan, name: str) -> str:
    """Return the name of a row's model, or its kind of row if it has no model."""
    row = plan.every[name]
    if isinstance(row, Experiment):
        return f"{row.recipe.model} (shipped)" if row.shipped else row.recipe.model
    if name in plan.config.outside:
        return "outside"
    return "vote" if name in plan.config.votes else "decoding"


def _needs(plan: Plan, name: str) -> Iterator[str]:
    """Yield in words what a row needs to run: other rows, files, settings and downloads."""
    row = plan.every[name]
    config = plan.config
    yield from (f"the row {member}" for member in row.members)
    for corpus in [*plan.read_by(name), *row.without]:
        yield from _needed_files(config, corpus)
    if name in config.outside:
        yield from (f"the file {path}" for path in config.outside[name].files.values())
    if not isinstance(row, Experiment):
        return
    options = options_of(row.recipe)
    if options.lacks:
        yield f"{options.lacks} under `models.{row.recipe.model}.options`"
    if isinstance(options, EndpointOptions):
        need = f"a key in {options.key_variable}, if the server asks for one"
        yield f"{need} (set)" if os.environ.get(options.key_variable) else need
    for other in row.builds_on:
        if not plan.experiments[other].shipped:
            yield f"the row {other}"
    for reader in (name, *row.uses):
        encoder = plan.experiments[reader].recipe.features.encoder
        if not Path(encoder).expanduser().is_dir():
            yield f"the model {encoder.partition('@')[0]}, downloaded once"
    resolution = row.preparation.graphs.resolution
    if resolution:
        parser = "Stanza's" if "stanza" in resolution else "spaCy's"
        yield f"{parser} English model, downloaded once"
        if PIPELINE_OF.get(row.recipe.features.coreference) == "corenlp":
            yield "Java, and CoreNLP's jars from Maven or CORENLP_HOME"


def _needed_files(config: Config, name: str) -> Iterator[str]:
    """Yield in words what a corpus needs: missing files, a download, or the user's files."""
    corpus = config.corpora[name]
    try:
        files = [path for _, path in corpus_files(config, load_sources(config), name)]
    except SeamlineError:
        folder = Path(config.data_dir or "DATA_DIR", corpus.source or name)
        pattern = next(iter(corpus.by_split.values()))
        expected = Path(pattern) if corpus.path else folder / pattern
        can_be_built = not corpus.path and (corpus.source or name) == "prose"
        alternative = ", or build_prose=true" if can_be_built else ""
        yield f"the files {expected} (missing){alternative}"
        return
    if any(is_made_by_a_rule(path) and not Path(path).exists() for path in files):
        yield f"a download of {corpus.source or name}"
    elif corpus.path:
        yield from (f"the file {path}" for path in corpus.by_split.values())
