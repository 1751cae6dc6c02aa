"""What each line of a pasted exam is: an instruction, a key, a list of options, or text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from seamline.errors import SeamlineError, note_once, shortened
from seamline.files.exams.instructions import INSTRUCTION
from seamline.text.layout import has_stop
from seamline.text.lists import ITEM
from seamline.text.marks import CIRCLED
from seamline.text.stops import dangles

Kind = Literal["text", "instruction", "number", "gloss", "options", "key", "keys"]

NUMBER = re.compile(
    r"[#*\s]*(?:(?:question|item|exercise|no\.|q)\.?\s*\d{1,3}[.):]?|\d{1,3}[.)])\**\s*", re.I
)
_HEADING = re.compile(
    r"[#*\s]*(?:(?:(?:question|item|exercise|part|paragraph|passage|no\.|q|#)s?\.?\s*)?"
    r"\d{1,3}(?:\s*(?:of|to|[-–~])\s*\d+)?[.):]?"
    r"(?:\s*\([\w ,]{1,40}\))?|[-=_*]{3,}|(?:options|choices|passage|sentences)\s*:?)\**",
    re.I,
)
_KEY = re.compile(
    r"\W*(?:(?:the\s+)?(?:correct|right)\s+(?:answer|order|option|sequence)|answer(?:\s+key)?|ans|key"
    r"|solution|정답|답|答案)\W*?(?:[:\uff1a.=】\]–-]|\sis\b:?|\s(?=\W|[A-Z]\W*$))[\s*]*(\S.{0,119})",
    re.I,
)
_KEYS = re.compile(r"\W*(?:answers|answer\s+key|key|solutions)\W*", re.I)
_GLOSS = re.compile(r"(?:[*※]{1,3}\s?[\w' -]{1,30}[:\uff1a](?!\*)|※).*", re.S)
_FOREIGN = re.compile("[\u0400-\u0eff\u3040-\ud7a3]")
_FILLER = re.compile(
    r"\b(?:options?|choices?|squares?|positions?|(?:none|all) of (?:these|the above))\b", re.I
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
        if line.kind == "key" and (key := _KEY.fullmatch(line.text)):
            self.fields["answer"] = key[1].strip()
        elif line.kind != "number":
            self.aside.append(line)

    def say_what_was_set_aside(self) -> None:
        for line in self.aside:
            what = {"text": "a title", "gloss": "a gloss"}.get(line.kind, line.kind)
            note_once(f'set aside as {what}: "{shortened(line.text)}"')


class ExamError(SeamlineError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def read_exam_lines(text: str) -> tuple[list[Line], list[str]]:
    """The lines, and the keys from a list of them at the end."""
    lines = [Line(number, own, kind_of(own), opens) for number, own, opens in _unwrapped(text)]
    end = next((n for n, line in enumerate(lines) if line.kind == "keys" and n), len(lines))
    rest = "\n".join(line.text for line in lines[end + 1 :])
    keys = re.split(r"(?:^|\s)(?:Question |Q)?\d{1,3}[.):]\s+", rest, flags=re.M)
    return lines[:end], [re.sub(r"\((?:easier|harder)\)", "", k).strip() for k in keys if k.strip()]


def with_keys(questions: list[Pasted], keys: list[str]) -> list[Pasted]:
    if keys and len(keys) != len(questions):
        raise ExamError(
            questions[-1].line,
            f"there are {len(questions)} questions, but {len(keys)} keys below them",
        )
    for question, key in zip(questions, keys, strict=False):
        question.fields["answer"] = key
    return questions


def kind_of(text: str) -> Kind:
    plain = unicodedata.normalize("NFKC", text)
    if _KEYS.fullmatch(plain):
        return "keys"
    if (key := _KEY.fullmatch(text)) and not re.search(r"[a-z]{2,} [a-z]+ [a-z]{3}", key[1]):
        return "key"
    if _HEADING.fullmatch(plain):
        return "number"
    if _GLOSS.fullmatch(text):
        return "gloss"
    if 3 * len(_FOREIGN.findall(text)) > len(re.findall("[A-Za-z]", text)):
        return "instruction"
    if _lists_labels(text):
        return "options"
    return "instruction" if is_instruction(text) else "text"


def is_instruction(text: str) -> bool:
    """A lettered item is none, whatever it says."""
    number = NUMBER.match(text)
    is_an_item = not number and (item := ITEM.match(text)) and item["name"]
    return not is_an_item and bool(INSTRUCTION.match(text[number.end() if number else 0 :][:300]))


def _lists_labels(text: str) -> bool:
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
    for number, line in enumerate([*re.split(r"\r\n?|\n", text), ""], 1):
        if parts and not (line.strip() and _goes_on(parts[-1], line.strip())):
            yield start, "\n".join(parts), opens
            parts, opens = [], False
        opens |= not line.strip()
        if line.strip():
            start, parts = start if parts else number, [*parts, line.strip()]


def _goes_on(line: str, following: str) -> bool:
    if (ITEM.match(following) and not following.startswith(("(", "["))) or _KEY.fullmatch(
        following
    ):
        return False
    is_open = bool(re.search(r"[a-z,;-]$", line) or dangles(line)) and not _lists_labels(following)
    is_long = len(line) > 45 and not ITEM.match(following) and kind_of(line) == "text"
    return (following[0].islower() and not has_stop(line)) or (is_open and is_long)
