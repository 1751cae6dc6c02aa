"""SBERT-WK pooling, against the loop over tokens."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch

from benchmarks.harness import Ratio, race
from benchmarks.texts import MINILM, Texts
from seamline.embedding.encoder import BATCH_TOKENS
from seamline.embedding.sbert_wk import sbert_wk
from seamline.runtime.batching import batched
from seamline.runtime.pretrained import fetch


def cosine(a: np.ndarray, b: np.ndarray) -> float:
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def plain_sbert_wk(states: np.ndarray) -> np.ndarray:
    """Return a sentence's vector from its hidden states, which are [layers + 1, tokens, size].

    It takes one QR factorisation for each token and layer.
    """
    first_layer = round((len(states) - 1) / 3)
    by_token = states[first_layer:, :-1].transpose(1, 0, 2).astype(float)
    fused, variances = [], []
    for token in by_token:
        novelty, inverse = [], []
        for k, vector in enumerate(token):
            below = token[k - 2 : k] if k >= 2 else []
            above = token[k + 1 : k + 3]
            context = [*below, *above]
            q, r = np.linalg.qr(np.stack([*context, vector], axis=1))
            projection = q[:, :-1] @ r[:-1, -1]
            novelty.append(abs(r[-1, -1]) / np.linalg.norm(vector))
            alignment = np.mean([cosine(neighbour, projection) for neighbour in context])
            inverse.append(1 / (2 * (len(context) + 1) * alignment))
        weights = np.array(novelty) / sum(novelty) + np.array(inverse) / sum(inverse)
        fused.append(weights / 2 @ token)
        variances.append(np.var([cosine(token[k], token[k + 1]) for k in range(len(token) - 1)]))
    return np.array(variances) / np.sum(variances) @ np.stack(fused)


@torch.no_grad()
def ratios(texts: Texts) -> Iterator[Ratio]:
    """Time the pooling of MiniLM's hidden states in batches against the plain loop."""
    tokenizer, model = fetch(MINILM).load_transformer()
    by_length = defaultdict(list)
    for ids in tokenizer(texts.sentences(600))["input_ids"]:
        by_length[len(ids)].append(ids)
    batches = [
        model(torch.tensor(batch), output_hidden_states=True).hidden_states
        for length, same_length in by_length.items()
        for batch in batched(same_length, BATCH_TOKENS["cpu"] // length)
    ]
    singly = [text for states in batches for text in torch.stack(states, dim=1).numpy()]
    timed = race(
        lambda: np.stack([plain_sbert_wk(states) for states in singly]),
        lambda: torch.cat([sbert_wk(states) for states in batches]).numpy(),
    )
    work = f"SBERT-WK pooling of {len(singly):,} sentences"
    yield timed.ratio(work, "the per-token QR loop", None, timed.within(1e-4))
