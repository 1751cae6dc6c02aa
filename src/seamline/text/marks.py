"""Finding the marks that stand for a text's slots."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from seamline.errors import SeamlineError, note_once, unknown, warn_once
from seamline.text.layout import has_stop
from seamline.text.splitting import Span

KINDS = ("letters", "symbols", "numbers")  # by rank: numbers may be citations

_SYMBOLS = "■□▪▫◼◻⬛⬜●○◆◇█▲△★☐"
CIRCLED = "①-⑳❶-❿➀-➓Ⓐ-ⓩ"
OPEN, CLOSE = r"[\[(\uff08\uff3b【][ \xa0]{0,2}", r"[ \xa0]{0,2}[\])\uff09\uff3d】]"
_LINE = r"(?:\\?_){2,}+"
_IN_A_BLANK = rf"(?:{OPEN}(?:[A-H]|\d\d?){CLOSE}|[A-H]|\d\d?|[{CIRCLED}])"
MARK = re.compile(
    # A blank's own stop goes with it, as in "It rained. ___(1)___. We left."
    rf"(?<![\w\\])(?P<blank>{_LINE}[ ]?{_IN_A_BLANK}(?:[ ]?{_LINE}|(?<=[)\]]))"
    rf"|{OPEN}(?:[A-H]|\d\d?){CLOSE}[ ]?{_LINE}|(?<=[^\w\s][ ])_{{3,}}+)(?!\w)(?:\.(?!\S))?"
    rf"|{OPEN}(?P<enclosed>[{CIRCLED}]){CLOSE}|(?P<circled>[{CIRCLED}])"
    rf"|{OPEN}(?P<boxed>[{_SYMBOLS}])\ufe0f?{CLOSE}|(?P<symbol>[{_SYMBOLS}]|\[[ ]?\])\ufe0f?"
    rf"|(?:[{_SYMBOLS}][ ]?)?(?P<open>{OPEN})(?:\d\d?(?=[A-E])|(?i:option|position|slot)[ ])?"
    rf"(?P<name>[^\W_]{{1,3}}){CLOSE}"
    r"(?!\(\S*[/.]\S*\)|\[\w+\])"  # the text of a Markdown link
)
_AFTER_A_STOP = r"""(?:(?<=[.!?])|(?<=[.!?]["'”’)])|(?<=[.!?]\s)|\A)"""
_STAR = re.compile(rf"{_AFTER_A_STOP}(?:\*|\(\*\)|\[\*\])(?!\S)")
ROMAN_MARKS = ["I", "II", "III", "IV", "V", "VI", "VII"]
FEWEST_STARS = 3  # that are taken for marks unasked, since one or two are more likely footnotes
_MARKS_JUDGED = 99  # of one style, by where they stand
_LINE_OPENING = re.compile(r"\n\s*+(?:[●○•◦▪■◆‣·*–-]\s*+)?$")  # with any bullet


class Marked(NamedTuple):
    """A text, and the marks that stand for its slots."""

    text: str
    spans: list[Span]
    labels: list[str | None]  # a letter or a number for each slot, if it has one

    @property
    def segments(self) -> list[str]:
        return segments_around(self.text, self.spans)

    @property
    def names(self) -> list[str | None]:
        """The labels as people would quote them: a circled one keeps its circle."""
        names = []
        for (start, end), label in zip(self.spans, self.labels, strict=True):
            circled = re.search(f"[{CIRCLED}]", self.text[start:end])
            names.append(circled[0] if circled else label)
        return names


class _Mark(NamedTuple):
    span: Span
    label: str | None


class _Style(NamedTuple):
    """What the marks of one run have in common."""

    kind: str  # one of KINDS
    rank: int  # within the kind; the lowest is tried first
    sign: str  # the opening bracket, the symbol, "_" for a blank, or nothing for a circle
    is_lower_case: bool = False

    def priority(self) -> tuple[int, bool, int, str]:
        """Return a key that sorts first the styles that are likeliest to mark slots."""
        return KINDS.index(self.kind), self.is_lower_case, self.rank, self.sign


def segments_around(text: str, spans: Sequence[Span]) -> list[str]:
    """Return the stripped text before, between and after the spans."""
    starts = [0] + [end for _, end in spans]
    ends = [start for start, _ in spans] + [len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def find_marks(text: str, kind: str = "auto", are_promised: bool = False) -> Marked | None:
    """Return the text with its slot marks, or None if it has none.

    Marks are a consecutive run from A or 1 in one style, or a repeated symbol. Unless their `kind`
    is named or they `are_promised` by the file's format, they must stand where slots can.
    """
    valid_kinds = ("auto", *KINDS, "none")
    if kind not in valid_kinds:
        raise SeamlineError(unknown("kind of marks", kind, valid_kinds))
    marks_by_style = _marks_by_style(text, fewest_stars=2 if kind == "symbols" else FEWEST_STARS)
    for style in sorted(marks_by_style, key=_Style.priority):
        if kind not in ("auto", style.kind):
            continue
        marks = marks_by_style[style]
        is_named = kind == style.kind
        is_sure = is_named or _cannot_be_citations(text, marks)
        is_promised = are_promised and style.kind != "numbers"
        is_likely = is_promised or _could_be_slots(text, style, marks)
        run = _consecutive_run(marks, is_sure, is_likely)
        if not run:
            continue
        first, second = (text[slice(*mark.span)] for mark in run[:2])
        if is_named or is_likely or _could_be_slots(text, style, run):
            if not is_named and not are_promised and _is_ambiguous(style):
                note_once(f"{first} and the like are taken as slots; marks `none` keeps them")
            return Marked(text, [mark.span for mark in run], [mark.label for mark in run])
        warn_once(
            f"{first} and {second} are kept as text; "
            f"if they mark slots, set marks to `{style.kind}`"
        )
    if kind in KINDS:
        raise SeamlineError(f"the paragraph has no run of two or more {kind} that could mark slots")
    return None


def _marks_by_style(text: str, fewest_stars: int) -> dict[_Style, list[_Mark]]:
    """Return all that looks like a mark in the text, grouped by style."""
    marks_by_style = defaultdict(list)
    matches = list(MARK.finditer(text))
    is_roman = {"I", "II", "III"} <= {match["name"] for match in matches}
    for match in matches:
        style, label = _style_and_label(match, is_roman)
        if style:
            marks_by_style[style].append(_Mark(match.span(), label))
    stars = star_spans(text)
    if len(stars) >= fewest_stars:
        marks_by_style[_Style("symbols", rank=2, sign="*")] = [_Mark(span, None) for span in stars]
    return marks_by_style


def _cannot_be_citations(text: str, marks: list[_Mark]) -> bool:
    """Say whether the marks open the text and all stand between sentences, as no citations do."""
    opens_the_text = not text[: marks[0].span[0]].strip()
    return opens_the_text and all(is_between(text, mark.span) for mark in marks[:_MARKS_JUDGED])


def star_spans(text: str) -> list[Span]:
    """Return the asterisks between its sentences, unless others show them to be emphasis."""
    spans = [star.span() for star in _STAR.finditer(text)]
    is_a_list = all(text[start - 1 : start] in ("", "\n") for start, _ in spans)
    return spans if len(spans) == text.count("*") and not is_a_list else []


def label_of(mark: re.Match[str]) -> str:
    """Return the letter, the number or the symbol of a match of MARK."""
    if mark["blank"]:
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", mark["blank"])) or "_"
    return mark["name"] or mark["circled"] or mark["enclosed"] or mark["boxed"] or mark["symbol"]


def _style_and_label(match: re.Match[str], is_roman: bool) -> tuple[_Style | None, str | None]:
    """Return the style of a match of MARK, or None if it is no mark, and its letter or number."""
    symbol = match["boxed"] or match["symbol"]
    if symbol:
        return _Style("symbols", rank=0, sign=symbol.replace(" ", "")), None
    if match["blank"]:
        label = label_of(match)
        if label == "_":
            return _Style("symbols", rank=1, sign="_"), None
        return _Style("numbers" if label.isdigit() else "letters", rank=-1, sign="_"), label
    circled = match["circled"] or match["enclosed"]
    label = unicodedata.normalize("NFKC", match["name"] or circled)
    if circled and not label.isascii():
        label = str(int(unicodedata.numeric(label)))
    bracket = unicodedata.normalize("NFKC", match["open"] or "").strip()
    rank = {"": 0, "(": 2}.get(bracket, 1)  # circles, then square brackets, then round ones
    if is_roman and label in ROMAN_MARKS:
        return _Style("numbers", rank + 3, bracket), label  # after all styles of digits
    if label.isascii() and label.isdigit():
        return _Style("numbers", rank, bracket), label
    if label.isascii() and len(label) == 1:
        return _Style("letters", rank, bracket, is_lower_case=label.islower()), label
    return None, None


def _is_ambiguous(style: _Style) -> bool:
    """Say whether prose uses marks of this style too, for citations and lists."""
    if style.sign == "_":
        return style.kind == "symbols"  # a blank with a label can be nothing else
    if style.sign in ("(", "●", "○", "*"):
        return True
    return bool(style.sign) and (style.is_lower_case or style.kind == "numbers")


def _could_be_slots(text: str, style: _Style, marks: list[_Mark]) -> bool:
    """Say whether the marks stand where slots can. An ambiguous style is judged more strictly."""
    closes_the_text = not text[marks[-1].span[1] :].strip()  # as no label of a list does
    if not re.search(r"[.!?]", text):  # there are no sentences to stand between
        return closes_the_text or not _is_ambiguous(style)

    spans = [mark.span for mark in marks[:_MARKS_JUDGED]]
    inside_sentences = sum(not is_between(text, span) for span in spans)
    if not _is_ambiguous(style):
        return inside_sentences <= len(spans) / 2

    texts_before = [text[max(0, start - 20) : start] for start, _ in spans]
    all_open_lines = all(re.search(r"(?:^|\n)\s*$", before) for before in texts_before)
    if not closes_the_text and (len(spans) < 3 or all_open_lines):
        return False  # the labels of a list
    if style.kind == "numbers" and any(before[-1:].strip() for before in texts_before):
        return False  # citations, which touch the text before them
    allowed_inside = 1 if len(spans) > 3 else 0
    return inside_sentences <= allowed_inside


def is_between(text: str, span: Span) -> bool:
    """Say whether a span stands between sentences, and not inside one."""
    start, end = span
    before = text[max(0, start - 60) : start]
    if not before.strip():
        return True
    # A citation may come first, and a heading needs no stop.
    without_citations = re.sub(r"(?<=[.!?])(?:\s?\[[\d,–\- ]+\])+\s*$", "", before)
    follows_an_end = has_stop(without_citations) or bool(_LINE_OPENING.search(before))
    following = text[end : end + 9].lstrip()[:1]
    goes_on = following in (",", ";", ".") or (following.islower() and not before.islower())
    return follows_an_end and not goes_on


def _ordinal(label: str, is_roman: bool) -> int:
    """Return a label's place in its run: 1 for "A", "1" or the Roman "I"."""
    if is_roman:
        return ROMAN_MARKS.index(label) + 1
    return int(label) if label.isdigit() else ord(label.upper()) - ord("A") + 1


def _consecutive_run(marks: list[_Mark], is_sure: bool, is_likely: bool) -> list[_Mark]:
    """Return the two or more marks that count up from A, 1 or I, or else none.

    Symbols have no labels, so any two are a run. A stray "(I)" is passed over. A skip or a repeat
    spoils the run, and is an error if these are surely slot marks, or are capitals that are likely
    to be.
    """
    if marks[0].label is None:  # symbols
        return marks if len(marks) > 1 else []
    labels = [str(mark.label) for mark in marks]
    ordinals = [_ordinal(label, is_roman="II" in labels) for label in labels]
    run: list[_Mark] = []
    for mark, ordinal in zip(marks, ordinals, strict=True):
        if ordinal == len(run) + 1:
            run.append(mark)
    in_or_near_the_run = sum(ordinal <= len(run) + 2 for ordinal in ordinals)
    if in_or_near_the_run == len(run):
        return run if len(run) > 1 else []
    if run and (is_sure or (labels[0].isupper() and is_likely)):
        raise SeamlineError(
            f"the slot marks run {', '.join(labels[:12])}, which skips or repeats one; mend them, "
            "or set marks to `none` if they mark no slots"
        )
    return []
