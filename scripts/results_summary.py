"""A table for each paper, Pruned Graph's ladder and a chart, from the figures in docs/results/."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from matplotlib import rc_context
from matplotlib.figure import Figure as Drawing

from seamline.config.loading import merge, read_defaults, read_yaml
from seamline.config.schema import Comparison
from seamline.evaluation import cells
from seamline.evaluation.blocks import Block, Heading, Table, Text, with_code
from seamline.evaluation.figures import Figure
from seamline.evaluation.stage_summaries import METRICS
from seamline.runtime.paths import ROOT

# The runs closest to the papers' own settings. Where two score a system, the later counts.
FAIR_RUNS = ("fair_bert", "fair_insertion", "fair_insertion_bert")
TUNED = ", tuned"  # ends the label of a system's sweep
REMARK = " (depends on the shuffle)"  # after a label, and left to the run's own page
STEPS = ("Stories", "Encoder", "Size", "Fine-tuning")  # each starts from the row of the one before
# Lines of their own, beside the published figure of the system that they are a form of.
FORMS = {
    "Topological Sort with BERT-nli vectors": "Topological Sort",
    "SE-GRN with BERT-nli vectors": "SE-GRN",
    "InsertGNN with BERT-nli vectors": "InsertGNN",
    "PG with BERT-nli vectors": "Pruned Graph",
    "PG with BERT-nli vectors, states of 768": "Pruned Graph",
    "PG with BERT-nli fine-tuned": "Pruned Graph",
}
# The rows that are scored by letter stand for the first, and the others are of another table.
LEFT_OUT = ("Local chat model,", "PAV", "SSV", "MSV")
STORIES, ARXIV, TOEFL = "rocstories", "arxiv", "toefl"
METRIC = {STORIES: "tau", ARXIV: "accuracy", TOEFL: "accuracy"}


class Scores(NamedTuple):
    """One system's main figures on one corpus."""

    laptop: Figure | None  # under that preset
    fairest: Figure | None  # in the last of the fair runs that scores it
    published: float


def read_figures(run: Path, kind: str, corpus: str) -> dict[str, Figure]:
    """Return, by label, a run's figures of one kind for the main metric on the test puzzles."""
    schema = pl.DataFrame(METRICS.schema.empty_table()).schema
    frame = pl.read_csv(run, schema_overrides=schema)
    frame = frame.filter(kind=kind, corpus=corpus, split="test", metric=METRIC[corpus])
    labels = frame["label"].str.strip_suffix(REMARK)
    return dict(zip(labels, cells.figures_in(frame.select(schema.names())), strict=True))


def _beside_published(folder: Path, corpus: str) -> dict[str, Scores]:
    """Return the scores of each system that has a published figure, and of its forms."""
    laptop = read_figures(folder / "laptop.csv", "score", corpus)
    fairest: dict[str, Figure] = {}
    for name in FAIR_RUNS:
        fairest |= read_figures(folder / f"{name}.csv", "score", corpus)
    published = {}
    for label, figure in [*laptop.items(), *fairest.items()]:
        if figure.published is not None and not label.startswith(LEFT_OUT):
            published[label.removesuffix(TUNED)] = figure.published
    scored = {label.removesuffix(TUNED) for label in fairest}
    scores = {}
    for system, published_score in published.items():
        forms = [form for form in FORMS if FORMS[form] == system and form in scored]
        for label in (system, *forms):
            best_run = fairest.get(label + TUNED) or fairest.get(label)
            scores[label] = Scores(laptop.get(label), best_run, published_score)
    return scores


def _cells(scores: Scores | None, corpus: str) -> list[Text]:
    """Return a system's three cells: its laptop, fairest and published figures."""
    if scores is None:
        return [cells.NONE] * len(Scores._fields)
    ours = [cells.estimate(run) if run else cells.NONE for run in (scores.laptop, scores.fairest)]
    return [*ours, cells.number(scores.published, METRIC[corpus])]


