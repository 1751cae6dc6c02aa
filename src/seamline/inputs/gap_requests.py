"""A user's gapped texts, checked."""

import re
from dataclasses import dataclass

from seamline.documents.plain import PlainDocument
from seamline.errors import SeamlineError
from seamline.exams.keys import atoms
from seamline.exams.sheets import refuse_another_commands
from seamline.inputs.slots import Slots
from seamline.records.settings import Reading
from seamline.records.values import Fields, several, text_of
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
    refuse_another_commands(fields.get("kind"), "fill")
    if "candidates" not in fields:
        raise SeamlineError("the record has no `candidates`")
    given = enumerate(several(fields["candidates"]), 1)
    candidates = [text_of(each, f"candidate {n}").strip() for n, each in given]
    if "segments" in fields:
        parts = enumerate(several(fields["segments"]), 1)
        segments = [text_of(each, f"segment {n}", may_be_empty=True).strip() for n, each in parts]
        slots = Slots.of_segments(segments or [""])
    elif marked := find_gaps(text := text_of(fields.get("text"), "the text"), reading.marks):
        slots = Slots.of_marks(PlainDocument(text), marked)
    else:
        raise SeamlineError("the text has no gaps; mark each with ____, or with [1], [2], ...")
    gaps = len(slots.places)
    if not (gaps and any(slots.segments)):
        raise SeamlineError("a question needs some text and a gap, and so two segments")
    if gaps > limits.GAPS or len(candidates) > limits.CANDIDATES:
        raise SeamlineError(
            f"a text may have {limits.GAPS} gaps and {limits.CANDIDATES} candidates"
        )
    if gaps > len(candidates):
        raise SeamlineError(f"there are {gaps} gaps, but only {len(candidates)} candidates")
    limits.check_length(sum(map(len, slots.segments)))
    limits.check_sentences(candidates)
    labels = fields.get("labels") or list(map(slot_label, range(len(candidates))))
    answer = fields.get("answer")
    return ToFill(key, slots, candidates, labels, answer and _key(answer, labels, gaps))


def _key(answer: object, labels: list[str], gaps: int) -> list[int]:
    """Indices from 0, or letters, each perhaps after its gap's number."""
    names = [label.upper() for label in labels]
    if isinstance(answer, list) and {type(each) for each in answer} == {int}:
        found = [each if 0 <= each < len(names) else None for each in answer]
    else:
        pairs = re.findall(r"(\d+)\W*([A-Za-z])\b", str(answer))
        in_order = " ".join(
            letter for _, letter in sorted(pairs, key=lambda pair: int(pair[0][:9]))
        )
        letters = atoms(in_order or re.sub(r"\d+", " ", str(answer)), names)
        found = [names.index(each) if each in names else None for each in letters]
    if None in found or len(set(found)) != gaps or len(found) != gaps:
        raise SeamlineError(
            f"the answer {str(answer)[:40]!r} does not name a candidate for each gap"
        )
    return found  # type: ignore[return-value]
