"""Gapped texts: a passage with blanks, and lettered sentences of which some may be spare."""

import re

from seamline.files.exams.lines import ExamError, Line, Pasted, read_exam_lines, with_keys
from seamline.text.layout import has_stop
from seamline.text.lists import form_a_run
from seamline.text.marks import find_gaps
from seamline.text.splitting import unwrapped

_CANDIDATE = re.compile(
    r"""[(\[]?([A-Za-z])(?:[.):\]\uff0e]\s*|\s+[-–]\s+|\t|(?<=[A-Z])[ ]+(?=["“‘']?[A-Z]))(?=\S)"""
)
_INSIDE = re.compile(r"""(?<=[.!?"”])\s+(?=[(\[]?[A-Z][.)\]]\s*[A-Z"“])""")


def gapped_questions(text: str) -> list[Pasted]:
    lines, keys = read_exam_lines(text)
    groups: list[list[Line]] = [[]]
    for line in (part for each in lines for part in _parted(each)):
        letters = [own for each in groups[-1] if (own := _letter(each))]
        has_both = len(letters) > 1 and any(_has_gaps(each) for each in groups[-1])
        is_inside = line.kind == "text" and not _letter(line) and not line.opens_block
        comes_after = (
            has_both and not _has_gaps(groups[-1][-1]) and line.kind not in ("key", "gloss")
        )
        if has_both and (
            _letter(line) in letters or (comes_after and not (_letter(line) or is_inside))
        ):
            groups.append([])
        groups[-1].append(line)
    if len(groups) > 1 and not any(map(_has_gaps, groups[-1])):
        groups[-2] += groups.pop()
    questions = [_question(group) for group in groups if group]
    return with_keys(questions, [" ".join(keys)] if keys and len(questions) == 1 else keys)


def _parted(line: Line) -> list[Line]:
    if not _letter(line):
        return [
            line._replace(kind="text")
            if len(line.text) > 200 and _has_gaps(line._replace(kind="text"))
            else line
        ]
    return [line._replace(text=part) for part in _INSIDE.split(line.text)]


def _letter(line: Line) -> str | None:
    found = line.kind == "text" and _CANDIDATE.match(line.text)
    return found[1] if found and not re.search(r"_{3}", line.text) else None


def _has_gaps(line: Line) -> bool:
    return line.kind in ("text", "number") and not _letter(line) and bool(find_gaps(line.text))


def _question(lines: list[Line]) -> Pasted:
    question, parts, candidates = Pasted(lines[0].number), list[str](), dict[str, str]()
    last = None
    for line in lines:
        if (letter := _letter(line)) and (found := _CANDIDATE.match(line.text)):
            candidates[last := letter] = line.text[found.end() :]
        elif last and line.kind == "text" and not (line.opens_block or _has_gaps(line)):
            candidates[last] += f"\n{line.text}"
        elif _has_gaps(line) or (line.kind == "text" and (parts or has_stop(line.text))):
            parts, last = [*parts, "\n\n" if line.opens_block else "\n", line.text], None
        elif parts and line.kind == "number" and line.text.strip("()[] ").isdigit():
            parts += ["\n\n" if line.opens_block else "\n", line.text]
        else:
            question.take(line)
    if not form_a_run(list(candidates)):
        raise ExamError(
            question.line,
            "expected a text with gaps, and the sentences for them lettered A, B, C, ...",
        )
    question.fields |= {
        "text": "".join(parts[1:]),
        "candidates": list(map(unwrapped, candidates.values())),
        "labels": list(candidates),
    }
    return question
