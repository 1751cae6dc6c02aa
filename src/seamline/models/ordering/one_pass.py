"""Seamline's own orderer."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import exp, log
from typing import cast

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils import parametrize
from torch_geometric.data import Batch

from seamline.config.options import OnePassOptions
from seamline.decoding.leading import leading_orders
from seamline.decoding.structured import EXACT_UP_TO, Decoded, OrderScores, decode, log_partition
from seamline.hashing import content_order
from seamline.models import adapters
from seamline.models.calibration import fitted
from seamline.models.ordering.joint_encoder import JointEncoder, Tokens
from seamline.models.ordering.numbering import sources
from seamline.models.ordering.order_heads import OrderHeads, order_scores
from seamline.models.ordering.reranking import OrderJudge, Reranker, Shortlist
from seamline.models.ordering.windows import covering_neighbours, covering_pairs, drawn_run
from seamline.models.solver import Guess, Inputs, Solver, Validation

CALIBRATION, RERANKING = [1.0, 0.0, 0.0], [1.0, 1.0]  # before they are fitted
Windows = list[list[int]]


class OnePass(Solver):
    """An encoder reads all the sentences at once, and a conditional random field orders them.

        score(o) = 2/n sum_(a<b) log sigmoid(z[o_a, o_b] - z[o_b, o_a])
                   + sum_k adjacency[o_k, o_(k+1)] + sum_k position[o_k, k]
        loss = -log softmax over all orders of score(true order), plus the pairs' own cross-entropy

    It follows no paper. Training shuffles each document afresh, and takes a run of it that fits the
    window. Prediction reads the sentences in content order; of a document that does not fit, it
    reads every two blocks together and averages the scores. The confidence is the field's
    probability p of its answer, calibrated as sigmoid(a logit p + b log n + c).

    With a judge, where p is low, the leading orders share their probability anew, by the softmax of
    u score(o) + v the judge's score. u, v, a, b and c are fitted on validation data.
    """

    pretrained: JointEncoder
    calibration: Tensor
    reranking: Tensor

    def __init__(self, options: OnePassOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        self.pretrained = JointEncoder(inputs.encoder, options.max_tokens, options.rank)
        self.heads = OrderHeads(self.pretrained.size, options)
        self.register_buffer("calibration", torch.tensor(CALIBRATION))
        self.register_buffer("reranking", torch.tensor(RERANKING))
        self._reranker: Reranker | None = None

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        documents = [
            [texts[source.index(index)] for index in answer]
            for texts, source, answer in zip(_texts(batch), sources(batch), answers, strict=True)
        ]
        lowered = (torch.rand(len(documents)) < self.options.lower_case).tolist()
        documents = [
            [s.lower() for s in d] if low else d for d, low in zip(documents, lowered, strict=True)
        ]
        runs = list(map(self._drawn_run, self._tokenize(documents)))
        shuffles = [torch.randperm(len(run)).tolist() for run in runs]
        windows = [[run[i] for i in shuffle] for run, shuffle in zip(runs, shuffles, strict=True)]
        longest = max(map(len, runs))
        # Each sentence's true place; padding stays where it is.
        places = self.calibration.new_tensor([[*s, *range(len(s), longest)] for s in shuffles])
        lengths = torch.tensor(list(map(len, runs)), device=places.device)
        of_pairs, of_places = self.heads(self.pretrained(windows), lengths)
        with torch.autocast(places.device.type, enabled=False):
            scores, ahead = (
                order_scores(of_pairs, of_places, lengths),
                places.unsqueeze(1) - places.unsqueeze(2),
            )
            pairs = (scores.precedence * (ahead > 0)).sum((1, 2))
            links = (scores.adjacency * (ahead == 1)).sum((1, 2))
            placed = scores.position.gather(2, places.long().unsqueeze(2)).sum((1, 2))
            surprise = log_partition(scores) - pairs - links - placed
            return (surprise - self.options.pair_loss_weight * pairs).mean()

    def join(self, partner: Solver, revision: str) -> None:
        self._reranker = Reranker(cast(OrderJudge, partner.eval()), revision, self.options)

    def predict(self, batch: Batch) -> list[Guess]:
        guesses, weights = [], self.calibration.double().cpu()
        for source, each in zip(sources(batch), self._considered(batch), strict=True):
            found = self._decided(*each)
            confidence = float((_evidence(found) @ weights).sigmoid()) if len(source) > 1 else 1.0
            node = torch.tensor(source).argsort()
            precedence = found.precedence[node][:, node].tolist()
            guesses.append(
                Guess([source[i] for i in found.order], confidence, precedence=precedence)
            )
        return guesses

    @torch.no_grad()
    def leading_orders(self, sentences: Sequence[str], count: int) -> list[list[int]]:
        source = content_order(sentences)
        [scores] = self._order_scores([[sentences[index] for index in source]])
        return [[source[node] for node in order] for order in leading_orders(scores, count)]

    def gap_scores(self, paragraphs: Sequence[Sequence[str]]) -> list[Tensor]:
        """Each paragraph's last sentence is the missing one: its score in each gap of the rest."""
        documents, windows = self._tokenize(paragraphs), []
        for texts, tokens in zip(paragraphs, documents, strict=True):
            *sizes, missing = map(len, tokens)
            runs = (
                covering_neighbours(sizes, self.pretrained.room - missing, EXACT_UP_TO - 1)
                if sizes
                else [[]]
            )
            members = ([*run, len(sizes)] for run in runs)
            by_content = (
                [run[i] for i in content_order([texts[j] for j in run])] for run in members
            )
            windows.append([reading for run in by_content for reading in self._readings(run)])
        found = []
        for scores in self._scores(documents, windows):
            last = len(scores.position) - 1
            orders = (torch.tensor([[*range(k), last, *range(k, last)]]) for k in range(last + 1))
            found.append(torch.cat([scores.of(order) for order in orders]))
        return found

    def calibrate(self, validation: Validation) -> None:
        considered = []
        truths: list[list[int]] = []
        with torch.no_grad():
            for batch, answers in validation:
                considered += self._considered(batch)
                truths += map(_in_nodes, sources(batch), answers)
        contests = [
            (shortlist.evidence, shortlist.orders.index(truth))
            for (_, shortlist), truth in zip(considered, truths, strict=True)
            if shortlist and truth in shortlist.orders
        ]
        if contests:
            self.reranking = fitted(
                self.reranking.new_tensor(RERANKING),
                lambda w: -torch.stack([(e @ w).log_softmax(0)[k] for e, k in contests]).sum(),
            )
        decided = [self._decided(*each) for each in considered]
        evidence = torch.stack(list(map(_evidence, decided)))
        right = evidence.new_tensor([f.order == t for f, t in zip(decided, truths, strict=True)])
        self.calibration = fitted(
            self.calibration.new_tensor(CALIBRATION),
            lambda w: binary_cross_entropy_with_logits(evidence @ w, right, reduction="sum"),
        )

    def stored_weights(self) -> dict[str, Tensor]:
        return adapters.compress(self._own_weights())

    def load_weights(self, stored: Mapping[str, Tensor]) -> None:
        """Version 1 of a run has no `reranking`."""
        adapters.load(self._own_weights(), {"reranking": torch.tensor(RERANKING), **stored})

    def settle(self) -> None:
        adapters.merge(self.pretrained.transformer)

    def _own_weights(self) -> dict[str, Tensor]:
        return adapters.own_weights(self) | {
            "calibration": self.calibration,
            "reranking": self.reranking,
        }

    def _considered(self, batch: Batch) -> list[tuple[Decoded, Shortlist | None]]:
        texts = _texts(batch)
        decoded = decode(scores := self._order_scores(texts))
        if not self._reranker:
            return [(found, None) for found in decoded]
        shortlists = self._reranker.shortlists(texts, scores, decoded, self.cache_dir)
        return list(zip(decoded, shortlists, strict=True))

    def _decided(self, found: Decoded, shortlist: Shortlist | None) -> Decoded:
        return shortlist.decide(found, self.reranking.double().cpu()) if shortlist else found

    def _tokenize(self, documents: Sequence[Sequence[str]]) -> list[list[Tokens]]:
        tokens = self.pretrained.tokenize([sentence for each in documents for sentence in each])
        return [tokens[a:b] for a, b in pairwise([0, *accumulate(map(len, documents))])]

    def _drawn_run(self, tokens: list[Tokens]) -> list[Tokens]:
        """From the start or up to the end, at random, so that both are met equally often."""
        sizes, from_start = list(map(len, tokens)), bool(torch.rand(()) < 0.5)
        return tokens[drawn_run(sizes, self.pretrained.room, EXACT_UP_TO, from_start)]

    def _readings(self, order: Sequence[int]) -> Windows:
        """Forwards, backwards, and then both again from a later start."""
        passes = self.options.passes
        turns = (number // 2 * 2 * len(order) // passes for number in range(passes))
        return [[*order[turn:], *order[:turn]][:: (-1) ** n] for n, turn in enumerate(turns)]

    def _order_scores(self, texts: Sequence[Sequence[str]]) -> list[OrderScores]:
        documents, room = self._tokenize(texts), self.pretrained.room
        windows = [
            [
                window
                for order in self._readings(range(len(tokens)))
                for window in covering_pairs(list(map(len, tokens)), order, room)
            ]
            for tokens in documents
        ]
        return self._scores(documents, windows)

    def _scores(self, documents: list[list[Tokens]], windows: list[Windows]) -> list[OrderScores]:
        """Each document's scores, as the means over its windows, on the CPU."""
        read = [(number, window) for number, own in enumerate(windows) for window in own]
        outputs = self._read([[documents[number][i] for i in window] for number, window in read])
        found, numbered = [], iter(outputs)
        for tokens, own in zip(documents, windows, strict=True):
            size = len(tokens)
            pairs, met = torch.zeros(size, size, 2), torch.zeros(size, size, 1)
            places = torch.zeros(size, outputs[0][1].size(1))
            for window, (of_pairs, of_places) in zip(own, numbered, strict=False):
                index = torch.tensor(window)
                pairs[index.view(-1, 1), index] += of_pairs
                met[index.view(-1, 1), index] += 1
                places[index] += of_places
            means = (pairs / met.clamp(min=1))[None], (places / met.diagonal().T)[None]
            found.append(OrderScores(*(p[0] for p in order_scores(*means, torch.tensor([size])))))
        return found

    def _read(self, windows: list[list[Tokens]]) -> list[tuple[Tensor, Tensor]]:
        """The heads' outputs for each window. Windows of like length go together."""
        device, outputs = self.calibration.device, {}
        with parametrize.cached():
            for group in self.pretrained.like_sized(windows):
                lengths = [len(windows[index]) for index in group]
                vectors = self.pretrained([windows[index] for index in group])
                pairs, places = (
                    p.cpu() for p in self.heads(vectors, torch.tensor(lengths, device=device))
                )
                for row, (index, n) in enumerate(zip(group, lengths, strict=True)):
                    outputs[index] = pairs[row, :n, :n], places[row, :n]
        return [outputs[index] for index in range(len(windows))]


def _texts(batch: Batch) -> list[list[str]]:
    return [batch.texts[start:end] for start, end in pairwise(batch.ptr.tolist())]


def _in_nodes(source: list[int], answer: list[int]) -> list[int]:
    return list(map(source.index, answer))


def _evidence(found: Decoded) -> Tensor:
    odds = torch.tensor(exp(found.log_probability), dtype=torch.double).logit(eps=1e-12)
    return odds.new_tensor([odds, log(len(found.order)), 1.0])
