"""Seamline's judge, which reads a paragraph in a given order."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus
from torch.nn.utils import parametrize
from torch_geometric.data import Batch

from seamline.config.options import JudgeOptions
from seamline.models import adapters
from seamline.models.insertion import near_misses
from seamline.models.insertion.near_misses import Kind, Reading
from seamline.models.insertion.slots import SlotScorer, filled_order, questions_of
from seamline.models.ordering.joint_encoder import RunningEncoder, Tokens
from seamline.models.ordering.one_pass import OnePass
from seamline.models.ordering.windows import around_gaps, drawn_run
from seamline.models.solver import Inputs, Solver

JOIN_WEIGHT = 0.5  # the joins that one move breaks are not independent evidence
PART_LOSS_WEIGHT = 0.15  # of each join's and each sentence's loss, against a paragraph's
RIVAL_ORDERS = 6  # of the orderer's leading ones, among which a wrong one is drawn


class Verdict(NamedTuple):
    joins: Tensor  # logits that the opening, each step and the ending are the author's
    kinds: Tensor  # [sentences, Kind] logits

    @property
    def score(self) -> Tensor:
        return JOIN_WEIGHT * self.joins.sum()


class SlotVerdicts(NamedTuple):
    scores: Tensor  # [slots]
    kinds: Tensor  # [slots, Kind] logits for the missing sentence


class Judge(SlotScorer):
    """An encoder reads the sentences as running text, and says which joins are the author's.

        score(text) = 1/2 sum over its joins of logit p(the join is the author's)
        loss = softplus(score(wrong order) - score(true order))
               + the cross-entropies of each join, and of each sentence's Kind

    It follows no paper. Each training paragraph is read three times: as written; with one sentence
    moved; and with a stray, in a favourite wrong order of the orderer that the row `uses`, or with
    another move. A slot's logit is the score of the text that it gives. In a text longer than the
    window, that is the score of half a window around the slot, filled less unfilled.
    """

    pretrained: RunningEncoder
    keeps_partners = False

    def __init__(self, options: JudgeOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        self.pretrained = RunningEncoder(inputs.encoder, options.max_tokens, options.rank)
        self.head = nn.Conv1d(self.pretrained.size, 1 + len(Kind), 3, padding=1)
        # So that no gradient disturbs the encoder before the head has found a direction.
        nn.init.zeros_(self.head.weight)
        self._strays = near_misses.Strays([])
        self._rivals: list[OnePass] = []  # in a list, so that its weights are not taken for ours

    def survey(self, puzzles: Sequence[tuple[str, list[str]]]) -> None:
        self._strays = near_misses.Strays([(source, texts[1]) for source, texts in puzzles])

    def join(self, partner: Solver, revision: str) -> None:
        assert isinstance(partner, OnePass)
        self._rivals = [partner.eval()]

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        rng = random.Random(int(torch.randint(2**62, ())))  # torch's state is in the checkpoints
        drawn = []
        for question, slot in zip(questions_of(batch), answers, strict=True):
            units, gaps = question.units()
            paragraph = [units[index] for index in filled_order(len(units), gaps[slot])]
            drawn.append(self._lesson(question.missing, paragraph, rng))
        texts = [[tokens[i] for i in each.order] for tokens, own in drawn for each in own]
        verdicts, losses = iter(self.read(texts)), []
        for _, readings in drawn:
            own = [next(verdicts) for _ in readings]
            for reading, verdict in zip(readings, own, strict=True):
                losses.append(PART_LOSS_WEIGHT * _part_loss(reading, verdict))
                if reading.size not in reading.order and not all(reading.joins):
                    losses.append(softplus(verdict.score - own[0].score))
        return torch.stack(losses).sum() / len(answers)

    def forward(self, batch: Batch) -> list[Tensor]:
        asked = [question.units() for question in questions_of(batch)]
        return [self.judge_slots(units, gaps).scores for units, gaps in asked]

    def judge_slots(self, units: Sequence[str], gaps: Sequence[int]) -> SlotVerdicts:
        """The last of `units` is the missing sentence. `gaps` sentences precede each slot."""
        *tokens, missing = self.pretrained.tokenize(units)
        sizes, room = list(map(len, tokens)), self.pretrained.room
        runs = [range(len(tokens))] * len(gaps)
        if sum(sizes) + len(missing) > room:
            runs = around_gaps(sizes, gaps, room // 2 - len(missing))
        filled = self.read(
            [
                [*tokens[run.start : gap], missing, *tokens[gap : run.stop]]
                for run, gap in zip(runs, gaps, strict=True)
            ]
        )
        scores = torch.stack([verdict.score for verdict in filled])
        if len(distinct := list(dict.fromkeys(runs))) > 1:
            unfilled = self.read([tokens[run.start : run.stop] for run in distinct])
            scores = scores - torch.stack([unfilled[distinct.index(run)].score for run in runs])
        kinds = [v.kinds[gap - run.start] for v, run, gap in zip(filled, runs, gaps, strict=True)]
        return SlotVerdicts(scores, torch.stack(kinds))

    def judge_orders(self, sentences: Sequence[str], orders: list[list[int]]) -> Tensor | None:
        """Each order's score; None if the stretch in which they differ is beyond the window."""
        tokens, room = self.pretrained.tokenize(sentences), self.pretrained.room
        sizes = [len(tokens[index]) for index in orders[0]]
        changed = [k for k, column in enumerate(zip(*orders, strict=True)) if len(set(column)) > 1]
        start, end = 0, len(sizes)
        while sum(sizes[start:end]) > room:
            before, after = changed[0] - start, end - 1 - changed[-1]
            if not (before or after):
                return None
            start, end = (start + 1, end) if before > after else (start, end - 1)
        verdicts = self.read([[tokens[index] for index in order[start:end]] for order in orders])
        return torch.stack([verdict.score for verdict in verdicts])

    def read(self, texts: Sequence[Sequence[Tokens]]) -> list[Verdict]:
        verdicts = {}
        with parametrize.cached():
            for group in self.pretrained.like_sized(texts):
                logits = self.head(self.pretrained([texts[index] for index in group]).mT).mT.float()
                for index, own in zip(group, logits, strict=True):
                    count = len(texts[index])
                    verdicts[index] = Verdict(own[: count + 1, 0], own[:count, 1:])
        return [verdicts[index] for index in range(len(texts))]

    def stored_weights(self) -> dict[str, Tensor]:
        return adapters.compress(adapters.own_weights(self))

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        adapters.load(adapters.own_weights(self), stored)

    def settle(self) -> None:
        adapters.merge(self.pretrained.transformer)

    def _lesson(
        self, missing: str, paragraph: list[str], rng: random.Random
    ) -> tuple[list[Tokens], list[Reading]]:
        """The tokens of a run of the paragraph and of any stray, and the readings of them."""
        tokens, room = self.pretrained.tokenize(paragraph), self.pretrained.room
        # No sentence fills over a third of the window, so a stray always has room.
        sizes = [min(len(each), room // 4) for each in tokens]
        run = drawn_run(sizes, room // 2, len(tokens), rng.random() < 0.5)
        while sum(map(len, tokens[run])) > room - room // 3:
            run = slice(run.start, (run.stop or len(tokens)) - 1)
        tokens, count = tokens[run], len(tokens[run])
        third, chance = near_misses.moved(count, rng), rng.random()
        if chance < self.options.strays:
            if stray := self._strays.draw(missing, paragraph, rng):
                tokens += self.pretrained.tokenize([stray[0]])
                third = near_misses.with_stray(count, stray[1], rng)
        elif chance < self.options.strays + self.options.rival_orders and self._rivals:
            leading = self._rivals[0].leading_orders(paragraph[run], RIVAL_ORDERS)
            third = near_misses.reordered(rng.choice([o for o in leading if o != sorted(o)]))
        return tokens, [near_misses.as_written(count), near_misses.moved(count, rng), third]


def _part_loss(reading: Reading, verdict: Verdict) -> Tensor:
    joins, kinds = verdict.joins.new_tensor(reading.joins), verdict.joins.new_tensor(reading.kinds)
    of_joins = binary_cross_entropy_with_logits(verdict.joins, joins, reduction="sum")
    return of_joins + cross_entropy(verdict.kinds, kinds.long(), reduction="sum")
