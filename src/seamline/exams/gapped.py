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

# The letter before a candidate sentence: "A.", "(b)", "C - ", or the D of "D The moss ...".
_CANDIDATE = re.compile(
    r"""[(\[]? ([A-Za-z])
    (?: [.):\]\uff0e]\s* | \s+[-–]\s+ | [\t\n] | (?<=[A-Z])[ ]+(?=["“‘']?[A-Z]) ) (?=\S)""",
    re.VERBOSE,
)
# The space between two candidates on one line.
_BETWEEN_CANDIDATES = re.compile(
    r"""(?<=[.!?"”])\s+(?=[(\[]?[A-Z][.)\]]\s*[A-Z"“])|(?<=[.!?])\s*(?=[A-Z]\uff0e)"""
)
_LISTED_GAP = re.compile(rf"(?:[*{CIRCLED}]|\d\d?[.)])\s++\d\d?")  # a list's item that is all gap
# Blanks for the pupil's answers: "1. ___ 2. ___ 3. ___".
_ANSWER_SHEET = re.compile(r"(?:\d\d?[.\uff0e]?\s*+_++\s*+){3,}")


@dataclass
class _Group:
    """The lines that have been gathered for one question."""

    question: Pasted
    passage: list[Line] = field(default_factory=list)
    candidates: dict[str, str] = field(default_factory=dict)  # by letter
    open_letter: str | None = None  # of the candidate that the latest line belonged to
    is_in_the_passage: bool = False  # whether the latest line belonged to the passage

    def add(self, line: Line, letter: re.Match[str] | None) -> None:
        """Add a line to the candidates or the passage, or else hand it to the question."""
        if letter:
            self.candidates[letter[1]] = line.text[letter.end() :]
            self.open_letter = letter[1]
            self.is_in_the_passage = False
        elif self.open_letter and _could_continue_a_candidate(line):
            self.candidates[self.open_letter] += f"\n{line.text}"
        elif self._belongs_to_the_passage(line):
            self.passage.append(line)
            self.open_letter = None
            self.is_in_the_passage = True
        else:
            self.question.take(line)
            self.open_letter = None
            self.is_in_the_passage = False

    def ends_before(self, line: Line, letter: re.Match[str] | None) -> bool:
        """Return whether the line begins the next question."""
        is_whole = self.passage and len(self.candidates) > 1
        if not is_whole or line.kind in ("key", "gloss"):
            return False
        if letter:
            return letter[1] in self.candidates
        if line.kind != "text":
            return not _is_a_gap(line)
        if self.open_letter:
            return line.opens_block
        return not self.is_in_the_passage

    def finished(self) -> Pasted:
        """Return the question with its text and candidates, or raise if it lacks either."""
        if not (self.passage and form_a_run(list(self.candidates))):
            cause = "expected a text with gaps, and the sentences for them lettered A, B, C, ..."
            raise ExamError(self.question.line, cause)
        parts = []
        for line in self.passage:
            parts.append("\n\n" if line.opens_block else "\n")
            parts.append(line.text)
        self.question.fields |= {
            "text": "".join(parts).lstrip(),
            "candidates": list(map(unwrapped, self.candidates.values())),
            "labels": list(self.candidates),
        }
        return self.question

    def _belongs_to_the_passage(self, line: Line) -> bool:
        if line.kind == "text":
            return self.is_in_the_passage or has_stop(line.text) or has_a_gap(line.text)
        return self.is_in_the_passage and _is_a_gap(line)


def gapped_questions(text: str) -> list[Pasted]:
    """Return the gapped texts in a paste, or raise an ExamError if it holds something else."""
    if questions := sheet_questions(text, "fill"):
        return questions
    lines, key_list = read_exam_lines(text)
    refuse_other_kinds(lines, may_have_a_spare=True)
    parts = [part for line in lines for part in _split_line(line)]
    questions = [group.finished() for group in _group_by_question(parts)]
    if key_list.strip() and len(questions) == 1:  # the list's numbers are those of the gaps
        questions[0].fields["answer"] = key_list
        return questions
    return with_keys(questions, key_list)


def _group_by_question(lines: list[Line]) -> list[_Group]:
    """Return the lines in one group for each question. Remarks at the end join the last."""
    groups: list[_Group] = []
    for line, letter in zip(lines, _candidate_letters(lines), strict=True):
        if not groups or groups[-1].ends_before(line, letter):
            groups.append(_Group(Pasted(line.number)))
        groups[-1].add(line, letter)
    if len(groups) > 1 and not (groups[-1].passage or groups[-1].candidates):
        closing_remarks = groups.pop().question.aside
        groups[-1].question.aside += closing_remarks
    return groups


def _candidate_letters(lines: list[Line]) -> list[re.Match[str] | None]:
    """Return for each line the letter that makes it a candidate, or None.

    Only letters that run in sequence count, since a passage may open with "A" or "I".
    """
    letters = [_opening_letter(line) for line in lines]
    codes = {index: ord(letter[1]) for index, letter in enumerate(letters) if letter}
    in_sequence = set()
    for index, next_index in pairwise(codes):
        if codes[next_index] == codes[index] + 1:
            in_sequence |= {index, next_index}
    return [letter if index in in_sequence else None for index, letter in enumerate(letters)]


def _could_continue_a_candidate(line: Line) -> bool:
    return line.kind == "text" and not line.opens_block and not has_a_gap(line.text)


def _split_line(line: Line) -> list[Line]:
    """Return the candidates that a line runs together, or else the line with its kind corrected."""
    if _opening_letter(line):
        return [line._replace(text=part) for part in _BETWEEN_CANDIDATES.split(line.text)]
    if _ANSWER_SHEET.fullmatch(line.text):
        return [line._replace(kind="options")]
    if _LISTED_GAP.fullmatch(line.text):
        return [line._replace(kind="text")]
    # A line with a blank is of the passage, unless it speaks of blanks.
    speaks_of_blanks = re.search(r"\b(?:blank|gap)s?\b", line.text)
    if "___" in line.text and not speaks_of_blanks and line.kind != "number":
        return [line._replace(kind="text")]
    return [line]


def _opening_letter(line: Line) -> re.Match[str] | None:
    """Return the letter that opens a line of text, unless the line holds a blank."""
    if line.kind != "text" or "___" in line.text:
        return None
    return _CANDIDATE.match(line.text)


def _is_a_gap(line: Line) -> bool:
    """Return whether a line is only a gap's number, as Cambridge prints it, or only a blank."""
    return line.kind == "number" and bool(re.fullmatch(r"\d+|_+", line.text))
