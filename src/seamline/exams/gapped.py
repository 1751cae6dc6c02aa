"""Gapped texts: a passage with blanks, and lettered sentences of which some may be spare."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from seamline.exams.lines import ExamError, Line, Pasted, read_exam_lines, with_keys
from seamline.exams.other_kinds import refuse_other_kinds
from seamline.exams.sheets import sheet_questions
from seamline.text.gaps import has_a_gap
from seamline.text.layout import has_stop
from seamline.text.lists import form_a_run
from seamline.text.marks import CIRCLED
from seamline.text.splitting import unwrapped

_CANDIDATE = re.compile(
    r"""[(\[]? ([A-Za-z])
    (?: [.):\]\uff0e]\s* | \s+[-–]\s+ | [\t\n] | (?<=[A-Z])[ ]+(?=["“‘']?[A-Z]) ) (?=\S)""",
    re.VERBOSE,
)
_INSIDE = re.compile(
    r"""(?<=[.!?"”])\s+(?=[(\[]?[A-Z][.)\]]\s*[A-Z"“])|(?<=[.!?])\s*(?=[A-Z]\uff0e)"""
)
_LISTED_GAP = re.compile(rf"(?:[*{CIRCLED}]|\d\d?[.)])\s++\d\d?")  # a list's item that is all gap
_ANSWER_SHEET = re.compile(r"(?:\d\d?[.\uff0e]?\s*+_++\s*+){3,}")


@dataclass
class _Gathered:
    question: Pasted
    passage: list[Line] = field(default_factory=list)
    candidates: dict[str, str] = field(default_factory=dict)
    last: str | None = None  # the latest line's letter, or "" if it was of the passage

    def finished(self) -> Pasted:
        if not (self.passage and form_a_run(list(self.candidates))):
            cause = "expected a text with gaps, and the sentences for them lettered A, B, C, ..."
            raise ExamError(self.question.line, cause)
        parts = (p for line in self.passage for p in ("\n" * (1 + line.opens_block), line.text))
        self.question.fields |= {
            "text": "".join(parts).lstrip(),
            "candidates": list(map(unwrapped, self.candidates.values())),
            "labels": list(self.candidates),
        }
        return self.question


def gapped_questions(text: str) -> list[Pasted]:
    if questions := sheet_questions(text, "fill"):
        return questions
    lines, keys = read_exam_lines(text)
    refuse_other_kinds(lines, may_have_a_spare=True)
    groups: list[_Gathered] = []
    lines = [part for each in lines for part in _parted(each)]
    for line, found in zip(lines, _candidates(lines), strict=True):
        if not groups or _begins_anew(groups[-1], line, found):
            groups.append(_Gathered(Pasted(line.number)))
        group, is_text = groups[-1], line.kind == "text"
        if found:
            group.candidates[found[1]], group.last = line.text[found.end() :], found[1]
        elif group.last and is_text and not (line.opens_block or has_a_gap(line.text)):
            group.candidates[group.last] += f"\n{line.text}"
        elif (is_text and (has_stop(line.text) or has_a_gap(line.text))) or (
            group.last == "" and (is_text or _is_a_gap(line))
        ):
            group.passage, group.last = [*group.passage, line], ""
        else:
            group.question.take(line)
            group.last = None
    if len(groups) > 1 and not (groups[-1].passage or groups[-1].candidates):
        groups[-2].question.aside += groups.pop().question.aside
    questions = [group.finished() for group in groups]
    if keys.strip() and len(questions) == 1:  # its numbers are those of the gaps
        questions[0].fields["answer"], keys = keys, ""
    return with_keys(questions, keys)


def _candidates(lines: list[Line]) -> list[re.Match[str] | None]:
    """Only letters that run in sequence, since a passage may open with "A" or "I"."""
    found = list(map(_candidate, lines))
    lettered = [(n, ord(each[1])) for n, each in enumerate(found) if each]
    runs = {n for a, b in pairwise(lettered) if b[1] == a[1] + 1 for n in (a[0], b[0])}
    return [each if n in runs else None for n, each in enumerate(found)]


def _begins_anew(group: _Gathered, line: Line, found: re.Match[str] | None) -> bool:
    if not (group.passage and len(group.candidates) > 1) or line.kind in ("key", "gloss"):
        return False
    if found:
        return found[1] in group.candidates
    if line.kind != "text":
        return not _is_a_gap(line)
    return group.last is None or (bool(group.last) and line.opens_block)


def _parted(line: Line) -> list[Line]:
    """Candidates may be run together. A line with a blank is of the passage, whatever it says."""
    if _candidate(line):
        return [line._replace(text=part) for part in _INSIDE.split(line.text)]
    if _ANSWER_SHEET.fullmatch(line.text):
        return [line._replace(kind="options")]
    if _LISTED_GAP.fullmatch(line.text):
        return [line._replace(kind="text")]
    has_a_blank = "___" in line.text and not re.search(r"\b(?:blank|gap)s?\b", line.text)
    return [line._replace(kind="text") if has_a_blank and line.kind != "number" else line]


def _candidate(line: Line) -> re.Match[str] | None:
    return _CANDIDATE.match(line.text) if line.kind == "text" and "___" not in line.text else None


def _is_a_gap(line: Line) -> bool:
    """Cambridge prints a gap's number on a line of its own."""
    return line.kind == "number" and bool(re.fullmatch(r"\d+|_+", line.text))
