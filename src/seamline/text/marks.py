"""Finding the marks that stand for a text's slots."""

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
_LINE_OPENING = re.compile(r"\n\s*+(?:[●○•◦▪■◆‣·*–-]\s*+)?$")  # with any bullet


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
    matches = list(MARK.finditer(text))
    is_roman = {"I", "II", "III"} <= {match["name"] for match in matches}
    for match in matches:
        if found := _style(match, is_roman):
            styles[found[0]].append(_Mark(match.span(), found[1]))
    stars = star_spans(text)
    if len(stars) >= (2 if kind == "symbols" else FEWEST_STARS):
        styles[1, False, 2, "*"] = [_Mark(span, None) for span in stars]
    for style in sorted(styles):
        own, marks = KINDS[style[0]], styles[style]
        # Marks that open the text, and all stand between sentences, are no citations.
        opens = not text[: marks[0].span[0]].strip()
        is_sure = kind == own or (opens and all(is_between(text, m.span) for m in marks[:99]))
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


def star_spans(text: str) -> list[Span]:
    """Return the asterisks between its sentences, unless others show them to be emphasis."""
    spans = [star.span() for star in _STAR.finditer(text)]
    is_a_list = all(text[start - 1 : start] in ("", "\n") for start, _ in spans)
    return spans if len(spans) == text.count("*") and not is_a_list else []


def label_of(mark: re.Match[str]) -> str:
    """Return the letter, the number or the symbol of a match of MARK."""
    if mark["blank"]:
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", mark["blank"])) or "_"
    return next(filter(None, mark.group("name", "circled", "enclosed", "boxed", "symbol")))


def _style(match: re.Match[str], is_roman: bool) -> tuple[Style, str | None] | None:
    """A key that sorts the styles by rank, and the mark's label."""
    if symbol := match["boxed"] or match["symbol"]:
        return (1, False, 0, symbol.replace(" ", "")), None
    if match["blank"]:
        label = label_of(match)
        if label == "_":
            return (1, False, 1, "_"), None
        return (2 if label.isdigit() else 0, False, -1, "_"), label
    circled = match["circled"] or match["enclosed"]
    name = unicodedata.normalize("NFKC", match["name"] or circled)
    if circled and not name.isascii():
        name = str(int(unicodedata.numeric(name)))
    bracket = unicodedata.normalize("NFKC", match["open"] or "").strip()
    rank = {"": 0, "(": 2}.get(bracket, 1)
    if is_roman and name in ROMAN_MARKS:
        return (2, False, rank + 3, bracket), name
    if name.isascii() and name.isdigit():
        return (2, False, rank, bracket), name
    if name.isascii() and len(name) == 1:
        return (0, name.islower(), rank, bracket), name
    return None


def _is_doubtful(style: Style) -> bool:
    """Prose uses such marks too, for citations and lists."""
    kind, is_lower, _, bracket = style
    if bracket == "_":
        return KINDS[kind] == "symbols"  # a blank with a label can be nothing else
    is_a_label = bool(bracket and (is_lower or KINDS[kind] == "numbers"))
    return is_a_label or bracket in ("(", "●", "○", "*")


def _could_be_slots(text: str, style: Style, marks: list[_Mark]) -> bool:
    spans = [mark.span for mark in marks[:99]]
    between = [is_between(text, span) for span in spans]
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


def is_between(text: str, span: Span) -> bool:
    before, after = text[max(0, span[0] - 60) : span[0]], text[span[1] : span[1] + 9].lstrip()
    # A citation may come first, and a heading needs no stop.
    bare = re.sub(r"(?<=[.!?])(?:\s?\[[\d,–\- ]+\])+\s*$", "", before)
    ends = not bare.strip() or has_stop(bare) or bool(_LINE_OPENING.search(before))
    goes_on = after[:1] in (",", ";", ".") or (after[:1].islower() and not before.islower())
    return ends and not (goes_on and before.strip())


def _value(label: str, is_roman: bool) -> int:
    if is_roman:
        return ROMAN_MARKS.index(label) + 1
    return int(label) if label.isdigit() else ord(label.upper()) - ord("A") + 1


def _run(marks: list[_Mark], is_sure: bool, is_likely: bool) -> list[_Mark]:
    """The marks that count. A stray "(I)" is passed over, but not a gap or a repeat in the run."""
    if marks[0].label is None:
        return marks if len(marks) > 1 else []
    labels = [str(mark.label) for mark in marks]
    values = [_value(label, is_roman="II" in labels) for label in labels]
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
