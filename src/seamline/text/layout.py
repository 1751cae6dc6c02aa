"""Telling one sentence a line from running text, and reading past the way it was typed."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

from seamline.config.choices import Layout
from seamline.text.limits import check_length
from seamline.text.splitting import mask, split_sentences

_ITEM = re.compile(
    r"""\s*(?: [-*+–—]\s+ | [•◦▪‣·●\uf0a7\uf0b7①-⑳]\s*
    | [(\[\uff08]?(?P<name>\d{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})
      (?: [.):\]]\s+ | \s+[-–]\s+ | \t | [.)](?=[A-Z]) | [\uff0e\uff09\u3001]\s* )
    | (?P<bare>\d{1,3})[ ] )(?=\S)""",
    re.VERBOSE,
)
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = [ten + one for ten in ("", "x", "xx") for one in _ONES][1:]
_UNFINISHED = re.compile(r"(?:[,;]|\b(?:an?|the|and|or|but|of|with|from|by|at|his|their|my))$")
_ENDED = re.compile(r"""[.!?…\u3002\uff01\uff0e\uff1f]["'”’)\]]*$""")
_PLAIN = str.maketrans("“”„‘’\u3002\u3001", '"""\'\'.,', "\u200b\ufeff\xad\u2060") | {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (ord("…"), *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))  # ligatures; full widths
}
# Full-width punctuation holds its own space.
_UNSPACED = re.compile(
    r"(?<=[\u3001\u3002\uff01\uff0c\uff1a\uff1b\uff1f])(?=[^\W\d])|(?<=\w)(?=\uff08)|(?<=\uff09)(?=\w)"
)


def sentences_of(text: str, layout: Layout = "auto") -> list[str]:
    check_length(len(text))
    lines = [line.strip() for line in re.split(r"[\r\n]", text) if line.strip()]
    if layout == "lines":
        return lines
    if layout == "running":
        return split_sentences(text)
    if items := _items(lines):
        return items
    is_prose = bool(lines and has_stop(lines[-1]) and not lines[0][0].islower())
    is_wrapped = any(
        not has_stop(mask(line))
        if has_stop(line)
        else is_prose and (after[0].islower() or bool(_UNFINISHED.search(line[-9:])))
        for line, after in pairwise(lines)  # a line ends in "Dr.", or the next one goes on with it
    )
    if is_wrapped or any(len(split_sentences(line)) > 1 for line in lines):
        return split_sentences(text)
    return lines


def has_stop(text: str) -> bool:
    return bool(_ENDED.search(text.rstrip()[-12:]))


def without_list_marks(sentences: Sequence[str]) -> list[str]:
    """If all but a title have a bullet or a number, which would tell a model their order."""
    marks = [_ITEM.match(sentence) for sentence in sentences]
    if marks.count(None) > 1 or not _are_a_list([mark for mark in marks if mark]):
        return list(sentences)
    return [
        text[mark.end() :] if mark else text for text, mark in zip(sentences, marks, strict=True)
    ]


def plain_text(text: str) -> str:
    """Straight quotes, ordinary spaces and ordinary widths."""
    plain = unicodedata.normalize("NFC", _UNSPACED.sub(" ", text).translate(_PLAIN))
    return " ".join(plain.split() or text.split())


def _items(lines: list[str]) -> list[str]:
    """A list's title and items, whose own lines may be wrapped; none if this is no list."""
    marks = {index: mark for index, line in enumerate(lines) if (mark := _ITEM.match(line))}
    if len(marks) < len(lines) - 1:  # a wrapped line may begin with any number
        marks = {index: mark for index, mark in marks.items() if not mark["bare"]}
    if not _are_a_list(list(marks.values())) or min(marks) > 1:
        return []
    return [" ".join(lines[start:end]) for start, end in pairwise(sorted({0, *marks, len(lines)}))]


def _are_a_list(marks: list[re.Match[str]]) -> bool:
    """Letters may be initials, and bare numbers counts, so those must form a run, in any order."""
    names = [(mark["name"] or mark["bare"] or "").lower() for mark in marks]
    runs = [list(map(str, range(1, len(names) + 1))), list(ascii_lowercase), _ROMAN]
    is_doubtful = any(mark["bare"] or (mark["name"] or "").isalpha() for mark in marks)
    return len(marks) > 1 and (
        not is_doubtful or any(sorted(names) == sorted(run[: len(names)]) for run in runs)
    )
