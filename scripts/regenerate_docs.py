"""Rewrite the generated regions of README.md and docs/*.md from the CSV files in docs/results/.

A region lies between `<!-- generated: NAME -->` and `<!-- end -->`, and is what the Jinja template
docs/results/templates/NAME.j2 gives. docs/results.md says what a template can call.

Usage: python scripts/regenerate_docs.py
"""

import csv
import re
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from results_summary import summary

from seamline.config.loading import read_yaml
from seamline.errors import SeamlineError, unknown
from seamline.evaluation.markdown import as_markdown
from seamline.runtime.atomic import write_text
from seamline.runtime.paths import ROOT, resource

_OPENING = re.compile(r"(?<!`)<!-- generated: ([\w-]+) -->")
_REGION = re.compile(rf"{_OPENING.pattern}((?:(?!<!-- generated: ).)*?)<!-- end -->", re.DOTALL)
_TABLES = "tables*.csv"


@dataclass(frozen=True)
class Value:
    value: float
    low: float | None
    high: float | None
    n: int | None

    @classmethod
    def of(cls, line: dict[str, str]) -> "Value":
        low = float(line["low"]) if line["low"] else None
        high = float(line["high"]) if line["high"] else None
        return cls(float(line["value"]), low, high, int(float(line["n"])) if line["n"] else None)

    def __str__(self) -> str:
        raise SeamlineError("a figure needs a filter: percent, decimal, points or count")

    def written(self, scale: int, form: str, unit: str, interval: bool) -> str:
        text = f"{scale * self.value:{form}}{unit}"
        if interval and self.low is not None and self.high is not None:
            text += f" [{scale * self.low:{form}}, {scale * self.high:{form}}]"
        return text


def percent(value: Value, unit: str = "", digits: int = 1, interval: bool = True) -> str:
    return value.written(100, f"z.{digits}f", unit, interval)


def points(value: Value) -> str:
    return value.written(100, "+z.1f", "", interval=True)


def decimal(value: Value, digits: int = 3, sign: str = "", interval: bool = True) -> str:
    return value.written(1, f"{sign}z.{digits}f", "", interval)


def count(value: Value | int) -> str:
    return f"{value.value if isinstance(value, Value) else value:,.0f}"


def published(row: str, corpus: str, metric: str) -> Value:
    """Return a paper's own figure."""
    quotations = read_yaml(resource("published.yaml"))
    return Value(quotations[row]["figures"][corpus][metric], None, None, None)


class Results:
    """The figures in a folder: those of the files that match `tables`, and each measure's."""

    def __init__(self, folder: Path, tables: str = _TABLES) -> None:
        self.folder = folder
        self.tables = [line for path in sorted(folder.glob(tables)) for line in _read(path)]

    def score(self, corpus: str, row: str, metric: str, genre: str = "") -> Value:
        kind = "genre_score" if genre else "score"
        return self._figure(kind=kind, corpus=corpus, row=row, metric=metric, genre=genre)

    def paired(self, corpus: str, row: str, metric: str) -> Value:
        """Return a row's difference from the run's reference."""
        return self._figure(kind="paired", corpus=corpus, row=row, metric=metric)

    def audit(self, corpus: str, line: str, metric: str) -> Value:
        """Return the paired difference of a line of the run's audit."""
        return self._figure(kind="difference", corpus=corpus, row=line, metric=metric)

    def genres(self, corpus: str) -> list[str]:
        lines = [line for line in self.tables if line["corpus"] == corpus and line["genre"]]
        return sorted({line["genre"] for line in lines if line["split"] == "test"})

    def measure(self, pattern: str, figure: str) -> Value:
        """Return a figure of the one measure whose name matches the pattern."""
        figures = self.figures(pattern)
        if figure not in figures:
            raise SeamlineError(f"{pattern}: {unknown('figure', figure, figures)}")
        return figures[figure]

    def figures(self, pattern: str) -> dict[str, Value]:
        paths = [path for path in self.folder.glob("*.csv") if fnmatchcase(path.stem, pattern)]
        if len(paths) != 1:
            raise SeamlineError(f"{self.folder} has {len(paths)} files like {pattern}.csv, not one")
        measured = [line for line in _read(paths[0]) if line["value"]]  # empty if it had no items
        return {line["figure"]: Value.of(line) for line in measured}

    def _figure(self, **wanted: str) -> Value:
        wanted["split"] = "test"
        matching = {Value.of(line) for line in self.tables if wanted.items() <= line.items()}
        if len(matching) != 1:
            named = " ".join(filter(None, wanted.values()))
            raise SeamlineError(f"{self.folder} has {len(matching)} figures for {named}, not one")
        return matching.pop()


def _read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def environment(folder: Path) -> Environment:
    """Return the templates of a folder such as docs/results."""
    results = Results(folder / "shipped")
    templates = Environment(
        loader=FileSystemLoader(folder / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(percent=percent, points=points, decimal=decimal, count=count)
    templates.globals.update(
        score=results.score,
        paired=results.paired,
        genres=results.genres,
        measure=results.measure,
        figures=results.figures,
        published=published,
        stage=lambda name: Results(folder, f"{name}.csv"),
        papers=lambda: as_markdown(summary(folder)),
    )
    return templates


def regenerated(page: Path, templates: Environment) -> str:
    """Return a page's text with every region made anew."""

    def region(match: re.Match[str]) -> str:
        name, old = match.groups()
        try:
            new = templates.get_template(f"{name}.j2").render().strip()
        except (TemplateError, SeamlineError) as error:
            raise SeamlineError(
                f"{page.name}, region {name}: {type(error).__name__}: {error}"
            ) from None
        margin = "\n\n" if old.startswith("\n") else ""  # a block, or words within a sentence
        return f"<!-- generated: {name} -->{margin}{new}{margin}<!-- end -->"

    text = page.read_text(encoding="utf-8")
    if len(_OPENING.findall(text)) != len(_REGION.findall(text)):
        raise SeamlineError(f"{page.name} has a generated region without its <!-- end -->")
    return _REGION.sub(region, text)


def pages(root: Path) -> list[Path]:
    return sorted([*root.glob("README.md"), *root.glob("docs/*.md")])


def regenerate(root: Path) -> None:
    """Write nothing unless every region can be made."""
    templates = environment(root / "docs/results")
    texts = {page: regenerated(page, templates) for page in pages(root)}
    for page, text in texts.items():
        if text != page.read_text(encoding="utf-8"):
            write_text(page, text)
            print(f"rewrote {page.relative_to(root)}")


if __name__ == "__main__":
    try:
        regenerate(ROOT)
    except SeamlineError as error:
        sys.exit(f"error: {error}")
