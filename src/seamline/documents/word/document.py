"""A document in Word. In its source, each paragraph is one line."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise

from seamline.documents.blocks import Block, Kind, Piece, Role
from seamline.documents.comparing import first_change
from seamline.documents.displays import settle_displays
from seamline.documents.document import Document
from seamline.documents.labels import set_off_title
from seamline.documents.word.comments import CommentWriter, dismissing_ids
from seamline.documents.word.elements import (
    Element,
    attribute,
    child,
    holds_a_text_box,
    name_of,
    storable,
)
from seamline.documents.word.package import Package
from seamline.documents.word.paragraphs import JOIN, Paragraph, paragraphs_in
from seamline.documents.word.parts import Part
from seamline.documents.word.ranges import find_ranges
from seamline.documents.word.rewriting import RefusedError, Rewriter
from seamline.documents.word.styles import Styles
from seamline.runtime.choices import Layout
from seamline.text.edits import Edit
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

_PICTURES = ("drawing", "pict", "object", "AlternateContent")
_COMMENT_MARKS = ("commentRangeStart", "commentReference")


class WordDocument(Document):
    has_lines = False

    def __init__(self, content: bytes, layout: Layout = "auto") -> None:
        self._content = content
        self._package = Package(content)
        self._styles = Styles(self._package)
        body = self._package.root.find("{*}body")
        self._paragraphs = list(paragraphs_in(body, self._styles))
        super().__init__(_laid_out(self._paragraphs), "running" if layout == "auto" else layout)
        self._ranges = find_ranges(list(_all_parts(self._paragraphs)))

    def parse(self) -> list[Block]:
        blocks: list[Block] = []
        for table, run in groupby(self._paragraphs, key=lambda paragraph: paragraph.table):
            paragraphs = list(run)
            if table is None:
                blocks += filter(None, map(self._block, paragraphs))
            else:
                blocks.append(_table(paragraphs))
        _share_out_ties(blocks, self._ranges.ties)
        return blocks + list(self._notes())

    def printed(self) -> str:
        """Return every paragraph as a line, with those of tables, and with the labels of lists."""
        labels = Styles(self._package)  # which counts the items from the start
        lines = (
            labels.next_label(paragraph.elements[-1]) + _shown(paragraph.parts)
            for paragraph in self._paragraphs
            if paragraph.elements
        )
        return "\n".join(lines)

    def name_of(self, offset: int) -> str:
        return f"the document's paragraph {self.place_of(offset)[0]}"

    def saved(self, edits: Iterable[Edit]) -> bytes:
        edits = sorted(map(_storable, edits), key=lambda edit: edit.span)
        if not edits:
            return self._content
        package, rewriter = self._copy_to_change()
        by_paragraph = groupby(edits, key=lambda edit: rewriter.paragraph_of(edit.span))
        for paragraph, paragraph_edits in by_paragraph:
            try:
                rewriter.rewrite(paragraph, list(paragraph_edits))
            except RefusedError as refusal:
                raise self.error(paragraph.start, f"{refusal}, so nothing is written") from None
        content = package.saved()
        changed_at = first_change(self, edits, WordDocument(content))
        if changed_at is not None:
            cause = "the change would alter other text or its formatting, so nothing is written"
            raise self.error(changed_at, cause)
        return content

    def commented(self, comments: Iterable[tuple[Span, str]]) -> bytes:
        """Return the file with a comment on each stretch of text, and no other change."""
        comments = sorted(comments)
        if not comments:
            return self._content
        package, rewriter = self._copy_to_change()
        writer = CommentWriter(package)
        by_paragraph = groupby(comments, key=lambda comment: rewriter.paragraph_of(comment[0]))
        for paragraph, paragraph_comments in by_paragraph:
            marks = []
            for (start, end), text in paragraph_comments:
                anchors = writer.add(text)
                marks += [(start, anchors.start), (end, anchors.end), (end, anchors.reference)]
            if paragraph.is_in_a_text_box:  # where Word allows no comment
                *_, outermost = paragraph.elements[0].iterancestors("{*}p")
                outermost.extend(element for _, element in marks)
            else:
                rewriter.mark(paragraph, marks)
        content = package.saved()
        if _appearance(WordDocument(content)) != _appearance(self):
            (first_start, _), _ = comments[0]
            cause = "a comment would alter the text or its formatting, so nothing is written"
            raise self.error(first_start, cause)
        return content

    @cached_property
    def dismissed(self) -> set[Block]:
        """The paragraphs that have a Word comment which tells `check` to pass over them."""
        ids = set(dismissing_ids(self._package))
        offsets = [
            part.start
            for paragraph in self._paragraphs
            for part in paragraph.parts
            if part.name in _COMMENT_MARKS and attribute(part.element, "id") in ids
        ]
        return {
            block
            for block in self.prose
            if any(block.span[0] <= offset < block.span[1] for offset in offsets)
        }

    def _copy_to_change(self) -> tuple[Package, Rewriter]:
        """Return a fresh copy of the package, and a rewriter that changes its XML in place."""
        copy = WordDocument(self._content)
        return copy._package, Rewriter(copy._package.root, copy._styles, copy._paragraphs)

    def _block(self, paragraph: Paragraph) -> Block | None:
        """Return a paragraph as a block, or None if it shows nothing."""
        parts = paragraph.parts
        _mark_raised_numbers(parts)
        displays = {part.start for part in parts if part.is_displayed}
        pieces = settle_displays(list(map(_piece, parts)), displays)
        span = paragraph.start, paragraph.end
        block = Block(paragraph.kind, span, pieces, is_aside=paragraph.is_in_a_text_box)
        visible = [part for part in parts if part.shown.strip()]
        if not visible:
            if _has_a_picture(parts):
                return replace(block, kind=Kind.FIGURE)
            return block if paragraph.kind is Kind.MARKUP else None
        block.kind = self._kind_of(paragraph, visible)
        joins = [part for part in parts if part.look == JOIN]
        if paragraph.has_a_drop_cap and joins:
            # A tie that opens before the paragraph keeps the letter at its head.
            block.ties.append((paragraph.start - 1, joins[0].end))
        set_off_title(block)
        return block

    def _kind_of(self, paragraph: Paragraph, visible: list[Part]) -> Kind:
        """Return the kind that its style gives a paragraph, unless its content shows another."""
        kind = paragraph.kind
        for generated_kind, (start, end) in self._ranges.generated:
            if start <= visible[0].start and visible[-1].end <= end:
                kind = generated_kind
        if kind is not Kind.PROSE or any(_has_words(part) for part in visible):
            return kind
        has_an_equation = any(part.role is Role.WORD for part in visible)
        return Kind.MATHS if has_an_equation else Kind.FRAGMENT

    def _notes(self) -> Iterator[Block]:
        """Yield a block for each note, comment, header and footer. They lie outside the source."""
        holders = [*self._package.parts("header"), *self._package.parts("footer")]
        for relation in ("footnotes", "endnotes", "comments"):
            for part in self._package.parts(relation):
                holders += [note for note in part if name_of(note) and _is_a_note(note)]
        end = len(self.source)
        for holder in holders:
            paragraphs = paragraphs_in(holder, self._styles)
            text = "\n".join(_shown(paragraph.parts) for paragraph in paragraphs).strip()
            if text:
                yield Block.apart(Kind.NOTE, end, text)


def _appearance(document: WordDocument) -> list[tuple[str, Hashable]]:
    """Return each character that a reader sees, with its formatting."""
    parts = (part for paragraph in document._paragraphs for part in paragraph.parts)
    return [(character, part.look) for part in parts for character in part.shown]


def _storable(edit: Edit) -> Edit:
    """Return the edit with plain spaces in its new text, and nothing that Word cannot hold."""
    if isinstance(edit.by, str):
        return edit._replace(by=storable(re.sub(r"[^\S ]", " ", edit.by)))
    return edit


def _laid_out(paragraphs: list[Paragraph]) -> str:
    """Return the source, and give each paragraph and part its place in it."""
    position = 0
    lines = []
    for paragraph in paragraphs:
        paragraph.place_at(position)
        if paragraph.elements:
            lines.append(paragraph.source)
            position = paragraph.end + 1
    return "\n".join(lines)


def _all_parts(paragraphs: list[Paragraph]) -> Iterator[Part]:
    """Yield the document's parts in order, with the marks between its paragraphs."""
    for paragraph in paragraphs:
        yield from paragraph.marks_before
        yield from paragraph.parts
        # It stands for the paragraph's end, across which no tracked change reaches.
        yield Part("", Role.LAYOUT, (), read="\n", start=paragraph.end)


