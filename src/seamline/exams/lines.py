"""What each line of a pasted exam is: an instruction, a key, a list of options, or text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from seamline.errors import SeamlineError, note_once, shortened
from seamline.exams.instructions import is_rubric
from seamline.exams.key_lines import KEY_LIST_HEADING, LONE_KEY_NAME, key_in, numbered_keys
from seamline.exams.slot_options import is_an_option
from seamline.text.layout import has_stop
from seamline.text.lists import ITEM
from seamline.text.marks import CIRCLED
from seamline.text.stops import dangles

Kind = Literal["text", "instruction", "number", "gloss", "options", "key", "keys"]

# A question's number at the start of a line: "Question 3:", "Q3" or "3.".
NUMBER = re.compile(
    r"[#*\s]*(?:(?:question|item|exercise|no\.|q)\.?\s*\d{1,3}[.):]?|\d{1,3}[.)])\**\s*", re.I
)
# A line that only heads or parts questions: "Questions 1-5", "2 (3 marks)", "-----" or "Options:".
_NUMBER_ALONE = re.compile(
    r"[#*\s]*(?:(?:(?:question|item|exercise|part|paragraph|passage|no\.|q|#)s?\.?\s*)?"
    r"\d{1,3}(?:\s*(?:of|to|[-–~])\s*\d+)?[.):]?"
    r"(?:\s*\([\w ,]{1,40}\))?|[-=_*]{3,}|(?:options|choices|passage|sentences)\s*:?)\**",
    re.I,
)
_REMARK = re.compile(r"\W*(?:explanation|sol(?:ution)?|hint|해설|解析)\s*[.:\uff1a】]", re.I)
# What a question is worth: "[3점]" or "(2 points)".
_POINTS = re.compile(r"(?<!\s)\s*+(?:\[\d점\]|[(\[]\d\d? ?(?:points?|marks?|pts)[)\]])", re.I)
# The space between a passage and a gloss on its last line, such as "* moss: 이끼".
_GLOSS_AT_THE_END = re.compile(r"(?<=[.!?)])\s++(?=\*+\s?[\w' -]{1,30}:\s*[\u3040-\ud7a3])")
_LONE_LABEL = re.compile(r"\(?[A-HP-S][.)]?")
# A note on a word: "* moss: a small plant", or anything after "※".
_GLOSS = re.compile(r"(?:[*※]{1,3}\s?[\w' -]{1,30}[:\uff1a](?!\*)|※).*", re.S)
# A letter of another script, from Cyrillic to Lao and from Japanese to Korean.
_FOREIGN = re.compile("[\u0400-\u0eff\u3040-\ud7a3]")
# An option that names no order: "none of these" or "no rearrangement is needed".
NO_ORDER = (
    r"(?:(?:none|all) of (?:these|the above)|no (?:re-?arrangement|change)(?: is)?(?: \w+ed)?)"
)
# The words that may stand among the labels on a line of options.
_FILLER = re.compile(
    rf"\b(?:options?|choices?|squares?|positions?|{NO_ORDER}|the|(?:before|after) sentence"
    r"|first|second|third|fourth)\b|(?<=\d)(?:st|nd|rd|th)\b",
    re.I,
)
# One label, or several run together: "B", "BDAC", "2413", "b", "bdac" or "iv".
_LABEL_WORD = re.compile(r"[A-HP-Z\d]{1,9}|[a-z]|[a-hp-s]{4,6}|[ivx]+|[IVX]+")
_SPACE_AFTER_A_SENTENCE = re.compile(r"(?<=[a-z][.?:])\s")
_UNFINISHED_END = re.compile(r"[a-z\d,;-]$")
_ASIDE_NAMES = {"text": "a title or a remark", "gloss": "a gloss"}
LONGEST_UNWRAPPED = 45  # characters; a longer line may have been broken only to wrap it


class Line(NamedTuple):
    number: int
    text: str  # with the lines that it was wrapped over
    kind: Kind
    opens_block: bool  # whether a blank line comes before it


@dataclass
class Pasted:
    """One question: its first line's number, its record's fields, and the lines left out."""

    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    aside: list[Line] = field(default_factory=list)

    def take(self, line: Line) -> None:
        """Keep a line that is no part of the question's text, as its key or as set aside."""
        if line.kind == "key":
            self.fields["answer"] = key_in(line.text)
        elif line.kind != "number":
            self.aside.append(line)

    def say_what_was_set_aside(self) -> None:
        for line in self.aside:
            name = _ASIDE_NAMES.get(line.kind, line.kind)
            note_once(f'set aside as {name}: "{shortened(line.text)}"')


