"""Embedding through the Parquet cache, against sentence-transformers' own `encode`."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch.nn.functional import normalize

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.texts import MINILM, Texts
from seamline.embedding.encoder import Encoder
from seamline.runtime import precision
from seamline.runtime.pretrained import fetch

BASELINE = "`SentenceTransformer.encode`"


def ratios(texts: Texts) -> Iterator[Ratio]:
    """Yield the ratios with a cold cache, with a warm one, and in bfloat16 if the CPU has it."""
    sentences, checkpoint = texts.sentences(1500), fetch(MINILM)
    stock = checkpoint.load("cpu")
    folder_numbers = count()  # a cold run needs a new cache folder each time
    loaded = Encoder(checkpoint, "mean", None, torch.device("cpu"))
    loaded.vectors(sentences[:1])

    def encoded(cache_dir: Path) -> np.ndarray:
        encoder = Encoder(checkpoint, "mean", cache_dir, torch.device("cpu"))
        encoder._model = loaded._model  # neither side's time is to hold the loading
        return normalize(encoder.vectors(sentences)).numpy()

    def encoded_in_bfloat16(cache_dir: Path) -> np.ndarray:
        precision.use("bfloat16")
        try:
            return encoded(cache_dir)
        finally:
            precision.use("float32")

    with TemporaryDirectory() as root:
        for state, ours in (
            ("cold", lambda: encoded(Path(root, str(next(folder_numbers))))),
            ("warm cache", lambda: encoded(Path(root, "0"))),
        ):
            timed = race(lambda: stock.encode(sentences), ours)
            work = f"Embedding {len(sentences):,} sentences, {state}"
            yield timed.ratio(work, BASELINE, None, timed.within(1e-5))

        if has_native_bfloat16():
            timed = race(
                lambda: stock.encode(sentences),
                lambda: encoded_in_bfloat16(Path(root, str(next(folder_numbers)))),
            )
            cosine = (timed.theirs * timed.ours).sum(1).min()
            agreement = Agreement(cosine > 0.999, f"least cosine {cosine:.5f}")
            work = f"Embedding {len(sentences):,} sentences, cold, in bfloat16"
            yield timed.ratio(work, BASELINE, None, agreement)
        else:
            print("Embedding in bfloat16 is not measured: this CPU only emulates it.")


def has_native_bfloat16() -> bool:
    """Return whether the CPU has bfloat16. Elsewhere it is emulated, and slower than float32."""
    return any(has for feature, has in torch.cpu.get_capabilities().items() if "bf16" in feature)
