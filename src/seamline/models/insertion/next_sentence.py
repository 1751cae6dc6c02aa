"""BERT's next-sentence head, as an inserter."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import pyarrow as pa
import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline.config.options import NextSentenceOptions
from seamline.models.insertion.slots import SlotScorer, gaps_of, texts_of
from seamline.models.solver import Inputs, device_of
from seamline.runtime import precision
from seamline.runtime.batching import batched
from seamline.runtime.text_cache import remembered
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat
from seamline.text.question import filled_order

FOLLOWS = ParquetFormat(
    "next_sentence", 1, pa.schema([("key", pa.string()), ("score", pa.float32())])
)
BATCH = {"cpu": 16, "cuda": 256}


def _pairs_by_slot(texts: Sequence[str], gaps: Sequence[int]) -> list[list[str]]:
    """Return, for each slot, the pairs of neighbouring sentences once it is filled, as JSON.

    Pairs that all slots have are left out, since they add the same to every score.
    """
    by_slot = [set(pairwise(filled_order(len(texts), gap))) for gap in gaps]
    in_all = set.intersection(*by_slot)
    return [
        [json.dumps([texts[a], texts[b]]) for a, b in sorted(neighbours - in_all)]
        for neighbours in by_slot
    ]


class NextSentence(SlotScorer):
    """Devlin et al. 2019, untrained: a slot scores its neighbours' summed log P(b follows a)."""

    def __init__(self, options: NextSentenceOptions, inputs: Inputs) -> None:
        super().__init__()
        self.checkpoint = inputs.encoder

    def forward(self, batch: Batch) -> list[Tensor]:
        """Return, for each question, each slot's sum of log P(b follows a) over neighbours."""
        pairs_by_question = list(map(_pairs_by_slot, texts_of(batch), gaps_of(batch)))
        pairs = sorted(
            {
                pair
                for pairs_by_slot in pairs_by_question
                for slot_pairs in pairs_by_slot
                for pair in slot_pairs
            }
        )
        identity = {"model": self.checkpoint.name, "revision": self.checkpoint.revision}
        identity |= precision.identity()
        columns = remembered(self.cache_dir, FOLLOWS, identity, pairs, self._compute)
        score_of = dict(zip(pairs, columns["score"], strict=True))
        scores = []
        for pairs_by_slot in pairs_by_question:
            slot_scores = [
                sum(score_of[pair] for pair in slot_pairs) for slot_pairs in pairs_by_slot
            ]
            scores.append(torch.tensor(slot_scores, dtype=torch.double))
        return scores

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        """Return the tokenizer and the model, which the first use loads."""
        tokenizer, model = self.checkpoint.load_transformer("AutoModelForNextSentencePrediction")
        return tokenizer, model

    @torch.no_grad()
    def _compute(self, pairs: Sequence[str]) -> Row:
        """Return the cache's column `score`: log P(b follows a) for each pair [a, b] in JSON."""
        tokenizer, model = self._loaded
        device = device_of(self)
        scores = []
        for part in batched(map(json.loads, pairs), BATCH[device.type]):
            firsts = [first for first, _ in part]
            seconds = [second for _, second in part]
            tokens = tokenizer(firsts, seconds, truncation=True, padding=True, return_tensors="pt")
            logits = model.to(device)(**tokens.to(device)).logits
            scores += logits.log_softmax(1)[:, 0].tolist()
        return {"score": scores}
