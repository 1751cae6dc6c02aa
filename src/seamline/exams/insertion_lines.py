"""Sorting the lines of pasted insertion questions into one group for each question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from seamline.exams.lines import NUMBER, Line, is_instruction
from seamline.text.layout import has_stop
from seamline.text.marks import MARK, ROMAN_MARKS, label_of, star_spans
from seamline.text.splitting import sentence_spans

# An instruction that may stand last in its question: "Where would the sentence best fit?"
_CLOSING_INSTRUCTION = re.compile(r"\W*(?:where|click|select|choose)\b", re.I)
# "Given sentence:", "Sentence to insert:" or "Insert:".
_SENTENCE_LABEL = re.compile(
    r"\W*(?:(?:the )?(?:given|missing|new) )?"
    r"(?:sentence(?: to (?:insert|add))?|insert)\**\s*:\**\s*",
    re.I,
)
# The sentence at the end of an instruction, after a colon or in quotation marks.
_QUOTED_SENTENCE = re.compile(r"""(?::\s+["“']?|["“])([A-Z][^"“”]{15,}[.!?])["”']?\s*$""")
_ENCLOSED = re.compile(
    r"""(\*{1,2}|_{1,2}|") ([^*_"]+) \1  # in emphasis or straight quotation marks
      | “ ([^“”]+) ”
      | \[ ([^\[\]]+) \]
      | [>|│] \s* (.+?) \s* [|│]?        # in a quotation or a box
    """,
    re.S | re.VERBOSE,
)
_PASSAGE_LABEL = re.compile(r"\**(?:paragraph|passage|text)(?: \d+)?\**\s*:\**\s*", re.I)
_OF_THE_TASK = re.compile(r"following sentence|best fit", re.I)
_FIRST_MARKS = ("A", "a", "I", "1", "①", "❶", "➀", "Ⓐ")
USUAL_SLOTS = 4  # in a passage


class _Run(NamedTuple):
    """Neighbouring sentences of a line, which are all instructions or all text."""

    start: int
    end: int
    is_instruction: bool


@dataclass
class Group:
    """The lines that have been gathered for one question."""

    lines: list[Line] = field(default_factory=list)
    marked: list[int] = field(default_factory=list)  # the indices of the lines that hold slots

    def outside_the_passage(self) -> list[int]:
        """Return the indices of the text lines above the first slot's line or below the last's."""
        passage = range(self.marked[0], self.marked[-1] + 1) if self.marked else range(0)
        texts = [index for index, line in enumerate(self.lines) if line.kind == "text"]
        return [index for index in texts if index not in passage]

    def likeliest_sentences(self) -> list[int]:
        """Return the indices of the lines that tie as likeliest to be the sentence to insert."""
        outside = self.outside_the_passage()
        ended = [index for index in outside if has_stop(bare_sentence(self.lines[index].text))]
        ranks = {index: self._rank_as_the_sentence(index) for index in ended or outside}
        best_rank = max(ranks.values(), default=None)
        return [index for index, rank in ranks.items() if rank == best_rank]

    def is_whole(self) -> bool:
        """Return whether it has both a passage and a line that could be the sentence to insert."""
        if not self.marked:
            return False
        texts = (bare_sentence(self.lines[index].text) for index in self.outside_the_passage())
        return any(has_stop(text) and len(sentence_spans(text)) < 3 for text in texts)

    def ends_before_passage_line(self, line: Line, first_mark: str) -> bool:
        """Return whether a line that holds slots begins the next question."""
        if not self.marked:
            return False
        if first_mark in _FIRST_MARKS:
            return True
        if first_mark.isalnum():  # its labels go on from the lines above
            return False
        is_interrupted = any(other.kind != "text" for other in self.lines[self.marked[-1] :])
        slot_count = sum(len(_marks(self.lines[index].text)) for index in self.marked[:USUAL_SLOTS])
        is_apart = is_interrupted or (line.opens_block and slot_count >= USUAL_SLOTS)
        return is_apart and self.is_whole()

    def ends_before(self, line: Line) -> bool:
        """Return whether a line that holds no slots begins the next question."""
        if not self.is_whole() or line.kind in ("options", "key", "gloss"):
            return False
        if line.kind == "instruction":
            return self._ends_before_instruction(line)
        if line.kind == "number":  # a number after the passage may head its own question
            return (
                self._has_its_sentence_below() or self.lines[0].kind != "text" or line.opens_block
            )
        return line.opens_block or self.lines[-1].kind != "text"

    def _ends_before_instruction(self, line: Line) -> bool:
        if self.lines[-1].kind in ("options", "key", "number"):
            return True
        if not _CLOSING_INSTRUCTION.match(line.text):
            return True
        has_an_instruction = any(other.kind == "instruction" for other in self.lines)
        return has_an_instruction and line.opens_block and not self._has_its_sentence_below()

    def _has_its_sentence_below(self) -> bool:
        return self.likeliest_sentences()[0] > self.marked[0]

    def _rank_as_the_sentence(self, index: int) -> tuple[bool, ...]:
        """Return what speaks for a line being the sentence to insert, with the weightiest first."""
        line = self.lines[index]
        before = self.lines[index - 1] if index > 0 else None
        after = self.lines[index + 1] if index + 1 < len(self.lines) else None
        is_labelled = bool(_SENTENCE_LABEL.match(line.text))
        is_one_sentence = len(sentence_spans(line.text)) == 1
        follows_an_instruction = before is not None and before.kind == "instruction"
        precedes_an_instruction = after is not None and after.kind == "instruction"
        stands_apart = line.opens_block and (after is None or after.opens_block)
        return (
            is_labelled,
            is_one_sentence and follows_an_instruction and precedes_an_instruction,
            is_one_sentence,
            follows_an_instruction,
            precedes_an_instruction,
            stands_apart,
        )


def group_by_question(lines: list[Line]) -> list[Group]:
    """Return the lines in one group for each question. Any below the last passage join it."""
    groups = [Group()]
    for line in lines:
        marks = _marks(line.text) if line.kind in ("text", "number") else []
        if marks and not line.text.lower().startswith("question"):
            if groups[-1].ends_before_passage_line(line, marks[0]):
                groups.append(Group())
            groups[-1].marked.append(len(groups[-1].lines))
            groups[-1].lines.append(line._replace(kind="text"))
        else:
            if groups[-1].ends_before(line):
                groups.append(Group())
            groups[-1].lines.append(line)
    if len(groups) > 1 and not groups[-1].marked:
        closing_lines = groups.pop().lines
        groups[-1].lines += closing_lines
    return groups


def split_line(line: Line) -> Iterator[Line]:
    """Yield as lines the number, instruction, sentence and passage that one line may hold."""
    has_a_word = re.search("[a-z]{3}", line.text)
    if line.kind not in ("text", "instruction") or not has_a_word:
        yield line
        return
    text = line.text
    number = NUMBER.match(text) or _PASSAGE_LABEL.match(text)
    if number:
        yield line._replace(text=number[0], kind="number")
        text = text[number.end() :]
    for run in _runs(text, opens_with_an_instruction=line.kind == "instruction"):
        opens_block = line.opens_block and run.start == 0
        part = Line(line.number, text[run.start : run.end], "text", opens_block)
        if run.is_instruction:
            yield from _split_instruction(part._replace(kind="instruction"))
        else:
            yield part


def bare_sentence(text: str) -> str:
    """Return a sentence without the label, quotation marks, emphasis or box that set it off."""
    if label := _SENTENCE_LABEL.match(text):
        text = text[label.end() :]
    enclosed = _ENCLOSED.fullmatch(text)
    if not enclosed:
        return text
    contents = enclosed.groups()[1:]  # one for each way of enclosing it
    return next(content for content in contents if content).strip()


def _runs(text: str, opens_with_an_instruction: bool) -> list[_Run]:
    """Return a line's stretches of instructions and of text, in turn."""
    first_mark = MARK.search(text)
    runs: list[_Run] = []
    for start, end in sentence_spans(text):
        sentence = text[start:end]
        instructs = is_instruction(sentence)
        if not runs:
            runs.append(_Run(start, end, instructs or opens_with_an_instruction))
            continue
        # Inside a passage, a sentence is the passage's own unless it speaks of the task.
        is_past_a_mark = first_mark and first_mark.start() < start
        if is_past_a_mark and not runs[-1].is_instruction and not _OF_THE_TASK.search(sentence):
            instructs = False
        if instructs == runs[-1].is_instruction:
            runs[-1] = runs[-1]._replace(end=end)
        else:
            runs.append(_Run(start, end, instructs))
    return runs


def _split_instruction(line: Line) -> Iterator[Line]:
    """Yield an instruction, and apart from it the sentence that it may quote at its end."""
    quoted = _QUOTED_SENTENCE.search(line.text)
    if quoted and not is_instruction(quoted[1]):
        yield line._replace(text=line.text[: quoted.start()])
        yield Line(line.number, quoted[1], "text", opens_block=False)
    else:
        yield line


def _marks(text: str) -> list[str]:
    """Return the label of each slot's mark in a text, or else a star for each star."""
    labels = [label_of(mark) for mark in MARK.finditer(text)]
    slot_labels = [label for label in labels if len(label) == 1 or label in ROMAN_MARKS]
    return slot_labels or ["*" for _ in star_spans(text)]
