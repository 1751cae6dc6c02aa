"""Bullets and labels before sentences."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

ITEM = re.compile(
    r"""\s*(?: [-*+–—]\s+ | [•◦▪‣·●\uf0a7\uf0b7]\s* | (?P<circled>[①-⑳Ⓐ-ⓩ])\s*
    | [(\[\uff08]?(?P<name>\d{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})
      (?: [.):\]]\s+ | \s+[-–:]\s+ | \t | [.):\]](?=[A-Z"“](?!\.)) | [\uff0e\uff09\u3001]\s* )
    | (?P<bare>\d{1,3})[ ] )(?=\S)""",
    re.VERBOSE,
)
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = [ten + one for ten in ("", "x", "xx") for one in _ONES][1:]


def without_list_marks(sentences: Sequence[str]) -> list[str]:
    """If all but a title have a bullet or a number, which would tell a model their order."""
    pairs = zip(sentences, _marks(sentences), strict=True)
    return [text[mark.end() :] if mark else text for text, mark in pairs]


def are_listed(sentences: Sequence[str]) -> bool:
    return any(_marks(sentences))


def labels_of(sentences: Sequence[str]) -> list[str | None]:
    """Each one's letter or number, if they tell the sentences apart."""
    labels = [mark and label_in(mark) for mark in _marks(sentences)]
    given = list(filter(None, labels))
    return labels if len(set(given)) == len(given) else [None] * len(labels)


def label_in(mark: re.Match[str]) -> str | None:
    return mark["name"] or mark["bare"] or mark["circled"]


def item_starts(lines: list[str]) -> list[int]:
    """The lines at which a list's title and items begin, and its end; none if this is no list."""
    marks = {index: mark for index, line in enumerate(lines) if (mark := ITEM.match(line))}
    if len(marks) < len(lines) - 1:  # a wrapped line may begin with any number
        marks = {index: mark for index, mark in marks.items() if not mark["bare"]}
    if not _are_a_list(list(marks.values())) or min(marks) > 1:
        return []
    return sorted({0, *marks, len(lines)})


def form_a_run(labels: Sequence[str]) -> bool:
    """In any order, from 1, A, P or i."""
    names = sorted(unicodedata.normalize("NFKC", label).lower() for label in labels)
    numbers = list(map(str, range(1, len(names) + 1)))
    runs: list[Sequence[str]] = [numbers, ascii_lowercase, "pqrstuvw", ROMAN]
    return len(names) > 1 and any(names == sorted(run[: len(names)]) for run in runs)


def _marks(sentences: Sequence[str]) -> list[re.Match[str] | None]:
    marks = [ITEM.match(sentence) for sentence in sentences]
    is_a_list = marks.count(None) <= 1 and _are_a_list([mark for mark in marks if mark])
    return marks if is_a_list else [None] * len(marks)


def _are_a_list(marks: list[re.Match[str]]) -> bool:
    """Letters may be initials, and bare numbers counts, so those must form a run."""
    is_doubtful = any(mark["bare"] or (mark["name"] or "").isalpha() for mark in marks)
    return len(marks) > 1 and (not is_doubtful or form_a_run([label_in(m) or "" for m in marks]))
