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


class NextSentence(SlotScorer):
    """Devlin et al. 2019, untrained: a slot scores its neighbours' summed log P(b follows a)."""

    def __init__(self, options: NextSentenceOptions, inputs: Inputs) -> None:
        super().__init__()
        self.checkpoint = inputs.encoder

    def forward(self, batch: Batch) -> list[Tensor]:
        links = []
        for texts, gaps in zip(texts_of(batch), gaps_of(batch), strict=True):
            by_slot = [set(pairwise(filled_order(len(texts), gap))) for gap in gaps]
            in_all = set.intersection(*by_slot)  # these add the same to every slot
            links.append(
                [
                    [json.dumps([texts[a], texts[b]]) for a, b in sorted(own - in_all)]
                    for own in by_slot
                ]
            )
        pairs = sorted({pair for question in links for slot in question for pair in slot})
        identity = {"model": self.checkpoint.name, "revision": self.checkpoint.revision}
        identity |= precision.identity()
        found = remembered(self.cache_dir, FOLLOWS, identity, pairs, self._compute)["score"]
        score = dict(zip(pairs, found, strict=True))
        return [
            torch.tensor(
                [sum(score[pair] for pair in slot) for slot in question], dtype=torch.double
            )
            for question in links
        ]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        tokenizer, model = self.checkpoint.load_transformer("AutoModelForNextSentencePrediction")
        return tokenizer, model

    @torch.no_grad()
    def _compute(self, pairs: Sequence[str]) -> Row:
        (tokenizer, model), device, scores = self._loaded, device_of(self), []
        for part in batched(map(json.loads, pairs), BATCH[device.type]):
            sides = map(list, zip(*part, strict=True))
            tokens = tokenizer(*sides, truncation=True, padding=True, return_tensors="pt")
            scores += model.to(device)(**tokens.to(device)).logits.log_softmax(1)[:, 0].tolist()
        return {"score": scores}
