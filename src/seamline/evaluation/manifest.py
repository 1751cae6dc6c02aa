"""What the workflow tells the evaluation: the rows, and the files that hold their evidence."""

from pathlib import Path

from seamline.config.schema import Comparison, InsertionTable, Protocol, Published, Recipe
from seamline.runtime.choices import Task
from seamline.runtime.run_folder import RUN
from seamline.runtime.settings import Section


class CorpusFiles(Section):
    label: str
    task: Task
    bundled: bool
    stands_in_for: str | None
    unseen: list[str]  # genres
    puzzles: Path
    answers: Path
    selection: Path
    embeddings: dict[Path, str | None]  # each report, with the view that an inserter embedded


class Reading(Section):
    """An experiment's recipe, and the files that follow from its features."""

    recipe: Recipe | None = None
    encoder: Path | None = None
    graphs: dict[str, Path] = {}  # noqa: RUF012
    parser: Path | None = None
    resolver: Path | None = None


class RowFiles(Reading):
    label: str
    tables: list[str]
    seeds: list[int]
    members: list[str]
    task: Task
    leaks: bool
    is_fixed: bool
    predictions: dict[str, list[Path]]  # by corpus or protocol, one for each seed
    stored_runs: list[Path]  # behind it, that the workflow did not make
    # An experiment's:
    uses: list[str] = []  # noqa: RUF012
    is_shipped: bool = False
    train: list[str] = []  # noqa: RUF012
    runs: list[Path] = []  # noqa: RUF012
    sweep: dict[str, Reading] = {}  # noqa: RUF012
    # A vote's, a decoding's, an outside system's:
    weights: dict[str, float] = {}  # noqa: RUF012
    decoding: str | None = None
    outside: list[Path] = []  # noqa: RUF012


class Manifest(Section):
    preset: str
    departures: list[str]  # the settings that are not the preset's
    corpora: dict[str, CorpusFiles]
    rows: dict[str, RowFiles]
    audit: dict[str, Comparison]
    protocols: dict[str, Protocol]
    insertion_tables: dict[str, InsertionTable]
    references: dict[Task, str]
    references_by_corpus: dict[str, str]  # where another row stands in for the task's
    published: dict[str, Published]  # by row, what the config quotes
    quoted: dict[str, str]  # the labels of those rows that are nothing but a quotation
    incomplete: dict[str, list[str]]  # rows, and the corpora that they go without
    absent: dict[str, str]  # those corpora, and what is missing
    skipped: dict[str, str | None]  # each with the settings that it lacks, if that is why

    def files(self) -> list[str]:
        """Return the paths of the files that the evaluation needs to have been made, sorted."""
        paths: list[Path | None] = []
        for corpus in self.corpora.values():
            paths += [corpus.puzzles, corpus.answers, corpus.selection, *corpus.embeddings]
        for row in self.rows.values():
            paths += [*row.runs, *row.outside, row.encoder, row.parser, row.resolver]
            paths += [path for by_seed in row.predictions.values() for path in by_seed]
        return sorted({str(path) for path in paths if path})


def read_manifest(path: Path) -> Manifest:
    """Return the manifest, in which a row with a sweep reads what its chosen point does."""
    manifest = Manifest.model_validate_json(path.read_bytes())
    for name, row in manifest.rows.items():
        if row.sweep and row.runs:
            chosen = RUN.read_json(row.runs[0])["facts"]["chosen"]
            manifest.rows[name] = row.model_copy(update=dict(row.sweep[chosen]))
    return manifest
