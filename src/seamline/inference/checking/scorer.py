"""The judge's and the orderer's scores of texts, kept so that no text is read twice."""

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


class CachedScorer:
    """Scores texts with a judge and an orderer, and keeps the scores in memory and in `cache`.

    A model without a revision, such as one in training, has its scores kept in memory only.
    """

    def __init__(self, judge: Judge, orderer: Orderer, cache: ScoreCache | None = None) -> None:
        self._judge = judge
        self._orderer = orderer
        self._cache = cache if judge.revision and orderer.revision else None
        self._in_memory: dict[str, Scores] = {}

    def verdicts(self, texts: Sequence[Text]) -> list[Verdict]:
        """Return the judge's verdict on each text, whose empty paragraphs are dropped."""
        texts = [[paragraph for paragraph in text if paragraph] for text in texts]
        scores = self._cached_scores(self._judge, texts, self._run_judge)
        return [Verdict(*map(np.array, arrays)) for arrays in scores]

    def order_scores(self, documents: Sequence[list[str]]) -> list[OrderScores]:
        """Return the orderer's scores of each list of sentences."""
        scores = self._cached_scores(self._orderer, documents, self._orderer.scores)
        return [OrderScores(*map(np.array, arrays)) for arrays in scores]

    def _cached_scores(
        self,
        model: Judge | Orderer,
        texts: Sequence[Any],
        run_model: Callable[[list[Any]], Sequence[Sequence[np.ndarray]]],
    ) -> list[Scores]:
        """Return each text's scores: from memory, or else the cache, or else `run_model`."""
        identity = [METHOD, type(model).__name__, model.revision, model.reader.network.arithmetic]
        keys = [value_hash([identity, text]) for text in texts]
        if self._cache:
            self._in_memory |= self._cache.get([key for key in keys if key not in self._in_memory])

        unscored = {}
        for key, text in zip(keys, texts, strict=True):
            if key not in self._in_memory:
                unscored[key] = text
        if unscored:
            outputs = run_model(list(unscored.values()))
            new_scores = {}
            for key, arrays in zip(unscored, outputs, strict=True):
                new_scores[key] = [_rounded(array) for array in arrays]
            self._in_memory |= new_scores
            if self._cache:
                self._cache.put(new_scores)
        return [self._in_memory[key] for key in keys]

    def _run_judge(self, texts: list[Text]) -> list[Verdict]:
        """Return the judge's verdict on each text, read with the breaks between its paragraphs."""
        reader = self._judge.reader
        windows = []
        for text in texts:
            tokens = reader.tokenize([sentence for paragraph in text for sentence in paragraph])
            tokens = _truncated(tokens, reader.room - len(text))
            windows.append(reader.with_breaks(tokens, _breaks_after(text)))
        return self._judge.read([windows])[0]


def _breaks_after(text: Text) -> list[bool]:
    """Return, for each sentence, whether another paragraph starts after it."""
    breaks = []
    for paragraph in text:
        breaks += [False] * (len(paragraph) - 1)
        breaks.append(True)
    return [*breaks[:-1], False]


def _rounded(array: np.ndarray) -> list[Any]:
    """Return the scores rounded as the cache stores them, so that the cache changes no result."""
    return array.astype(float).round(3).tolist()


def _truncated(sentences: list[Tokens], room: int) -> list[Tokens]:
    """Return the sentences with the middles of the longest cut out, to fit in `room` tokens."""
    limit = max(map(len, sentences))
    while limit > 1 and sum(min(len(tokens), limit) for tokens in sentences) > room:
        limit -= 1
    head = limit // 2
    tail = limit - head
    return [ids if len(ids) <= limit else ids[:head] + ids[-tail:] for ids in sentences]
