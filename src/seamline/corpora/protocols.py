"""Dividing a small corpus's test questions again, so that systems can be trained on it."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from seamline.config.schema import Protocol
from seamline.corpora.questions import question_of
from seamline.corpora.readers import wording_key
from seamline.corpora.records import Answer, Puzzle
from seamline.errors import SeamlineError
from seamline.runtime.hashing import unit_hash


class Round(NamedTuple):
    """The ids for one training."""

    train: list[str]
    validation: list[str]
    test: list[str]


class Distinct(NamedTuple):
    """The answers of the distinct questions, and how many others were left out."""

    kept: list[Answer]
    repeats: int  # copies of a question that is kept
    conflicting: int  # copies that disagree on the answer


def rounds(
    protocol: Protocol, puzzles: Sequence[Puzzle], answers: Sequence[Answer], seed: int
) -> list[Round]:
    """Return the ids that each round trains, validates and tests on.

    Whatever the seed, the rounds score the same questions, each once.
    """
    if protocol.share is not None:
        return [_holdout(protocol, answers)]
    assert protocol.folds is not None
    ids_by_group = defaultdict(list)
    for answer in distinct(puzzles, answers).kept:
        ids_by_group[answer.group].append(answer.id)
    if len(ids_by_group) < protocol.folds + 2:
        raise SeamlineError(
            f"{protocol.label}: {len(ids_by_group)} paragraphs are too few for "
            f"{protocol.folds} folds"
        )
    groups = random.Random(seed).sample(sorted(ids_by_group), len(ids_by_group))

    def ids_in(chosen_groups: list[str]) -> list[str]:
        return [key for group in chosen_groups for key in ids_by_group[group]]

    folds = []
    for fold in range(protocol.folds):
        test = groups[fold :: protocol.folds]
        rest = [group for group in groups[fold:] + groups[:fold] if group not in test]
        validation = rest[:: protocol.folds]
        train = [group for group in rest if group not in validation]
        folds.append(Round(ids_in(train), ids_in(validation), ids_in(test)))
    return folds


def distinct(puzzles: Sequence[Puzzle], answers: Sequence[Answer]) -> Distinct:
    """Keep the first question that asks for each sentence, and count the others.

    If the copies of a question disagree on where the sentence goes, none of them is kept.
    """
    questions = {puzzle.id: question_of(puzzle) for puzzle in puzzles}
    copies = defaultdict(list)
    for answer in answers:
        copies[answer.group, wording_key(questions[answer.id].missing)].append(answer)
    kept, conflicting = [], 0
    for answers_of_copies in copies.values():
        texts = {
            wording_key(questions[answer.id].filled(answer.value)) for answer in answers_of_copies
        }
        if len(texts) > 1 and len({answer.slot for answer in answers_of_copies}) > 1:
            conflicting += len(answers_of_copies)
        else:
            kept.append(answers_of_copies[0])
    return Distinct(kept, len(answers) - len(kept) - conflicting, conflicting)


def _holdout(protocol: Protocol, answers: Sequence[Answer]) -> Round:
    """Hold out a share of the questions for testing, as the InsertGNN paper does.

    They are drawn one by one, so repeats may lie on both sides.
    """
    ids = sorted((answer.id for answer in answers), key=lambda key: unit_hash("holdout", key))
    held = int(len(ids) * (protocol.share or 0))
    if not held:
        raise SeamlineError(f"{protocol.label}: that share of {len(ids)} questions is none")
    return Round(ids[held:], [], ids[:held])
