"""The core's costly scores, kept in the workflow's cache so that rows and reruns share them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from seamline.inference.inserter import Inserter
from seamline.inference.judge import Judge, Orders, Slots, SlotVerdicts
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
    """Return the format of a cache's files, which have a key and these columns."""
    return ParquetFormat(kind, 1, pa.schema({"key": pa.string(), **columns}))


GAINS = _format("likelihoods", gains=_NUMBERS)
ORDER_SCORES = _format("order_scores", scores=_NUMBERS)
JUDGED_ORDERS = _format("judged_orders", scores=_NUMBERS)
JUDGED_JOINS = _format("judged_joins", logits=_NUMBERS)
JUDGED_SLOTS = _format("judged_slots", scores=_NUMBERS, kinds=pa.list_(_NUMBERS))


def remembering(core: Core, cache_dir: Path | None) -> Core:
    """Return the core with its judge, orderer and language model behind the cache.

    A part that is still in training has no revision, and is not cached.
    """
    if not cache_dir:
        return core
    parts: dict[str, Any] = {}
    for role in ("judge", "orderer"):
        part = getattr(core, role, None)
        if part and part.revision:
            identity = {role: part.revision} | part.reader.network.arithmetic
            parts[role] = _STAND_INS[role](part, cache_dir, identity)
    if isinstance(core, Inserter) and core.likelihood:
        scorer = core.likelihood
        identity = {
            "model": scorer.checkpoint.name,
            "revision": scorer.checkpoint.revision,
            "window": scorer.window,
            "before": scorer.before,
            "after": scorer.after,
        }
        if scorer.horizon:
            identity["knockout"] = scorer.horizon
        parts["likelihood"] = _Likelihood(scorer, cache_dir, identity | scorer.model.arithmetic)
    return replace(core, **parts)


@dataclass(frozen=True)
class _Remembered:
    """Stands in for `part`, one of a core's scorers, and answers from the cache where it can."""

    part: Any
    cache_dir: Path
    identity: Row

    def _cached(
        self,
        stored: ParquetFormat,
        requests: Sequence[Any],
        compute: Callable[[Any], Sequence[Any]],
    ) -> list[list[np.ndarray]]:
        """Return a list for each column of `stored`, with an array for each request.

        Requests that are not cached go to `compute`. For each, it gives an array, or a tuple with
        an array for each column.
        """
        names = stored.schema.names[1:]  # all but the key

        def compute_columns(keys: list[str]) -> Row:
            results = compute([json.loads(key) for key in keys])
            rows = [result if isinstance(result, tuple) else [result] for result in results]
            return {
                name: [row[column].tolist() for row in rows] for column, name in enumerate(names)
            }

        identity = self.identity | {"method": METHOD}
        keys = [json.dumps(request) for request in requests]
        columns = remembered(self.cache_dir, stored, identity, keys, compute_columns)
        return [[np.array(values) for values in columns[name]] for name in names]


class _Judge(_Remembered):
    part: Judge

    def slots(self, questions: Sequence[Slots]) -> list[SlotVerdicts]:
        scores, kinds = self._cached(JUDGED_SLOTS, questions, self.part.slots)
        return list(map(SlotVerdicts, scores, kinds))

    def orders(self, documents: Sequence[Orders]) -> list[np.ndarray]:
        return self._cached(JUDGED_ORDERS, documents, self.part.orders)[0]

    def joins(self, texts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        return self._cached(JUDGED_JOINS, texts, self.part.joins)[0] if texts else []

    def has_room_for(self, sentences: Sequence[str]) -> bool:
        return self.part.has_room_for(sentences)


class _Orderer(_Remembered):
    part: Orderer

    def slots(self, questions: Sequence[Slots]) -> list[np.ndarray]:
        return self._cached(ORDER_SCORES, questions, self.part.slots)[0]


class _Likelihood(_Remembered):
    part: Likelihood

    def gains(self, questions: Sequence[Question]) -> list[np.ndarray]:
        def compute(requests: list[Any]) -> list[np.ndarray]:
            return self.part.gains([Question(segments, missing) for segments, missing in requests])

        return self._cached(GAINS, questions, compute)[0]


_STAND_INS = {"judge": _Judge, "orderer": _Orderer}
