"""The keys that are pasted with questions: one under each, or a list of them at the end."""

import re

_NAME = r"""(?: (?:the\s+)?(?:(?:correct|right)\s+)?
    (?:answer(?:\s+key)?|order|sequence|option(?=\s*:))
    | correct(?:\s+option)? | ans | key | sol(?:ution)? | 정답 | 답 | 答案 )"""
# "Answer: B", "The correct order is BDAC" or "Ans (3)". Its group is all that follows the name.
_KEY = re.compile(
    rf"""\W* {_NAME} \**
    (?: \s*[:\uff1a.=】\]–-]+ | \s+is\b:? | (?=\s+(?:[(\[①-⑳\d]|(?-i:[A-Z]+\b))) )
    [\s*]* (\S.*)""",
    re.I | re.VERBOSE | re.S,
)
# Where a reason begins after a key: "B because ...", "B - it names ...", "B. The word ...".
_REASON = re.compile(r"\s+(?:because|since|as|\([a-z]{2,} |[-–—]\s+[A-Z]?[a-z]{2})|\.\s+[A-Z][a-z]")
# What a key may be made of: labels, punctuation, and words such as "option" or "then".
_LABELS = re.compile(
    r"""(?: \W | _ | \d | [①-⑳번]
      | \b(?-i:[A-Z]{1,9}|[a-z]|[a-hp-s]{3,6}|[ivx]+)\b  # BDAC, b, bdac, iv
      | (?<=\d)(?:st|nd|rd|th|[A-Z])\b                   # the end of 2nd, or of 1B
      | S(?=\d)                                          # the start of S1
      | \b(?:the|option|choice|square|slot|position|first|second|third|fourth|fifth|then|and)\b
    )++""",
    re.I | re.VERBOSE,
)
# "Answer:" alone on a line. Its key is on the next line.
LONE_KEY_NAME = re.compile(r"\W*(?:(?:correct\s+)?answer|ans|정답|答案)\W*", re.I)
# "Answers" or "Answer key", above a list of keys or before the first of them.
KEY_LIST_HEADING = re.compile(
    r"\W*(?:answers|answer\s+keys?|keys?|solutions)\b\W*?(?=$|Q?\d+\s*[.):-]|\d+ \(?\w\b)", re.I
)
# The number before a key in a list: "1.", "Q2)", "3 -", or the 4 of "4 B".
_KEY_NUMBER = re.compile(
    r"(?<![^\s,;])(?:Question |Q)?(\d{1,3})(?:\s*[.):]|\s*-(?!\d)| (?=\(?[^\W\d]))"
)


def key_in(line: str) -> str | None:
    """Return the key that a line gives, without any reason for it, or None if it gives none."""
    match = _KEY.fullmatch(line[:500])
    if not match:
        return None
    key = _REASON.split(match[1])[0].strip()
    return key if _LABELS.fullmatch(key) else None


def numbered_keys(text: str) -> list[str]:
    """Return the keys of a list such as "1. B 2. D". Without numbers, each line is a key."""
    numbers = _question_numbers(text)
    if numbers:
        ends = [number.start() for number in numbers[1:]] + [len(text)]
        entries = [text[number.end() : end] for number, end in zip(numbers, ends, strict=True)]
    else:
        entries = text.split("\n")
    first_lines = [entry.strip(" \n,;").partition("\n")[0] for entry in entries]
    return [key for key in first_lines if key]


def _question_numbers(text: str) -> list[re.Match[str]]:
    """Return the numbers that count up by one, which tells them from keys that are digits."""
    numbers: list[re.Match[str]] = []
    for number in _KEY_NUMBER.finditer(text):
        if not numbers or int(number[1]) == int(numbers[-1][1]) + 1:
            numbers.append(number)
    return numbers
