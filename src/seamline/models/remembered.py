"""The core's costly scores, kept in the workflow's cache so that rows and reruns share them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from seamline.inference.inserter import Inserter
from seamline.inference.judge import Judge, Rivals, Slots, SlotVerdicts
from seamline.inference.likelihood import Likelihood
from seamline.inference.orderer import Orderer
from seamline.runtime.text_cache import remembered
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat
from seamline.text.question import Question

Core = TypeVar("Core", Orderer, Inserter)

# The cache notices a change by a sample of its entries. Raise this for one that a sample may miss.
METHOD = 1
_NUMBERS = pa.list_(pa.float64())


def _format(kind: str, **columns: pa.DataType) -> ParquetFormat:
    return ParquetFormat(kind, 1, pa.schema({"key": pa.string(), **columns}))


GAINS = _format("likelihoods", gains=_NUMBERS)
ORDER_SCORES = _format("order_scores", scores=_NUMBERS)
JUDGED_ORDERS = _format("judged_orders", scores=_NUMBERS)
JUDGED_JOINS = _format("judged_joins", logits=_NUMBERS)
JUDGED_SLOTS = _format("judged_slots", scores=_NUMBERS, kinds=pa.list_(_NUMBERS))


def remembering(core: Core, cache_dir: Path | None) -> Core:
    """A part that is still in training has no revision, and is not remembered."""
    if not cache_dir:
        return core
    parts: dict[str, Any] = {}
    for role in ("judge", "orderer"):
        if (part := getattr(core, role, None)) and part.revision:
            identity = {role: part.revision} | part.reader.network.arithmetic
            parts[role] = _STAND_INS[role](part, cache_dir, identity)
    if isinstance(core, Inserter) and (scorer := core.likelihood):
        identity = {"model": scorer.checkpoint.name, "revision": scorer.checkpoint.revision}
        identity |= {name: getattr(scorer, name) for name in ("window", "before", "after")}
        identity |= {"knockout": scorer.horizon} if scorer.horizon else {}
        parts["likelihood"] = _Likelihood(scorer, cache_dir, identity | scorer.model.arithmetic)
    return replace(core, **parts)


@dataclass(frozen=True)
class _Remembered:
    part: Any
    cache_dir: Path
    identity: Row

    def _ask(
        self, stored: ParquetFormat, asked: Sequence[Any], compute: Callable[[Any], Sequence[Any]]
    ) -> list[list[np.ndarray]]:
        """Each column's arrays. `compute` gives, for each request, an array or a tuple of them."""
        names = stored.schema.names[1:]

        def columns(keys: list[str]) -> Row:
            found = compute(list(map(json.loads, keys)))
            rows = [each if isinstance(each, tuple) else [each] for each in found]
            return {name: [row[n].tolist() for row in rows] for n, name in enumerate(names)}

        identity, keys = self.identity | {"method": METHOD}, list(map(json.dumps, asked))
        found = remembered(self.cache_dir, stored, identity, keys, columns)
        return [list(map(np.array, found[name])) for name in names]


class _Judge(_Remembered):
    part: Judge

    def slots(self, questions: Sequence[Slots]) -> list[SlotVerdicts]:
        return list(map(SlotVerdicts, *self._ask(JUDGED_SLOTS, questions, self.part.slots)))

    def orders(self, contests: Sequence[Rivals]) -> list[np.ndarray]:
        return self._ask(JUDGED_ORDERS, contests, self.part.orders)[0]

    def joins(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        return self._ask(JUDGED_JOINS, texts, self.part.joins)[0] if texts else []

    def has_room_for(self, sentences: Sequence[str]) -> bool:
        return self.part.has_room_for(sentences)


class _Orderer(_Remembered):
    part: Orderer

    def slots(self, questions: Sequence[Slots]) -> list[np.ndarray]:
        return self._ask(ORDER_SCORES, questions, self.part.slots)[0]


class _Likelihood(_Remembered):
    part: Likelihood

    def gains(self, questions: Sequence[Question]) -> list[np.ndarray]:
        def compute(asked: list[Any]) -> list[np.ndarray]:
            return self.part.gains([Question(*each) for each in asked])

        return self._ask(GAINS, questions, compute)[0]


_STAND_INS = {"judge": _Judge, "orderer": _Orderer}
