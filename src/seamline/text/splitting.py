"""Splitting English text into sentences.

Stops are judged in a copy of the text in which formulas, code and addresses are plain words. The
copy has the same length, so its spans cut the real text.
"""

import re
from functools import lru_cache

from seamline.text.lexicon import lexicon
from seamline.text.stops import STOP, ends_a_sentence

Span = tuple[int, int]

BLANK_LINE = re.compile(r"(?:\r\n|\n|\r(?!\n))[^\S\r\n]*+[\r\n]\s*+|\u2029")
_OPAQUE = re.compile(
    r"""\$\$[^$]{1,500}\$\$
      # As in Pandoc, a formula touches both its signs, and no digit follows. So prices are none.
      | (?<![\\\d])\$(?![\s$.,/]|\d[\d.,]*(?:[kmb]n?[.,]?)?[ ][^$\\^_=<>{+]*\$)
        (?:[^$\\]|\\.){1,500}+(?<![\s(])\$(?![\d$])
      | \\\( .{1,500}? \\\) | \\\[ .{1,500}? \\\]
      | (?<!\w)`[^`\n]{1,200}`
      | (?<=\])\([^()\s]{1,500}\)
      | \b(?:https?://|www\.)[^\s<>"]{0,500}[^\s<>"'.,;:!?)\]]""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN = str.maketrans("“”„‘’\xa0\u202f\u3000\t\u3002\uff0e\uff01\uff1f", '"""\'\'    ..!?')
_LINE_BREAK = re.compile(r"(?<!\s)\s*[\r\n]\s*")
_BROKEN_WORD = re.compile(
    r"\b([^\W_]{1,30})([-\u2010\xad])[ \t]*(?:\r\n?|\n)[ \t]*(?!(?:and|or|nor)\s)([^\W_]+)"
)
# A few words with capitals, or a Markdown heading, above a much longer line.
_HEADING = re.compile(
    r"""(?:\A|(?<=[.!?\r\n]\n))
    (?: \#{1,6}[ ][^\r\n]{1,99}
      | (?=[A-Z\d].{1,39}\r?\n.{55}) (?:(?:[A-Z\d][\w'’:-]*|[a-z&]{1,4})[ ])*[A-Z\d][\w'’-]* )
    (\r?\n)(?=["“]?[A-Z])""",
    re.VERBOSE,
)
_CITATION = re.compile(r"(?:\[\d[\d\s,–-]{0,20}\]\s*)+(?=\W{0,2}[A-Z]|$)")


def split_sentences(text: str) -> list[str]:
    """Lose and invent no characters but white space."""
    return [unwrapped(text[start:end]) for start, end in sentence_spans(text)]


@lru_cache(maxsize=1)  # telling a text's layout splits it once already
def sentence_spans(text: str) -> tuple[Span, ...]:
    """A blank line ends a sentence too, unless that plainly goes on. So does a heading's end."""
    gaps = (gap.span() for gap in BLANK_LINE.finditer(text))
    breaks = [
        (start, end)
        for start, end in gaps
        if not (text[end : end + 1].islower() and text[max(0, start - 1) : start].isalpha())
    ]
    breaks += (heading.span(1) for heading in _HEADING.finditer(text))
    edges = [0, *(edge for gap in sorted(breaks) for edge in gap), len(text)]
    return tuple(
        stripped(text, offset + start, offset + end)
        for offset, limit in zip(edges[::2], edges[1::2], strict=True)
        for start, end in _spans(text[offset:limit])
        if text[offset + start : offset + end].strip()
    )


def stripped(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def unwrapped(text: str) -> str:
    """A line break becomes a space, or nothing after a hyphen inside a word."""
    return _LINE_BREAK.sub(" ", _BROKEN_WORD.sub(r"\1\2\3", text))


def mended(text: str) -> str:
    """For a model: a word that was broken at a line's end is whole again."""

    def whole(word: re.Match[str]) -> str:
        head, hyphen, tail = word.groups()
        common = lexicon().common
        are_words = all(p.lower() in common or p.isdigit() for p in (head, tail)) or tail.istitle()
        is_compound = hyphen != "\xad" and are_words and (head + tail).lower() not in common
        return head + "-" * is_compound + tail

    return _BROKEN_WORD.sub(whole, text)


def _spans(paragraph: str) -> list[Span]:
    masked = (
        _OPAQUE.sub(_as_a_word, paragraph.translate(_PLAIN)).replace("\n", " ").replace("\r", " ")
    )
    last_letter = len(masked) - next((n for n, c in enumerate(reversed(masked)) if c.isalnum()), 0)
    starts, has_words, seen = [0], False, 0
    is_a_list = masked.lstrip().startswith("[")
    for stop in STOP.finditer(masked):
        has_words = has_words or any(map(str.isalnum, masked[seen : stop.start()]))
        seen, end = stop.start(), stop.end()
        if not is_a_list and (cited := _CITATION.match(masked, end)):
            end = cited.end()
        if has_words and end < last_letter:
            is_wide = paragraph[stop.start()] in "\u3002\uff01\uff1f" and not masked[end].islower()
            if is_wide or ends_a_sentence(masked, starts[-1], stop):
                starts.append(end)
                has_words, seen = False, end
    return list(zip(starts, [*starts[1:], len(masked)], strict=True))


def _as_a_word(opaque: re.Match[str]) -> str:
    holds_the_stop = opaque[0][0] in "$\\" and opaque[0].rstrip("$\\)] ").endswith(".")
    return "M" * (len(opaque[0]) - 1) + ("." if holds_the_stop else "M")
