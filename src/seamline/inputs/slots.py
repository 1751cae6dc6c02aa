"""Where the slots of a text lie."""

from dataclasses import dataclass
from itertools import pairwise

from seamline.documents.plain import Draft
from seamline.text.edits import Edit, edited, filling
from seamline.text.marks import Marked
from seamline.text.splitting import BLANK_LINE, Span


@dataclass(frozen=True)
class Slots:
    """A slot between two paragraphs has two places: the end of one, and the start of the next."""

    draft: Draft
    places: list[list[Span]]
    segments: list[str]  # as they were typed
    labels: list[str | None]
    names: list[str | None]  # the labels as people would quote them

    @classmethod
    def of_segments(cls, segments: list[str]) -> "Slots":
        text, places = segments[0], []
        for segment in segments[1:]:
            places.append([(len(text), len(text))])
            text += " " * bool(text and segment) + segment
        return cls(Draft(text), places, segments, [None] * len(places), [None] * len(places))

    @classmethod
    def of_marks(cls, draft: Draft, marked: Marked) -> "Slots":
        """`marked` is of the draft's text, in which anything but prose may be blanked out."""
        return cls(
            draft, [[span] for span in marked.spans], marked.segments, marked.labels, marked.names
        )

    @classmethod
    def of_gaps(cls, draft: Draft, sentences: list[Span]) -> "Slots":
        """Every gap between them, and both ends."""
        places = [[(sentences[0][0],) * 2]] if sentences else []
        for (_, end), (start, _) in pairwise([*sentences, (0, 0)]):
            between = draft.text[end:start]
            is_break = BLANK_LINE.search(between) or start in draft.openings
            places.append([(end, end), *[(start, start)] * bool(start and is_break)])
        segments = ["", *(draft.text[slice(*span)] for span in sentences), ""]
        return cls(draft, places, segments, [None] * len(places), [None] * len(places))

    def edits(self, chosen: dict[int, str], side: int = 0) -> list[Edit]:
        spans = [own[side] if slot in chosen else own[0] for slot, own in enumerate(self.places)]
        gap = self.draft.gap_at(spans[next(iter(chosen))][0]) if spans[0][0] == spans[0][1] else " "
        return filling(self.draft.text, spans, chosen, gap)

    def filled(self, chosen: dict[int, str], side: int = 0, within: Span | None = None) -> str:
        return edited(self.draft.text, self.edits(chosen, side), within).strip()
