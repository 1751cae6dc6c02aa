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
# Lines of their own, beside the published figure of the system that they are a form of.
FORMS = {"InsertGNN with BERT-nli vectors": "InsertGNN"}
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
            found |= {re.sub(r" \(.*\)$", "", line[0]): line[at - 1 : at + 1] for line in lines}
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
    published |= {form: published[system] for form, system in FORMS.items() if form in fairest}
    fairest |= {name.removesuffix(TUNED): own for name, own in fairest.items() if TUNED in name}
    return {
        name: [*(run.get(name, [MISSING])[0] for run in (small, fairest)), theirs]
        for name, theirs in published.items()
    }


def _ladder(page: Path) -> str:
    """Each line of the page's audit is a step."""
    header, *lines = next(_tables(_under(page.read_text(encoding="utf-8"), "Audit: ROCStories")))
    shown = {
        "Step": "Comparison",
        "From": "Second's τ",
        "To": "First's τ",
        "Paired gain": "Δ Kendall's τ",
    }
    columns = [header.index(heading) for heading in shown.values()]
    return table(list(shown), ([line[at] for at in columns] for line in lines))


def summary(folder: Path) -> Iterator[str]:
    columns = ["`laptop`", "fairest run", "published"]
    yield "### Pruned Graph: Kendall's τ on ROCStories"
    yield table(["System", *columns], ([n, *own] for n, own in _beside(folder, STORIES).items()))
    yield "### Pruned Graph: the ladder towards the published 0.822"
    yield _ladder(folder / "fair_ordering.md")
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
            figures = (map(float, re.findall(r"-?[\d.]+", cell)) for cell in cells.values())
            values, lows, highs = zip(*figures, strict=True)
            axes.hlines(list(cells), lows, highs, color=f"C{column}")
            axes.plot(values, list(cells), "o", color=f"C{column}", label=label, markersize=4)
        axes.plot([float(own[2]) for _, own in found], range(len(found)), "kx", label="published")
        axes.set_yticks(range(len(found)), [name.partition(" of ")[0] for name, _ in found])
        axes.set_title(title)
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "seamline"}):
        figure.savefig(folder / "against-published.svg", metadata={"Date": None})
