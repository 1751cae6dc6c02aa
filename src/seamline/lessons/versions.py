"""From the questions that were found to sheets: one form of each, with the keys spread evenly."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.questions import KINDS, InsertionQuestion, QuizQuestion

MOST_VERSIONS = len(ascii_uppercase)


def on_sheets(
    questions: Sequence[JudgedQuestion], versions: int = 1, seed: int = 0
) -> list[QuizQuestion]:
    """Return each version's questions in turn. Each has another key than in the version before."""
    rng = random.Random(seed)
    used: list[list[QuizQuestion]] = [[] for _ in questions]  # each question's forms so far
    sheets: list[list[QuizQuestion]] = []
    for _ in range(versions):
        for kind in KINDS:
            members = [index for index, question in enumerate(questions) if question.kind == kind]
            forms_by_key = {
                index: _fresh_forms(questions[index].forms, used[index]) for index in members
            }
            keys = spread_keys([list(forms_by_key[index]) for index in members], rng)
            for index, key in zip(members, keys, strict=True):
                used[index].append(forms_by_key[index][key])
        sheet = [forms[-1] for forms in used]
        # Where the keys have run out, another order of the questions still makes another sheet.
        turns = [[*sheet[turn:], *sheet[:turn]] for turn in range(len(sheet))]
        sheets.append(next((turned for turned in turns if turned not in sheets), sheet))
    if versions == 1:
        return sheets[0]
    return [
        replace(question, version=letter)
        for letter, sheet in zip(ascii_uppercase, sheets, strict=False)
        for question in sheet
    ]


Key = tuple[int, ...]


def _fresh_forms(forms: list[QuizQuestion], used: list[QuizQuestion]) -> dict[Key, QuizQuestion]:
    """Return, by their keys, the forms that no version has, or else that the last one has not."""
    fresh = [form for form in forms if form not in used]
    if not fresh:
        fresh = [form for form in forms if form != used[-1]]
    return {_key(form): form for form in fresh or forms}


def _key(form: QuizQuestion) -> Key:
    """Return the part of the answer that is spread evenly: all for blocks, else its first index."""
    if isinstance(form, InsertionQuestion):
        return (form.answer,)
    return tuple(form.answer if form.kind == "blocks" else form.answer[:1])


def spread_keys(possible: Sequence[list[Key]], rng: random.Random) -> list[Key]:
    """Return one of each question's possible keys, as evenly as they allow."""
    keys = [rng.choice(options) for options in possible]
    while changes := _evening_changes(possible, keys):
        for question, key in changes:
            keys[question] = key
    return keys


def _evening_changes(possible: Sequence[list[Key]], keys: list[Key]) -> list[tuple[int, Key]]:
    """Return (question's index, new key) pairs that move one use from a common key to a rare one.

    Questions along a chain each take the next one's key, so only the chain's two ends change. The
    list is empty once the keys are as even as they can be.
    """
    uses = Counter(keys)
    for common in list(uses):
        # A breadth-first search for the changes that would pass a use of `common` to each key.
        chains: dict[Key, list[tuple[int, Key]]] = {common: []}
        reached = [common]
        for key in reached:
            holders = [index for index, held in enumerate(keys) if held == key]
            for question in holders:
                for other in possible[question]:
                    if other not in chains:
                        chains[other] = [*chains[key], (question, other)]
                        reached.append(other)
        rarest = min(reached, key=uses.__getitem__)
        if uses[rarest] + 1 < uses[common]:
            return chains[rarest]
    return []
