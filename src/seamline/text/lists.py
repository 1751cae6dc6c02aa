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
ROMAN = [tens + units for tens in ("", "x", "xx") for units in _ONES][1:]


def without_list_marks(sentences: Sequence[str]) -> list[str]:
    """Strip the bullets or numbers of a list, which would tell a model its order.

    The sentences are a list if all of them but a title have such a mark.
    """
    pairs = zip(sentences, _marks(sentences), strict=True)
    return [text[mark.end() :] if mark else text for text, mark in pairs]


def are_listed(sentences: Sequence[str]) -> bool:
    """Say whether the sentences have the bullets or labels of a list."""
    return any(_marks(sentences))


def labels_of(sentences: Sequence[str]) -> list[str | None]:
    """Return each sentence's letter or number, or None for all if a label repeats."""
    labels = [label_in(mark) if mark else None for mark in _marks(sentences)]
    given = [label for label in labels if label]
    return labels if len(set(given)) == len(given) else [None] * len(labels)


def label_in(mark: re.Match[str]) -> str | None:
    """Return the letter or number in a match of ITEM, or None for a bullet."""
    return mark["name"] or mark["bare"] or mark["circled"]


def item_starts(lines: list[str]) -> list[int]:
    """Return the lines at which a list's title and items begin, and then its end.

    The result is empty if the lines are no list.
    """
    matches = [ITEM.match(line) for line in lines]
    marks = {index: mark for index, mark in enumerate(matches) if mark}
    if len(marks) < len(lines) - 1:  # a wrapped line may begin with any number
        marks = {index: mark for index, mark in marks.items() if not mark["bare"]}
    if not _are_a_list(list(marks.values())) or min(marks) > 1:
        return []
    return sorted({0, *marks, len(lines)})


def form_a_run(labels: Sequence[str]) -> bool:
    """Say whether two or more labels, in any order, count up from 1, A, P or i."""
    names = sorted(unicodedata.normalize("NFKC", label).lower() for label in labels)
    numbers = list(map(str, range(1, len(names) + 1)))
    runs: list[Sequence[str]] = [numbers, ascii_lowercase, "pqrstuvw", ROMAN]
    return len(names) > 1 and any(names == sorted(run[: len(names)]) for run in runs)


def _marks(sentences: Sequence[str]) -> list[re.Match[str] | None]:
    """Return each sentence's list mark, or None for all if the sentences are no list."""
    marks = [ITEM.match(sentence) for sentence in sentences]
    is_a_list = marks.count(None) <= 1 and _are_a_list([mark for mark in marks if mark])
    return marks if is_a_list else [None] * len(marks)


def _are_a_list(marks: list[re.Match[str]]) -> bool:
    """Say whether these marks make a list."""
    if len(marks) < 2:
        return False
    # Letters may be initials, and bare numbers may be counts, so those must form a run.
    if any(mark["bare"] or (mark["name"] or "").isalpha() for mark in marks):
        return form_a_run([label_in(mark) or "" for mark in marks])
    return True
