"""Reading the order that a chat model's reply concludes with."""

import re
from collections.abc import Sequence

from seamline.models.insertion.chat_replies import CUT, without_reasoning

_VERDICT = re.compile(
    r"\b(?:answer|(?:correct|original|final|right) (?:order|sequence))(?: is\b|\s*:)"
    r"|<answer>|\\boxed",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[*_`$]|\\(?:to|rightarrow)\b")
# A line of a numbered list whose item is a sentence's number, as in "1. [3] She left."
_LIST_ITEM = re.compile(
    r"^\s*\d+[.)]\s+(?:\[|sentence \[?)(\d+)\b.*$", re.IGNORECASE | re.MULTILINE
)
# A line that holds one number, when the next does too.
_ONE_A_LINE = re.compile(r"^\W*(\d+)[^\w\n]*\n(?=\W*\d+[^\w\n]*$)", re.MULTILINE)
_RUN = re.compile(r"\d+(?:(?:[ \t,;>→\[\]()\"'–-]|then|and|sentence)+\d+)+", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.!;\n]|\bbut\b")
_DENIAL = re.compile(r"n['’]t\b|\b(?:not|no|wrong|incorrect|shuffled|given|if)\b|\?", re.IGNORECASE)


def read_order(sentences: Sequence[str], reply: str) -> list[int] | None:
    """Return the indices of the sentences in the reply's order, or None if it settles on none.

    The prompt numbers the sentences from 1. A reply may list those numbers, or write the text out.
    """
    text = without_reasoning(reply)
    if text.endswith(CUT):
        return None
    *before_verdict, conclusion = _VERDICT.split(_MARKUP.sub("", text))
    if before_verdict and not re.search(r"\w", conclusion):
        return None
    quoted_order = _quoted_order(sentences, _VERDICT.split(text)[-1])
    for sentence in sorted(sentences, key=len, reverse=True):  # which may hold numbers of its own
        conclusion = conclusion.replace(_MARKUP.sub("", sentence), "quotation")
    conclusion = _LIST_ITEM.sub(r"\1", conclusion)
    conclusion = _ONE_A_LINE.sub(r"\1 ", conclusion)
    number_runs = list(_RUN.finditer(conclusion))
    if not number_runs:
        # The sentences as the prompt lists them are a copy of it, unless they follow a verdict.
        is_copy = quoted_order == list(range(len(sentences))) and not before_verdict
        return None if is_copy else quoted_order
    orders = set()
    for run in number_runs:
        order = tuple(int(number) - 1 for number in re.findall(r"\d+", run[0]))
        if sorted(order) == list(range(len(sentences))) and not _is_denied(run):
            orders.add(order)
    return list(orders.pop()) if len(orders) == 1 else None


def _is_denied(run: re.Match[str]) -> bool:
    """Say whether the clause around a list of numbers rejects or doubts it, as by "not" or "if"."""
    words_before = _CLAUSE_END.split(run.string[: run.start()])[-1]
    words_after = _CLAUSE_END.split(run.string[run.end() :])[0]
    return bool(_DENIAL.search(f"{words_before} {words_after}"))


def _quoted_order(sentences: Sequence[str], text: str) -> list[int] | None:
    """Return the order in which the text has the sentences, if it has each of them once."""
    if any(text.count(sentence) != 1 for sentence in sentences):
        return None
    return sorted(range(len(sentences)), key=lambda index: text.index(sentences[index]))
