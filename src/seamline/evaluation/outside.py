"""From another system's answers to predictions, and noticing when they are being misread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import Any

from seamline.corpora.predictions import Prediction
from seamline.corpora.readers import wording_key
from seamline.corpora.records import Answer, Puzzle
from seamline.decoding.tau import kendall_tau
from seamline.errors import SeamlineError, listed
from seamline.evaluation.claims import Claim
from seamline.text.lists import without_list_marks
from seamline.text.question import slot_label

CLEAR_GAIN = 0.2  # of tau or accuracy, under another reading
STANDARD_ERRORS = 2.5  # that such a gain must span, and that a score near chance does not


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    answer: Answer
    labels: Sequence[str | None] = ()  # of its slots, where its text gave some


def of_whole_splits(name: str, claims: Sequence[Claim], cases: Mapping[str, Case]) -> list[Claim]:
    """A file covers a split wholly or not at all. Other ids go, so that it serves every preset."""
    own = {claim.id: claim for claim in claims if claim.id in cases}
    if not own:
        raise SeamlineError(
            f"{name} names no validation or test puzzle: it has the ids "
            f"{listed((claim.id for claim in claims), 3)}, and puzzles.parquet {listed(cases, 3)}"
        )
    for split in sorted({cases[key].puzzle.split for key in own}):
        if lacking := [
            k for k, case in cases.items() if case.puzzle.split == split and k not in own
        ]:
            raise SeamlineError(f"{name} lacks these ids of the {split} split: {listed(lacking)}")
    return list(own.values())


def predictions_from(
    claims: Sequence[Claim], cases: Mapping[str, Case], indices: str = "shuffled"
) -> list[Prediction]:
    """Under `source`, an `order` counts the sentences in their true order."""
    found = []
    if _echo(claims, cases) and any(_is_shuffled(cases[claim.id].answer.order) for claim in claims):
        claims = [replace(claim, sentences=None) for claim in claims]
    for claim in claims:
        case, sureness = cases[claim.id], claim.confidence
        if sureness is not None and not (type(sureness) in (int, float) and 0 <= sureness <= 1):
            raise claim.error("`confidence` must be a number from 0 to 1")
        if case.answer.order is None:
            found.append(Prediction(claim.id, slot=_slot(claim, case), confidence=sureness))
        else:
            found.append(Prediction(claim.id, _order(claim, case, indices), confidence=sureness))
    return found


def misreading(
    claims: Sequence[Claim], cases: Mapping[str, Case], predictions: Sequence[Prediction]
) -> str | None:
    """What to tell the user, if these answers score much better when read in another way."""
    answers = [cases[claim.id].answer for claim in claims]
    if _echo(claims, cases) and not any(_is_shuffled(answer.order) for answer in answers):
        return (
            "every record's `sentences` are the gold's own, and were taken for its answer; if "
            "`order` is the answer, leave `sentences` out"
        )
    ours = list(map(_score, (each.value for each in predictions), answers))
    measure = "accuracy" if answers[0].order is None else "tau"
    readings = [
        dict(_readings(claim, cases[claim.id], each))
        for claim, each in zip(claims, predictions, strict=True)
    ]
    rivals = {
        how: list(map(_score, (own[how] for own in readings), answers))
        for how in readings[0]
        if all(how in own for own in readings)
    }
    for how, theirs in sorted(rivals.items(), key=lambda rival: -fmean(rival[1])):
        gains = [other - own for own, other in zip(ours, theirs, strict=True)]
        if min(fmean(gains), fmean(theirs)) >= CLEAR_GAIN and _is_above_zero(gains):
            return f"its {measure} is {fmean(ours):.2f}, but would be {fmean(theirs):.2f} if {how}"
    if measure == "tau" and fmean(ours) < CLEAR_GAIN and not _is_above_zero(ours):
        return f"its tau of {fmean(ours):.2f} is near chance; " + (
            "if `order` counts a shuffle of the system's own, give the `sentences` instead"
            if all(claim.sentences is None for claim in claims)
            else "the gold must be in its true order, or give that as each record's `answer`"
        )
    return None


def _echo(claims: Sequence[Claim], cases: Mapping[str, Case]) -> bool:
    """Whether all repeat their puzzle as it was listed, beside orders that say otherwise."""
    return any(_is_shuffled(claim.order) for claim in claims) and all(
        claim.order is not None and claim.sentences == cases[claim.id].puzzle.parts
        for claim in claims
    )


def _is_shuffled(order: object) -> bool:
    return isinstance(order, list) and order != list(range(len(order)))


def _readings(claim: Claim, case: Case, found: Prediction) -> Iterator[tuple[str, Any]]:
    if found.slot is not None:
        yield "`slot` counted from 1; it must count from 0", found.slot - 1
    elif _is_an_order(claim.order, len(case.puzzle.parts)):
        order, truth = claim.order, case.answer.value
        if claim.sentences is not None:
            how = "`order` rearranged the record's `sentences`; give those in their new order"
            yield how, [found.value[index] for index in order]
            return
        yield "`order` counted the shuffled sentences (`indices: shuffled`)", order
        yield (
            "`order` counted the sentences in their source order; then give the `sentences` "
            "instead, or in a config set `indices: source`",
            [truth[index] for index in order],
        )
        yield (
            "`order` gave each sentence's place; it must give each place's sentence",
            sorted(range(len(order)), key=order.__getitem__),
        )


def _score(value: Any, answer: Answer) -> float:
    return float(value == answer.slot) if answer.order is None else kendall_tau(value, answer.order)


def _is_above_zero(values: Sequence[float]) -> bool:
    return len(values) > 1 and fmean(values) * len(values) ** 0.5 > STANDARD_ERRORS * stdev(values)


def _is_an_order(order: object, count: int) -> bool:
    is_numbers = isinstance(order, list) and all(type(index) is int for index in order)
    return is_numbers and sorted(order) == list(range(count))  # type: ignore[call-overload]


def _order(claim: Claim, case: Case, indices: str) -> list[int]:
    parts = case.puzzle.parts
    if claim.sentences is not None:
        return _matched(claim, parts)
    if claim.order is None:
        raise claim.error("the record has neither `sentences` nor an `order`")
    if not _is_an_order(claim.order, len(parts)):
        raise claim.error(f"`order` must hold each of 0 to {len(parts) - 1} once")
    return [case.answer.value[i] for i in claim.order] if indices == "source" else claim.order


def _matched(claim: Claim, parts: Sequence[str]) -> list[int]:
    """By exact text first, and then whatever their case, spacing, punctuation and list marks."""
    given = claim.sentences
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise claim.error("`sentences` must be a list of texts")
    if len(given) != len(parts):
        raise claim.error(f"it has {len(given)} sentences, and {claim.id!r} has {len(parts)}")
    order: dict[int, int] = {}
    for keys in (list, _wordings):
        free: dict[str, list[int]] = {}
        for index, key in enumerate(keys(parts)):
            free.setdefault(key, []).extend([index] * (index not in order.values()))
        for place, key in enumerate(keys(given)):
            if place not in order and free.get(key):
                order[place] = free[key].pop(0)
        if len(order) == len(parts):
            return [order[place] for place in range(len(parts))]
    stranger = next(text for place, text in enumerate(given) if place not in order)
    raise claim.error(f"{stranger[:60]!r} is no sentence of {claim.id!r}, or comes too often")


def _wordings(sentences: Sequence[str]) -> list[str]:
    return list(map(wording_key, without_list_marks(sentences)))


def _slot(claim: Claim, case: Case) -> int:
    count = len(case.puzzle.parts) - 1
    labels = case.labels or [None] * count
    names = [(label or slot_label(slot)).upper() for slot, label in enumerate(labels)]
    if claim.label is not None:
        name = str(claim.label).strip(" []().").upper()
        if name.isdecimal() and not any(labels):  # stored puzzles keep no marks
            names = [str(slot + 1) for slot in range(count)]
        if name not in names:
            raise claim.error(f"`label` must be one of {', '.join(names[:26])}")
        if claim.slot not in (None, names.index(name)):
            raise claim.error(f"`label` {name} is `slot` {names.index(name)}, counted from 0")
        claim = replace(claim, slot=names.index(name))
    if type(claim.slot) is not int or not 0 <= claim.slot < count:
        raise claim.error(f"give a `slot` from 0 to {count - 1}, or a `label` such as {names[0]}")
    return claim.slot
