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
WANTED = 0.85  # of the items, for the solver to get right; on new articles it may get fewer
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
    """One thing to answer on a sheet, and whether the outside solver got it right."""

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
    """Return the items that an article's quiz has, given the least margin for each kind.

    This is exact for the margins that the search had, and an estimate for others.
    """
    used_sentences: set[int] = set()
    items = []
    for trial in article.trials:
        fair = _fair_items(article, trial, margins[trial.kind])
        has_enough = len(fair) >= (FEWEST_GAPS if trial.kind == "fill" else 1)
        if has_enough and used_sentences.isdisjoint(trial.sentences):
            used_sentences.update(trial.sentences)
            items += fair
    return items


def figures(articles: list[Article], margins: Mapping[str, float]) -> Iterator[Figure]:
    """Yield how many items an article gives, also by genre, and how many the solver gets right."""
    sheets = {article.id: items_on_the_sheet(article, margins) for article in articles}
    ids_by_suffix = {"": list(sheets)}  # a figure's name ends with its genre, if it is of one
    for article in articles:
        ids_by_suffix.setdefault(f", {article.genre}", []).append(article.id)
    for suffix, ids in ids_by_suffix.items():
        counts = [len(sheets[article_id]) for article_id in ids]
        mean_count = mean(counts, ids, most=float("inf"), least=0)
        yield Figure(f"items an article{suffix}", mean_count, len(ids))
        enough = share([count >= ENOUGH_ITEMS for count in counts], [1] * len(ids), ids)
        yield Figure(f"articles with {ENOUGH_ITEMS} or more{suffix}", enough, len(ids))
    items = [item for sheet in sheets.values() for item in sheet]
    yield _solved("solver right", items)
    for kind in margins:
        yield _solved(f"solver right, {kind}", [item for item in items if item.kind == kind])


def solved_by_margin(articles: list[Article], kind: str) -> dict[float, Figure]:
    """Return the solver's score on all the trials of a kind that reach each margin."""
    trials = [
        (article, trial) for article in articles for trial in article.trials if trial.kind == kind
    ]
    return {
        margin: _solved(
            f"solver right, {kind}, margin {margin:g} or more",
            [item for article, trial in trials for item in _fair_items(article, trial, margin)],
        )
        for margin in MARGINS
    }


def chosen_margin(by_margin: dict[float, Figure], present: float) -> float:
    """Return the least margin at which the solver does well enough, or else its best margin.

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
    """Write the figures as CSV. One that has no estimate gets empty cells."""
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["figure", "value", "low", "high", "n"])
    for name, estimate, n in rows:
        numbers = estimate or (None, None, None)
        rounded = [None if number is None else round(number, 4) for number in numbers]
        writer.writerow([name, *rounded, n])
    write_text(path, table.getvalue())


def _fair_items(article: Article, trial: Trial, least: float) -> list[Item]:
    """Return the trial's items whose margin is `least` or more."""
    pairs = zip(trial.margins, trial.right, strict=True)
    return [Item(article.id, trial.kind, is_right) for margin, is_right in pairs if margin >= least]


def _solved(name: str, items: list[Item]) -> Figure:
    """Return the share of the items that the solver got right, as a figure with this name."""
    if not items:
        return Figure(name, None, 0)
    right = [item.is_right for item in items]
    articles = [item.article for item in items]
    return Figure(name, share(right, [1] * len(items), articles), len(items))
