"""A system's figures on one split, and those of guessing at random."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import factorial, inf
from statistics import fmean
from typing import TypeVar

import numpy as np

from seamline.corpora.predictions import Prediction
from seamline.corpora.records import Answer, Puzzle
from seamline.decoding.tau import kendall_tau
from seamline.errors import SeamlineError
from seamline.evaluation import intervals
from seamline.evaluation.intervals import Estimate
from seamline.evaluation.significance import sign_flip_test

Ordered = TypeVar("Ordered", Answer, Prediction)
BINS = 10
SIMULATIONS = 1000
# The most and the least of each metric that is a mean. The others are shares.
_RANGES = {"tau": (1, -1), "rouge_s": (1, 0), "lcs": (1, 0), "displacement": (inf, 0)}
Runs = Sequence[Mapping[str, Prediction]]  # one for each seed


def score(runs: Runs, answers: Sequence[Answer]) -> dict[str, Estimate]:
    """Return a system's value of each metric, as a mean over its seeds, with its interval."""
    groups = [answer.group for answer in answers]
    estimates = {}
    for metric, (earned, possible) in _by_puzzle(runs, answers).items():
        if metric in _RANGES:
            most, least = _RANGES[metric]
            estimates[metric] = intervals.mean(earned, groups, most, least)
        else:
            estimates[metric] = intervals.share(earned, possible, groups)
    return estimates


def difference(runs: Runs, against: Runs, answers: Sequence[Answer]) -> dict[str, Estimate]:
    """Return `runs` minus `against` in tau and PMR, or in accuracy, paired puzzle by puzzle."""
    ours = _earned(runs, answers)
    theirs = _earned(against, answers)
    groups = [answer.group for answer in answers]
    return {
        metric: intervals.mean(ours[metric] - theirs[metric], groups, largest_difference)
        for metric, largest_difference in (("tau", 2), ("pmr", 1), ("accuracy", 1))
        if metric in ours
    }


def p_value(runs: Runs, against: Runs, answers: Sequence[Answer]) -> float:
    """Return the probability that two systems differ this much by chance, in tau or accuracy."""
    metric = "accuracy" if answers[0].order is None else "tau"
    differences = _earned(runs, answers)[metric] - _earned(against, answers)[metric]
    return sign_flip_test(differences.tolist(), [answer.group for answer in answers])


def calibration(runs: Runs, answers: Sequence[Answer]) -> dict[str, Estimate]:
    """Return figures of how well `confidence` foretells that the whole answer is right.

    They are the calibration error, the Brier score, and that of always giving the share right.
    """
    pairs = [(run[answer.id], answer) for run in runs for answer in answers]
    confidence, right = np.array(
        [
            (guess.confidence, guess.value == answer.value)
            for guess, answer in pairs
            if guess.value is not None
        ]
    ).T
    return {
        "calibration_error": Estimate(_calibration_error(confidence, right)),
        "brier": Estimate(float(np.square(confidence - right).mean())),
        "brier_of_constant": Estimate(float(right.var())),
    }


def calibration_baseline(run: Mapping[str, Prediction]) -> dict[str, Estimate]:
    """Return the mean confidence, and the calibration error that true confidences would show.

    On a small sample that error is far from nought. Its range holds 95% of simulated samples.
    """
    confidence = np.array([prediction.confidence for prediction in run.values()], float)
    outcomes = np.random.default_rng(0).random((SIMULATIONS, len(confidence))) < confidence
    errors = [_calibration_error(confidence, right) for right in outcomes]
    low, high = np.quantile(errors, [0.025, 0.975]).tolist()
    return {
        "confidence": Estimate(float(confidence.mean())),
        "calibration_error_by_chance": Estimate(fmean(errors), low, high),
    }


def _calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """Return the gap between confidence and accuracy in each of BINS bins, averaged by size."""
    bins = (confidence * BINS).astype(int).clip(max=BINS - 1)
    gaps = np.bincount(bins, confidence - right)
    return float(abs(gaps).sum() / len(right))


def with_repeats_in_turn(
    rows: Mapping[str, Runs], answers: Sequence[Answer], puzzles: Sequence[Puzzle]
) -> tuple[dict[str, Runs], list[Answer]]:
    """Return the rows' runs and the answers, with equal sentences' indices rising in each order.

    Swapping two equal sentences is then no mistake.
    """
    repeating = {
        puzzle.id: puzzle.parts for puzzle in puzzles if len(set(puzzle.parts)) < len(puzzle.parts)
    }

    def renumbered(record: Ordered) -> Ordered:
        parts = repeating.get(record.id)
        if not parts or sorted(record.order or []) != list(range(len(parts))):
            return record
        unused_indices: dict[str, list[int]] = {}
        for index, text in enumerate(parts):
            unused_indices.setdefault(text, []).append(index)
        texts_in_order = [parts[index] for index in record.value]
        return replace(record, order=[unused_indices[text].pop(0) for text in texts_in_order])

    changed: dict[str, Runs] = {
        name: [{key: renumbered(guess) for key, guess in run.items()} for run in runs]
        for name, runs in rows.items()
    }
    return changed, list(map(renumbered, answers))


