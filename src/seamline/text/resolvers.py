"""The pronoun resolver that a `coreference` setting names."""

from pathlib import Path

from seamline.text import sieve, stanza_backend
from seamline.text.mentions import Resolver


def load_resolver(name: str, model_dir: Path, device: str) -> Resolver | None:
    if name == "stanza":
        pipeline = stanza_backend.load_pipeline(stanza_backend.COREFERENCE, model_dir, device)
        return stanza_backend.StanzaResolver(pipeline)
    if name in ("nearest_shuffled", "nearest_gold"):
        return sieve.resolve_to_nearest
    return sieve.resolve if name == "sieve" else None
