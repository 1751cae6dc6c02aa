"""Finding the gaps of a gapped text: blanks, or an exam's bare numbers."""

import re
import unicodedata
from typing import NamedTuple

from seamline.errors import SeamlineError
from seamline.text.layout import has_stop
from seamline.text.marks import CIRCLED, CLOSE, OPEN, Marked, find_marks, is_between
from seamline.text.splitting import Span

_BLANK = r"(?:(?:\\?_){2,}+|\uff3f{2,}+|\.{5,}+|(?<=\d\)[ ])\.{3,}+|\.(?:[ ]\.){4,}+|…{2,}+|-{4,}+)"
_NUMBER = rf"(?:{OPEN}\d\d?{CLOSE}|[{CIRCLED}]|\b\d\d?\b\.?|(?<=_)\d\d?(?=_))"
GAP = re.compile(
    rf"(?:{_BLANK}[ ]?{_NUMBER}[ ]?|(?:(?<=[^\w\s,][ ])|^|(?!\d)){_NUMBER}[ ]?)?{_BLANK}"
    rf"(?!\d\d?_)(?:[ ]?{OPEN}\d\d?{CLOSE})?|{_BLANK}",
    re.MULTILINE,
)
_EXAMPLE = re.compile(r"\(?\b0\b\)?[ ]?_+[A-Z]_+")  # a gap that is filled in, to show how
_BULLETS = f"*●○•◦▪■◆‣·{CIRCLED}"
_ALONE = re.compile(
    rf"(?<![^\s{_BULLETS}])(?:{OPEN}(?P<bracketed>\d\d?){CLOSE}|(?P<bare>\d\d?)(?!\S))"
)
_BEFORE_A_SENTENCE = re.compile(r"""\s+["'“‘]?[A-Z]|[ \t]*(?:\n|\Z)""")
_AFTER_A_LIST_MARK = re.compile(rf"(?:^|\n)\s*(?:[{_BULLETS}]|\d\d?[.)])\s*$")
NEAR = 3  # a number so close to a run's is likely to be of it


class _Number(NamedTuple):
    span: Span
    value: int
    is_likely: bool  # whether it stands where a sentence could


def find_gaps(text: str, kind: str = "auto") -> Marked | None:
    """Return the text with its gaps marked, or None if it has none.

    Gaps are blanks, perhaps numbered; or else numbers or other marks between sentences.
    """
    if kind != "auto":
        return find_marks(text, kind)
    spans = _blanks(text) or _numbered_gaps(text)
    if not spans:
        return find_marks(text, kind)
    labels = []
    for start, end in spans:
        number = re.search(r"\d+", unicodedata.normalize("NFKC", text[start:end]))
        labels.append(number[0] if number else None)
    return Marked(text, [_with_its_stop(text, *span) for span in spans], labels)


def has_a_gap(line: str) -> bool:
    """Say whether a line holds a gap, or marks that seem meant as gaps but are misnumbered."""
    try:
        return find_gaps(line) is not None
    except SeamlineError:
        return True  # what is wrong shows only in the whole text


def _blanks(text: str) -> list[Span]:
    """Return the spans of the text's blanks, apart from a worked example's."""
    without_example = _EXAMPLE.sub(lambda example: "x" * len(example[0]), text)
    return [gap.span() for gap in GAP.finditer(without_example)]


def _with_its_stop(text: str, start: int, end: int) -> Span:
    """Extend a gap over the full stop after it, since a candidate brings its own."""
    stop = re.match(r"[^\S\n]*\.(?!\S)", text[end : end + 9])
    return start, end + (stop.end() if stop else 0)


def _numbered_gaps(text: str) -> list[Span]:
    """Return the spans of the numbers that stand for gaps, or none if fewer than two do.

    An exam's gaps count on from the question before, so a run may start anywhere.
    """
    numbers = [_read_number(text, match) for match in _ALONE.finditer(text)]
    likely = [number for number in numbers if number.is_likely]
    run = _likeliest_run(numbers)
    if not run:
        return []
    lowest, highest = run[0].value - NEAR, run[-1].value + NEAR
    members = set(run)
    if any(lowest <= number.value <= highest for number in likely if number not in members):
        shown = ", ".join(str(number.value) for number in likely[:12])
        raise SeamlineError(
            f"the gaps seem to be numbered {shown}, which skips or repeats one; mark each with "
            "____, or name another kind of mark with --marks"
        )
    return [number.span for number in run] if len(run) > 1 else []


def _read_number(text: str, match: re.Match[str]) -> _Number:
    """Return a number that stands alone, and whether its surroundings suggest a gap."""
    start, end = match.span()
    before, after = text[max(0, start - 12) : start], text[end : end + 12]
    is_set_off = len(after) > 1 and after[:2].isspace()
    is_last_on_its_line = not after.partition("\n")[0].strip()
    ends_a_line = is_last_on_its_line and (before[-2:].isspace() or has_stop(before))
    follows_a_sentence = is_between(text, match.span()) or bool(_AFTER_A_LIST_MARK.search(before))
    may_be_a_mark = bool(match["bracketed"] or _BEFORE_A_SENTENCE.match(after))
    is_likely = is_set_off or ends_a_line or (follows_a_sentence and may_be_a_mark)
    return _Number(match.span(), int(match["bracketed"] or match["bare"]), is_likely)


def _likeliest_run(numbers: list[_Number]) -> list[_Number]:
    """Return the run of consecutive numbers that holds the most likely gaps.

    It begins and ends with a likely one.
    """

    def likely_count(run: list[_Number]) -> int:
        return sum(number.is_likely for number in run)

    best_ending_in: dict[int, list[_Number]] = {}
    best: list[_Number] = []
    for number in numbers:
        run = [*best_ending_in.get(number.value - 1, []), number]
        if likely_count(run) > likely_count(best_ending_in.get(number.value, [])):
            best_ending_in[number.value] = run
        if number.is_likely and likely_count(run) > likely_count(best):
            best = run
    return best
