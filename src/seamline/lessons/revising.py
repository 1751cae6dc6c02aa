"""A lesson that a teacher puts together question by question.

Here a question's first form is the one that the teacher has seen, so dropping or moving another
question changes no key.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from seamline.errors import SeamlineError
from seamline.lessons.found import Found
from seamline.lessons.printed import printed
from seamline.lessons.questions import GappedQuestion, InsertionQuestion, QuizQuestion
from seamline.lessons.search import Search, Step
from seamline.lessons.versions import on_sheets


def new_questions(
    search: Search, kept: Sequence[Found], set_aside: Sequence[Found], tries_harder: bool
) -> Iterator[Step]:
    """Yield the steps of a fresh search that goes on from a teacher's choices.

    It leaves the sentences of `kept` alone, and offers nothing that is like one of `set_aside`.
    """
    _refuse_overlaps(kept)
    for found in kept:
        search.keep(found)
    rng = random.Random(search.wishes.seed)
    for steps in (search.steps, search.another) if tries_harder else (search.steps,):
        for progress, read in steps():
            if read and any(are_alike(read, other) for other in set_aside if _bars(other, read)):
                if read.is_fair:
                    search.drop(read)
                read = None
            if read:
                others = [other for other in search.kept if other is not read]
                _put_rarest_key_first(read, others, rng)
            yield Step(progress, read)


def are_alike(first: Found, second: Found) -> bool:
    """Return whether they ask mostly for the same sentences, in the same way."""
    asked, other = _asked_for(first), _asked_for(second)
    return first.kind == second.kind and 2 * len(asked & other) > min(len(asked), len(other))


def as_seen(kept: Sequence[Found], has_two_versions: bool) -> list[QuizQuestion]:
    """Return the questions in this order. A second version has another key for each."""
    _refuse_overlaps(kept)
    seen = [found.forms[0] for found in kept]
    if not has_two_versions:
        return seen
    others = on_sheets([replace(found, forms=found.forms[1:] or found.forms) for found in kept])
    return [
        replace(question, version=letter)
        for letter, sheet in (("A", seen), ("B", others))
        for question in sheet
    ]


def _bars(set_aside: Found, found: Found) -> bool:
    """A doubtful question does not keep out a fair one that is like it."""
    return set_aside.is_fair or not found.is_fair


def _asked_for(found: Found) -> set[str | int]:
    question = found.forms[0]
    if isinstance(question, InsertionQuestion):
        return {question.sentence}
    if isinstance(question, GappedQuestion):
        return {question.candidates[index] for index in question.answer}
    return set(found.sentences)


def _put_rarest_key_first(found: Found, others: Sequence[Found], rng: random.Random) -> None:
    uses = Counter(_first_label(other.forms[0]) for other in others if other.kind == found.kind)
    rng.shuffle(found.forms)
    found.forms.sort(key=lambda form: uses[_first_label(form)])


def _first_label(question: QuizQuestion) -> str:
    return printed(1, question).answer[0]


def _refuse_overlaps(kept: Sequence[Found]) -> None:
    numbers = [number for found in kept for number in set(found.sentences)]
    if len(numbers) > len(set(numbers)):
        raise SeamlineError("two questions share a sentence, so one would give the other away")
