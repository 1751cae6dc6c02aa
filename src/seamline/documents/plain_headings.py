"""Telling the headings of plain text from the lines of the paragraphs that they touch."""

import re
from itertools import pairwise
from statistics import median

from seamline.documents.plain_lines import LONGEST_WRAPPED, Line, had_room, sentence_count
from seamline.text.layout import UNFINISHED
from seamline.text.stops import dangles

LONGEST_HEADING = 100  # characters
_MARKDOWN_HEADING = re.compile(r"#{1,6} \S")
_NUMBERING = re.compile(r"(?:[A-Z][a-z]+ )?(?:[\d.]+|[IVX]+)[.:] ")  # "2.1. " or "Chapter IV: "
_UNDERLINE = re.compile(r"([-=*_~])\1{2,}")


def heading_flags(lines: list[Line]) -> list[bool]:
    """Return for each line whether it is a title, a byline or a heading.

    Such a line has no stop, follows a whole sentence, and ends well before the lines around it.
    """
    ended = [line for line in lines if line.is_ended]
    if not ended or len(ended) == len(lines):
        return [False] * len(lines)
    width = max(len(line.text) for line in lines)
    usual_length = median(len(line.text) for line in ended[:99])
    has_a_sentence_a_line = all(
        line.opens_a_sentence and not line.holds_several_sentences for line in lines
    )

    def ends_early(line: Line, following: Line) -> bool:
        if width > LONGEST_WRAPPED:
            return True
        if has_a_sentence_a_line:  # it could be a sentence whose stop was forgotten
            return len(line.text) < usual_length / 2
        return had_room(line, following, width)

    flags: list[bool] = []
    follows_an_end = True
    for line, following in pairwise(lines):
        is_in_title_case = _is_capitalised(line) and not following.text.isupper()
        stands_out = is_in_title_case or ends_early(line, following)
        is_a_title = stands_out and following.opens_a_sentence and _could_be_a_title(line)
        is_a_heading = follows_an_end and (is_a_title or _is_marked(line, following))
        flags.append(is_a_heading)
        follows_an_end = is_a_heading or line.is_ended
    return [*flags, False]  # the last line heads nothing


def _is_marked(line: Line, following: Line) -> bool:
    """Return whether a line opens with #, is underlined, or is itself an underline."""
    is_underlined = _UNDERLINE.fullmatch(line.text) or _UNDERLINE.fullmatch(following.text)
    return bool(is_underlined or _MARKDOWN_HEADING.match(line.text))


def _is_capitalised(line: Line) -> bool:
    """Return whether a line has three or more long words, and none of them is in lower case."""
    long_words = [word for word in line.text.split() if len(word) > 3]
    return len(long_words) > 2 and not any(word.islower() for word in long_words)


def _could_be_a_title(line: Line) -> bool:
    """Return whether a line is one short phrase, which opens as a title does and has no stop."""
    if line.is_complete or len(line.text) > LONGEST_HEADING:
        return False
    if UNFINISHED.search(line.text[-9:]) or dangles(line.text):
        return False
    is_a_byline = line.text.startswith("by ") and line.text[3:4].isupper()
    if not (line.opens_a_sentence or is_a_byline):
        return False
    numbering = _NUMBERING.match(line.text)
    words = line.text[numbering.end() :] if numbering else line.text
    return sentence_count(words) < 2
