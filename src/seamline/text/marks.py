"""Finding the marks that stand for a text's slots, or for the gaps in a gapped text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from seamline.errors import SeamlineError, note_once, unknown, warn_once
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

KINDS = ("letters", "symbols", "numbers")  # by rank: numbers may be citations

Style = tuple[int, bool, int, str]  # the kind, whether in lower case, a rank, the bracket or symbol

_SYMBOLS = "■□▪▫◼◻⬛⬜●○◆◇█▲△★☐"
CIRCLED = "①-⑳❶-❿➀-➓Ⓐ-ⓩ"
_OPEN, _CLOSE = r"[\[(\uff08\uff3b【][ \xa0]{0,2}", r"[ \xa0]{0,2}[\])\uff09\uff3d】]"
MARK = re.compile(
    rf"{_OPEN}(?P<enclosed>[{CIRCLED}]){_CLOSE}|(?P<circled>[{CIRCLED}])"
    rf"|{_OPEN}(?P<boxed>[{_SYMBOLS}])\ufe0f?{_CLOSE}|(?P<symbol>[{_SYMBOLS}]|\[[ ]?\])\ufe0f?"
    rf"|(?:[{_SYMBOLS}][ ]?)?(?P<open>{_OPEN})(?:\d\d?(?=[A-E]))?(?P<name>[^\W_]{{1,3}}){_CLOSE}"
    r"(?!\(\S*[/.]\S*\)|\[\w+\])"  # the text of a Markdown link
)
_BLANK = r"(?:(?:\\?_){2,}+|\uff3f{2,}+|\.{5,}+|(?<=\d\)[ ])\.{3,}+|\.(?:[ ]\.){4,}+|…{2,}+|-{4,}+)"
_NUMBER = rf"(?:{_OPEN}\d\d?{_CLOSE}|[{CIRCLED}]|\b\d\d?\b\.?|(?<=_)\d\d?(?=_))"
GAP = re.compile(
    rf"(?:{_BLANK}[ ]?{_NUMBER}[ ]?|(?:(?<=[^\w\s,][ ])|^|(?!\d)){_NUMBER}[ ]?)?{_BLANK}"
    rf"(?!\d\d?_)(?:[ ]?{_OPEN}\d\d?{_CLOSE})?|{_BLANK}",
    re.MULTILINE,
)


_EXAMPLE = re.compile(r"\(?\b0\b\)?[ ]?_+[A-Z]_+")  # a gap that is filled in, to show how


class Marked(NamedTuple):
    text: str
    spans: list[Span]
    labels: list[str | None]  # a letter or a number for each slot, if it has one

    @property
    def segments(self) -> list[str]:
        return segments_around(self.text, self.spans)

    @property
    def names(self) -> list[str | None]:
        """The labels as people would quote them."""
        typed = (re.search(f"[{CIRCLED}]", self.text[slice(*span)]) for span in self.spans)
        return [own[0] if own else label for own, label in zip(typed, self.labels, strict=True)]


class _Mark(NamedTuple):
    span: Span
    label: str | None


def segments_around(text: str, spans: Sequence[Span]) -> list[str]:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end].strip() for start, end in list(pairwise(edges))[::2]]


def find_marks(text: str, kind: str = "auto", are_promised: bool = False) -> Marked | None:
    """Marks are a consecutive run from A or 1 in one style, or a repeated symbol.

    Unless their `kind` is named or they `are_promised`, they must stand where slots can.
    """
    if kind not in (valid := ("auto", *KINDS, "none")):
        raise SeamlineError(unknown("kind of marks", kind, valid))
    styles = defaultdict(list)
    for match in MARK.finditer(text):
        if found := _style(match):
            styles[found[0]].append(_Mark(match.span(), found[1]))
    for style in sorted(styles):
        own, marks = KINDS[style[0]], styles[style]
        # Marks that open the text, and all stand between sentences, are no citations.
        opens = not text[: marks[0].span[0]].strip()
        is_sure = kind == own or (opens and all(_is_between(text, m.span) for m in marks[:99]))
        is_likely = _could_be_slots(text, style, marks) or (are_promised and own != "numbers")
        if kind in ("auto", own) and (run := _run(marks, is_sure, is_likely)):
            if kind == own or is_likely or _could_be_slots(text, style, run):
                if kind != own and not are_promised and _is_doubtful(style):
                    shown = text[slice(*run[0].span)]
                    note_once(f"{shown} and the like are taken as slots; marks `none` keeps them")
                return Marked(text, [mark.span for mark in run], [mark.label for mark in run])
            shown = " and ".join(text[slice(*mark.span)] for mark in run[:2])
            warn_once(f"{shown} are kept as text; if they mark slots, set marks to `{own}`")
    if kind in KINDS:
        raise SeamlineError(f"the paragraph has no run of two or more {kind} that could mark slots")
    return None


def find_gaps(text: str, kind: str = "auto") -> Marked | None:
    """Blanks, perhaps numbered; or else numbers or other marks that stand between sentences."""
    unworked = _EXAMPLE.sub(lambda example: "x" * len(example[0]), text)
    if kind == "auto" and (gaps := list(GAP.finditer(unworked)) or _numbered(text)):
        numbers = (re.search(r"\d+", unicodedata.normalize("NFKC", gap[0])) for gap in gaps)
        return Marked(
            text, [_with_its_stop(text, *gap.span()) for gap in gaps], [n and n[0] for n in numbers]
        )
    return find_marks(text, kind)


def _with_its_stop(text: str, start: int, end: int) -> Span:
    """A candidate brings its own."""
    stop = re.match(r"[^\S\n]*\.(?!\S)", text[end : end + 9])
    return start, end + (stop.end() if stop else 0)


def _numbered(text: str) -> list[re.Match[str]]:
    """An exam's gaps count on from the question before, so a run may start anywhere."""
    pattern = rf"(?<!\S)(?:{_OPEN}(\d\d?){_CLOSE}|(\d\d?)(?=\s+[\"'“‘]?[A-Z]|\s*$|\s\s))"
    found = [
        match
        for match in re.finditer(pattern, text)
        if _is_between(text, match.span()) or re.match(r"\s\s", text[match.end() :][:2])
    ]
    steps = {int(b[1] or b[2]) - int(a[1] or a[2]) for a, b in pairwise(found)}
    return found if steps == {1} else []


