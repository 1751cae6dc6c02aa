"""From another system's answers to predictions, and noticing when they are being misread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, Literal

from seamline.corpora.predictions import Prediction
from seamline.corpora.records import Answer
from seamline.decoding.tau import kendall_tau
from seamline.errors import InputError, SeamlineError, listed
from seamline.evaluation.claims import Claim
from seamline.evaluation.readings import ORDER_READINGS, SLOT_READINGS, Case, answer_of

Invalid = Literal["refuse", "wrong"]  # what becomes of an answer that is invalid or missing

CLEAR_GAIN = 0.2  # of tau or accuracy, under another reading
STANDARD_ERRORS = 2.5  # that such a gain must span, and that a score near chance does not
FEWEST_FOR_CHANCE = 10  # answers; with fewer, a good system may score near chance too
_BY_INDICES = {"shuffled": "order", "source": "source-order"}
_IN_A_CONFIG = {"order": "; set `indices: shuffled`", "source-order": "; set `indices: source`"}


@dataclass(frozen=True)
class Doubt:
    """A reason to think that a system's answers are being misread."""

    cause: str
    rival: str | None  # the reading that may be the right one


def of_whole_splits(
    name: str, claims: Sequence[Claim], cases: Mapping[str, Case], invalid: Invalid = "refuse"
) -> list[Claim]:
    """Return a claim for every puzzle of each split that the file answers.

    Other ids are passed over, so that one file serves every preset.
    """
    given = {claim.id: claim for claim in claims if claim.id in cases}
    if not given:
        raise SeamlineError(
            f"{name} names no validation or test puzzle: it has the ids "
            f"{listed((claim.id for claim in claims), 3)}, and puzzles.parquet {listed(cases, 3)}"
        )
    blanks = []
    for split in sorted({cases[key].puzzle.split for key in given}):
        keys = [key for key, case in cases.items() if case.puzzle.split == split]
        lacking = [key for key in keys if key not in given]
        if lacking and invalid == "refuse":
            raise SeamlineError(f"{name} lacks these ids of the {split} split: {listed(lacking)}")
        blanks += [Claim.blank(key, name) for key in lacking]
    return [*given.values(), *blanks]


def predictions_from(
    claims: Sequence[Claim],
    cases: Mapping[str, Case],
    indices: str = "shuffled",
    invalid: Invalid = "refuse",
    read_as: str | None = None,
) -> list[Prediction]:
    """Return a prediction for each claim, read as `read_as` says, or else by its fields.

    Under `indices="source"`, an `order` counts the sentences in their true order. An invalid
    answer that counts as wrong becomes a prediction with no order and no slot.
    """
    usual = usual_reading(claims, cases)
    predictions, faults = [], []
    for claim in claims:
        case, confidence = cases[claim.id], claim.confidence
        if confidence is not None and not _is_a_probability(confidence):
            raise claim.error("`confidence` must be a number from 0 to 1")
        if read_as:
            reading = read_as
        elif usual == "sentences" and claim.sentences is not None:
            reading = "sentences"
        else:
            reading = _BY_INDICES[indices]
        try:
            answer = answer_of(claim, case, reading)
        except InputError as fault:
            faults.append(fault)
            predictions.append(Prediction(claim.id))
            continue
        if case.answer.order is None:
            predictions.append(Prediction(claim.id, slot=answer, confidence=confidence))
        else:
            predictions.append(Prediction(claim.id, order=answer, confidence=confidence))
    # A file without one valid answer is of another layout, and says nothing of its system.
    if faults and (invalid == "refuse" or len(faults) == len(claims)):
        raise faults[0]
    return predictions


def usual_reading(claims: Sequence[Claim], cases: Mapping[str, Case]) -> str:
    """Return the reading that a file's fields suggest."""
    if cases[claims[0].id].answer.order is None:
        return "slot"
    if _repeat_their_puzzles(claims, cases) and _gold_is_shuffled(claims, cases):
        return "order"  # its sentences only repeat the puzzle
    return "order" if all(claim.sentences is None for claim in claims) else "sentences"


def misreading(
    claims: Sequence[Claim], cases: Mapping[str, Case], predictions: Sequence[Prediction]
) -> str | None:
    """Return the doubt about these predictions, in words for a row of the tables."""
    doubt = doubt_about(claims, cases, predictions)
    if doubt is None:
        return None
    if doubt.rival is None:
        return doubt.cause
    if _repeat_their_puzzles(claims, cases):
        return f"{doubt.cause}; if `order` is the answer, leave `sentences` out"
    return doubt.cause + _IN_A_CONFIG.get(doubt.rival, "")


