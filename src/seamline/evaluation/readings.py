"""The ways in which another system's record can be read as an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from seamline.corpora.readers import wording_key
from seamline.corpora.records import Answer, Puzzle
from seamline.evaluation.claims import Claim
from seamline.text.lists import without_list_marks
from seamline.text.question import slot_label

# Each value of --read-as, and what it supposes.
ORDER_READINGS = {
    "sentences": "`sentences` were the answer",
    "order": "`order` counted the shuffled sentences, as the gold lists them",
    "order-from-1": "`order` counted from 1",
    "source-order": "`order` counted the sentences in their source order",
    "own-order": "`order` rearranged the record's own `sentences`",
    "places": "`order` gave each sentence's place, and not each place's sentence",
    "places-from-1": "`order` gave each sentence's place, counted from 1",
}
SLOT_READINGS = {
    "slot": "`slot` counted from 0",
    "slot-from-1": "`slot` counted from 1",
}


@dataclass(frozen=True)
class Case:
    """A puzzle with its true answer."""

    puzzle: Puzzle
    answer: Answer
    labels: Sequence[str | None] = ()  # of its slots, where its text gave some


def answer_of(claim: Claim, case: Case, reading: str) -> Any:
    """Return the order or the slot that a record gives under this reading, or raise its fault.

    An order lists indices of the puzzle's parts. Both orders and slots are counted from 0.
    """
    first = 1 if reading.endswith("-from-1") else 0
    if case.answer.order is None:
        return _slot(claim, case, first)
    parts = case.puzzle.parts
    if claim.order is None and claim.sentences is None:
        raise claim.error("the record has neither `sentences` nor an `order`")
    if reading == "sentences" and claim.sentences is None:
        reading = "order"  # a file may mix the two kinds of record
    if reading == "sentences":
        return _matched(claim, parts)
    order = _indices(claim, len(parts), first)
    if reading == "source-order":
        return [case.answer.value[index] for index in order]
    if reading == "own-order":
        listed = _matched(claim, parts)
        return [listed[index] for index in order]
    if reading.startswith("places"):
        return sorted(range(len(order)), key=order.__getitem__)
    return order


def _indices(claim: Claim, count: int, first: int) -> list[int]:
    """Return the record's `order`, counted from 0, or raise unless it has each index once.

    The record itself counts its `count` sentences from `first`.
    """
    order = claim.order
    is_numbers = isinstance(order, list) and all(type(index) is int for index in order)
    if not is_numbers or sorted(order) != list(range(first, first + count)):
        raise claim.error(f"`order` must hold each of {first} to {first + count - 1} once")
    return [index - first for index in order]


def _matched(claim: Claim, parts: Sequence[str]) -> list[int]:
    """Return, for each of the record's `sentences`, the index of the part that it is.

    They are matched by exact text first, and then whatever the case, spacing, punctuation and
    bullets.
    """
    given = claim.sentences
    if not isinstance(given, list) or not all(isinstance(text, str) for text in given):
        raise claim.error("`sentences` must be a list of texts")
    if len(given) != len(parts):
        raise claim.error(f"it has {len(given)} sentences, and {claim.id!r} has {len(parts)}")
    part_at_place: dict[int, int] = {}
    for keys_of in (list, _wordings):
        unmatched: dict[str, list[int]] = {}
        for index, key in enumerate(keys_of(parts)):
            if index not in part_at_place.values():
                unmatched.setdefault(key, []).append(index)
        for place, key in enumerate(keys_of(given)):
            if place not in part_at_place and unmatched.get(key):
                part_at_place[place] = unmatched[key].pop(0)
        if len(part_at_place) == len(parts):
            return [part_at_place[place] for place in range(len(parts))]
    stranger = next(text for place, text in enumerate(given) if place not in part_at_place)
    raise claim.error(f"{stranger[:60]!r} is no sentence of {claim.id!r}, or comes too often")


def _wordings(sentences: Sequence[str]) -> list[str]:
    """Return each sentence as a key that ignores case, spacing, punctuation and bullets."""
    return list(map(wording_key, without_list_marks(sentences)))


def _slot(claim: Claim, case: Case, first: int) -> int:
    """Return the slot, counted from 0, that the record's `label` or `slot` names, or raise.

    The record's own `slot` counts from `first`. If it has both, they must agree.
    """
    count = len(case.puzzle.parts) - 1
    labels = case.labels or [None] * count
    names = [(label or slot_label(slot)).upper() for slot, label in enumerate(labels)]
    if claim.label is None:
        if type(claim.slot) is not int or claim.slot - first not in range(count):
            valid = f"from {first} to {first + count - 1}"
            raise claim.error(f"give a `slot` {valid}, or a `label` such as {names[0]}")
        return claim.slot - first
    name = str(claim.label).strip(" []().").upper()
    if name.isdecimal() and not any(labels):  # stored puzzles keep no marks
        names = [str(slot + 1) for slot in range(count)]
    if name not in names:
        raise claim.error(f"`label` must be one of {', '.join(names[:26])}")
    slot = names.index(name)
    if claim.slot not in (None, slot + first):
        raise claim.error(f"`label` {name} is `slot` {slot + first}, counted from {first}")
    return slot
