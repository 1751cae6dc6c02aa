"""A user's gapped texts, checked."""

import re
from dataclasses import dataclass

from seamline.documents.plain import PlainDocument
from seamline.errors import SeamlineError
from seamline.exams.keys import atoms
from seamline.exams.sheets import refuse_kind_of_another_command
from seamline.inputs.requests import numbered_texts
from seamline.inputs.slots import Slots
from seamline.records.settings import Reading
from seamline.records.values import Fields, text_of
from seamline.text import limits
from seamline.text.gaps import find_gaps
from seamline.text.question import slot_label


@dataclass(frozen=True)
class ToFill:
    id: str | int
    slots: Slots
    candidates: list[str]
    labels: list[str]  # of the candidates
    answer: list[int] | None = None


def filling_of(key: str | int, fields: Fields, reading: Reading) -> ToFill:
    """Return the request to fill a record's gaps, or raise an error that names its fault."""
    refuse_kind_of_another_command(fields.get("kind"), "fill")
    if "candidates" not in fields:
        raise SeamlineError("the record has no `candidates`")
    candidates = [text.strip() for text in numbered_texts(fields["candidates"], "candidate")]
    slots = _gaps_of(fields, reading)
    _check_sizes(slots, candidates)
    labels = fields.get("labels") or [slot_label(index) for index in range(len(candidates))]
    answer = fields.get("answer")
    if answer:
        answer = _read_key(answer, labels, len(slots.places))
    return ToFill(key, slots, candidates, labels, answer)


def _gaps_of(fields: Fields, reading: Reading) -> Slots:
    """Return the gaps between a record's `segments`, or else those that its `text` marks."""
    if "segments" in fields:
        segments = numbered_texts(fields["segments"], "segment", may_be_empty=True)
        return Slots.of_segments([segment.strip() for segment in segments] or [""])
    text = text_of(fields.get("text"), "the text")
    marked = find_gaps(text, reading.marks)
    if not marked:
        raise SeamlineError("the text has no gaps; mark each with ____, or with [1], [2], ...")
    return Slots.of_marks(PlainDocument(text), marked)


def _check_sizes(slots: Slots, candidates: list[str]) -> None:
    """Raise an error if there are too few or too many gaps or candidates, or too much text."""
    gap_count = len(slots.places)
    if not (gap_count and any(slots.segments)):
        raise SeamlineError("a question needs some text and a gap, and so two segments")
    if gap_count > limits.GAPS or len(candidates) > limits.CANDIDATES:
        raise SeamlineError(
            f"a text may have {limits.GAPS} gaps and {limits.CANDIDATES} candidates"
        )
    if gap_count > len(candidates):
        raise SeamlineError(f"there are {gap_count} gaps, but only {len(candidates)} candidates")
    limits.check_length(sum(map(len, slots.segments)))
    limits.check_sentences(candidates)


def _read_key(answer: object, labels: list[str], gap_count: int) -> list[int]:
    """Return each gap's candidate, from a key that is a list of indices from 0 or has letters."""
    names = [label.upper() for label in labels]
    if isinstance(answer, list) and all(type(item) is int for item in answer):
        entries = answer
        indices = [index for index in answer if 0 <= index < len(names)]
    else:
        entries = _letters_in(str(answer), names)
        indices = [names.index(letter) for letter in entries if letter in names]
    if len(entries) != gap_count or len(set(indices)) != gap_count:
        raise SeamlineError(
            f"the answer {str(answer)[:40]!r} does not name a candidate for each gap"
        )
    return indices


def _letters_in(key: str, names: list[str]) -> list[str]:
    """Return a key's letters in the order of the gaps. Each may follow its gap's number."""
    numbered = re.findall(r"(\d+)\W*([A-Za-z])\b", key)
    if not numbered:
        return atoms(re.sub(r"\d+", " ", key), names)
    numbered.sort(key=lambda pair: int(pair[0][:9]))  # int() refuses thousands of digits
    return atoms(" ".join(letter for _, letter in numbered), names)
