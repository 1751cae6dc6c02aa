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
        """Return a score for each slot of each question."""

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        return slot_loss(self(batch), answers) / len(answers)

    def predict(self, batch: Batch) -> list[Guess]:
        guesses = list(map(guess_of, self(batch), texts_of(batch)))
        if self.gives_probabilities:
            return guesses
        return [Guess(guess.answer, None) for guess in guesses]


def guess_of(scores: Tensor, texts: Sequence[str]) -> Guess:
    """Return one question's best slot, with the softmax of its scores. `texts` break ties."""
    slot = best_slot(scores.tolist(), texts)
    chances = scores.double().softmax(0).tolist()
    return Guess(slot, chances[slot], chances)


def slot_loss(scores: Sequence[Tensor], answers: Sequence[int]) -> Tensor:
    """Return the cross-entropy over each question's slots, summed over the questions."""
    padded = torch.nn.utils.rnn.pad_sequence(
        list(scores), batch_first=True, padding_value=-torch.inf
    )
    truth = torch.tensor(answers, device=padded.device)
    return torch.nn.functional.cross_entropy(padded, truth, reduction="sum")


def texts_of(batch: Batch) -> list[list[str]]:
    """Return the texts of each graph's nodes."""
    return [batch.texts[start:end] for start, end in pairwise(batch.ptr.tolist())]


def questions_of(batch: Batch) -> list[Question]:
    """Return the questions of a batch in the `slots` view, where segments and slots alternate."""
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
    """Return how many sentences precede each slot of each question, in any view but `slots`."""
    return [part.tolist() for part in batch.gap.cpu().split(batch.slots.tolist())]


def vectors_of(batch: Batch) -> list[Tensor]:
    """Return the vectors of each graph's nodes."""
    return batch.x.split(batch.ptr.diff().tolist())
