"""Encode a corpus's texts into the cache, and count those that were truncated."""

from collections.abc import Iterable
from pathlib import Path

from seamline.corpora.records import stream_puzzles
from seamline.embedding.encoder import Encoder
from seamline.evaluation.stage_summaries import EMBEDDING
from seamline.linguistics.resolution import read_resolved
from seamline.runtime.batching import batched
from seamline.runtime.device import choose_device
from seamline.runtime.pretrained import read_checkpoint
from seamline.runtime.progress import paced
from seamline.runtime.sharding import Shard
from seamline.runtime.streaming import new_texts
from seamline.runtime.versioned_tensors import GRAPHS, load_parts
from seamline.steps.command import log, run

TEXTS_OF_A_QUESTION = 5  # about; it only sizes the windows


def main(
    puzzles: Path,
    resolved: Path | None,
    graphs: Path | None,
    encoder: Path,
    pooling: str,
    cache_dir: Path,
    device: str,
    shard: Shard | None,
    output: Path,
) -> None:
    """Fill the cache with the texts' vectors, and write a report of their counts to `output`.

    The texts are those of `graphs` if it is given, else of `resolved`, else of `puzzles`.
    """

    def read_documents() -> Iterable[list[str]]:
        """Return the texts to encode, in a list for each document."""
        if graphs:
            listed = (text for part in load_parts(graphs, GRAPHS) for text in part["texts"])
            return batched(listed, TEXTS_OF_A_QUESTION)
        if resolved:
            return ([sentence.text for sentence in story] for story in read_resolved(resolved))
        return (puzzle.parts for puzzle in stream_puzzles(puzzles))

    documents = paced(read_documents, f"embedding {puzzles.parent.name}")
    frozen_encoder = Encoder(read_checkpoint(encoder), pooling, cache_dir, choose_device(device))
    encoded = distinct = truncated = 0
    for texts in new_texts((filter(None, document) for document in documents), shard):
        encoded += frozen_encoder.fill(texts)
        distinct += len(texts)
        truncated += frozen_encoder.count_truncated(texts)
    log.info("encoded %d new texts of %d", encoded, distinct)
    if truncated:
        log.warning("%d of %d texts were cut at the encoder's length limit", truncated, distinct)
    report = {
        "encoder": frozen_encoder.checkpoint.name,
        "revision": frozen_encoder.checkpoint.revision,
        "pooling": pooling,
        "reads": "resolved" if resolved else "original",
        "texts": distinct,
        "truncated": truncated,
    }
    EMBEDDING.write_json(output, report)


if __name__ == "__main__":
    run(main)
