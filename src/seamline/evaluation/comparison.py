"""The figures of several systems on the same puzzles: scores, paired tests, and both by genre."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import stdev

from seamline.corpora.records import Answer, Puzzle
from seamline.evaluation import scoring
from seamline.evaluation.figures import RANDOM, Figure
from seamline.evaluation.scoring import Runs
from seamline.evaluation.significance import holm

# By a comparison's name, its row and the row that it is against.
Pairs = Mapping[str, tuple[str, str]]


def compare(
    target: str,
    runs: Mapping[str, Runs],
    puzzles: Sequence[Puzzle],
    answers: Sequence[Answer],
    reference: str | None = None,
    calibrated: Collection[str] = (),
    audit: Pairs | None = None,
) -> Iterator[Figure]:
    """Yield each row's scores and paired tests on one split, and then both for each genre.

    Every row is tested against `reference`, and `audit` names further pairs to test. The
    `calibrated` rows also get figures of their confidence. `target` names the corpus or protocol.
    """
    if answers[0].order is not None:
        runs, answers = scoring.with_repeats_in_turn(runs, answers, puzzles)
    pairs = {row: (row, reference) for row in runs if reference and row != reference}
    yield from _scores(target, runs, puzzles, answers, calibrated)
    yield from _paired("paired", target, runs, answers, pairs)
    yield from _paired("difference", target, runs, answers, audit or {})
    genres = sorted({answer.genre for answer in answers if answer.genre})
    if len(genres) < 2:
        return
    for genre in genres:
        of_genre = [answer for answer in answers if answer.genre == genre]
        figures = [
            *_scores(target, runs, puzzles, of_genre, ()),
            *_paired("paired", target, runs, of_genre, pairs),
        ]
        yield from (replace(figure, kind=f"genre_{figure.kind}", genre=genre) for figure in figures)


def _scores(
    target: str,
    runs: Mapping[str, Runs],
    puzzles: Sequence[Puzzle],
    answers: Sequence[Answer],
    calibrated: Collection[str],
) -> Iterator[Figure]:
    """Yield the scores of a random guess, and then of each row, with the spread of its seeds."""
    split = answers[0].split
    ids = {answer.id for answer in answers}
    task = "insertion" if answers[0].order is None else "ordering"
    answered = [puzzle for puzzle in puzzles if puzzle.id in ids]
    for metric, estimate in scoring.chance(task, answered).items():
        yield Figure("score", target, split, RANDOM, metric, *estimate, len(answers))
    may_be_limited = (task, split) == ("insertion", "validation")  # by a row's `validation_limit`
    for row, seeds in runs.items():
        scored = [answer for answer in answers if answer.id in seeds[0] or not may_be_limited]
        if not scored:
            continue
        estimates = scoring.score(seeds, scored)
        spreads = {}
        if any(run != seeds[0] for run in seeds):  # an outside system has one file for all seeds
            by_seed = [scoring.score([run], scored) for run in seeds]
            spreads = {name: stdev(seed[name].value for seed in by_seed) for name in estimates}
        if row in calibrated:
            estimates |= scoring.calibration(seeds, scored)
        for metric, estimate in estimates.items():
            where = target, split, row, metric
            yield Figure("score", *where, *estimate, len(scored), spread=spreads.get(metric))


def _paired(
    kind: str, target: str, runs: Mapping[str, Runs], answers: Sequence[Answer], pairs: Pairs
) -> Iterator[Figure]:
    """Yield each pair's differences, its p-value, and that value adjusted for all the pairs.

    A pair is passed over unless both of its rows answered every puzzle.
    """
    split, count = answers[0].split, len(answers)
    complete_rows = {
        row for row, seeds in runs.items() if all(answer.id in seeds[0] for answer in answers)
    }
    compared = {
        name: (runs[row], runs[against])
        for name, (row, against) in pairs.items()
        if row in complete_rows and against in complete_rows
    }
    p_values = [scoring.p_value(ours, theirs, answers) for ours, theirs in compared.values()]
    adjusted = holm(p_values)
    for index, (name, (ours, theirs)) in enumerate(compared.items()):
        for metric, estimate in scoring.difference(ours, theirs, answers).items():
            yield Figure(kind, target, split, name, metric, *estimate, count)
        yield Figure(kind, target, split, name, "p", p_values[index], n=count)
        yield Figure(kind, target, split, name, "p_holm", adjusted[index], n=count)