def _earned(runs: Runs, answers: Sequence[Answer]) -> dict[str, np.ndarray]:
    """Return, for each metric, what each puzzle earned as a mean over the runs."""
    return {metric: earned for metric, (earned, _) in _by_puzzle(runs, answers).items()}


def _by_puzzle(runs: Runs, answers: Sequence[Answer]) -> dict[str, np.ndarray]:
    """Return a [2, puzzles] array for each metric, as a mean over the runs.

    Its first row is what each puzzle earned, and its second what that is out of.
    """
    # Both are indexed [puzzle][run].
    tallies = [[_tallies(run, answer) for run in runs] for answer in answers]
    guesses = [[run[answer.id] for run in runs] for answer in answers]
    # A chat model's row shows the share even when it is nought.
    if any(guess.value is None or guess.reply is not None for guess in chain(*guesses)):
        for tally, guess in zip(chain(*tallies), chain(*guesses), strict=True):
            tally["unreadable"] = (guess.value is None, 1)
    return {
        metric: np.mean([[tally[metric] for tally in by_run] for by_run in tallies], axis=1).T
        for metric in tallies[0][0]
    }


def chance(task: str, puzzles: Sequence[Puzzle]) -> dict[str, Estimate]:
    """Return each metric's exact expectation for a uniform guess. `lcs` has no closed form."""
    sizes = [len(puzzle.parts) for puzzle in puzzles]
    if task == "insertion":
        # The interval is the one that a system with this score would have.
        expected = [1 / (size - 1) for size in sizes]
        groups = [puzzle.group for puzzle in puzzles]
        return {"accuracy": intervals.share(expected, [1.0] * len(sizes), groups)}
    return {
        "tau": Estimate(0.0),
        "pmr": Estimate(fmean(1 / factorial(size) for size in sizes)),
        "position_accuracy": Estimate(len(sizes) / sum(sizes)),  # one sentence a document
        "first_accuracy": Estimate(fmean(1 / size for size in sizes)),
        "last_accuracy": Estimate(fmean(1 / size for size in sizes)),
        "rouge_s": Estimate(0.5),
        "displacement": Estimate(fmean((size - 1 / size) / 3 for size in sizes)),
    }


def _tallies(run: Mapping[str, Prediction], answer: Answer) -> dict[str, tuple[float, int]]:
    """Return, for each metric, what the run earned on one puzzle and what that is out of.

    A corpus's figure is the ratio of the two sums: a mean over documents, but over sentences for
    position accuracy.
    """
    if answer.id not in run:
        raise SeamlineError(f"there is no prediction for puzzle {answer.id}")
    predicted = run[answer.id]
    if answer.order is None:
        return {"accuracy": (predicted.slot == answer.slot, 1)}
    cycles = {} if predicted.has_cycle is None else {"cycles": (predicted.has_cycle, 1)}
    if predicted.value is None:
        return {**_worst_tallies(len(answer.order)), **cycles}
    if predicted.order is None or sorted(predicted.order) != sorted(answer.order):
        raise SeamlineError(f"the prediction for puzzle {answer.id} is no order of its sentences")
    true_place = {sentence: place for place, sentence in enumerate(answer.order)}
    places = [true_place[sentence] for sentence in predicted.order]
    size = len(true_place)
    tau = kendall_tau(predicted.order, answer.order)
    shifts = [abs(position - place) for position, place in enumerate(places)]
    tallies: dict[str, tuple[float, int]] = {
        "tau": (tau, 1),
        "pmr": (predicted.order == answer.order, 1),
        "position_accuracy": (shifts.count(0), size),
        "first_accuracy": (shifts[0] == 0, 1),
        "last_accuracy": (shifts[-1] == 0, 1),
        "lcs": (_longest_rising(places) / size, 1),
        "rouge_s": ((1 + tau) / 2, 1),
        "displacement": (fmean(shifts), 1),
    }
    return {**tallies, **cycles}


def _worst_tallies(size: int) -> dict[str, tuple[float, int]]:
    """Return what a missing order earns: no pair and no place is right."""
    return {
        "tau": (-1, 1),
        "pmr": (0, 1),
        "position_accuracy": (0, size),
        "first_accuracy": (0, 1),
        "last_accuracy": (0, 1),
        "lcs": (0, 1),
        "rouge_s": (0, 1),
        "displacement": (size**2 // 2 / size, 1),  # that of the reversed order
    }


def _longest_rising(places: Sequence[int]) -> int:
    """Return the length of the longest rising subsequence, which is shared with the true order."""
    lowest_ends: list[int] = []  # at k, the lowest place that ends a rising subsequence of k + 1
    for place in places:
        length_before = bisect_left(lowest_ends, place)
        if length_before == len(lowest_ends):
            lowest_ends.append(place)
        else:
            lowest_ends[length_before] = place
    return len(lowest_ends)
