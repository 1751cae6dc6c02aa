"""Reading an answer key, however it is spelt. One that cannot be read is an error."""

import re
import unicodedata
from collections.abc import Sequence

from seamline.errors import SeamlineError
from seamline.text.lists import ROMAN
from seamline.text.question import slot_label

Labels = Sequence[str | None]

_WORDS = re.compile(r"\b(?:option|choice|square|slot|position|gap|answer|then|and)\b", re.I)
_ORDINALS = "first second third fourth fifth sixth seventh eighth".split()  # noqa: SIM905
_NO_KEY = "; if this is no answer key, set `columns: {answer: ''}` or --column answer="


class AmbiguousKeyError(SeamlineError):
    """It is a key, but could name either of two answers."""


def plain_label(label: object) -> str:
    """B for "(b)", and 3 for "③"."""
    text = _WORDS.sub("", unicodedata.normalize("NFKC", str(label)))
    digits = (str(int(unicodedata.digit(c))) if c.isdigit() else c for c in text)
    return "".join(digits).strip(" \t[]().:*–-번").upper()


def bare_number(key: object) -> int | None:
    """Return the number if a key is only one, typed as text, as in a table's cell."""
    is_bare = isinstance(key, str) and re.fullmatch(r"\s*\d{1,4}(?:\.0)?\s*", key)
    return int(float(str(key))) if is_bare else None


def slot_key(answer: object, labels: Labels, keys_from: int | None = None) -> int:
    """Return the slot. `keys_from` says how numbers count; without it, JSON's count from 0."""
    names = [(label or slot_label(slot)).upper() for slot, label in enumerate(labels)]
    if type(answer) is int and names[0].isdigit() and not keys_from:
        raise SeamlineError(
            f'the answer {answer} could be a mark or an index; for the mark, write "{answer}"'
        )
    name = re.sub(r"^\d+(?=[A-Z]$)|(?<=\d)\.0$", "", plain_label(answer))
    if isinstance(answer, str | int):
        if name in names:
            return names.index(name)
        place = _ordinal(str(answer))
        if place and place <= len(names):
            return place - 1
        if name.isdecimal():
            number = int(name[:9])
            if keys_from is None:
                keys_from = 0 if type(answer) is int else _first_number(number, len(names))
            if 0 <= number - keys_from < len(names):
                return number - keys_from
    cause = f"the answer {str(answer)[:40]!r} is none of {', '.join(names[:26])}"
    if name.isdecimal() and keys_from is not None:
        cause += f", if it counts from {keys_from}; --keys-from {1 - keys_from} says otherwise"
    raise SeamlineError(cause)


def _first_number(key: int, slots: int) -> int:
    if 0 < key < slots:
        raise AmbiguousKeyError(
            f"nothing shows whether the key {key} counts from 0 or from 1; say which with "
            "--keys-from 0 or --keys-from 1, or the setting `keys_from`"
        )
    return 0 if key == 0 else 1


def order_key(answer: object, sentences: Sequence[str], labels: Labels) -> list[int]:
    """Indices from 0, the sentences themselves, their labels, or their places from 1 or A."""
    count = len(sentences)
    if isinstance(answer, list) and {type(each) for each in answer} == {int}:
        if sorted(answer) != list(range(count)):
            raise SeamlineError(f"the answer must hold each index from 0 to {count - 1} once")
        return answer
    if isinstance(answer, list) and sorted(map(str, answer)) == sorted(sentences):
        waiting = list(enumerate(sentences))
        return [waiting.pop([text for _, text in waiting].index(each))[0] for each in answer]
    typed = " ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
    places = [map(str, range(count)), map(str, range(1, count + 1)), map(slot_label, range(count))]
    for names in (labels, *map(list, places)):
        if order := order_by_labels(typed, names):
            return order
    raise SeamlineError(
        f"the answer {typed[:40]!r} does not name each of the {count} sentences once{_NO_KEY}"
    )


def order_by_labels(typed: str, labels: Labels) -> list[int] | None:
    """Sentences that have no label keep their places."""
    index_of = {plain_label(label): index for index, label in enumerate(labels) if label}
    named = [atom for atom in atoms(typed, list(index_of)) if atom in index_of]
    if not index_of or sorted(named) != sorted(index_of) or re.search(r"[a-z]{7}", typed):
        return None
    if len(atoms(re.sub(r"S[-_ ]?\d\d?", "", typed), list(index_of))) > len(named) + labels.count(
        None
    ):
        return None
    moved = (index_of[name] for name in named)
    return [next(moved) if label else index for index, label in enumerate(labels)]


def atoms(typed: str, labels: Sequence[str]) -> list[str]:
    """The labels in it, which may be run together if each is one character."""
    spaced = re.sub("[①-⑳❶-❿➀-➓Ⓐ-ⓩ]", r" \g<0> ", _WORDS.sub(" ", typed))
    words = re.findall(r"[^\W_]+", plain_label(spaced))
    if max(map(len, labels), default=1) > 1:
        return words
    fixed = re.compile(r"S\d\d?|.")
    is_whole = {name.upper() for name in ROMAN if not set(name.upper()) <= set(labels)}
    return [
        part for word in words for part in ([word] if word in is_whole else fixed.findall(word))
    ]


def _ordinal(text: str) -> int | None:
    word = re.sub(r"^the ", "", _WORDS.sub("", text).strip().lower())
    ending = "(?:st|nd|rd|th)" + "?" * bool(re.search("square|option|choice", text, re.I))
    if numbered := re.fullmatch(rf"(\d{{1,3}}){ending}", word.rstrip(". ")):
        return int(numbered[1])
    return _ORDINALS.index(word) + 1 if word in _ORDINALS else None