def doubt_about(
    claims: Sequence[Claim], cases: Mapping[str, Case], predictions: Sequence[Prediction]
) -> Doubt | None:
    """Return why these predictions may not be what their system meant, or None.

    The reasons are that the records only repeat the gold's sentences, that another reading scores
    clearly better, and that the orders score near chance.
    """
    if _repeat_their_puzzles(claims, cases) and not _gold_is_shuffled(claims, cases):
        return Doubt(
            "every record's `sentences` are the gold's own, but its `order` differs", "order"
        )
    answers = [cases[claim.id].answer for claim in claims]
    measure = "accuracy" if answers[0].order is None else "tau"
    values = [prediction.value for prediction in predictions]
    scores = list(map(_score, values, answers))
    scores_by_reading = {
        reading: list(map(_score, other_values, answers))
        for reading, other_values in _by_reading(claims, cases).items()
    }
    best_first = sorted(scores_by_reading.items(), key=lambda item: fmean(item[1]), reverse=True)
    for reading, other_scores in best_first:
        gains = [other - score for score, other in zip(scores, other_scores, strict=True)]
        if min(fmean(gains), fmean(other_scores)) >= CLEAR_GAIN and _is_above_zero(gains):
            supposing = (ORDER_READINGS | SLOT_READINGS)[reading]
            contrast = f"{fmean(scores):.2f}, but would be {fmean(other_scores):.2f}"
            return Doubt(f"its {measure} is {contrast} if {supposing}", reading)
    valid = [score for score, value in zip(scores, values, strict=True) if value is not None]
    if measure == "tau" and _is_near_chance(valid):
        remedy = "the gold must be in its true order, or give that as each record's `answer`"
        if all(claim.sentences is None for claim in claims):
            remedy = "if `order` counts a shuffle of the system's own, give the `sentences` instead"
        return Doubt(f"its tau of {fmean(valid):.2f} is near chance; {remedy}", None)
    return None


def reading_from_1(claims: Sequence[Claim], cases: Mapping[str, Case]) -> str | None:
    """Return the best reading that counts from 1, if that makes more answers valid."""
    field = "slot" if cases[claims[0].id].answer.order is None else "order"
    values = _by_reading(claims, cases)
    if values[f"{field}-from-1"].count(None) >= values[field].count(None):
        return None
    answers = [cases[claim.id].answer for claim in claims]
    readings = [reading for reading in values if reading.endswith("-from-1")]
    return max(readings, key=lambda reading: fmean(map(_score, values[reading], answers)))


def _by_reading(claims: Sequence[Claim], cases: Mapping[str, Case]) -> dict[str, list[Any]]:
    """Return each record's answer under every reading, or None where it has none."""

    def answer_or_none(claim: Claim, reading: str) -> Any:
        if reading == "sentences" and claim.sentences is None:
            return None
        # Beside sentences in their new order, `order` only says where each came from.
        is_redundant = claim.sentences is not None and reading not in ("sentences", "own-order")
        if is_redundant and claim.order is not None and not only_repeats:
            return None
        try:
            return answer_of(claim, cases[claim.id], reading)
        except InputError:
            return None

    only_repeats = _repeat_their_puzzles(claims, cases)
    readings = SLOT_READINGS if cases[claims[0].id].answer.order is None else ORDER_READINGS
    return {reading: [answer_or_none(claim, reading) for claim in claims] for reading in readings}


def _repeat_their_puzzles(claims: Sequence[Claim], cases: Mapping[str, Case]) -> bool:
    """Say whether all `sentences` only repeat their puzzles, while some `order` differs."""
    if not any(_is_shuffled(claim.order) for claim in claims):
        return False
    listing = [claim for claim in claims if claim.order is not None or claim.sentences is not None]
    return all(claim.sentences == cases[claim.id].puzzle.parts for claim in listing)


def _gold_is_shuffled(claims: Sequence[Claim], cases: Mapping[str, Case]) -> bool:
    """Say whether the gold lists any of these puzzles' sentences out of their true order."""
    return any(_is_shuffled(cases[claim.id].answer.order) for claim in claims)


def _is_shuffled(order: object) -> bool:
    return isinstance(order, list) and order != list(range(len(order)))


def _is_a_probability(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _score(value: Any, answer: Answer) -> float:
    """Return an order's tau, or 1 or 0 for a slot. A missing answer gets the worst score."""
    if answer.order is None:
        return float(value == answer.slot)
    return -1.0 if value is None else kendall_tau(value, answer.order)


def _is_near_chance(taus: Sequence[float]) -> bool:
    """Say whether there are enough taus, and their mean is both small and not clearly above 0."""
    if len(taus) < FEWEST_FOR_CHANCE:
        return False
    return abs(fmean(taus)) < CLEAR_GAIN and not _is_above_zero(taus)


def _is_above_zero(values: Sequence[float]) -> bool:
    """Say whether the values' mean exceeds zero by more than STANDARD_ERRORS standard errors."""
    return len(values) > 1 and fmean(values) * len(values) ** 0.5 > STANDARD_ERRORS * stdev(values)
