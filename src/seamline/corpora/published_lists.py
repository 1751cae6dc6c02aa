"""The lists of the stories and abstracts that the published runs read, which hold no text."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from seamline.corpora.readers import wording_key
from seamline.corpora.records import Document

HASH_DIGITS = 10  # so that a story is taken for a listed one about once in 20 million


def list_key(document: Document, corpus_format: str) -> str:
    """Return an abstract's id, or else a hash that ignores case, spacing and punctuation."""
    if corpus_format == "abstracts_jsonl":
        return document.id
    return wording_key(document.body)[:HASH_DIGITS]


def read_list(path: Path | str) -> set[str]:
    return set(gzip.decompress(Path(path).read_bytes()).decode().split())


def write_list(path: Path, keys: Iterable[str]) -> None:
    lines = "".join(f"{key}\n" for key in sorted(set(keys)))
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))
