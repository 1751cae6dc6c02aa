"""Building a Word paragraph's XML again, from its parts in a new order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import count, pairwise, takewhile

from seamline.documents.blocks import Role
from seamline.documents.word.elements import Element, child, name_of, qualified, signature
from seamline.documents.word.paragraphs import JOIN, Paragraph, paragraphs_in, text_boxes
from seamline.documents.word.parts import DIVISIBLE, PROPERTIES, Part
from seamline.documents.word.ranges import FIELD
from seamline.documents.word.styles import Styles
from seamline.text.edits import Edit, edited_parts
from seamline.text.splitting import Span

_PRESERVE_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
_REVISIONS = ("ins", "moveTo", "rPrChange")


class RefusedError(Exception):
    """The edit would do harm. The message says which."""


class Rewriter:
    """An editor that changes the XML of a document's paragraphs in place."""

    def __init__(self, root: Element, styles: Styles, paragraphs: list[Paragraph]) -> None:
        self._styles = styles
        self._paragraphs = paragraphs
        self._ends = [paragraph.end for paragraph in paragraphs]
        self._copied: set[Element] = set()  # the old runs and containers that have a copy by now
        ids = (element.get(qualified(root, "id"), "") for element in root.iter("{*}*"))
        highest_id = max((int(text) for text in ids if text.isdecimal()), default=0)
        self._fresh_ids = count(highest_id + 1)

    def paragraph_of(self, span: Span) -> Paragraph:
        """Return the paragraph in which `span` ends."""
        return self._paragraphs[bisect_left(self._ends, span[1])]

    def rewrite(self, paragraph: Paragraph, edits: list[Edit]) -> None:
        """Apply the edits to a paragraph, or raise a RefusedError if they would do harm."""
        if any(edit.span[0] < paragraph.start for edit in edits):
            raise RefusedError("the change would join two paragraphs")
        parts = self._edited(paragraph, edits)
        _refuse_hidden_harm(paragraph, parts)
        joins = [part for part in parts if part.look == JOIN]
        if len(joins) != len(paragraph.elements) - 1:
            raise RefusedError("a deleted or hidden paragraph mark cannot leave its paragraph")
        older_copies = list(self._older_copies(paragraph))
        self._rebuild(paragraph, parts)
        for copy in older_copies:
            self._rebuild(copy, self._edited(copy, edits))

    def mark(self, paragraph: Paragraph, marks: list[tuple[int, Element]]) -> None:
        """Put each element at its offset. They must be in order, and no text changes."""
        edges = [paragraph.start, *(offset for offset, _ in marks), paragraph.end]
        parts, *stretches = [_cut(paragraph, span) for span in pairwise(edges)]
        for index, (_, element) in enumerate(marks):
            following = _first_part(stretches[index:])
            path = _shared_containers(parts[-1], following) if parts and following else ()
            parts.append(Part("", Role.ANCHOR, path, element))
            parts += stretches[index]
        self._rebuild(paragraph, parts)

    def _edited(self, paragraph: Paragraph, edits: list[Edit]) -> list[Part]:
        """Return the parts that a paragraph has after the edits."""
        stretches = list(edited_parts((paragraph.start, paragraph.end), edits))
        old_parts = [
            [] if isinstance(stretch, str) else self._parts_at(paragraph, stretch)
            for stretch in stretches
        ]
        parts: list[Part] = []
        for index, stretch in enumerate(stretches):
            if not isinstance(stretch, str):
                parts += old_parts[index]
            elif stretch:
                previous = parts[-1] if parts else None
                following = _first_part(old_parts[index:])
                parts.append(_new_text(paragraph, stretch, previous, following))
        return parts

    def _parts_at(self, paragraph: Paragraph, span: Span) -> list[Part]:
        """Return the parts in `span`, which lies in this paragraph or comes from another."""
        if paragraph.start <= span[0] and span[1] <= paragraph.end:
            return _cut(paragraph, span)
        origin = self.paragraph_of(span)
        if origin.is_in_a_text_box or paragraph.is_in_a_text_box:
            raise RefusedError("a sentence cannot enter or leave a text box")
        return _cut(origin, span)

    def _older_copies(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        """Yield the copies of a text box's paragraph that Word keeps for older programs."""
        for alternatives in paragraph.elements[0].iterancestors("{*}AlternateContent"):
            for fallback in alternatives.iterfind("{*}Fallback"):
                copy = self._counterpart(paragraph, alternatives, fallback)
                if copy is None:
                    continue
                if copy.source != paragraph.source:
                    raise RefusedError("the file holds two copies of this text box, which differ")
                copy.place_at(paragraph.start)
                yield copy

    def _counterpart(
        self, paragraph: Paragraph, alternatives: Element, fallback: Element
    ) -> Paragraph | None:
        """Return the paragraph that has the place in `fallback` that this has in `alternatives`."""
        pairs = zip(self._in_boxes(alternatives), self._in_boxes(fallback), strict=False)
        for current, older in pairs:
            if current.elements == paragraph.elements:
                return older
        return None

    def _in_boxes(self, holder: Element) -> Iterator[Paragraph]:
        """Yield the paragraphs of the text boxes in `holder`."""
        for box in text_boxes(holder):
            yield from (inner for inner in paragraphs_in(box, self._styles) if inner.elements)

    def _rebuild(self, paragraph: Paragraph, parts: list[Part]) -> None:
        """Replace the content of each of a paragraph's <w:p> by its share of the parts."""
        chunks: list[list[Part]] = [[]]
        for part in parts:
            if part.look == JOIN:
                chunks.append([])
            else:
                chunks[-1].append(part)
        for element, chunk in zip(paragraph.elements, chunks, strict=True):
            element[:] = [inner for inner in element if name_of(inner) in PROPERTIES]
            self._fill(element, chunk)

    def _fill(self, paragraph: Element, parts: list[Part]) -> None:
        """Put the parts in a <w:p>, each inside copies of the elements that it lay in."""
        previous_path: tuple[Element, ...] = ()
        parents = [paragraph]  # and then the copy of each element of that path
        for part in parts:
            shared = _shared_length(previous_path, part.path)
            del parents[1 + shared :]
            for old in part.path[shared:]:
                copy = self._empty_copy(old)
                parents[-1].append(copy)
                parents.append(copy)
            previous_path = part.path
            if part.element is not None:
                parents[-1].append(part.element)
            elif part.is_text:
                _append_text(parents[-1], part.source)

    def _empty_copy(self, old: Element) -> Element:
        """Return a copy of a run or a container, with its properties and without its content."""
        is_cut_in_two = old in self._copied
        if is_cut_in_two and name_of(old) not in DIVISIBLE:
            raise RefusedError("the change would cut a link or a content control in two")
        self._copied.add(old)
        copy = old.makeelement(old.tag, old.attrib)
        copy.extend(deepcopy(inner) for inner in old if name_of(inner) in PROPERTIES)
        if is_cut_in_two:  # Word wants each tracked change to have an id of its own
            for revision in copy.iter(*(f"{{*}}{name}" for name in _REVISIONS)):
                revision.set(qualified(revision, "id"), str(next(self._fresh_ids)))
        return copy


def _cut(paragraph: Paragraph, span: Span) -> list[Part]:
    """Return copies of the parts that overlap `span`, with their sources cut to fit it."""
    parts = []
    for part in paragraph.parts:
        start = max(span[0], part.start)
        end = min(span[1], part.end)
        if start < end:
            parts.append(replace(part, source=part.source[start - part.start : end - part.start]))
    return parts


def _first_part(stretches: list[list[Part]]) -> Part | None:
    for parts in stretches:
        if parts:
            return parts[0]
    return None


def _new_text(paragraph: Paragraph, text: str, before: Part | None, after: Part | None) -> Part:
    """Return new text as a run, inside what holds both its neighbours, but in no tracked change."""
    containers: tuple[Element, ...] = ()
    if before and after:
        if FIELD in before.within and FIELD in after.within:
            raise RefusedError("that place lies in a field, which Word writes anew")
        containers = _shared_containers(before, after)
    return Part(text, Role.TEXT, (*containers, _usual_run(paragraph)), is_text=True)


def _shared_containers(before: Part, after: Part) -> tuple[Element, ...]:
    """Return the elements that hold both parts, and that nothing between them may cut."""
    path = after.path[: _shared_length(before.path, after.path)]
    while path and name_of(path[-1]) in DIVISIBLE:
        path = path[:-1]
    if path and name_of(path[-1]) == "sdt":  # beside a control's first or last part
        path += (child(path[-1], "sdtContent"),)
    return path


def _usual_run(paragraph: Paragraph) -> Element:
    """Return an empty run in the formatting that most of the paragraph's text has."""
    characters_by_look = Counter[object]()
    properties_by_look = {}
    for part in paragraph.parts:
        if part.role is Role.TEXT:
            properties = child(part.path[-1], "rPr")
            look = None if properties is None else signature(properties)
            characters_by_look[look] += len(part.source)
            properties_by_look[look] = properties
    usual_look, _ = characters_by_look.most_common(1)[0]
    holder = paragraph.elements[-1]
    run = holder.makeelement(qualified(holder, "r"))
    usual_properties = properties_by_look[usual_look]
    if usual_properties is not None:
        copy = deepcopy(usual_properties)
        run.append(copy)
        copy[:] = [setting for setting in copy if name_of(setting) not in _REVISIONS]
    return run


def _append_text(run: Element, text: str) -> None:
    element = run.makeelement(qualified(run, "t"), _PRESERVE_SPACE)
    element.text = text
    run.append(element)


def _shared_length(first: Sequence[Element], second: Sequence[Element]) -> int:
    """Return how many elements the two paths share at their start."""
    shorter = min(len(first), len(second))
    for index in range(shorter):
        if first[index] is not second[index]:
            return index
    return shorter


def _refuse_hidden_harm(paragraph: Paragraph, parts: list[Part]) -> None:
    """Raise if giving a paragraph these parts does harm that reading it again would not show."""
    if paragraph.has_a_drop_cap and _drop_cap_text(parts) != _drop_cap_text(paragraph.parts):
        raise RefusedError("the paragraph opens with a drop cap, which would take other words")
    texts = [part for part in paragraph.parts if part.role is Role.TEXT]
    holders = set(texts[0].path).intersection(*(part.path for part in texts))
    for holder in (*holders, *paragraph.elements[0].iterancestors()):
        if child(holder, "sdtPr", "dataBinding") is not None:
            raise RefusedError("Word fills this paragraph from the file's properties")
    if all(FIELD in part.within for part in texts):
        raise RefusedError("the paragraph is the result of a field, which Word writes anew")


def _drop_cap_text(parts: list[Part]) -> str:
    """Return the source of the first <w:p>, which is the one that holds a drop cap."""
    return "".join(part.source for part in takewhile(lambda part: part.look != JOIN, parts))
