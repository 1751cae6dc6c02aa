"""Parsing through a cache, with either back end."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from seamline.errors import DamagedFileError
from seamline.linguistics import spacy_backend, stanza_backend
from seamline.linguistics.tokens import Parser, Sentence, Token
from seamline.runtime import precision
from seamline.runtime.hashing import text_hash
from seamline.runtime.text_cache import open_cache
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat

_TOKEN = pa.struct(
    [
        ("text", pa.string()),
        ("start", pa.int32()),
        ("lemma", pa.string()),
        ("pos", pa.string()),
        ("tag", pa.string()),
        ("head", pa.int32()),
        ("relation", pa.string()),
    ]
)
PARSES = ParquetFormat("parses", 1, pa.schema([("key", pa.string()), ("tokens", pa.list_(_TOKEN))]))
# The cache notices a change by a sample of its entries. Raise this for one that a sample may miss.
METHOD = 1


def next_parses(rows: Iterator[Row], sentences: Iterable[str]) -> list[Sentence]:
    """Take the next row of `rows` for each sentence, and return the parsed sentences."""
    parsed = []
    for text in sentences:
        row = next(rows, None)
        if row is None or row["key"] != text_hash(text):
            raise DamagedFileError("the stored parses are not those of these puzzles; parse again")
        parsed.append(Sentence(text, [Token(**token) for token in row["tokens"]]))
    return parsed


class CachedParser:
    """Parses each sentence once, and loads the model only when it is needed.

    `model` is the name that fetching returned.
    """

    def __init__(
        self, backend: str, model: str, model_dir: Path, cache_dir: Path | None, device: str = "cpu"
    ) -> None:
        self.backend = backend
        self.model_dir = model_dir
        self.device = device
        identity = {"model": model, "method": METHOD}
        rounding = precision.identity() if backend == "stanza" else {}
        self._cache = open_cache(cache_dir, PARSES, identity | rounding)

    def fill(self, sentences: Iterable[str]) -> int:
        """Make sure that the cache holds every sentence, and return how many it lacked."""
        return self._cache.fill(sentences, self._compute)

    def table(self, sentences: list[str]) -> pa.Table:
        """Return the stored row of each sentence's parse."""
        return self._cache.get(sentences, self._compute)

    def parse(self, sentences: list[str]) -> list[Sentence]:
        return next_parses(iter(self.table(sentences).to_pylist()), sentences)

    @cached_property
    def _parser(self) -> Parser:
        if self.backend == "spacy":
            return spacy_backend.SpacyParser(self.model_dir)
        return stanza_backend.StanzaParser(
            stanza_backend.load_pipeline(stanza_backend.PARSING, self.model_dir, self.device)
        )

    def _compute(self, sentences: list[str]) -> Row:
        """Parse the sentences, and return the cache's column of each one's tokens."""
        parses = self._parser.parse(sentences)
        return {"tokens": [[vars(token) for token in tokens] for tokens in parses]}
