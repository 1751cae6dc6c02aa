"""Where the slots of a text lie."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

from seamline.documents.document import Document
from seamline.documents.editing import addition, usual_gap
from seamline.documents.plain import PlainDocument
from seamline.text.edits import Edit, edited_parts, filling
from seamline.text.layout import plain_text
from seamline.text.marks import Marked
from seamline.text.question import PARAGRAPH_BREAK
from seamline.text.splitting import Span


@dataclass(frozen=True)
class Slots:
    """The slots of a text, and the segments that they lie between.

    A slot between two paragraphs has two places: the end of one, and the start of the next.
    """

    document: Document
    places: list[list[Span]]  # a mark's span, or an empty one
    spans: list[Span]  # of the segments around the slots
    labels: list[str | None]
    names: list[str | None]  # the labels as people would quote them

    @classmethod
    def of_segments(cls, segments: list[str], labels: list[str | None] | None = None) -> Self:
        """Return a slot between each two segments, in a text that joins them with spaces."""
        text, spans = "", []
        for segment in segments:
            if text and segment:
                text += " "
            spans.append((len(text), len(text) + len(segment)))
            text += segment
        places = [[(end, end)] for _, end in spans[:-1]]
        labels = labels or [None] * len(places)
        return cls(PlainDocument(text), places, spans, labels, labels)

    @classmethod
    def of_marks(cls, document: Document, marked: Marked) -> Self:
        """Return a slot for each mark. The marks' spans are offsets into the document's source."""
        edges = [0, *(edge for span in marked.spans for edge in span), len(document.source)]
        spans = list(zip(edges[::2], edges[1::2], strict=True))
        return cls(document, [[span] for span in marked.spans], spans, marked.labels, marked.names)

    @classmethod
    def of_gaps(cls, document: Document, sentences: list[Span]) -> Self:
        """Return a slot for every gap between the sentences, and for both ends."""
        first, last = sentences[0][0], sentences[-1][1]
        places = [[(first, first)]]
        for (_, end), (start, _) in pairwise(sentences):
            is_a_break = document.paragraph_at(end - 1) != document.paragraph_at(start)
            places.append([(end, end), (start, start)] if is_a_break else [(end, end)])
        places.append([(last, last)])
        spans = [(first, first), *sentences, (last, last)]
        return cls(document, places, spans, [None] * len(places), [None] * len(places))

    @cached_property
    def segments(self) -> list[str]:
        """Return the texts around the slots, as they were typed."""
        return [self.document.typed(span).strip() for span in self.spans]

    def readings(self) -> list[str]:
        """Return what a model reads of each segment, with the breaks between its paragraphs."""
        paragraph_starts = [block.span[0] for block in self.document.prose[1:]]
        readings = []
        for start, end in self.spans:
            inside = paragraph_starts[
                bisect_right(paragraph_starts, start) : bisect_right(paragraph_starts, end)
            ]
            parts = [self.document.typed(span) for span in pairwise([start, *inside, end])]
            reading = plain_text(parts[0].strip())
            for before, part in pairwise(parts):
                # Text with a sentence a line has as many paragraphs, and those breaks mean nothing.
                trailing_space = before[len(before.rstrip()) :]
                ends_with_a_blank_line = trailing_space.count("\n") > 1
                reading += PARAGRAPH_BREAK if ends_with_a_blank_line else " "
                reading += plain_text(part.strip())
            readings.append(reading.strip(" "))
        return readings

    def edits(self, chosen: dict[int, str], side: int = 0) -> list[Edit]:
        """Return the edits that delete the marks, and put each chosen sentence in its slot.

        `chosen` has the sentence for each slot to fill, and `side` picks among that slot's places.
        """
        spans = [
            places[side] if slot in chosen else places[0] for slot, places in enumerate(self.places)
        ]
        spacing = " "
        if not self._is_marked and self.document.prose:
            first_chosen = next(iter(chosen))
            offset, _ = spans[first_chosen]
            paragraph = self.document.prose[self.document.paragraph_at(offset)]
            spacing = usual_gap(self.document.source, self.document.sentences(paragraph))
        return filling(self.document.source, spans, chosen, spacing)

    def filled(self, chosen: dict[int, str], side: int = 0, within: Span | None = None) -> str:
        """Return the text with the chosen sentences in place: all of it, or the span `within`."""
        whole = 0, len(self.document.source)
        parts = edited_parts(within or whole, self.edits(chosen, side))
        texts = (part if isinstance(part, str) else self.document.typed(part) for part in parts)
        return "".join(texts).strip()

    @property
    def _is_marked(self) -> bool:
        start, end = self.places[0][0]
        return start < end


class DraftSlots(Slots):
    """The slots of a whole document, whose markup and other blocks no model reads."""

    @cached_property
    def segments(self) -> list[str]:
        return [self.document.shown(span).strip() for span in self.spans]

    def readings(self) -> list[str]:
        return [self.document.words(span) for span in self.spans]

    def edits(self, chosen: dict[int, str], side: int = 0) -> list[Edit]:
        """Return the edits that add each chosen sentence, in the markup of the draft's format."""
        if self._is_marked:
            return super().edits(chosen, side)
        return [
            addition(self.document, self.places[slot][side][0], sentence)
            for slot, sentence in chosen.items()
        ]
