"""A table for each paper, Pruned Graph's ladder and a chart, from the pages in docs/results/."""

import re
from collections.abc import Iterator
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from seamline.evaluation.markdown import table

Rows = dict[str, list[str]]  # by system: its main figure, and the published one

MISSING = "–"
TUNED = ", tuned"  # ends the label of a system's sweep
FINE_TUNED = "PG, encoder fine-tuned (our departure)"
REMARK = re.compile(r" \((?!our departure).*\)$")  # after a label, such as its encoder
STEPS = ("Pronouns", "Encoder", "Size", "Training length", "Stories")
# Lines of their own, beside the published figure of the system that they are a form of.
FORMS = {
    "InsertGNN with BERT-nli vectors": "InsertGNN",
    "PG with BERT-nli vectors": "Pruned Graph",
    FINE_TUNED: "Pruned Graph",
}
# The rows that are scored by letter stand for the first, and the second is of another table.
LEFT_OUT = ("Local chat model,", "MSV")
# Each is the heading of a section in a run's page, and that of its part.
STORIES = ("Ordering: ROCStories", "Test")
ARXIV, TOEFL = (
    ("Table 3: not trained on TOEFL", "arXiv"),
    ("Table 3: not trained on TOEFL", "TOEFL"),
)


def rows(page: Path, section: str, part: str) -> Rows:
    found: Rows = {}
    text = _under(_under(page.read_text(encoding="utf-8"), section), part)
    for header, *lines in _tables(text):
        if "published" in header:
            at = header.index("published")
            found |= {REMARK.sub("", line[0]): line[at - 1 : at + 1] for line in lines}
    return found


def _tables(text: str) -> Iterator[list[list[str]]]:
    """Each as its header and its lines."""
    for block in re.findall(r"(?:^\|.*\n)+", text, re.M):
        header, _, *lines = (
            [cell.strip() for cell in line.split("|")[1:-1]] for line in block.splitlines()
        )
        yield [header, *lines]


def _under(text: str, heading: str) -> str:
    """Up to the next heading of its level or a higher one."""
    if not (start := re.search(rf"^(#+) {re.escape(heading)}.*\n", text, re.M)):
        return ""
    return re.split(rf"^#{{1,{len(start[1])}}} ", text[start.end() :], flags=re.M)[0]


def _beside(folder: Path, where: tuple[str, str]) -> Rows:
    """Of the systems that have a published figure: `laptop`'s, the fairest run's and that one."""
    small = rows(folder / "laptop.md", *where)
    fairest: Rows = {}
    for page in [folder / "full.md", *sorted(folder.glob("fair_*.md"))]:
        fairest |= rows(page, *where)
    published = {
        name.removesuffix(TUNED): theirs
        for name, (_, theirs) in [*small.items(), *fairest.items()]
        if theirs != MISSING and not name.startswith(LEFT_OUT)
    }
    forms = {form: system for form, system in FORMS.items() if form in fairest}
    published = {
        name: theirs
        for system, theirs in published.items()
        for name in (system, *(form for form in forms if forms[form] == system))
    }
    fairest |= {name.removesuffix(TUNED): own for name, own in fairest.items() if TUNED in name}
    return {
        name: [*(run.get(name, [MISSING])[0] for run in (small, fairest)), theirs]
        for name, theirs in published.items()
    }


def _ladder(folder: Path) -> str:
    """The steps are lines of the audits."""
    lines = [
        dict(zip(header, line, strict=True))
        for page in sorted(folder.glob("fair_*.md"))
        for header, *body in _tables(_under(page.read_text(encoding="utf-8"), "Audit: ROCStories"))
        for line in body
    ]
    columns = ["Comparison", "Second's τ", "First's τ", "Δ Kendall's τ"]
    steps = [
        [line[column] for column in columns]
        for step in STEPS
        for line in lines
        if line["Comparison"].startswith(f"{step}: ")
    ]
    return table(["Step", "From", "To", "Paired gain"], [*steps, _fine_tuning(folder)])


def _fine_tuning(folder: Path) -> list[str]:
    """A difference's standard error is at most the sum of the two scores' own."""
    scores = rows(folder / "fair_ordering.md", *STORIES)
    (before, *first), (after, *second) = (
        _figures(scores[name][0]) for name in ("Pruned Graph", FINE_TUNED)
    )
    gain, margin = after - before, sum(high - low for low, high in (first, second)) / 2
    bound = f"{gain:+.3f}, within [{gain - margin:+.3f}, {gain + margin:+.3f}]"
    return ["Our departure: MiniLM fine-tuned vs frozen", f"{before:.3f}", f"{after:.3f}", bound]


def _figures(cell: str) -> list[float]:
    return list(map(float, re.findall(r"-?[\d.]+", cell)))


def summary(folder: Path) -> Iterator[str]:
    columns = ["`laptop`", "fairest run", "published"]
    yield "### Pruned Graph: Kendall's τ on ROCStories"
    yield table(["System", *columns], ([n, *own] for n, own in _beside(folder, STORIES).items()))
    yield "### Pruned Graph: the ladder towards the published 0.822"
    yield _ladder(folder)
    yield "### InsertGNN: accuracy (%), trained on arXiv, where chance is 25"
    arxiv = _beside(folder, ARXIV)
    yield table(
        ["System", *(f"{corpus}, {each}" for corpus in ("arXiv", "TOEFL") for each in columns)],
        ([n, *arxiv.get(n, [MISSING] * 3), *own] for n, own in _beside(folder, TOEFL).items()),
    )


def draw(folder: Path) -> None:
    figure = Figure((10, 4.6), layout="constrained")
    panels = {"Kendall's τ on ROCStories": STORIES, "Insertion accuracy on arXiv (%)": ARXIV}
    for axes, (title, where) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        found = sorted(_beside(folder, where).items(), key=lambda row: float(row[1][2]))
        for column, label in enumerate(["here, the laptop preset", "here, the fairest run"]):
            cells = {y: own[column] for y, (_, own) in enumerate(found) if own[column] != MISSING}
            values, lows, highs = zip(*map(_figures, cells.values()), strict=True)
            axes.hlines(list(cells), lows, highs, color=f"C{column}")
            axes.plot(values, list(cells), "o", color=f"C{column}", label=label, markersize=4)
        axes.plot([float(own[2]) for _, own in found], range(len(found)), "kx", label="published")
        axes.set_yticks(range(len(found)), [name.partition(" of ")[0] for name, _ in found])
        axes.set_title(title)
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "seamline"}):
        figure.savefig(folder / "against-published.svg", metadata={"Date": None})
