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
    kept: list[Answer]
    repeats: int
    conflicting: int


def rounds(
    protocol: Protocol, puzzles: Sequence[Puzzle], answers: Sequence[Answer], seed: int
) -> list[Round]:
    """Whatever the seed, the rounds score the same questions, each once."""
    if protocol.share is not None:
        return [_holdout(protocol, answers)]
    assert protocol.folds is not None
    members = defaultdict(list)
    for answer in distinct(puzzles, answers).kept:
        members[answer.group].append(answer.id)
    if len(members) < protocol.folds + 2:
        raise SeamlineError(
            f"{protocol.label}: {len(members)} paragraphs are too few for {protocol.folds} folds"
        )
    groups, made = random.Random(seed).sample(sorted(members), len(members)), []
    for fold in range(protocol.folds):
        test = groups[fold :: protocol.folds]
        rest = [group for group in groups[fold:] + groups[:fold] if group not in test]
        validation = rest[:: protocol.folds]
        parts = [group for group in rest if group not in validation], validation, test
        made.append(Round(*([key for group in part for key in members[group]] for part in parts)))
    return made


def distinct(puzzles: Sequence[Puzzle], answers: Sequence[Answer]) -> Distinct:
    """The first question to ask for each sentence, unless its copies disagree on where it goes."""
    questions, copies = {puzzle.id: question_of(puzzle) for puzzle in puzzles}, defaultdict(list)
    for answer in answers:
        copies[answer.group, wording_key(questions[answer.id].missing)].append(answer)
    kept, conflicting = [], 0
    for same in copies.values():
        texts = {wording_key(questions[answer.id].filled(answer.value)) for answer in same}
        if len(texts) > 1 and len({answer.slot for answer in same}) > 1:
            conflicting += len(same)
        else:
            kept.append(same[0])
    return Distinct(kept, len(answers) - len(kept) - conflicting, conflicting)


def _holdout(protocol: Protocol, answers: Sequence[Answer]) -> Round:
    """As in the InsertGNN paper: question by question, so that repeats may lie on both sides."""
    ids = sorted((answer.id for answer in answers), key=lambda key: unit_hash("holdout", key))
    if not (held := int(len(ids) * (protocol.share or 0))):
        raise SeamlineError(f"{protocol.label}: that share of {len(ids)} questions is none")
    return Round(ids[held:], [], ids[:held])
