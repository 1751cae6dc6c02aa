"""Seamline's judge, as it is trained. inference/judge.py applies it."""

import random
from collections.abc import Mapping, Sequence
from typing import cast

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus
from torch_geometric.data import Batch

from seamline.config.options import JudgeOptions
from seamline.decoding.leading import leading_orders
from seamline.inference import judge
from seamline.inference.backend import Tokens
from seamline.inference.orderer import Orderer
from seamline.inference.reader import Reader, Window
from seamline.inference.torch_backend import adapters
from seamline.inference.torch_backend.layers import JointEncoder, JudgeHead
from seamline.inference.torch_backend.networks import TorchNetwork
from seamline.inference.windows import drawn_run
from seamline.models.core_solver import CoreSolver, core_of
from seamline.models.insertion import near_misses
from seamline.models.insertion.near_misses import Reading
from seamline.models.insertion.slots import Passage, passage_of, questions_of
from seamline.models.solver import Inputs, Solver

PART_LOSS_WEIGHT = 0.15  # of each join's and each sentence's loss, against a paragraph's
RIVAL_ORDERS = 6  # of the orderer's leading ones, among which a wrong one is drawn


class Judge(CoreSolver):
    """An encoder reads the sentences as running text, and says which joins are the author's.

        score(text) = 1/2 sum over its joins of logit p(the join is the author's)
        loss = softplus(score(wrong reading) - score(true reading))
               + the cross-entropies of each join, and of each sentence's Kind

    It follows no paper. Each training paragraph is read three times: as written; with one sentence
    moved; and with a stray (added, or in another sentence's place), in a favourite wrong order of
    the orderer that the row `uses`, or with another move. A slot's logit is the score of the text
    that it gives. In a text longer than the window, that is the score of half a window around the
    slot, filled less unfilled. With `paragraph_breaks`, it reads a line break after each paragraph.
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
        self._strays = near_misses.Strays([])
        self._orderer: Orderer | None = None

    @property
    def core(self) -> judge.Judge:
        return judge.Judge(self.reader)

    def survey(self, puzzles: Sequence[tuple[str, list[str]]]) -> None:
        """Collect the training questions' missing sentences, from which strays are drawn."""
        missing = [(source, texts[1].strip()) for source, texts in puzzles]
        self._strays = near_misses.Strays(missing)

    def join(self, partner: Solver, revision: str) -> None:
        """Take the partner as the orderer whose favourite wrong orders the judge learns from."""
        self._orderer = cast(Orderer, core_of(partner, revision))

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        """Return the loss of three readings of each question's text, as a mean over questions.

        Each join and each sentence has a cross-entropy, and a wrong reading should score below the
        true one.
        """
        rng = random.Random(int(torch.randint(2**62, ())))  # torch's state is in the checkpoints
        examples = [
            self._readings(question.missing.strip(), passage_of(question, slot), rng)
            for question, slot in zip(questions_of(batch), answers, strict=True)
        ]
        passages = [self.reader.passage(window) for example in examples for _, window in example]
        outputs = iter(self.network.outputs(passages))
        losses = []
        for example in examples:
            readings = [reading for reading, _ in example]
            verdicts = []
            for reading in readings:
                [padded_logits] = next(outputs)
                verdicts.append(padded_logits[: len(reading.order) + 1])
            scores = [judge.JOIN_WEIGHT * logits[:, 0].sum() for logits in verdicts]
            true_score = scores[0]
            for reading, logits, score in zip(readings, verdicts, scores, strict=True):
                losses.append(PART_LOSS_WEIGHT * _part_loss(reading, logits))
                # A score is a sum over joins, so only readings of one length can be compared.
                if len(reading.order) == reading.size and not all(reading.joins):
                    losses.append(softplus(score - true_score))
        return torch.stack(losses).sum() / len(answers)

    def stored_weights(self) -> dict[str, Tensor]:
        return adapters.compress(adapters.own_weights(self))

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        adapters.load(adapters.own_weights(self), stored)

    def settle(self) -> None:
        adapters.merge(self.pretrained.transformer)

    def _readings(
        self, missing: str, passage: Passage, rng: random.Random
    ) -> list[tuple[Reading, Window]]:
        """Return three readings of a run of the passage, with their tokens. The first is true."""
        tokens = self.reader.tokenize(passage.sentences)
        run = self._drawn_run(tokens, passage.opens_paragraph, rng)
        tokens = tokens[run]
        count = len(tokens)

        third_reading = near_misses.moved(count, rng)
        draw = rng.random()
        if draw < self.options.strays:
            stray = self._strays.draw(missing, passage.sentences, rng)
            if stray:
                sentence, kind = stray
                tokens += self.reader.tokenize([sentence])
                third_reading = near_misses.with_stray(count, kind, rng)
        elif draw < self.options.strays + self.options.rival_orders and self._orderer:
            [scores] = self._orderer.scores([passage.sentences[run]])
            leading = leading_orders(scores, RIVAL_ORDERS)
            wrong_orders = [order for order in leading if order != sorted(order)]
            third_reading = near_misses.reordered(rng.choice(wrong_orders))

        readings = []
        for reading in (
            near_misses.as_written(count),
            near_misses.moved(count, rng),
            third_reading,
        ):
            window = [tokens[index] for index in reading.order]
            breaks = near_misses.paragraph_breaks(reading, passage.opens_paragraph[run], rng)
            readings.append((reading, self.reader.with_breaks(window, breaks)))
        return readings

    def _drawn_run(
        self, tokens: list[Tokens], opens_paragraph: list[bool], rng: random.Random
    ) -> slice:
        """Return a run at the passage's start or end that leaves a third of the window free.

        No sentence fills over a third of the window, so a stray always has room.
        """
        room = self.reader.room
        sizes = [min(len(sentence), room // 4) for sentence in tokens]
        run = drawn_run(sizes, room // 2, len(tokens), from_start=rng.random() < 0.5)
        while sum(map(len, tokens[run])) + sum(opens_paragraph[run]) > room - room // 3:
            run = slice(run.start, (run.stop or len(tokens)) - 1)
        return run


def _part_loss(reading: Reading, logits: Tensor) -> Tensor:
    """Return the summed cross-entropies of a reading's joins and of its sentences' kinds.

    `logits` is [sentences + 1, 1 + kinds]: a row has the join before a sentence, then its Kind.
    """
    joins = logits.new_tensor(reading.joins)
    kinds = logits.new_tensor(reading.kinds).long()
    join_loss = binary_cross_entropy_with_logits(logits[:, 0], joins, reduction="sum")
    return join_loss + cross_entropy(logits[:-1, 1:], kinds, reduction="sum")