class ExamError(SeamlineError):
    """A pasted question cannot be read, for a cause that lies on `line`."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def read_exam_lines(text: str) -> tuple[list[Line], str]:
    """Return the lines of the questions, and the text of any list of keys below them."""
    lines = [
        Line(number, line_text, kind_of(line_text), opens_block)
        for number, line_text, opens_block in _unwrapped(text)
    ]
    for index, (line, following) in enumerate(pairwise(lines)):
        # On a response sheet, "Ans" heads the options.
        if line.kind == "key" and following.kind == "options" and not following.opens_block:
            lines[index] = line._replace(text=key_in(line.text) or "", kind="options")
    for index in range(1, len(lines)):
        if lines[index].kind == "keys":
            key_list = "\n".join(line.text for line in lines[index:])
            return lines[:index], KEY_LIST_HEADING.sub("", key_list, count=1)
    return lines, ""


def with_keys(questions: list[Pasted], key_list: str) -> list[Pasted]:
    """Return the questions, each with its answer from the list of keys, if there is a list."""
    keys = numbered_keys(key_list)
    if questions and keys and len(keys) != len(questions):
        cause = f"there are {len(questions)} questions, but {len(keys)} keys below them"
        raise ExamError(questions[-1].line, cause)
    for question, key in zip(questions, keys, strict=False):
        question.fields["answer"] = key
    return questions


def kind_of(text: str) -> Kind:
    """Return what a line is, judged by its own text alone."""
    plain = unicodedata.normalize("NFKC", text)
    if KEY_LIST_HEADING.match(plain):
        return "keys"
    if key_in(text):
        return "key"
    if _NUMBER_ALONE.fullmatch(plain):
        return "number"
    if _GLOSS.fullmatch(text) or _REMARK.match(text):
        return "gloss"
    if _is_in_another_script(text):  # the passages are English, so it speaks of the task
        return "instruction"
    if _lists_labels(text) or (is_an_option(text) and re.search("[a-z]{2}", text)):
        return "options"
    return "instruction" if is_instruction(text) else "text"


def is_instruction(text: str) -> bool:
    """Return whether a text, or its first sentence, is an instruction. No lettered item is one."""
    number = NUMBER.match(text)
    item = ITEM.match(text)
    if number:
        text = text[number.end() :]
    elif item and item["name"]:
        return False
    first_sentence = _SPACE_AFTER_A_SENTENCE.split(text[:400])[0]
    return is_rubric(text) or is_rubric(first_sentence)


def _is_in_another_script(text: str) -> bool:
    """Return whether over a quarter of the letters are not Latin."""
    foreign_letters = len(_FOREIGN.findall(text))
    latin_letters = len(re.findall("[A-Za-z]", text))
    return 3 * foreign_letters > latin_letters


def _lists_labels(text: str) -> bool:
    """Return whether a line holds only labels, as "(a) BDAC (b) DCBA" or "Option 2" does."""
    if len(text) > 400 or "___" in text:
        return False
    with_plain_digits = re.sub(f"[{CIRCLED}]", " 1 ", text)
    words = re.findall(r"[^\W_]+", _FILLER.sub("", with_plain_digits))
    fewest_words = 1 if _FILLER.search(text) else 2
    if len(words) < fewest_words:
        return False
    could_be_a_short_sentence = has_stop(text) and len(words) < 4
    return not could_be_a_short_sentence and all(_LABEL_WORD.fullmatch(word) for word in words)


def _unwrapped(text: str) -> Iterator[tuple[int, str, bool]]:
    """Yield each line's number, its text with what it wraps onto, and whether it opens a block."""
    first_number = 0
    parts: list[str] = []
    opens_block = True
    for number, line in _cleaned_lines(text):
        if parts and not (line and _is_wrapped_onto(parts[-1], line)):
            yield first_number, "\n".join(parts), opens_block
            parts = []
            opens_block = False
        if not line:
            opens_block = True
            continue
        if not parts:
            first_number = number
        parts.append(line)
    if parts:
        yield first_number, "\n".join(parts), opens_block


def _cleaned_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines without their points. A gloss at a line's end is yielded apart."""
    for number, typed in enumerate(re.split(r"\r\n?|\n", text), 1):
        without_points = _POINTS.sub("", typed.strip())
        for line in _GLOSS_AT_THE_END.split(without_points, maxsplit=1):
            yield number, line


def _is_wrapped_onto(line: str, following: str) -> bool:
    """Return whether `following` is the rest of `line`."""
    if LONE_KEY_NAME.fullmatch(line) or _LONE_LABEL.fullmatch(line):
        has_words = re.search("[a-z]{2} ", following)
        return bool(key_in(f"{line} {following}") or has_words)
    opens_an_item = ITEM.match(following)
    # A label in brackets may be a slot in the middle of a passage.
    if opens_an_item and not following.startswith(("(", "[")):
        return False
    if key_in(following):
        return False
    if following[0].islower() and not has_stop(line):
        return True
    if opens_an_item or _lists_labels(following):
        return False
    is_unfinished = bool(_UNFINISHED_END.search(line)) or dangles(line)
    return is_unfinished and len(line) > LONGEST_UNWRAPPED and kind_of(line) == "text"
