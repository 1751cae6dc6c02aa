"""The pronoun resolver that a `coreference` setting names."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path

import pyarrow as pa

from seamline.linguistics import corenlp_backend, corenlp_install, sieve, stanza_backend
from seamline.linguistics.chains import Chains, Words, links_of
from seamline.linguistics.mentions import PRONOUNS, Links, Resolver
from seamline.linguistics.resolver_kinds import PIPELINE_OF
from seamline.linguistics.tokens import Sentence
from seamline.runtime import precision
from seamline.runtime.batching import batched
from seamline.runtime.hashing import value_hash
from seamline.runtime.sharding import Shard
from seamline.runtime.text_cache import SAMPLE_OF_COSTLY, open_cache
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

CHAINS = ParquetFormat(
    "chains",
    1,
    pa.schema([("key", pa.string()), ("chains", pa.list_(pa.list_(pa.list_(pa.int32()))))]),
)

Document = Sequence[Sentence]  # in the order in which the resolver is to read it


def load_resolver(name: str, model_dir: Path, device: str) -> Resolver | None:
    """Return the resolver for a setting, without a cache."""
    if name == "stanza":
        return _neural(model_dir, device)
    if PIPELINE_OF.get(name) == "corenlp":
        return CachedCoreNlp(corenlp_install.fetch(model_dir), model_dir, None)
    if name in ("nearest_shuffled", "nearest_gold"):
        return sieve.resolve_to_nearest
    return sieve.resolve if name == "sieve" else None


def _neural(model_dir: Path, device: str) -> stanza_backend.StanzaResolver:
    """Load Stanza's neural resolver."""
    pipeline = stanza_backend.load_pipeline(stanza_backend.COREFERENCE, model_dir, device)
    return stanza_backend.StanzaResolver(pipeline)


class CachedResolver(ABC):
    """A costly resolver, which loads only when needed. Let it `read` many documents at once."""

    STORED_TOGETHER: int  # documents; some minutes of a CPU's work

    def __init__(self, cache_dir: Path | None, identity: Row) -> None:
        self._cache = open_cache(cache_dir, CHAINS, identity, SAMPLE_OF_COSTLY)
        self._chains: dict[str, Chains] = {}

    def fill(self, documents: Iterable[Document], shard: Shard | None = None) -> None:
        """Make sure that the cache holds the chains of all documents, or of the shard's."""
        keyed = ((self._key(parsed), parsed) for parsed in filter(_has_pronouns, documents))
        wanted = ((key, parsed) for key, parsed in keyed if shard is None or shard.own([key]))
        for batch in batched(wanted, self.STORED_TOGETHER):
            by_key = dict(batch)
            self._cache.fill(by_key, partial(self._compute, by_key))

    def read(self, documents: Iterable[Document]) -> None:
        """Hold the chains of these documents ready, in place of those that were read before."""
        by_key = {self._key(parsed): parsed for parsed in filter(_has_pronouns, documents)}
        self.fill(by_key.values())
        table = self._cache.get(list(by_key), partial(self._compute, by_key))
        self._chains = dict(zip(by_key, table["chains"].to_pylist(), strict=True))

    def __call__(self, sentences: Document) -> Links:
        """Return the links from a document's pronouns to their antecedents."""
        if not _has_pronouns(sentences):
            return {}
        key = self._key(sentences)
        if key not in self._chains:
            self.read([sentences])
        return links_of(sentences, self._chains[key])

    def _compute(self, by_key: dict[str, Document], keys: list[str]) -> Row:
        """Resolve the documents with these keys, and return the cache's column of chains."""
        return {"chains": self._find_chains([by_key[key] for key in keys]) if keys else []}

    @abstractmethod
    def _key(self, sentences: Document) -> str:
        """Return the text by which the cache knows a document."""

    @abstractmethod
    def _find_chains(self, documents: list[Document]) -> list[Chains]:
        """Return each document's chains, by running the resolver."""


class CachedStanza(CachedResolver):
    STORED_TOGETHER = 128

    def __init__(self, model: str, model_dir: Path, cache_dir: Path, device: str) -> None:
        super().__init__(cache_dir, {"model": model} | precision.identity())
        self.model_dir = model_dir
        self.device = device

    @cached_property
    def _resolver(self) -> stanza_backend.StanzaResolver:
        return _neural(self.model_dir, self.device)

    def _key(self, sentences: Document) -> str:
        return json.dumps(stanza_backend.words_of(sentences))

    def _find_chains(self, documents: list[Document]) -> list[Chains]:
        return [self._resolver.chains(stanza_backend.words_of(parsed)) for parsed in documents]


class CachedCoreNlp(CachedResolver):
    STORED_TOGETHER = 1024  # for one start of Java

    def __init__(self, model: str, model_dir: Path, cache_dir: Path | None) -> None:
        method = {"method": corenlp_backend.METHOD, "properties": corenlp_backend.PROPERTIES}
        super().__init__(cache_dir, {"model": model} | method)
        self.model_dir = model_dir

    def _key(self, sentences: Document) -> str:
        # The cache divides long texts between more shards, and each would cost a start.
        return value_hash(_words(sentences))

    def _find_chains(self, documents: list[Document]) -> list[Chains]:
        return corenlp_backend.find_chains(list(map(_words, documents)), self.model_dir)


def _words(sentences: Document) -> Words:
    return [[token.text for token in sentence.tokens] for sentence in sentences]


def _has_pronouns(sentences: Document) -> bool:
    return any(word.lower() in PRONOUNS for words in _words(sentences) for word in words)