def _mark_raised_numbers(parts: list[Part]) -> None:
    """Make a note's mark of each raised number after a stop, as writers type one by hand."""
    read_parts = (part for part in parts if part.read)
    for before, part in pairwise(read_parts):
        if _is_a_raised_number(part) and has_stop(before.read):
            part.role = Role.NOTE
            part.read = ""


def _is_a_raised_number(part: Part) -> bool:
    if not part.is_text:
        return False
    position = attribute(child(part.path[-1], "rPr", "vertAlign"))
    return position == "superscript" and bool(re.fullmatch(r"[\d,–-]+", part.read))


def _piece(part: Part) -> Piece:
    return Piece(part.start, part.end, part.role, part.shown, part.read, (part.look, part.within))


def _shown(parts: list[Part]) -> str:
    return "".join(part.shown for part in parts)


def _has_words(part: Part) -> bool:
    return part.role is Role.TEXT and any(map(str.isalpha, part.read))


def _has_a_picture(parts: list[Part]) -> bool:
    """Return whether the parts have a drawing, and no text box, which is stored as one too."""
    elements = [part.element for part in parts if part.element is not None]
    has_a_drawing = any(name_of(element) in _PICTURES for element in elements)
    return has_a_drawing and not any(map(holds_a_text_box, elements))


def _is_a_note(note: Element) -> bool:
    """Return whether it is a real note. Word keeps the rule above the footnotes among them."""
    return attribute(note, "type") in (None, "normal")


def _table(paragraphs: list[Paragraph]) -> Block:
    """Return a table's paragraphs as one block, with a line for each."""
    pieces: list[Piece] = []
    for paragraph in paragraphs:
        if paragraph.elements:
            pieces += map(_piece, paragraph.parts)
            pieces.append(Piece.character(paragraph.end, paragraph.end + 1, "\n"))
    return Block(Kind.TABLE, (paragraphs[0].start, paragraphs[-1].end), pieces[:-1])


def _share_out_ties(blocks: list[Block], ties: list[Span]) -> None:
    """Give each tie to the blocks in which it starts and ends. It hinders none between them."""
    ends = [block.span[1] for block in blocks]
    for start, end in ties:
        first = bisect_left(ends, start + 1)
        last = bisect_left(ends, end)
        for index in {first, last}:
            if index < len(blocks) and blocks[index].span[0] < end:
                blocks[index].ties.append((start, end))
