"""Building a Word paragraph's XML again, from its parts in a new order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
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
    def __init__(self, root: Element, styles: Styles, paragraphs: list[Paragraph]) -> None:
        self._styles, self._paragraphs = styles, paragraphs
        self._ends = [paragraph.end for paragraph in paragraphs]
        self._copied: set[Element] = set()
        ids = (element.get(qualified(root, "id"), "") for element in root.iter("{*}*"))
        self._fresh_ids = count(1 + max((int(n) for n in ids if n.isdecimal()), default=0))

    def paragraph_of(self, span: Span) -> Paragraph:
        return self._paragraphs[bisect_left(self._ends, span[1])]

    def rewrite(self, paragraph: Paragraph, edits: list[Edit]) -> None:
        if any(edit.span[0] < paragraph.start for edit in edits):
            raise RefusedError("the change would join two paragraphs")
        parts = self._edited(paragraph, edits)
        _check(paragraph, parts)
        older_copies = list(self._older_copies(paragraph))
        self._rebuild(paragraph, parts)
        for copy in older_copies:
            self._rebuild(copy, self._edited(copy, edits))

    def mark(self, paragraph: Paragraph, marks: list[tuple[int, Element]]) -> None:
        """Put each element at its offset. They must be in order, and no text changes."""
        edges = [paragraph.start, *(offset for offset, _ in marks), paragraph.end]
        first, *stretches = (list(_cut(paragraph, span)) for span in pairwise(edges))
        parts = first
        for index, (_, element) in enumerate(marks):
            after = next((part for later in stretches[index:] for part in later), None)
            around = _around(parts[-1], after) if parts and after else ()
            parts += [Part("", Role.ANCHOR, around, element), *stretches[index]]
        self._rebuild(paragraph, parts)

    def _edited(self, paragraph: Paragraph, edits: list[Edit]) -> list[Part]:
        stretches = list(edited_parts((paragraph.start, paragraph.end), edits))
        texts = [stretch if isinstance(stretch, str) else None for stretch in stretches]
        cut = [[] if isinstance(one, str) else self._parts_at(paragraph, one) for one in stretches]
        parts: list[Part] = []
        for index, text in enumerate(texts):
            parts += cut[index]
            if text:
                following = (part for later in cut[index:] for part in later)
                parts.append(_new_text(paragraph, text, parts[-1:], next(following, None)))
        return parts

    def _parts_at(self, paragraph: Paragraph, span: Span) -> list[Part]:
        """Return those of a stretch of this paragraph, or of one that comes from another."""
        if paragraph.start <= span[0] and span[1] <= paragraph.end:
            return list(_cut(paragraph, span))
        origin = self.paragraph_of(span)
        if origin.is_in_a_text_box or paragraph.is_in_a_text_box:
            raise RefusedError("a sentence cannot enter or leave a text box")
        return list(_cut(origin, span))

    def _older_copies(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        """Word stores a text box twice, once for older programs. Both must say the same."""
        for alternatives in paragraph.elements[0].iterancestors("{*}AlternateContent"):
            for fallback in alternatives.iterfind("{*}Fallback"):
                pairs = zip(self._in_boxes(alternatives), self._in_boxes(fallback), strict=False)
                copy = next((old for new, old in pairs if new.elements == paragraph.elements), None)
                if copy is None:
                    continue
                if copy.source != paragraph.source:
                    raise RefusedError("the file holds two copies of this text box, which differ")
                copy.place_at(paragraph.start)
                yield copy

    def _in_boxes(self, holder: Element) -> Iterator[Paragraph]:
        for box in text_boxes(holder):
            yield from (inner for inner in paragraphs_in(box, self._styles) if inner.elements)

    def _rebuild(self, paragraph: Paragraph, parts: list[Part]) -> None:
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
        """Put the parts in it, each inside copies of the elements that it lay in."""
        opened: list[tuple[Element, Element]] = []  # an old element, and its copy
        for part in parts:
            shared = _shared_length([old for old, _ in opened], part.path)
            del opened[shared:]
            for old in part.path[shared:]:
                parent = opened[-1][1] if opened else paragraph
                parent.append(self._empty_copy(old, is_another=old in self._copied))
                opened.append((old, parent[-1]))
                self._copied.add(old)
            parent = opened[-1][1] if opened else paragraph
            if part.element is not None:
                parent.append(part.element)
            elif part.is_text:
                _append_text(parent, part.source)

    def _empty_copy(self, old: Element, is_another: bool) -> Element:
        if is_another and name_of(old) not in DIVISIBLE:
            raise RefusedError("the change would cut a link or a content control in two")
        copy = old.makeelement(old.tag, old.attrib)
        copy.extend(deepcopy(inner) for inner in old if name_of(inner) in PROPERTIES)
        if is_another:  # Word wants each tracked change to have an id of its own
            for revision in copy.iter(*(f"{{*}}{name}" for name in _REVISIONS)):
                revision.set(qualified(revision, "id"), str(next(self._fresh_ids)))
        return copy


def _cut(paragraph: Paragraph, span: Span) -> Iterator[Part]:
    for part in paragraph.parts:
        start, end = max(span[0], part.start), min(span[1], part.end)
        if start < end:
            yield replace(part, source=part.source[start - part.start : end - part.start])


def _new_text(paragraph: Paragraph, text: str, before: list[Part], after: Part | None) -> Part:
    """Return it as a run, inside what holds both its neighbours, and out of a tracked change."""
    around: tuple[Element, ...] = ()
    if before and after:
        if FIELD in before[0].within and FIELD in after.within:
            raise RefusedError("that place lies in a field, which Word writes anew")
        around = _around(before[0], after)
    return Part(text, Role.TEXT, (*around, _usual_run(paragraph)), is_text=True)


def _around(before: Part, after: Part) -> tuple[Element, ...]:
    """Return the elements that hold both parts, and that nothing between them may cut."""
    around = after.path[: _shared_length(list(before.path), after.path)]
    while around and name_of(around[-1]) in DIVISIBLE:
        around = around[:-1]
    if around and name_of(around[-1]) == "sdt":  # beside a control's first or last part
        around += (child(around[-1], "sdtContent"),)
    return around


def _usual_run(paragraph: Paragraph) -> Element:
    """Return an empty run in the formatting that most of the paragraph's text has."""
    sizes, examples = Counter[object](), {}
    for part in paragraph.parts:
        if part.role is Role.TEXT:
            properties = child(part.path[-1], "rPr")
            look = None if properties is None else signature(properties)
            sizes[look] += len(part.source)
            examples[look] = properties
    holder = paragraph.elements[-1]
    run = holder.makeelement(qualified(holder, "r"))
    usual = examples[sizes.most_common(1)[0][0]]
    if usual is not None:
        run.append(deepcopy(usual))
        run[0][:] = [setting for setting in run[0] if name_of(setting) not in _REVISIONS]
    return run


def _append_text(run: Element, text: str) -> None:
    element = run.makeelement(qualified(run, "t"), _PRESERVE_SPACE)
    element.text = text
    run.append(element)


def _shared_length(first: list[Element], second: tuple[Element, ...]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a is not b), min(len(first), len(second)))


def _check(paragraph: Paragraph, parts: list[Part]) -> None:
    """Refuse what reading the file again would not show."""
    if paragraph.has_a_drop_cap and _opening(parts) != _opening(paragraph.parts):
        raise RefusedError("the paragraph opens with a drop cap, which would take other words")
    texts = [part for part in paragraph.parts if part.role is Role.TEXT]
    holders = set(texts[0].path).intersection(*(part.path for part in texts))
    for holder in (*holders, *paragraph.elements[0].iterancestors()):
        if child(holder, "sdtPr", "dataBinding") is not None:
            raise RefusedError("Word fills this paragraph from the file's properties")
    if all(FIELD in part.within for part in texts):
        raise RefusedError("the paragraph is the result of a field, which Word writes anew")


def _opening(parts: list[Part]) -> str:
    return "".join(part.source for part in takewhile(lambda part: part.look != JOIN, parts))
