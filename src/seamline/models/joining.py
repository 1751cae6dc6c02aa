"""Fitting the weights that join an inserter's scorers, on validation text."""

import random
from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from seamline.corpora.puzzles import SLOTS
from seamline.inference import filler
from seamline.inference.belonging import belonging_features
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Judge, marked_units
from seamline.models.calibration import fitted_to_choices, fitted_to_outcomes
from seamline.text.question import Question

WEIGHT = 0.25  # of each scorer, before it is fitted
BELONGING = [-1.0, 0.0, 0.0, 0.0, 0.0]  # the weights of `fits`, before they are fitted
STRAY_OFFSET = 17  # questions; in a corpus's order, that far away is another document
GAPS = 3  # of a gapped text
# More would cost minutes, and hardly move so few weights.
MOST_QUESTIONS, MOST_STRAYS, MOST_GAPPED_TEXTS = 600, 200, 60

Item = TypeVar("Item")


class GappedText(NamedTuple):
    segments: list[str]
    candidates: list[str]  # those that fill the gaps in turn, and then a spare one


def fitted_weights(inserter: Inserter, documents: Sequence[Sequence[str]]) -> dict[str, Tensor]:
    """Return all that an orderer and its judge need to insert and fill, from texts in true order.

    The keys are fields of the Inserter.
    """
    usable = [sentences for sentences in documents if len(sentences) > 1]
    if not usable:
        return {}
    with_answers = [question_from(sentences) for sentences in _spread(usable, MOST_QUESTIONS)]
    questions = [question for question, _ in with_answers]
    choices = [
        (evidence.scores, slot)
        for evidence, (_, slot) in zip(inserter.evidence(questions), with_answers, strict=True)
    ]
    scorer_count = choices[0][0].shape[1]
    weights = {
        "weights": fitted_to_choices(torch.full([scorer_count], WEIGHT), choices),
        "filling": fitted_filling(inserter, usable),
    }
    if inserter.judge:
        weights["belonging"] = fitted_belonging(inserter.judge, _spread(questions, MOST_STRAYS))
    return weights


def fitted_belonging(judge: Judge, questions: Sequence[Question]) -> Tensor:
    """Return the weights of `fits`, from these questions and as many that ask for a stray."""
    strays = with_strays(questions)
    if not strays:
        return torch.tensor(BELONGING)
    asked = [*questions, *strays]
    verdicts = judge.slots([marked_units(question) for question in asked])
    features = []
    for question, verdict in zip(asked, verdicts, strict=True):
        best_slot = int(verdict.scores.argmax())
        features.append(belonging_features(question, best_slot, verdict))
    belongs = [True] * len(questions) + [False] * len(strays)
    return fitted_to_outcomes(torch.tensor(BELONGING), np.array(features), belongs)


def fitted_filling(inserter: Inserter, documents: Sequence[Sequence[str]]) -> Tensor:
    """Return the weights of `fill` that make the true assignment of candidates likeliest."""
    long_enough = [sentences for sentences in documents if len(sentences) >= 2 * GAPS]
    assignments = list(permutations(range(GAPS + 1), GAPS))  # the first is the true one
    choices = []
    for sentences in _spread(long_enough, MOST_GAPPED_TEXTS):
        evidence = filler.evidence(inserter, *gapped_text_from(sentences))
        totals = [evidence[range(GAPS), assignment].sum(0) for assignment in assignments]
        choices.append((np.array(totals), 0))
    return fitted_to_choices(torch.tensor(filler.UNFITTED), choices)


def question_from(sentences: Sequence[str]) -> tuple[Question, int]:
    """Return a question of up to four slots and its answer, drawn by the text's content."""
    rng = random.Random(" ".join(sentences))
    taken = rng.randrange(len(sentences))
    others = [gap for gap in range(len(sentences)) if gap != taken]
    gaps = sorted([taken, *rng.sample(others, min(len(others), SLOTS - 1))])
    rest = [*sentences[:taken], *sentences[taken + 1 :]]
    segments = [" ".join(rest[start:end]) for start, end in pairwise([0, *gaps, len(rest)])]
    return Question(segments, sentences[taken]), gaps.index(taken)


def gapped_text_from(sentences: Sequence[str]) -> GappedText:
    """Return a text with GAPS sentences taken out, no two of them neighbours.

    Its last sentence is removed too, to be the spare candidate. The text's content seeds the draw.
    """
    rng = random.Random(" ".join(sentences))
    *text, spare = sentences
    drawn = sorted(rng.sample(range(len(text) - GAPS + 1), GAPS))
    gaps = [place + number for number, place in enumerate(drawn)]
    edges = pairwise([-1, *gaps, len(text)])
    segments = [" ".join(text[before + 1 : after]) for before, after in edges]
    return GappedText(segments, [*(text[gap] for gap in gaps), spare])


def with_strays(questions: Sequence[Question]) -> list[Question]:
    """Return copies of the questions that each ask for another question's missing sentence.

    A copy is left out if its text already has that sentence.
    """
    offset = min(STRAY_OFFSET, len(questions) // 2)
    strays = []
    for number, question in enumerate(questions):
        sentence = questions[(number + offset) % len(questions)].missing
        if sentence not in question.filled(0):
            strays.append(Question(question.segments, sentence))
    return strays


def _spread(items: Sequence[Item], most: int) -> list[Item]:
    """Return up to `most` of the items, taken evenly from all parts of the sequence."""
    count = min(len(items), most)
    return [items[number * len(items) // count] for number in range(count)]
