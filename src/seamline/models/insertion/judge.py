"""Seamline's judge, as it is trained. inference/judge.py applies it."""

import random
from collections.abc import Mapping, Sequence
from typing import cast

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus
from torch_geometric.data import Batch

from seamline.config.options import JudgeOptions
from seamline.inference import judge
from seamline.inference.orderer import Orderer
from seamline.inference.reader import Reader
from seamline.inference.torch_backend import adapters
from seamline.inference.torch_backend.layers import JointEncoder, JudgeHead
from seamline.inference.torch_backend.networks import TorchNetwork
from seamline.models.core_solver import CoreSolver, core_of
from seamline.models.insertion.exercises import ExerciseDrawer, Exercises
from seamline.models.insertion.near_misses import UNKNOWN, Strays
from seamline.models.insertion.slots import passage_of, questions_of
from seamline.models.solver import DrawingSolver, Inputs, Solver
from seamline.runtime import precision

PART_LOSS_WEIGHT = 0.15  # of each join's and each sentence's loss, against a paragraph's


class Judge(CoreSolver, DrawingSolver):
    """An encoder reads the sentences as running text, and says which joins are the author's.

        score(text) = 1/2 sum over its joins of logit p(the join is the author's)
        loss = softplus(score(wrong reading) - score(true reading))
               + the cross-entropies of each join, and of each sentence's Kind

    It follows no paper. Each training text is read as written, with one sentence moved, and with
    another move or in a rival order. That is a favourite wrong order of the orderer that the row
    `uses`, or without one, an exchange of blocks. Some texts are also read with a stray or
    without a sentence, and some give an excerpt whose gap is filled rightly and wrongly.

    A slot's logit is the score of the text that it gives. In a text longer than the window, that
    is the score of half a window around the slot, filled less unfilled. With `paragraph_breaks`,
    it reads a line break after each paragraph.
    """

    pretrained: JointEncoder
    keeps_partners = False

    def __init__(self, options: JudgeOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        self.pretrained = JointEncoder(
            inputs.encoder, options.rank, options.layers, options.adapted_layers
        )
        self.head = JudgeHead(self.pretrained.size)
        self.network = TorchNetwork(self.pretrained, self.head)
        self.reader = Reader(
            self.network, options.max_tokens, is_running=True, reads_breaks=options.paragraph_breaks
        )
        self._drawer = ExerciseDrawer(self.reader, options)

    @property
    def core(self) -> judge.Judge:
        return judge.Judge(self.reader)

    @property
    def draws_without_a_device(self) -> bool:
        return self._drawer.orderer is None

    def survey(self, puzzles: Sequence[tuple[str, list[str]]]) -> None:
        """Collect the training questions' missing sentences, from which strays are drawn."""
        missing = [(source, texts[1].strip()) for source, texts in puzzles]
        self._drawer.strays = Strays(missing, self.options.related_strays)

    def join(self, partner: Solver, revision: str) -> None:
        """Take the partner as the orderer whose favourite wrong orders the judge learns from."""
        self._drawer.orderer = cast(Orderer, core_of(partner, revision))

    def draw(self, batch: Batch, answers: Sequence[int], rng: random.Random) -> Exercises:
        """Return true and wrong readings of each question's text."""
        texts = [
            (question.missing.strip(), passage_of(question, slot))
            for question, slot in zip(questions_of(batch), answers, strict=True)
        ]
        # Rival orders need no exact scores, which on a CPU would take a sixth of the step.
        with precision.arithmetic(torch.device("cpu")):
            return self._drawer.draw(texts, rng)

    def loss_of(self, drawn: Exercises) -> Tensor:
        """Return the loss of the readings, as a mean over their texts."""
        logits = self._logits(drawn)
        width, device = logits.size(1), logits.device
        joins = _padded_labels([reading.join_labels for reading in drawn.readings], width, device)
        kinds = _padded_labels([reading.kinds for reading in drawn.readings], width, device)
        is_labelled = joins != UNKNOWN

        join_logits, kind_logits = logits[:, :, 0], logits[:, :, 1:]
        join_loss = binary_cross_entropy_with_logits(
            join_logits, (joins == 1).float(), is_labelled.float(), reduction="sum"
        )
        kind_loss = cross_entropy(kind_logits.flatten(0, 1), kinds.flatten(), reduction="sum")
        scores = judge.JOIN_WEIGHT * (join_logits * is_labelled).sum(1)
        true, wrong = torch.tensor(drawn.contests, device=device).unbind(1)
        contest_loss = softplus(scores[wrong] - scores[true]).sum()
        return (contest_loss + PART_LOSS_WEIGHT * (join_loss + kind_loss)) / drawn.texts

    def stored_weights(self) -> dict[str, Tensor]:
        return adapters.compress(adapters.own_weights(self))

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        adapters.load(adapters.own_weights(self), stored)

    def settle(self) -> None:
        adapters.merge(self.pretrained.transformer)

    def _logits(self, drawn: Exercises) -> Tensor:
        """Return [readings, places, 1 + kinds]: the join before a sentence, then its Kind.

        The places past a reading's end hold other readings' logits.
        """
        outputs = [rows for [rows] in self.network.outputs(drawn.passages)]
        # One gather, since padding each reading alone would keep a GPU waiting.
        all_rows = torch.cat(outputs)
        lengths = torch.tensor([rows.size(0) for rows in outputs])
        starts = lengths.cumsum(0) - lengths
        places = starts.unsqueeze(1) + torch.arange(int(lengths.max()))
        return all_rows[places.clamp(max=len(all_rows) - 1).to(all_rows.device)]


def _padded_labels(rows: list[list[int]], width: int, device: torch.device) -> Tensor:
    padded = [[*row, *[UNKNOWN] * (width - len(row))] for row in rows]
    return torch.tensor(padded, device=device)
