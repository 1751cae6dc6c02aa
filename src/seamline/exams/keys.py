"""Reading an answer key, however it is spelt. One that cannot be read is an error."""

import re
import unicodedata
from collections.abc import Sequence

from seamline.errors import SeamlineError
from seamline.text.lists import ROMAN
from seamline.text.question import slot_label

Labels = Sequence[str | None]

_FILLER = re.compile(r"\b(?:option|choice|square|slot|position|gap|answer|then|and)\b", re.I)
_ORDINALS = "first second third fourth fifth sixth seventh eighth".split()  # noqa: SIM905
# What a key may have beside its label: the question's number in "12B", or a table's ".0" in "3.0".
_BESIDE_THE_LABEL = re.compile(r"^\d+(?=[A-Z]$)|(?<=\d)\.0$")
_NEGATIVE = re.compile(r"\s*-\d+(?:\.0)?\s*")  # which many data sets write for "no answer"
_ENCLOSED_LABEL = re.compile("[①-⑳❶-❿➀-➓Ⓐ-ⓩ]")
_FIXED_SENTENCE = re.compile(r"S[-_ ]?\d\d?")  # "S1", whose place is given
_SHORT_LABEL = re.compile(r"S\d\d?|.")
_NO_KEY = "; if this is no answer key, set `columns: {answer: ''}` or --column answer="


class AmbiguousKeyError(SeamlineError):
    """A key could name either of two answers."""


def plain_label(label: object) -> str:
    """Return a label in its plainest spelling: "B" for "(b)", and "3" for "③"."""
    text = _FILLER.sub("", unicodedata.normalize("NFKC", str(label)))
    text = "".join(map(_as_ascii_digit, text))
    return text.strip(" \t[]().:*–-번").upper()


def _as_ascii_digit(character: str) -> str:
    """Return "3" for a three of any script or shape, and any other character as it is."""
    return str(unicodedata.digit(character)) if character.isdigit() else character


def bare_number(key: object) -> int | None:
    """Return the number if a key is only one, typed as text, as in a table's cell."""
    if isinstance(key, str) and re.fullmatch(r"\s*\d{1,4}(?:\.0)?\s*", key):
        return int(float(key))
    return None


def slot_key(answer: object, labels: Labels, keys_from: int | None = None) -> int:
    """Return the slot, from 0, that a key names, or raise an error.

    A key is a slot's label, an ordinal such as "third", or a number that counts from `keys_from`.
    Without that, a JSON number counts from 0, unless the labels are numbers too.
    """
    names = [(label or slot_label(slot)).upper() for slot, label in enumerate(labels)]
    if _NEGATIVE.fullmatch(str(answer)):
        raise SeamlineError(f"the answer {answer} is negative, so it names no slot{_NO_KEY}")
    if type(answer) is int and names[0].isdigit() and keys_from is None:
        raise SeamlineError(
            f'the answer {answer} could be a mark or an index; for the mark, write "{answer}"'
        )
    is_a_number = type(answer) is int or bare_number(answer) is not None
    is_an_index = is_a_number and keys_from == 0
    name = _BESIDE_THE_LABEL.sub("", plain_label(answer))
    if isinstance(answer, str | int):
        if name in names and not is_an_index:
            return names.index(name)
        place = _ordinal(str(answer))
        if place and place <= len(names):
            return place - 1
        if name.isdecimal():
            number = int(name[:9])
            if keys_from is None:
                keys_from = 0 if type(answer) is int else _first_number(number, len(names))
            slot = number - keys_from
            if slot in range(len(names)):
                return slot
    cause = f"the answer {str(answer)[:40]!r} is none of {', '.join(names[:26])}"
    if name.isdecimal() and keys_from is not None:
        cause += f", if it counts from {keys_from}; --keys-from {1 - keys_from} says otherwise"
    raise SeamlineError(cause)


