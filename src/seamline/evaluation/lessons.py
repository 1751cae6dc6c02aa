"""How many questions `quiz` makes of an article and how fair they are, from stored trials."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from seamline.evaluation.intervals import Estimate, mean, share
from seamline.runtime.atomic import write_text
from seamline.runtime.versioned import Format

TRIALS = Format("lesson trials", 1)
ENOUGH_ITEMS = 3  # for an article to make a lesson
FEWEST_GAPS = 4
MARGINS = (2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0)  # to choose from; at 2, the models are 88% sure
WANTED = 0.85  # of the items, for the solver to get right
FEWEST_TO_CHOOSE_BY = 10  # items


class Trial(NamedTuple):
    """A question that the search read to the end, whether it was kept or not."""

    kind: str
    sentences: list[int]
    margins: list[float]  # of each item
    right: list[bool]  # whether the outside solver got each


class Article(NamedTuple):
    id: str
    genre: str
    trials: list[Trial]  # in the order in which they were found


class Item(NamedTuple):
    article: str
    kind: str
    is_right: bool


class Figure(NamedTuple):
    name: str
    estimate: Estimate | None
    n: int


def write_trials(path: Path, articles: list[Article]) -> None:
    TRIALS.write_json(path, {"articles": articles})


def read_trials(path: Path) -> list[Article]:
    return [
        Article(name, genre, [Trial(*trial) for trial in trials])
        for name, genre, trials in TRIALS.read_json(path)["articles"]
    ]


def items_on_the_sheet(article: Article, margins: Mapping[str, float]) -> list[Item]:
    """Return what the search kept, if it had these margins. For others, this is an estimate."""
    taken: set[int] = set()
    items = []
    for trial in article.trials:
        fair = _fair_items(article, trial, margins[trial.kind])
        is_whole = len(fair) >= (FEWEST_GAPS if trial.kind == "fill" else 1)
        if is_whole and taken.isdisjoint(trial.sentences):
            taken.update(trial.sentences)
            items += fair
    return items


def figures(articles: list[Article], margins: Mapping[str, float]) -> Iterator[Figure]:
    sheets = {article.id: items_on_the_sheet(article, margins) for article in articles}
    groups = {"": list(sheets)}
    for article in articles:
        groups.setdefault(f", {article.genre}", []).append(article.id)
    for suffix, names in groups.items():
        counts = [len(sheets[name]) for name in names]
        yield Figure(f"items an article{suffix}", mean(counts, names, float("inf"), 0), len(names))
        enough = share([count >= ENOUGH_ITEMS for count in counts], [1] * len(names), names)
        yield Figure(f"articles with {ENOUGH_ITEMS} or more{suffix}", enough, len(names))
    items = [item for sheet in sheets.values() for item in sheet]
    yield _solved("solver right", items)
    for kind in margins:
        yield _solved(f"solver right, {kind}", [item for item in items if item.kind == kind])


def solved_by_margin(articles: list[Article], kind: str) -> dict[float, Figure]:
    """Return the solver's score on all the trials of a kind that reach each margin."""
    trials = [(a, trial) for a in articles for trial in a.trials if trial.kind == kind]
    return {
        margin: _solved(
            f"solver right, {kind}, margin {margin:g} or more",
            [item for article, trial in trials for item in _fair_items(article, trial, margin)],
        )
        for margin in MARGINS
    }


def chosen_margin(by_margin: dict[float, Figure], present: float) -> float:
    """Return the least at which the solver does well enough, or else that at which it does best.

    A stricter margin that does not help the solver would only cost questions. With too few items
    to go by, the present one stays.
    """
    shares = {
        margin: figure.estimate.value
        for margin, figure in by_margin.items()
        if figure.estimate and figure.n >= FEWEST_TO_CHOOSE_BY
    }
    good_enough = [margin for margin, share_right in shares.items() if share_right >= WANTED]
    if good_enough:
        return min(good_enough)
    return max(shares, key=lambda margin: shares[margin], default=present)


def write_figures(path: Path, rows: Iterable[Figure]) -> None:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["figure", "value", "low", "high", "n"])
    for name, estimate, n in rows:
        numbers = [
            None if number is None else round(number, 4) for number in estimate or [None] * 3
        ]
        writer.writerow([name, *numbers, n])
    write_text(path, table.getvalue())


def _fair_items(article: Article, trial: Trial, least: float) -> list[Item]:
    pairs = zip(trial.margins, trial.right, strict=True)
    return [Item(article.id, trial.kind, is_right) for margin, is_right in pairs if margin >= least]


def _solved(name: str, items: list[Item]) -> Figure:
    if not items:
        return Figure(name, None, 0)
    right, articles = [item.is_right for item in items], [item.article for item in items]
    return Figure(name, share(right, [1] * len(items), articles), len(items))
