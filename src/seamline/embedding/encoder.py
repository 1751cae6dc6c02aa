"""A frozen sentence encoder behind the Parquet cache."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from seamline.embedding.sbert_wk import sbert_wk
from seamline.errors import SeamlineError
from seamline.runtime import precision
from seamline.runtime.batching import batched
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.text_cache import open_cache
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

VECTORS = ParquetFormat(
    "vectors",
    1,
    pa.schema(
        [("key", pa.string()), ("vector", pa.list_(pa.float32())), ("truncated", pa.bool_())]
    ),
)
# The cache notices a change by a sample of its entries. Raise this for one that a sample may miss.
METHOD = 1

PAIR = "\x1f"  # under `cls` pooling, a text that holds it is read as a pair of texts

READ_TOGETHER = 16384  # vectors, from the cache
BATCH_TOKENS = {"cpu": 1024, "cuda": 16384}  # a CPU is fastest while a batch fits its caches
# In these, each layer ends: attention, a norm, a network over single tokens, a norm.
_POST_NORM = ("bert", "distilbert", "roberta", "xlm-roberta")


class Encoder:
    """Encodes each text once. The model is loaded only for a new text, or to check the cache."""

    def __init__(
        self, checkpoint: Checkpoint, pooling: str, cache_dir: Path | None, device: torch.device
    ) -> None:
        self.checkpoint, self.pooling, self.device = checkpoint, pooling, device
        self.cache_dir = cache_dir
        identity = {"encoder": checkpoint.name, "revision": checkpoint.revision, "pooling": pooling}
        identity |= precision.identity()
        self._cache = open_cache(cache_dir, VECTORS, identity | {"method": METHOD})

    def fill(self, texts: Sequence[str]) -> int:
        """Make sure that the cache holds every text, and return how many it lacked."""
        return self._cache.fill(filter(None, texts), self._compute)

    def count_truncated(self, texts: Sequence[str]) -> int:
        """Return how many of the texts are longer than the model reads."""
        rows = self._cache.get(list(filter(None, texts)), self._compute)
        return sum(rows["truncated"].to_pylist())

    def vectors(self, texts: Sequence[str]) -> Tensor:
        """Return the texts' vectors as [texts, size], on the CPU. An empty text is zeros.

        More than READ_TOGETHER lie in a nameless file beside the cache, which is mapped to memory.
        """
        vectors = None
        nonempty = (index for index, text in enumerate(texts) if text)
        for indices in batched(nonempty, READ_TOGETHER):
            column = self._cache.get([texts[index] for index in indices], self._compute)["vector"]
            rows = column.combine_chunks().flatten().to_numpy().reshape(len(indices), -1)
            if vectors is None:
                vectors = self._zeros((len(texts), rows.shape[1]))
            vectors[indices] = rows
        return torch.zeros(len(texts), 0) if vectors is None else torch.from_numpy(vectors)

    def _zeros(self, shape: tuple[int, int]) -> np.ndarray:
        """Return float32 zeros: in memory, or mapped from a file if they have many rows."""
        if shape[0] <= READ_TOGETHER:
            return np.zeros(shape, np.float32)
        with TemporaryFile(dir=self.cache_dir) as file:
            return np.memmap(file, np.float32, "w+", shape=shape)

    @cached_property
    def _model(self) -> Any:
        model = self.checkpoint.load(str(self.device))
        if self.pooling == "cls" and hasattr(model[0], "auto_model"):
            _finish_first_token_alone(model[0].auto_model)
        return model

    @torch.no_grad()
    def _compute(self, texts: list[str]) -> Row:
        """Return the cache's columns for these texts: `vector` and `truncated`."""
        if not hasattr(self._model[0], "auto_model"):
            return self._compute_static(texts)
        tokens, truncated = self._tokenize(texts)

        # Batches of one length need no padding, which is faster and keeps texts independent.
        indices_by_length = defaultdict(list)
        for index, ids in enumerate(tokens["input_ids"]):
            indices_by_length[len(ids)].append(index)
        vectors: list[Any] = [None] * len(texts)
        for length, indices in indices_by_length.items():
            batch_size = max(1, BATCH_TOKENS[self.device.type] // length)
            for batch in batched(indices, batch_size):
                tensors = {
                    field: torch.tensor([by_text[index] for index in batch], device=self.device)
                    for field, by_text in tokens.items()
                }
                pooled = self._pool(tensors).float().cpu().numpy()
                for index, vector in zip(batch, pooled, strict=True):
                    vectors[index] = vector
        return {"vector": vectors, "truncated": truncated}

    def _tokenize(self, texts: list[str]) -> tuple[dict[str, list[list[int]]], list[bool]]:
        """Return the model's inputs, as [field][text][token], and whether each text was cut."""
        tokenizer, limit = self._model.tokenizer, self._model.max_seq_length
        inputs = [
            tuple(text.split(PAIR, 1)) if self.pooling == "cls" and PAIR in text else text
            for text in texts
        ]
        # One token more than fits shows whether a text is cut.
        encoded = tokenizer(inputs, truncation=True, max_length=limit + 1)
        truncated = [len(ids) > limit for ids in encoded["input_ids"]]
        fields = [field for field in ("input_ids", "token_type_ids") if field in encoded]
        tokens = {field: encoded[field] for field in fields}
        for index, text in enumerate(inputs):
            if truncated[index]:
                cut = tokenizer([text], truncation=True, max_length=limit)
                for field in fields:
                    tokens[field][index] = cut[field][0]
        return tokens, truncated

    def _pool(self, tokens: dict[str, Tensor]) -> Tensor:
        """Return one vector for each text of an unpadded batch."""
        states = self._states(tokens)
        if self.pooling == "cls":
            return states[-1][:, 0]
        return sbert_wk(states) if self.pooling == "sbert_wk" else states[-1].mean(1)

    def _states(self, tokens: dict[str, Tensor]) -> Sequence[Tensor]:
        """Return the last layer's states, and for SBERT-WK those of the layers before it."""
        every_layer = self.pooling == "sbert_wk"
        with precision.arithmetic(self.device):
            output = self._model[0].auto_model(**tokens, output_hidden_states=every_layer)
        return output.hidden_states if every_layer else [output.last_hidden_state]

    def _compute_static(self, texts: list[str]) -> Row:
        """Return the cache's columns from a table of token vectors, which never cuts a text."""
        if self.pooling != "mean":
            raise SeamlineError(f"{self.checkpoint.name} has no layers to pool; use mean pooling")
        return {"vector": list(self._model.encode(texts)), "truncated": [False] * len(texts)}


def _finish_first_token_alone(transformer: Any) -> None:
    """Make a transformer drop all but the first token after its last attention.

    From there on no token bears on another, and `cls` pooling reads only the first.
    """
    if transformer.config.model_type in _POST_NORM:
        norms = [part for part in transformer.modules() if isinstance(part, torch.nn.LayerNorm)]
        norms[-2].register_forward_hook(lambda module, inputs, states: states[:, :1])
