"""A lesson that a teacher puts together question by question.

Here a question's first form is the one that the teacher has seen, so dropping or moving another
question changes no key.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from seamline.errors import SeamlineError
from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.printed import printed
from seamline.lessons.questions import GappedQuestion, InsertionQuestion, QuizQuestion
from seamline.lessons.search import Search, Step
from seamline.lessons.versions import on_sheets


def new_questions(
    search: Search,
    kept: Sequence[JudgedQuestion],
    set_aside: Sequence[JudgedQuestion],
    tries_harder: bool,
) -> Iterator[Step]:
    """Yield the steps of a fresh search that goes on from a teacher's choices.

    It leaves the sentences of `kept` alone, and offers nothing that is like one of `set_aside`.
    """
    _refuse_overlaps(kept)
    for question in kept:
        search.keep(question)
    rng = random.Random(search.wishes.seed)
    steps = search.steps()
    if tries_harder:
        steps = chain(steps, search.another())
    for progress, judged in steps:
        if judged and any(_bars(earlier, judged) for earlier in set_aside):
            if judged.is_fair:
                search.drop(judged)
            judged = None
        if judged:
            others = [other for other in search.kept if other is not judged]
            _put_rarest_key_first(judged, others, rng)
        yield Step(progress, judged)


def are_alike(first: JudgedQuestion, second: JudgedQuestion) -> bool:
    """Return whether two questions ask mostly for the same sentences, in the same way."""
    asked, other = _asked_for(first), _asked_for(second)
    return first.kind == second.kind and 2 * len(asked & other) > min(len(asked), len(other))


def as_seen(kept: Sequence[JudgedQuestion], has_two_versions: bool) -> list[QuizQuestion]:
    """Return the kept questions in their order, each in the form that the teacher has seen.

    With two versions, those are version A. Version B follows, with other keys where there are any.
    """
    _refuse_overlaps(kept)
    seen = [judged.forms[0] for judged in kept]
    if not has_two_versions:
        return seen
    unseen = [replace(judged, forms=judged.forms[1:] or judged.forms) for judged in kept]
    others = on_sheets(unseen)
    return [
        replace(question, version=letter)
        for letter, sheet in (("A", seen), ("B", others))
        for question in sheet
    ]


def _bars(set_aside: JudgedQuestion, judged: JudgedQuestion) -> bool:
    """Return whether a question that the teacher has set aside keeps out a new one."""
    if judged.is_fair and not set_aside.is_fair:
        return False
    return are_alike(judged, set_aside)


def _asked_for(judged: JudgedQuestion) -> set[str | int]:
    """Return the sentences that a pupil must place: as texts, or as numbers if all are ordered."""
    question = judged.forms[0]
    if isinstance(question, InsertionQuestion):
        return {question.sentence}
    if isinstance(question, GappedQuestion):
        return {question.candidates[index] for index in question.answer}
    return set(judged.sentences)


def _put_rarest_key_first(
    judged: JudgedQuestion, others: Sequence[JudgedQuestion], rng: random.Random
) -> None:
    """Sort a question's forms in place, by how many others of its kind have the same key."""
    uses = Counter(_first_label(other.forms[0]) for other in others if other.kind == judged.kind)
    rng.shuffle(judged.forms)
    judged.forms.sort(key=lambda form: uses[_first_label(form)])


def _first_label(question: QuizQuestion) -> str:
    """Return the letter with which the question's key begins."""
    return printed(1, question).answer[0]


def _refuse_overlaps(kept: Sequence[JudgedQuestion]) -> None:
    numbers = [number for judged in kept for number in set(judged.sentences)]
    if len(numbers) > len(set(numbers)):
        raise SeamlineError("two questions share a sentence, so one would give the other away")
