"""A judge's second look at the leading orders of an orderer that is unsure."""

import json
from collections.abc import Sequence
from math import exp, log
from pathlib import Path
from typing import NamedTuple, Protocol

import pyarrow as pa
import torch
from torch import Tensor

from seamline import precision
from seamline.cache import remembered
from seamline.config.options import OnePassOptions
from seamline.decoding.leading import leading_orders
from seamline.decoding.structured import EXACT_UP_TO, Decoded, OrderScores
from seamline.storage import Format, Row

JUDGED_ORDERS = Format(
    "judged_orders", 1, pa.schema([("key", pa.string()), ("scores", pa.list_(pa.float64()))])
)
# Raise it when a change gives the same judge other scores; old ones then go unread.
METHOD = 1
REACH = 3.0  # an order whose log-probability trails the first by more is not read


class OrderJudge(Protocol):
    def judge_orders(self, sentences: Sequence[str], orders: list[list[int]]) -> Tensor | None: ...


class Shortlist(NamedTuple):
    orders: list[list[int]]
    evidence: Tensor  # [orders, 2]: the orderer's log-probability, and the judge's score

    def decide(self, found: Decoded, weights: Tensor) -> Decoded:
        """The orders share out anew the probability that the orderer gave them together."""
        before = self.evidence[:, 0].exp()
        after = before.sum() * (self.evidence @ weights).softmax(0)
        places = torch.tensor(self.orders).argsort(1)
        ahead = (places.unsqueeze(2) < places.unsqueeze(1)).double()
        precedence = found.precedence + torch.einsum("o,oij->ij", after - before, ahead)
        best = int(after.argmax())
        return Decoded(self.orders[best], min(0.0, log(after[best])), precedence.clamp(0, 1))


class Reranker:
    def __init__(self, judge: OrderJudge, revision: str, options: OnePassOptions) -> None:
        self.judge, self.options = judge, options
        self._identity = {"judge": revision, "method": METHOD} | precision.identity()

    def shortlists(
        self,
        texts: Sequence[Sequence[str]],
        scores: Sequence[OrderScores],
        decoded: Sequence[Decoded],
        cache_dir: Path | None,
    ) -> list[Shortlist | None]:
        """None for a document that the judge is not asked about, or cannot read."""
        leading = dict(enumerate(map(self._leading, scores, decoded)))
        asked = {number: each for number, each in leading.items() if len(each[0]) > 1}
        keys = [json.dumps([texts[number], orders]) for number, (orders, _) in asked.items()]
        judged = remembered(cache_dir, JUDGED_ORDERS, self._identity, keys, self._judged)["scores"]
        found = {
            number: Shortlist(orders, torch.tensor([own, theirs], dtype=torch.double).T)
            for (number, (orders, own)), theirs in zip(asked.items(), judged, strict=True)
            if theirs
        }
        return [found.get(number) for number in leading]

    def _leading(self, scores: OrderScores, found: Decoded) -> tuple[list[list[int]], list[float]]:
        # Past the exact search, a few orders hold next to none of the probability.
        if len(found.order) > EXACT_UP_TO or exp(found.log_probability) > self.options.sure_above:
            return [], []
        count = self.options.judged_orders
        rivals = [order for order in leading_orders(scores, count) if order != found.order]
        orders = [found.order, *rivals][:count]
        totals = scores.of(torch.tensor(orders)).double()
        behind = (totals - totals[0]).tolist()
        near = [place for place, gap in enumerate(behind) if gap >= -REACH]
        return [orders[k] for k in near], [found.log_probability + behind[k] for k in near]

    @torch.no_grad()
    def _judged(self, keys: list[str]) -> Row:
        scores = (self.judge.judge_orders(*json.loads(key)) for key in keys)
        return {"scores": [[] if each is None else each.tolist() for each in scores]}
