"""Wu and Li's three prompts (appendix C.1), and reading a slot from a reply."""

import re

from seamline.text.question import Question, shared_start, slot_label

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_TELLING = 12  # characters
_LINK = r"""(?i:[\s:*"'“]|\b(?:is|be|would|should|the|sentence|marked)\b)+"""
_LABEL = r"(?:[\[(]([A-Z]{1,2})[\])]|\b([A-Z]{1,2})\b(?![/-]|['’]\w))"
_CUES = "option|choice|position|place|point|location|slot|letter|at|before|after"
# The plainest way to name a slot comes first.
_NAMED = [
    re.compile(rf"\b(?i:answer){_LINK}(?i:(?:{_CUES}){_LINK})?{_LABEL}"),
    re.compile(rf"{_LABEL} is (?:the )?(?:correct|best|right|answer)"),
    re.compile(rf"\b(?i:{_CUES}){_LINK}{_LABEL}"),
    re.compile(rf"\bis {_LABEL}(?:\.|\s*$)"),
]
_ALONE = re.compile(r"\W*([A-Z]{1,2})(?:[\]).:*]|\s*$)")
_MARKED = re.compile(r"[\[(]([A-Z]{1,2})[\])]")
_COUNTED = re.compile(
    rf"\b(?:({'|'.join(_ORDINALS)}|last)|(\d+)(?:st|nd|rd|th))\W+(?:one|paragraph|option|version)\b"
    rf"|\bis the ({'|'.join(_ORDINALS)}|last)(?:[.:]|$)"
    r"|\b(?:paragraph|option|version|number)\W+(\d+)\b"
    rf"|^\W*(?:the )?(?:({'|'.join(_ORDINALS)})|(\d+))\W*$",
    re.IGNORECASE,
)


def prompt(number: int, question: Question, lettered: bool = False) -> str:
    """The paper's wording is for four slots; the first prompt counts and names any number.

    Its third prompt gives the paragraphs no letters, which an answer by letter needs.
    """
    sentence, paragraph, slots = question.missing, question.marked, question.slots
    if number == 1:
        labels = "/".join(map(slot_label, range(slots)))
        return (
            "Please do the following sentence insertion problem, which has "
            f"{'four' if slots == 4 else slots} choices denoted as {labels}. The context paragraph "
            f'is "{paragraph}" and the sentence to be inserted is "{sentence}". What is the answer?'
        )
    if number == 2:
        return (
            f'Given a sentence "{sentence}", which place should it be inserted in the following '
            f'paragraph "{paragraph}"?'
        )
    *others, last = (
        f"[{slot_label(slot)}] " * lettered + f'"{text}"'
        for slot, text in enumerate(question.fillings())
    )
    return f"Which paragraph is the most fluent? {', '.join(others)}, or {last}."


def read_slot(number: int, question: Question, reply: str) -> int | None:
    """The slot that the reply names first. Marks copied from the paragraph name none."""
    if number == 3:
        counted = _counted(reply, question.slots)
        return _quoted(reply, question) if counted is None else counted
    labels = [slot_label(slot) for slot in range(question.slots)]
    for match in (match for way in _NAMED for match in way.finditer(reply)):
        is_a_word = match[2] in ("A", "I") and re.match(
            r" (?!(?:is|as|because|since|and)\b)[a-z]", reply[match.end() :]
        )
        if (label := match[1] or match[2]) in labels and not is_a_word:
            return labels.index(label)
    marks = {match[1] for match in _MARKED.finditer(reply) if not _is_copied(match, question)}
    if (alone := _ALONE.match(reply)) and not _is_copied(alone, question):
        marks = {alone[1]}
    return (
        labels.index(marks.pop())
        if len(marks) == 1 and marks <= set(labels)
        else _quoted(reply, question)
    )


def _is_copied(mark: re.Match[str], question: Question) -> bool:
    """Whether the words on either side of it are those that it has in the prompt."""
    before, after = (
        mark.string[: mark.start(1)].split()[-3:],
        mark.string[mark.end(1) :].split()[:3],
    )
    sides = [" ".join(before) + mark[1]] * (len(before) > 1) + [mark[1] + " ".join(after)] * (
        len(after) > 1
    )
    return any(side in question.marked for side in sides)


def _counted(reply: str, slots: int) -> int | None:
    if not (match := _COUNTED.search(reply)):
        return None
    word = next(group for group in match.groups() if group).lower()
    slot = (
        slots - 1
        if word == "last"
        else _ORDINALS.index(word)
        if word.isalpha()
        else int(word[:9]) - 1
    )
    return slot if 0 <= slot < slots else None


def _quoted(reply: str, question: Question) -> int | None:
    """The first filled paragraph that the reply repeats far enough to show its slot."""
    texts, starts = question.fillings(), {}
    for slot, text in enumerate(texts):
        shared = max(shared_start(text, other) for other in texts[:slot] + texts[slot + 1 :])
        if (
            start := reply.find(
                text[: max(shared, text.find(question.missing) + len(question.missing)) + _TELLING]
            )
        ) >= 0:
            starts[slot] = start
    return min(starts, key=starts.__getitem__, default=None)