def _first_number(key: int, slots: int) -> int:
    """Return 0 or 1, whichever the key must count from, or raise if it could be either."""
    if 0 < key < slots:
        raise AmbiguousKeyError(
            f"nothing shows whether the key {key} counts from 0 or from 1; say which with "
            "--keys-from 0 or --keys-from 1, or the setting `keys_from`"
        )
    return 0 if key == 0 else 1


def order_key(answer: object, sentences: Sequence[str], labels: Labels) -> list[int]:
    """Return the order that a key names, as indices of the sentences.

    The key may list indices from 0, the sentences themselves, their labels, or their places
    from 1 or from A.
    """
    count = len(sentences)
    if isinstance(answer, list) and {type(item) for item in answer} == {int}:
        if sorted(answer) != list(range(count)):
            raise SeamlineError(f"the answer must hold each index from 0 to {count - 1} once")
        return answer
    if isinstance(answer, list) and sorted(map(str, answer)) == sorted(sentences):
        return _order_by_texts(list(map(str, answer)), sentences)
    typed = " ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
    from_zero = [str(index) for index in range(count)]
    from_one = [str(index + 1) for index in range(count)]
    letters = [slot_label(index) for index in range(count)]
    for names in (labels, from_zero, from_one, letters):
        if order := order_by_labels(typed, names):
            return order
    raise SeamlineError(
        f"the answer {typed[:40]!r} does not name each of the {count} sentences once{_NO_KEY}"
    )


def _order_by_texts(texts: Sequence[str], sentences: Sequence[str]) -> list[int]:
    """Return each text's index among the sentences. Equal sentences are taken in turn."""
    unused = list(enumerate(sentences))
    order = []
    for text in texts:
        unused_texts = [sentence for _, sentence in unused]
        index, _ = unused.pop(unused_texts.index(text))
        order.append(index)
    return order


def order_by_labels(typed: str, labels: Labels) -> list[int] | None:
    """Return the order that a key such as "BDAC" names, or None unless it has each label once.

    Sentences that have no label keep their places.
    """
    index_of = {plain_label(label): index for index, label in enumerate(labels) if label}
    has_a_long_word = re.search(r"[a-z]{7}", typed)
    if not index_of or has_a_long_word:
        return None
    names = list(index_of)
    named = [atom for atom in atoms(typed, names) if atom in index_of]
    if sorted(named) != sorted(names):
        return None
    # Beside the labels, the key may name only the sentences whose places are given.
    all_atoms = atoms(_FIXED_SENTENCE.sub("", typed), names)
    if len(all_atoms) > len(named) + labels.count(None):
        return None
    moved = (index_of[name] for name in named)
    return [next(moved) if label else index for index, label in enumerate(labels)]


def atoms(typed: str, labels: Sequence[str]) -> list[str]:
    """Return a key's parts that could each be a label. One-character labels may be run together."""
    without_filler = _FILLER.sub(" ", typed)
    spaced = _ENCLOSED_LABEL.sub(r" \g<0> ", without_filler)
    words = re.findall(r"[^\W_]+", plain_label(spaced))
    if any(len(label) > 1 for label in labels):
        return words
    numerals = {numeral.upper() for numeral in ROMAN}
    parts = []
    for word in words:
        if word in numerals and not set(word).issubset(labels):  # "IV" is not "I" and "V"
            parts.append(word)
        else:
            parts += _SHORT_LABEL.findall(word)
    return parts


def _ordinal(text: str) -> int | None:
    """Return 3 for "the third", "3rd" or "square 3", and None for a text that names no place."""
    word = _FILLER.sub("", text).strip().lower().removeprefix("the ")
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1
    numbered = re.fullmatch(r"(?P<number>\d{1,3})(?P<ending>st|nd|rd|th)?", word.rstrip(". "))
    if numbered and (numbered["ending"] or re.search("square|option|choice", text, re.I)):
        return int(numbered["number"])
    return None
