"""A draft in plain text, which the other kinds build on."""

import codecs
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.records.lines import encoding_of, joined_up_to, raw_lines
from seamline.runtime.choices import Layout
from seamline.text.edits import Edit, edited
from seamline.text.layout import LINE, has_stop, plain_text, spans_of
from seamline.text.limits import DRAFT_CHARACTERS
from seamline.text.splitting import BLANK_LINE, Span, sentence_spans, stripped

LONGEST_WRAPPED = 130  # characters in a line
_STOP = re.compile(r"[.!?…](?![^\W\d])|[\u3002\uff01\uff1f]")
_REFERENCES = re.compile(
    r"^[#*_ \d.]*(?:references|bibliography|works cited)[*_: \r]*$", re.I | re.M
)
_MARKED = {codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF16_LE: "utf-16-le"}


class Draft:
    """All spans count in `text`. A blank line separates paragraphs."""

    def __init__(self, text: str, layout: Layout = "auto", encoding: str = "utf-8") -> None:
        self.text, self.layout, self.encoding = text, layout, encoding

    @classmethod
    def read(cls, path: Path, layout: Layout, encoding: str | None) -> "Draft":
        text = joined_up_to(raw_lines(path, encoding), DRAFT_CHARACTERS)
        check_size(path, len(text))
        found = encoding_of(path, encoding)
        if codecs.lookup(found).name == "utf-16":  # which would forget its byte order
            with path.open("rb") as file:
                text, found = "\ufeff" + text, _MARKED.get(file.read(2), "utf-16-le")
        return cls(text, layout, found)

    @cached_property
    def paragraphs(self) -> list[list[Span]]:
        """The sentences of each paragraph of prose, but for one that leads into a list."""
        every = map(self.sentences_in, self.prose)
        return [s[:-1] if len(s) > 1 and self.text[s[-1][1] - 1] == ":" else s for s in every]

    @cached_property
    def prose(self) -> list[Span]:
        """The blocks that hold a stop, if any does, down to a list of references."""
        end = found.start() if (found := _REFERENCES.search(self.text, 1)) else len(self.text)
        blocks = [span for span in self.blocks() if span[0] < end]
        ended = [span for span in blocks if _STOP.search(self.visible(self.text[slice(*span)]))]
        return ended or blocks

    def blocks(self) -> list[Span]:
        gaps = (edge for gap in BLANK_LINE.finditer(self.text) for edge in gap.span())
        edges = [int(self.text.startswith("\ufeff")), *gaps, len(self.text)]
        spans = (stripped(self.text, *span) for span in zip(edges[::2], edges[1::2], strict=True))
        return [own for start, end in spans if start < end for own in self._apart(start, end)]

    def sentences_in(self, paragraph: Span) -> list[Span]:
        """Two are joined where a cut between them would break the formatting."""
        offset, found = paragraph[0], list[Span]()
        for start, end in spans_of(self.text[slice(*paragraph)], self.layout):
            is_joined = found and not self.can_cut(found[-1], (offset + start, paragraph[1]))
            found.append((found.pop()[0] if is_joined else offset + start, offset + end))
        return found

    def as_printed(self) -> str:
        return self.text

    def can_cut(self, before: Span, after: Span) -> bool:
        return True

    def visible(self, text: str) -> str:
        """A stretch of it without its markup."""
        return text

    def words(self, text: str) -> str:
        """What a model reads of one."""
        return plain_text(self.visible(text))

    def place_of(self, offset: int) -> tuple[int, int]:
        """Its line and column, from 1."""
        lines = re.split(r"\r\n?|\n", self.text[:offset].removeprefix("\ufeff"))
        return len(lines), len(lines[-1]) + 1

    def name_of(self, offset: int) -> str:
        return f"line {self.place_of(offset)[0]}"

    @cached_property
    def openings(self) -> set[int]:
        return {start for start, _ in self.prose}

    def paragraph_at(self, offset: int) -> int:
        return max(0, sum(start <= offset for start, _ in self.prose) - 1)

    def gap_at(self, offset: int) -> str:
        """What stands between the sentences there: a line break, if each has a line of its own."""
        sentences = self.sentences_in(self.prose[self.paragraph_at(offset)])
        gaps = {self.text[end:start] for (_, end), (start, _) in pairwise(sentences)}
        is_even = len(gaps) == 1 and gaps <= {"\n", "\r\n", "\r", "  "}
        return gaps.pop() if is_even else " "

    def _apart(self, start: int, end: int) -> list[Span]:
        """Text that was copied from a word processor has a paragraph on each line."""
        lines = list(LINE.finditer(self.text, start, end))
        long = [line[0] for line in lines if len(line[0]) > LONGEST_WRAPPED]
        is_copied = long and all(map(has_stop, long)) and len(sentence_spans(long[0])) > 1
        return [line.span() for line in lines] if is_copied else [(start, end)]

    def saved(self, edits: Iterable[Edit]) -> bytes:
        try:
            return edited(self.text, edits).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise SeamlineError(
                f"the draft's encoding, {self.encoding}, has no {error.object[error.start]!r}; "
                "save the draft as UTF-8 first"
            ) from None


def check_size(path: Path, characters: int) -> None:
    if characters > DRAFT_CHARACTERS:
        raise SeamlineError(f"{path} has over {DRAFT_CHARACTERS:,} characters; divide it")
