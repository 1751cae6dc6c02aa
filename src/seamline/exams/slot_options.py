"""The options of an insertion question, where each names a slot: "A. Option 4", "(b) after 2"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from seamline.errors import SeamlineError
from seamline.exams.keys import Labels, plain_label, slot_key
from seamline.text.marks import CIRCLED

# An option's own label: "A.", "(b)", "3 -" or "③".
_LABEL = rf"(?:[(\[]?(?P<label>[A-HJa-e1-5])(?:[.):\]]|\s*[-–]|(?=\s))|(?P<circled>[{CIRCLED}]))"
_PLACE = "at|in|point|blank|place|star|location"
# The slot that it names: "Option 4", "at point [B]", "III" or "the second square".
_SLOT = rf"""(?P<slot>
    (?:(?i:{_PLACE}|the|option|choice|square|slot|position|gap)\s+){{0,3}}
    (?: [(\[]?(?:[A-Ea-e]|\d|I{{1,3}}|IV|V)[)\]]?(?!\w) | [{CIRCLED}]
      | (?i:first|second|third|fourth|fifth|\d(?:st|nd|rd|th))
        (?:\s+(?i:square|star|blank|gap))? ) )"""
_NAMES_A_SLOT = re.compile(rf"\s*+{_LABEL}\s*+{_SLOT}[.,;]?", re.VERBOSE)
# "A) after sentence 2" or "(b) before 3".
_BESIDE_A_SENTENCE = re.compile(
    rf"\s*+{_LABEL}\s*+(?i:(?P<side>before|after)\s+(?:sentence\s+)?)"
    r"[(\[]?(?P<number>\d\d?)[)\]]?[.,;]?"
)
_FILLER = re.compile(rf"\b(?:{_PLACE})\b", re.IGNORECASE)
# The heading "Options:", and an option that names no slot: "E. None of these".
_NO_OPTION = re.compile(
    r"^(?:options|choices)\s*+:|\(?\w[.)]\s*+none of (?:these|the above)\.?", re.IGNORECASE
)
LABEL_RUNS = ("ABCDE", "12345", "FGHJK")  # the ACT letters every second question from F


class Option(NamedTuple):
    label: str
    slot: str  # as it is printed


def slot_options(text: str) -> list[Option]:
    """Return the options that make up `text`; none if it is only a row of labels."""
    matches = _covering_matches(_NAMES_A_SLOT, text)
    options = [Option(_label_in(match), match["slot"]) for match in matches]
    return options if count_up([option.label for option in options]) else []


def gap_options(text: str) -> dict[str, int]:
    """Return how many sentences precede each option's place, from "A) after sentence 2"."""
    gaps = {}
    for match in _covering_matches(_BESIDE_A_SENTENCE, text):
        number = int(match["number"])
        is_before = match["side"].lower() == "before"
        gaps[_label_in(match)] = number - 1 if is_before else number
    return gaps


def is_a_row_of_labels(text: str) -> bool:
    """Return whether options only list the slots, as "(A) (B) (C) (D)" does."""
    words = re.findall(rf"[{CIRCLED}]|[^\W_{CIRCLED}]+", _NO_OPTION.sub("", text))
    labels = list(filter(None, map(plain_label, words)))
    distinct_labels = list(dict.fromkeys(labels))
    return not labels or count_up(distinct_labels)


def is_an_option(line: str) -> bool:
    """Return whether a line holds one or more such options, and nothing else."""
    return any(_covering_matches(pattern, line) for pattern in (_NAMES_A_SLOT, _BESIDE_A_SENTENCE))


def _label_in(option: re.Match[str]) -> str:
    return option["label"] or option["circled"]


def _covering_matches(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Return the matches if they make up the whole text, and else none."""
    text = _NO_OPTION.sub("", text)
    end = len(text.rstrip())
    matches = []
    position = 0
    while position < end:
        match = pattern.match(text, position)
        if not match:
            return []
        matches.append(match)
        position = match.end()
    return matches


def count_up(labels: Sequence[str]) -> bool:
    """Return whether there are several labels, and they run as an exam's options do."""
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
    whole_option = _NAMES_A_SLOT.fullmatch(typed)  # as in "D. Option 3"
    label = plain_label(_label_in(whole_option) if whole_option else typed)
    labels = [plain_label(name) if name else name for name in names]
    if label not in labels:
        return None
    is_a_bare_label = typed.lower() == label.lower()
    if not whole_option and not is_a_bare_label:
        _refuse_another_options_text(typed, label, options)
    return labels.index(label)


def _refuse_another_options_text(typed: str, label: str, options: Sequence[Option]) -> None:
    """Raise if a key such as "Option 3" is both one option's label and another's text."""
    for option in options:
        if option.slot.lower() == typed.lower() and plain_label(option.label) != label:
            raise SeamlineError(
                f'the answer "{typed}" could be option {label}, or the text of option '
                f'{option.label}; write it with both, as in "{option.label}. {option.slot}"'
            )
