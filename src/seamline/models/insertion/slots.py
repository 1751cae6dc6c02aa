"""What the inserters share: reading a batch's slots, and choosing among them."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline.decoding.slots import best_slot
from seamline.inference.judge import marked_sentences
from seamline.models.solver import Guess, Solver
from seamline.text.question import PARAGRAPH_BREAK, Question


class SlotScorer(Solver):
    """Answers with the slot that scores highest; trains by cross-entropy over the slots."""

    gives_probabilities = True  # whether the scores are log-probabilities, but for a constant

    @abstractmethod
    def forward(self, batch: Batch) -> Sequence[Tensor]:
        """For each question, a score for each slot."""

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        return slot_loss(self(batch), answers) / len(answers)

    def predict(self, batch: Batch) -> list[Guess]:
        guesses = map(guess_of, self(batch), texts_of(batch))
        return [each if self.gives_probabilities else Guess(each.answer, None) for each in guesses]


def guess_of(scores: Tensor, texts: Sequence[str]) -> Guess:
    slot, chances = best_slot(scores.tolist(), texts), scores.double().softmax(0).tolist()
    return Guess(slot, chances[slot], chances)


def slot_loss(scores: Sequence[Tensor], answers: Sequence[int]) -> Tensor:
    padded = torch.nn.utils.rnn.pad_sequence(list(scores), True, -torch.inf)
    truth = torch.tensor(answers, device=padded.device)
    return torch.nn.functional.cross_entropy(padded, truth, reduction="sum")


def texts_of(batch: Batch) -> list[list[str]]:
    return [batch.texts[start:end] for start, end in pairwise(batch.ptr.tolist())]


def questions_of(batch: Batch) -> list[Question]:
    """Of the `slots` view."""
    return [Question(texts[::2], texts[1]) for texts in texts_of(batch)]


class Passage(NamedTuple):
    sentences: list[str]  # in reading order, and without the marks of breaks
    opens_paragraph: list[bool]


def passage_of(question: Question, slot: int) -> Passage:
    """Return the text with the missing sentence in that slot, and where its paragraphs open.

    Only the questions of a corpus of `passages` have breaks.
    """
    sentences = []
    for number, segment in enumerate(question.segments):
        sentences += marked_sentences(segment)
        if number == slot:
            sentences.append(question.missing)
    return Passage(
        [sentence.removeprefix(PARAGRAPH_BREAK) for sentence in sentences],
        [sentence.startswith(PARAGRAPH_BREAK) for sentence in sentences],
    )


def gaps_of(batch: Batch) -> list[list[int]]:
    """Of the other views: for each question, how many sentences precede each slot."""
    return [part.tolist() for part in batch.gap.cpu().split(batch.slots.tolist())]


def vectors_of(batch: Batch) -> list[Tensor]:
    return batch.x.split(batch.ptr.diff().tolist())
