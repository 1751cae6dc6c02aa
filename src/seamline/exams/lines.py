"""What each line of a pasted exam is: an instruction, a key, a list of options, or text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from seamline.errors import SeamlineError, note_once, shortened
from seamline.exams.instructions import is_rubric
from seamline.exams.key_lines import ALONE, HEADING, key_in, numbered_keys
from seamline.exams.slot_options import is_an_option
from seamline.text.layout import has_stop
from seamline.text.lists import ITEM
from seamline.text.marks import CIRCLED
from seamline.text.stops import dangles

Kind = Literal["text", "instruction", "number", "gloss", "options", "key", "keys"]

NUMBER = re.compile(
    r"[#*\s]*(?:(?:question|item|exercise|no\.|q)\.?\s*\d{1,3}[.):]?|\d{1,3}[.)])\**\s*", re.I
)
_NUMBER_ALONE = re.compile(
    r"[#*\s]*(?:(?:(?:question|item|exercise|part|paragraph|passage|no\.|q|#)s?\.?\s*)?"
    r"\d{1,3}(?:\s*(?:of|to|[-–~])\s*\d+)?[.):]?"
    r"(?:\s*\([\w ,]{1,40}\))?|[-=_*]{3,}|(?:options|choices|passage|sentences)\s*:?)\**",
    re.I,
)
_REMARK = re.compile(r"\W*(?:explanation|sol(?:ution)?|hint|해설|解析)\s*[.:\uff1a】]", re.I)
_POINTS = re.compile(r"(?<!\s)\s*+(?:\[\d점\]|[(\[]\d\d? ?(?:points?|marks?|pts)[)\]])", re.I)
_GLOSS_AT_THE_END = re.compile(r"(?<=[.!?)])\s++(?=\*+\s?[\w' -]{1,30}:\s*[\u3040-\ud7a3])")
_LONE_LABEL = re.compile(r"\(?[A-HP-S][.)]?")
_GLOSS = re.compile(r"(?:[*※]{1,3}\s?[\w' -]{1,30}[:\uff1a](?!\*)|※).*", re.S)
_FOREIGN = re.compile("[\u0400-\u0eff\u3040-\ud7a3]")
NO_ORDER = (
    r"(?:(?:none|all) of (?:these|the above)|no (?:re-?arrangement|change)(?: is)?(?: \w+ed)?)"
)
_FILLER = re.compile(
    rf"\b(?:options?|choices?|squares?|positions?|{NO_ORDER}|the|(?:before|after) sentence"
    r"|first|second|third|fourth)\b|(?<=\d)(?:st|nd|rd|th)\b",
    re.I,
)


class Line(NamedTuple):
    number: int
    text: str  # with the lines that it was wrapped over
    kind: Kind
    opens_block: bool  # whether a blank line comes before it


@dataclass
class Pasted:
    """One question."""

    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    aside: list[Line] = field(default_factory=list)

    def take(self, line: Line) -> None:
        """A line that is no part of the question's text."""
        if line.kind == "key":
            self.fields["answer"] = key_in(line.text)
        elif line.kind != "number":
            self.aside.append(line)

    def say_what_was_set_aside(self) -> None:
        for line in self.aside:
            what = {"text": "a title or a remark", "gloss": "a gloss"}.get(line.kind, line.kind)
            note_once(f'set aside as {what}: "{shortened(line.text)}"')


class ExamError(SeamlineError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def read_exam_lines(text: str) -> tuple[list[Line], str]:
    """The lines, and any list of keys at the end."""
    lines = [Line(number, own, kind_of(own), opens) for number, own, opens in _unwrapped(text)]
    for n, (line, following) in enumerate(pairwise(lines)):
        # On a response sheet, "Ans" heads the options.
        if line.kind == "key" and following.kind == "options" and not following.opens_block:
            lines[n] = line._replace(text=key_in(line.text) or "", kind="options")
    end = next((n for n, line in enumerate(lines) if line.kind == "keys" and n), len(lines))
    return lines[:end], HEADING.sub("", "\n".join(line.text for line in lines[end:]), count=1)


def with_keys(questions: list[Pasted], listed: str) -> list[Pasted]:
    keys = numbered_keys(listed)
    if questions and keys and len(keys) != len(questions):
        cause = f"there are {len(questions)} questions, but {len(keys)} keys below them"
        raise ExamError(questions[-1].line, cause)
    for question, key in zip(questions, keys, strict=False):
        question.fields["answer"] = key
    return questions


def kind_of(text: str) -> Kind:
    plain = unicodedata.normalize("NFKC", text)
    if HEADING.match(plain):
        return "keys"
    if key_in(text):
        return "key"
    if _NUMBER_ALONE.fullmatch(plain):
        return "number"
    if _GLOSS.fullmatch(text) or _REMARK.match(text):
        return "gloss"
    if 3 * len(_FOREIGN.findall(text)) > len(re.findall("[A-Za-z]", text)):
        return "instruction"
    if _lists_labels(text) or (is_an_option(text) and re.search("[a-z]{2}", text)):
        return "options"
    return "instruction" if is_instruction(text) else "text"


def is_instruction(text: str) -> bool:
    """By its whole, or by its first sentence. A lettered item is none, whatever it says."""
    number = NUMBER.match(text)
    if not number and (item := ITEM.match(text)) and item["name"]:
        return False
    rest = text[number.end() if number else 0 :]
    return is_rubric(rest) or is_rubric(re.split(r"(?<=[a-z][.?:])\s", rest[:400])[0])


def _lists_labels(text: str) -> bool:
    if len(text) > 400 or "___" in text:
        return False
    words = re.findall(r"[^\W_]+", _FILLER.sub("", re.sub(f"[{CIRCLED}]", " 1 ", text)))
    are_labels = all(
        re.fullmatch(r"[A-HP-Z\d]{1,9}|[a-z]|[a-hp-s]{4,6}|[ivx]+|[IVX]+", w) for w in words
    )
    return (
        len(words) + bool(_FILLER.search(text)) > 1
        and are_labels
        and not (has_stop(text) and len(words) < 4)
    )


def _unwrapped(text: str) -> Iterator[tuple[int, str, bool]]:
    start, parts, opens = 0, list[str](), True
    for number, typed in enumerate([*re.split(r"\r\n?|\n", text), ""], 1):
        for line in _GLOSS_AT_THE_END.split(_POINTS.sub("", typed.strip()), maxsplit=1):
            if parts and not (line and _goes_on(parts[-1], line)):
                yield start, "\n".join(parts), opens
                parts, opens = [], False
            opens |= not line
            if line:
                start = start if parts else number
                parts.append(line)


def _goes_on(line: str, following: str) -> bool:
    if ALONE.fullmatch(line) or _LONE_LABEL.fullmatch(line):
        return bool(key_in(f"{line} {following}") or re.search("[a-z]{2} ", following))
    if (ITEM.match(following) and not following.startswith(("(", "["))) or key_in(following):
        return False
    is_open = bool(re.search(r"[a-z\d,;-]$", line) or dangles(line)) and not _lists_labels(
        following
    )
    is_long = len(line) > 45 and not ITEM.match(following) and kind_of(line) == "text"
    return (following[0].islower() and not has_stop(line)) or (is_open and is_long)
