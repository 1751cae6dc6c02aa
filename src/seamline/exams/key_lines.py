"""The keys that are pasted with questions: one under each, or a list of them at the end."""

import re

_NAME = r"""(?: (?:the\s+)?(?:(?:correct|right)\s+)?
    (?:answer(?:\s+key)?|order|sequence|option(?=\s*:))
    | correct(?:\s+option)? | ans | key | sol(?:ution)? | 정답 | 답 | 答案 )"""
_KEY = re.compile(
    rf"\W*{_NAME}\**(?:\s*[:\uff1a.=】\]–-]+|\s+is\b:?|(?=\s+(?:[(\[①-⑳\d]|(?-i:[A-Z]+\b))))[\s*]*(\S.*)",
    re.I | re.VERBOSE | re.S,
)
_REASON = re.compile(r"\s+(?:because|since|as|\([a-z]{2,} |[-–—]\s+[A-Z]?[a-z]{2})|\.\s+[A-Z][a-z]")
_LABELS = re.compile(
    r"(?:\W|_|\d|[①-⑳번]|\b(?-i:[A-Z]{1,9}|[a-z]|[a-hp-s]{3,6}|[ivx]+)\b|(?<=\d)(?:st|nd|rd|th|[A-Z])\b|S(?=\d)"
    r"|\b(?:the|option|choice|square|slot|position|first|second|third|fourth|fifth|then|and)\b)++",
    re.I,
)
# Its key is on the next line.
ALONE = re.compile(r"\W*(?:(?:correct\s+)?answer|ans|정답|答案)\W*", re.I)
HEADING = re.compile(
    r"\W*(?:answers|answer\s+keys?|keys?|solutions)\b\W*?(?=$|Q?\d+\s*[.):-]|\d+ \(?\w\b)", re.I
)


def key_in(line: str) -> str | None:
    """Without any reason that is given for it."""
    found = _KEY.fullmatch(line[:500])
    key = found and _REASON.split(found[1])[0].strip()
    return key if key and _LABELS.fullmatch(key) else None


def numbered_keys(text: str) -> list[str]:
    """From "1. B 2. D" and its kin. The numbers count up, which tells them from keys of digits."""
    marks = list(
        re.finditer(
            r"(?<![^\s,;])(?:Question |Q)?(\d{1,3})(?:\s*[.):]|\s*-(?!\d)| (?=\(?[^\W\d]))", text
        )
    )
    run = marks[:1]
    for mark in marks[1:]:
        run += [mark] * (int(mark[1]) == int(run[-1][1]) + 1)
    ends = [*(mark.start() for mark in run[1:]), len(text)]
    keys = [text[mark.end() : end] for mark, end in zip(run, ends, strict=False)] or text.split(
        "\n"
    )
    return [own for key in keys if (own := key.strip(" \n,;").partition("\n")[0])]