def _ladder(folder: Path) -> Table:
    """Return the table of what each change to Pruned Graph's recipe adds to its τ.

    The steps are lines of the audit of `fair_bert`.
    """
    run = folder / "fair_bert.csv"
    config = merge(read_defaults(), read_yaml(ROOT / "workflow/stages/fair_bert.yaml"))
    taus = {tau.row: tau.value for tau in read_figures(run, "score", STORIES).values()}
    steps: dict[str, list[Text]] = {}
    for label, gain in read_figures(run, "difference", STORIES).items():
        comparison = Comparison.model_validate(config["audit"][gain.row])
        before, after = f"{taus[comparison.against]:.3f}", f"{taus[comparison.row]:.3f}"
        steps[label] = [label, before, after, cells.difference(gain)]
    lines = [steps[label] for step in STEPS for label in steps if label.startswith(f"{step}: ")]
    return Table(["Step", "From", "To", "Paired gain"], lines)


def _interval(figure: Figure) -> tuple[float, float]:
    if figure.low is None or figure.high is None:
        raise ValueError(f"the score of {figure.row} has no interval")
    return figure.low, figure.high


def summary(folder: Path) -> Iterator[Block]:
    """Yield the headings and tables that set our figures beside the published ones."""
    columns = ["`laptop`", "fairest run", "published"]
    stories = _beside_published(folder, STORIES)
    yield Heading(3, "Pruned Graph: Kendall's τ on ROCStories")
    lines = [[label, *_cells(scores, STORIES)] for label, scores in stories.items()]
    yield Table(["System", *map(with_code, columns)], lines)
    yield Heading(3, "Pruned Graph: the ladder towards the published 0.822")
    yield _ladder(folder)
    arxiv, toefl = _beside_published(folder, ARXIV), _beside_published(folder, TOEFL)
    yield Heading(3, "InsertGNN: accuracy (%), trained on arXiv, where chance is 25")
    header = [f"{corpus}, {column}" for corpus in ("arXiv", "TOEFL") for column in columns]
    lines = [
        [label, *_cells(arxiv.get(label), ARXIV), *_cells(toefl[label], TOEFL)] for label in toefl
    ]
    yield Table(["System", *map(with_code, header)], lines)


def draw(folder: Path) -> None:
    """Save against-published.svg, a chart of each system's scores beside the published one."""
    drawing = Drawing((10, 4.6), layout="constrained")
    panels = {STORIES: "Kendall's τ on ROCStories", ARXIV: "Insertion accuracy on arXiv (%)"}
    for axes, (corpus, title) in zip(drawing.subplots(1, 2), panels.items(), strict=True):
        scale = 1 if METRIC[corpus] == "tau" else 100
        systems = _beside_published(folder, corpus)
        labels = sorted(systems, key=lambda label: systems[label].published)
        runs = {
            "here, the laptop preset": [systems[label].laptop for label in labels],
            "here, the fairest run": [systems[label].fairest for label in labels],
        }
        for number, (run, figures) in enumerate(runs.items()):
            by_height = {place: figure for place, figure in enumerate(figures) if figure}
            intervals = np.array([_interval(figure) for figure in by_height.values()])
            lows, highs = scale * intervals.T
            values = [scale * figure.value for figure in by_height.values()]
            axes.hlines(list(by_height), lows, highs, color=f"C{number}")
            axes.plot(values, list(by_height), "o", color=f"C{number}", label=run, markersize=4)
        published = [scale * systems[label].published for label in labels]
        axes.plot(published, range(len(labels)), "kx", label="published")
        axes.set_yticks(range(len(labels)), [label.partition(" of ")[0] for label in labels])
        axes.set_title(title)
        axes.grid(alpha=0.3)
    drawing.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "seamline"}):
        drawing.savefig(folder / "against-published.svg", metadata={"Date": None})
