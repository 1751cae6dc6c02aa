"""What the judge and the orderer say of a text. No text is read twice."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from seamline.decoding.structured import OrderScores
from seamline.inference.backend import Tokens
from seamline.inference.checking.windows import Text
from seamline.inference.judge import Judge, Verdict
from seamline.inference.orderer import Orderer
from seamline.runtime.hashing import value_hash
from seamline.runtime.score_cache import ScoreCache, Scores

# Raise it when a change gives the same text and weights other scores; cached ones then go unread.
METHOD = 1


class Readings:
    """A model without a revision, such as one in training, is not cached beyond this object."""

    def __init__(self, judge: Judge, orderer: Orderer, cache: ScoreCache | None = None) -> None:
        self._judge, self._orderer = judge, orderer
        self._cache = cache if judge.revision and orderer.revision else None
        self._known: dict[str, Scores] = {}

    def verdicts(self, texts: Sequence[Text]) -> list[Verdict]:
        texts = [[paragraph for paragraph in text if paragraph] for text in texts]
        scores = self._remembered(self._judge, texts, self._judged)
        return [Verdict(*map(np.array, arrays)) for arrays in scores]

    def order_scores(self, documents: Sequence[list[str]]) -> list[OrderScores]:
        scores = self._remembered(self._orderer, documents, self._orderer.scores)
        return [OrderScores(*map(np.array, arrays)) for arrays in scores]

    def _remembered(
        self,
        model: Judge | Orderer,
        inputs: Sequence[Any],
        read: Callable[[list[Any]], Sequence[Sequence[np.ndarray]]],
    ) -> list[Scores]:
        identity = [METHOD, type(model).__name__, model.revision, model.reader.network.arithmetic]
        keys = [value_hash([identity, given]) for given in inputs]
        if self._cache:
            self._known |= self._cache.get([key for key in keys if key not in self._known])
        pairs = zip(keys, inputs, strict=True)
        unread = {key: given for key, given in pairs if key not in self._known}
        if unread:
            outputs = zip(unread, read(list(unread.values())), strict=True)
            fresh = {key: [_rounded(array) for array in arrays] for key, arrays in outputs}
            self._known |= fresh
            if self._cache:
                self._cache.put(fresh)
        return [self._known[key] for key in keys]

    def _judged(self, texts: list[Text]) -> list[Verdict]:
        reader = self._judge.reader
        windows = []
        for text in texts:
            tokens = reader.tokenize([sentence for paragraph in text for sentence in paragraph])
            ends = [place == len(part) for part in text for place in range(1, len(part) + 1)]
            tokens = _fitting(tokens, reader.room - len(text))
            windows.append(reader.with_breaks(tokens, [*ends[:-1], False]))
        return self._judge.read([windows])[0]


def _rounded(array: np.ndarray) -> list[Any]:
    """Fresh scores are rounded as cached ones are, so that the cache changes no result."""
    return array.astype(float).round(3).tolist()


def _fitting(sentences: list[Tokens], room: int) -> list[Tokens]:
    """Return them with the middles of the longest cut out, as far as is needed to fit."""
    most = max(map(len, sentences))
    while most > 1 and sum(min(len(tokens), most) for tokens in sentences) > room:
        most -= 1
    head, tail = most // 2, most - most // 2
    return [ids if len(ids) <= most else ids[:head] + ids[-tail:] for ids in sentences]
