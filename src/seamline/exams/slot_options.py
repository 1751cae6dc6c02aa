"""The options of an insertion question, where each names a slot: "A. Option 4", "(b) after 2"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from seamline.errors import SeamlineError
from seamline.exams.keys import Labels, plain_label, slot_key
from seamline.text.marks import CIRCLED

_LABEL = rf"(?:[(\[]?(?P<label>[A-HJa-e1-5])(?:[.):\]]|\s*[-–]|(?=\s))|(?P<circled>[{CIRCLED}]))"
_PLACE = "at|in|point|blank|place|star|location"
_SLOT = rf"""(?P<slot>
    (?:(?i:{_PLACE}|the|option|choice|square|slot|position|gap)\s+){{0,3}}
    (?: [(\[]?(?:[A-Ea-e]|\d|I{{1,3}}|IV|V)[)\]]?(?!\w) | [{CIRCLED}]
      | (?i:first|second|third|fourth|fifth|\d(?:st|nd|rd|th))
        (?:\s+(?i:square|star|blank|gap))? ) )"""
_NAMES_A_SLOT = re.compile(rf"\s*+{_LABEL}\s*+{_SLOT}[.,;]?", re.VERBOSE)
_BESIDE_A_SENTENCE = re.compile(
    rf"\s*+{_LABEL}\s*+(?i:(?P<side>before|after)\s+(?:sentence\s+)?)"
    r"[(\[]?(?P<number>\d\d?)[)\]]?[.,;]?"
)
_FILLER = re.compile(rf"\b(?:{_PLACE})\b", re.IGNORECASE)
_NO_OPTION = re.compile(
    r"^(?:options|choices)\s*+:|\(?\w[.)]\s*+none of (?:these|the above)\.?", re.IGNORECASE
)
LABEL_RUNS = ("ABCDE", "12345", "FGHJK")  # the ACT letters every second question from F


class Option(NamedTuple):
    label: str
    slot: str  # as it is printed


def slot_options(text: str) -> list[Option]:
    """Return the options that make up `text`; none if it is only a row of labels."""
    matches = _all_of(_NAMES_A_SLOT, text)
    options = [Option(match["label"] or match["circled"], match["slot"]) for match in matches]
    return options if count_up([option.label for option in options]) else []


def gap_options(text: str) -> dict[str, int]:
    """Return how many sentences precede each option's place, from "A) after sentence 2"."""
    gaps = {}
    for match in _all_of(_BESIDE_A_SENTENCE, text):
        is_before = match["side"].lower() == "before"
        gaps[match["label"] or match["circled"]] = int(match["number"]) - int(is_before)
    return gaps


def is_a_row_of_labels(text: str) -> bool:
    """Return whether options only list the slots, as "(A) (B) (C) (D)" does."""
    words = re.findall(rf"[{CIRCLED}]|[^\W_{CIRCLED}]+", _NO_OPTION.sub("", text))
    labels = list(filter(None, map(plain_label, words)))
    return not labels or count_up(list(dict.fromkeys(labels)))


def is_an_option(line: str) -> bool:
    return bool(_all_of(_NAMES_A_SLOT, line) or _all_of(_BESIDE_A_SENTENCE, line))


def _all_of(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Return the matches if they make up the whole text, and else none."""
    text = _NO_OPTION.sub("", text)
    matches, position, end = [], 0, len(text.rstrip())
    while position < end:
        match = pattern.match(text, position)
        if not match:
            return []
        matches.append(match)
        position = match.end()
    return matches


def count_up(labels: Sequence[str]) -> bool:
    plain = "".join(map(plain_label, labels))
    return len(labels) > 1 and any(run.startswith(plain) for run in LABEL_RUNS)


def option_names(options: Sequence[Option], slots: Labels) -> list[str | None]:
    """Return the option that names each slot. An exam counts its slots from 1."""
    names: list[str | None] = [None] * len(slots)
    for option in options:
        try:
            slot = slot_key(_FILLER.sub("", option.slot).strip(), slots, keys_from=1)
        except SeamlineError:
            raise SeamlineError(f'the option "{" ".join(option)}" names no slot') from None
        if names[slot]:
            raise SeamlineError(f"options {names[slot]} and {option.label} name the same slot")
        names[slot] = option.label
    return names


def slot_by_option(key: object, options: Sequence[Option], names: Labels) -> int | None:
    """Return the slot of the option that a key names; None if it names none."""
    typed = str(key).strip()
    quoted = _NAMES_A_SLOT.fullmatch(typed)  # as in "D. Option 3"
    label = plain_label((quoted["label"] or quoted["circled"]) if quoted else typed)
    labels = [name and plain_label(name) for name in names]
    if label not in labels:
        return None
    for option in options:
        repeats_its_text = not quoted and option.slot.lower() == typed.lower() != label.lower()
        if repeats_its_text and plain_label(option.label) != label:
            raise SeamlineError(
                f'the answer "{typed}" could be option {label}, or the text of option '
                f'{option.label}; write it with both, as in "{option.label}. {option.slot}"'
            )
    return labels.index(label)