def _style(match: re.Match[str]) -> tuple[Style, str | None] | None:
    """A key that sorts the styles by rank, and the mark's label."""
    if symbol := match["boxed"] or match["symbol"]:
        return (1, False, 0, symbol.replace(" ", "")), None
    circled = match["circled"] or match["enclosed"]
    name = unicodedata.normalize("NFKC", match["name"] or circled)
    if circled and not name.isascii():
        name = str(int(unicodedata.numeric(name)))
    bracket = unicodedata.normalize("NFKC", match["open"] or "").strip()
    rank = {"": 0, "(": 2}.get(bracket, 1)
    if name.isascii() and name.isdigit():
        return (2, False, rank, bracket), name
    if name.isascii() and len(name) == 1:
        return (0, name.islower(), rank, bracket), name
    return None


def _is_doubtful(style: Style) -> bool:
    """Prose uses such marks too, for citations and lists."""
    kind, is_lower, _, bracket = style
    return bracket in ("(", "●", "○") or bool(bracket and (is_lower or KINDS[kind] == "numbers"))


def _could_be_slots(text: str, style: Style, marks: list[_Mark]) -> bool:
    spans = [mark.span for mark in marks[:99]]
    between = [_is_between(text, span) for span in spans]
    closes = not text[marks[-1].span[1] :].strip()  # as no label of a list does
    if not re.search(r"[.!?]", text):  # there are no sentences to stand between
        return closes or not _is_doubtful(style)
    if not _is_doubtful(style):
        return 2 * sum(between) >= len(between)
    befores = [text[max(0, start - 20) : start] for start, _ in spans]
    is_a_list = not closes and (
        len(spans) < 3 or all(re.search(r"(?:^|\n)\s*$", b) for b in befores)
    )
    is_attached = KINDS[style[0]] == "numbers" and any(before[-1:].strip() for before in befores)
    return not (is_a_list or is_attached) and sum(between) >= len(between) - (len(between) > 3)


def _is_between(text: str, span: Span) -> bool:
    before, after = text[max(0, span[0] - 60) : span[0]], text[span[1] :][:9].lstrip()
    # A citation may come first, and a heading needs no stop.
    bare = re.sub(r"(?<=[.!?])(?:\s?\[[\d,–\- ]+\])+\s*$", "", before)
    ends = not bare.strip() or has_stop(bare) or "\n" in before[len(before.rstrip()) :]
    goes_on = after[:1] in (",", ";", ".") or (after[:1].islower() and not before.islower())
    return ends and not (goes_on and before.strip())


def _run(marks: list[_Mark], is_sure: bool, is_likely: bool) -> list[_Mark]:
    """The marks that count. A stray "(I)" is passed over, but not a gap or a repeat in the run."""
    if marks[0].label is None:
        return marks if len(marks) > 1 else []
    labels = [str(mark.label) for mark in marks]
    values = [
        int(label) if label.isdigit() else ord(label.upper()) - ord("A") + 1 for label in labels
    ]
    run: list[_Mark] = []
    for mark, value in zip(marks, values, strict=True):
        run += [mark] * (value == len(run) + 1)
    if sum(value <= len(run) + 2 for value in values) == len(run):
        return run if len(run) > 1 else []
    if run and (is_sure or (labels[0].isupper() and is_likely)):
        raise SeamlineError(
            f"the slot marks run {', '.join(labels[:12])}, which skips or repeats one; mend them, "
            "or set marks to `none` if they mark no slots"
        )
    return []
