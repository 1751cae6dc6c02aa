"""Choosing a slot."""

from collections.abc import Sequence

from seamline.runtime.hashing import unit_hash

_TIED = 1e-9


def best_slot(scores: Sequence[float], texts: Sequence[str]) -> int:
    """Return the slot that scores highest. Ties go by a hash of `texts`, so none is favoured."""
    top = max(scores)
    tied = [slot for slot, score in enumerate(scores) if score >= top - _TIED]
    return tied[int(unit_hash("tie", " ".join(texts)) * len(tied))]
