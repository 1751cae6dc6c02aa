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
    """Return the text's sentences. Only white space is lost or changed."""
    return [unwrapped(text[start:end]) for start, end in sentence_spans(text)]


@lru_cache(maxsize=1)  # telling a text's layout splits it once already
def sentence_spans(text: str) -> tuple[Span, ...]:
    """Return the span of each sentence, without the white space around it."""
    spans = []
    for offset, paragraph_end in _paragraph_spans(text):
        paragraph = text[offset:paragraph_end]
        for start, end in _split_paragraph(paragraph):
            if paragraph[start:end].strip():
                spans.append(stripped(text, offset + start, offset + end))
    return tuple(spans)


def _paragraph_spans(text: str) -> list[Span]:
    """Cut the text after each heading, and at each blank line that no sentence plainly crosses."""
    breaks = [heading.span(1) for heading in _HEADING.finditer(text)]
    for blank_line in BLANK_LINE.finditer(text):
        start, end = blank_line.span()
        goes_on = text[max(0, start - 1) : start].isalpha() and text[end : end + 1].islower()
        if not goes_on:
            breaks.append((start, end))
    breaks.sort()
    starts = [0] + [end for _, end in breaks]
    ends = [start for start, _ in breaks] + [len(text)]
    return list(zip(starts, ends, strict=True))


def stripped(text: str, start: int, end: int) -> Span:
    """Return the span without the white space at its ends."""
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def unwrapped(text: str) -> str:
    """Replace each line break by a space, or by nothing after a hyphen inside a word."""
    return _LINE_BREAK.sub(" ", _BROKEN_WORD.sub(r"\1\2\3", text))


def mended(text: str) -> str:
    """Join the words that were broken at a line's end. Only a compound keeps its hyphen."""

    def join(word: re.Match[str]) -> str:
        head, hyphen, tail = word.groups()
        common = lexicon().common
        if hyphen == "\xad" or (head + tail).lower() in common:
            return head + tail
        are_words = all(part.lower() in common or part.isdigit() for part in (head, tail))
        return f"{head}-{tail}" if are_words or tail.istitle() else head + tail

    return _BROKEN_WORD.sub(join, text)


def _split_paragraph(paragraph: str) -> list[Span]:
    """Return spans that cover the paragraph, one for each sentence."""
    masked = _OPAQUE.sub(_as_a_word, paragraph.translate(_PLAIN))
    masked = masked.replace("\n", " ").replace("\r", " ")
    words_end = _end_of_last_word(masked)
    is_a_list = masked.lstrip().startswith("[")  # then "[2]" is a label, and no citation
    starts = [0]
    has_words = False  # in the sentence so far, since stray punctuation is no sentence
    scanned_to = 0
    for stop in STOP.finditer(masked):
        has_words = has_words or any(map(str.isalnum, masked[scanned_to : stop.start()]))
        scanned_to = stop.start()
        citation = None if is_a_list else _CITATION.match(masked, stop.end())
        end = citation.end() if citation else stop.end()
        if not has_words or end >= words_end:
            continue
        is_full_width = paragraph[stop.start()] in "\u3002\uff01\uff1f"
        is_sure = is_full_width and not masked[end].islower()
        if is_sure or ends_a_sentence(masked, starts[-1], stop):
            starts.append(end)
            has_words = False
            scanned_to = end
    return list(zip(starts, [*starts[1:], len(masked)], strict=True))


def _end_of_last_word(text: str) -> int:
    """Return the offset after the last letter or digit, or 0 if there is none."""
    end = len(text)
    while end and not text[end - 1].isalnum():
        end -= 1
    return end


def _as_a_word(opaque: re.Match[str]) -> str:
    """Return a word as long as the match, which keeps the stop that ends a formula."""
    holds_the_stop = opaque[0][0] in "$\\" and opaque[0].rstrip("$\\)] ").endswith(".")
    return "M" * (len(opaque[0]) - 1) + ("." if holds_the_stop else "M")
