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
    """`answers` are those of one split."""
    if answers[0].order is not None:
        runs, answers = scoring.with_repeats_in_turn(runs, answers, puzzles)
    pairs = {row: (row, reference) for row in runs if reference and row != reference}
    yield from _scores(target, runs, puzzles, answers, calibrated)
    yield from _paired("paired", target, runs, answers, pairs)
    yield from _paired("difference", target, runs, answers, audit or {})
    genres = sorted({answer.genre for answer in answers if answer.genre})
    for genre in genres if len(genres) > 1 else []:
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
    split, ids = answers[0].split, {answer.id for answer in answers}
    task = "insertion" if answers[0].order is None else "ordering"
    for metric, estimate in scoring.chance(task, [p for p in puzzles if p.id in ids]).items():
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
    split, count = answers[0].split, len(answers)
    whole = {row for row, seeds in runs.items() if all(a.id in seeds[0] for a in answers)}
    sides = {key: (runs[a], runs[b]) for key, (a, b) in pairs.items() if {a, b} <= whole}
    plain = [scoring.p_value(*both, answers) for both in sides.values()]
    for (key, both), p, adjusted in zip(sides.items(), plain, holm(plain), strict=True):
        for metric, estimate in scoring.difference(*both, answers).items():
            yield Figure(kind, target, split, key, metric, *estimate, count)
        yield Figure(kind, target, split, key, "p", p, n=count)
        yield Figure(kind, target, split, key, "p_holm", adjusted, n=count)
