"""The shipped lists: which documents the corpus has, and which paragraphs it withholds."""

import gzip
from collections import defaultdict
from pathlib import Path


def read_document_names(path: Path) -> dict[str, list[str]]:
    """Return each genre's names, from a gzipped file with a `genre/name` on each line."""
    names = defaultdict(list)
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        genre, _, name = line.partition("/")
        names[genre].append(name)
    return names


def read_withheld(path: Path) -> set[str]:
    """Return the paragraphs' fingerprints, from a file with one on each line."""
    return set(path.read_text(encoding="utf-8").split())
