"""The pronoun resolver that a `coreference` setting names."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from seamline.linguistics import sieve, stanza_backend
from seamline.linguistics.mentions import Links, Resolver
from seamline.linguistics.tokens import Sentence
from seamline.runtime import precision
from seamline.runtime.batching import batched
from seamline.runtime.hashing import content_order
from seamline.runtime.sharding import Shard
from seamline.runtime.text_cache import SAMPLE_OF_COSTLY, open_cache
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

CHAINS = ParquetFormat(
    "chains",
    1,
    pa.schema([("key", pa.string()), ("chains", pa.list_(pa.list_(pa.list_(pa.int32()))))]),
)
STORED_TOGETHER = 128  # documents; a minute or two of a CPU's work


def load_resolver(name: str, model_dir: Path, device: str) -> Resolver | None:
    if name == "stanza":
        return _neural(model_dir, device)
    if name in ("nearest_shuffled", "nearest_gold"):
        return sieve.resolve_to_nearest
    return sieve.resolve if name == "sieve" else None


def _neural(model_dir: Path, device: str) -> stanza_backend.StanzaResolver:
    pipeline = stanza_backend.load_pipeline(stanza_backend.COREFERENCE, model_dir, device)
    return stanza_backend.StanzaResolver(pipeline)


class CachedCoreference:
    """Stanza's resolver for the documents that it last `read`. It loads only when needed."""

    def __init__(self, model: str, model_dir: Path, cache_dir: Path, device: str) -> None:
        self.model_dir, self.device = model_dir, device
        identity = {"model": model} | precision.identity()
        self._cache = open_cache(cache_dir, CHAINS, identity, SAMPLE_OF_COSTLY)
        self._chains: dict[str, stanza_backend.Chains] = {}

    def read(self, documents: Iterable[Sequence[Sentence]], shard: Shard | None = None) -> None:
        keys = sorted(
            {_key([each[i] for i in content_order([s.text for s in each])]) for each in documents}
        )
        keys = shard.own(keys) if shard else keys
        for part in batched(keys, STORED_TOGETHER):
            self._cache.fill(part, self._compute)
        found = self._cache.get(keys, self._compute)["chains"].to_pylist()
        self._chains = dict(zip(keys, found, strict=True))

    def __call__(self, sentences: Sequence[Sentence]) -> Links:
        return stanza_backend.links_of(sentences, self._chains[_key(sentences)])

    @cached_property
    def _resolver(self) -> stanza_backend.StanzaResolver:
        return _neural(self.model_dir, self.device)

    def _compute(self, keys: list[str]) -> Row:
        return {"chains": [self._resolver.chains(json.loads(key)) for key in keys]}


def _key(sentences: Sequence[Sentence]) -> str:
    return json.dumps(stanza_backend.words_of(sentences))
