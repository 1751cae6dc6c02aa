"""Embedding through the Parquet cache, against sentence-transformers' own `encode`."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch.nn.functional import normalize

from benchmarks.harness import Ratio, race
from benchmarks.texts import MINILM, Texts
from seamline.embedding.checkpoint import fetch
from seamline.embedding.encoder import Encoder


def ratios(texts: Texts) -> Iterator[Ratio]:
    sentences, checkpoint = texts.sentences(1500), fetch(MINILM)
    stock, folders = checkpoint.load("cpu"), count()

    def encoded(cache_dir: Path) -> np.ndarray:
        encoder = Encoder(checkpoint, "mean", cache_dir, torch.device("cpu"))
        encoder._model = stock  # neither side's time is to hold the loading
        return normalize(encoder.vectors(sentences)).numpy()

    with TemporaryDirectory() as root:
        for state, target, ours in (
            ("cold", 1.25, lambda: encoded(Path(root, str(next(folders))))),
            ("warm cache", 100, lambda: encoded(Path(root, "0"))),
        ):
            timed = race(lambda: stock.encode(sentences), ours)
            work = f"Embedding {len(sentences):,} sentences, {state}"
            yield timed.ratio(work, "`SentenceTransformer.encode`", target, timed.within(1e-5))
