"""Gapped texts: a passage with blanks, and lettered sentences of which some may be spare."""

import re
from dataclasses import dataclass, field

from seamline.files.exams.lines import ExamError, Line, Pasted, read_exam_lines, with_keys
from seamline.text.layout import has_stop
from seamline.text.lists import form_a_run
from seamline.text.marks import find_gaps
from seamline.text.splitting import unwrapped

_CANDIDATE = re.compile(
    r"""[(\[]?([A-Za-z])(?:[.):\]\uff0e]\s*|\s+[-–]\s+|\t|(?<=[A-Z])[ ]+(?=["“‘']?[A-Z]))(?=\S)"""
)
_INSIDE = re.compile(r"""(?<=[.!?"”])\s+(?=[(\[]?[A-Z][.)\]]\s*[A-Z"“])""")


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
    lines, keys = read_exam_lines(text)
    groups: list[_Gathered] = []
    for line in (part for each in lines for part in _parted(each)):
        if not groups or _begins_anew(groups[-1], line):
            groups.append(_Gathered(Pasted(line.number)))
        group, is_text = groups[-1], line.kind == "text"
        if found := _candidate(line):
            group.candidates[found[1]], group.last = line.text[found.end() :], found[1]
        elif group.last and is_text and not (line.opens_block or find_gaps(line.text)):
            group.candidates[group.last] += f"\n{line.text}"
        elif (is_text and (has_stop(line.text) or find_gaps(line.text))) or (
            group.last == "" and (is_text or _is_a_gap(line))
        ):
            group.passage, group.last = [*group.passage, line], ""
        else:
            group.question.take(line)
            group.last = None
    if len(groups) > 1 and not (groups[-1].passage or groups[-1].candidates):
        groups[-2].question.aside += groups.pop().question.aside
    questions = [group.finished() for group in groups]
    return with_keys(questions, [" ".join(keys)] if keys and len(questions) == 1 else keys)


def _begins_anew(group: _Gathered, line: Line) -> bool:
    if not (group.passage and len(group.candidates) > 1) or line.kind in ("key", "gloss"):
        return False
    if found := _candidate(line):
        return found[1] in group.candidates
    if line.kind != "text":
        return not _is_a_gap(line)
    return group.last is None or (bool(group.last) and line.opens_block)


def _parted(line: Line) -> list[Line]:
    """Candidates may be run together. A line with a blank is of the passage, whatever it says."""
    if _candidate(line):
        return [line._replace(text=part) for part in _INSIDE.split(line.text)]
    return [line._replace(kind="text") if "___" in line.text and len(line.text) > 99 else line]


def _candidate(line: Line) -> re.Match[str] | None:
    return _CANDIDATE.match(line.text) if line.kind == "text" and "___" not in line.text else None


def _is_a_gap(line: Line) -> bool:
    """Cambridge prints a gap's number on a line of its own."""
    return line.kind == "number" and bool(re.fullmatch(r"\d+|_+", line.text))
