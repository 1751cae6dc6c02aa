"""Tables and the text around them, as values that each format renders in its own way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import Formatter
from typing import TypeAlias

# A plain string is only ever text, whatever signs it holds. A tuple's parts follow one another.
Text: TypeAlias = "str | Number | Code | Strong | LineBreak | tuple[Text, ...]"


@dataclass(frozen=True)
class Number:
    value: str
    interval: str | None = None

    def __str__(self) -> str:
        return f"{self.value} {self.interval}" if self.interval else self.value


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Strong:
    text: Text


@dataclass(frozen=True)
class LineBreak:
    """Where a paragraph is wrapped in a format that people read as source."""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    # For the names of its tables' files, which should outlast a change of size or of wording.
    short_text: str | None = None


@dataclass(frozen=True)
class Paragraph:
    text: Text
    qualifies_tables: bool = False  # the tables after it would mislead without it


@dataclass(frozen=True)
class Notice:
    text: Text


@dataclass(frozen=True)
class Item:
    text: Text
    details: Sequence[Text] = ()


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Item]


@dataclass(frozen=True)
class Table:
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    kind: str = ""  # tells it from the main table under the same heading


Block: TypeAlias = Heading | Paragraph | Notice | Bullets | Table


def wording(template: str, **values: Text) -> Text:
    """Return our own words, with their line breaks and `code`, and a value at each {name}."""
    parts: list[Text] = []
    for words, name, _, _ in Formatter().parse(template):
        for index, line in enumerate(words.split("\n")):
            if index > 0:
                parts.append(LineBreak())
            parts.append(with_code(line))
        if name:
            parts.append(values[name])
    return tuple(parts)


def with_code(message: str) -> Text:
    """Return one of our messages, in which backticks surround code."""
    pieces = message.split("`")
    return tuple(Code(piece) if index % 2 else piece for index, piece in enumerate(pieces))


def joined(separator: str, texts: Sequence[Text]) -> Text:
    """Return the texts as one, with the separator between them."""
    parts = [part for text in texts for part in (separator, text)]
    return tuple(parts[1:])


def spans(text: Text) -> Iterator["str | Number | Code | Strong | LineBreak"]:
    """Yield the parts of a text in turn. A string's tabs and line ends become single spaces."""
    if isinstance(text, tuple):
        for part in text:
            yield from spans(part)
    elif isinstance(text, str):
        yield re.sub(r"\s+", " ", text)
    else:
        yield text
