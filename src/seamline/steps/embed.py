"""Encode a corpus's texts into the cache, and count those that were truncated."""

from pathlib import Path

from seamline.corpora.records import read_puzzles
from seamline.device import choose_device
from seamline.embedding.checkpoint import read_checkpoint
from seamline.embedding.encoder import Encoder
from seamline.reports import EMBEDDING
from seamline.sharding import Shard
from seamline.steps.command import log, run
from seamline.tensor_files import GRAPHS, load_tensors
from seamline.text.resolution import read_resolved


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
    if graphs:
        every = set(load_tensors(graphs, GRAPHS)["texts"])
    elif resolved:
        every = {sentence.text for story in read_resolved(resolved) for sentence in story}
    else:
        every = {text for puzzle in read_puzzles(puzzles) for text in puzzle.parts}
    texts = sorted(every - {""})
    texts = shard.own(texts) if shard else texts
    frozen = Encoder(read_checkpoint(encoder), pooling, cache_dir, choose_device(device))
    log.info("encoded %d new texts of %d", frozen.fill(texts), len(texts))
    if truncated := frozen.count_truncated(texts):
        log.warning("%d of %d texts were cut at the encoder's length limit", truncated, len(texts))
    report = {
        "encoder": frozen.checkpoint.name,
        "revision": frozen.checkpoint.revision,
        "pooling": pooling,
        "reads": "resolved" if resolved else "original",
        "texts": len(texts),
        "truncated": truncated,
    }
    EMBEDDING.write_json(output, report)


if __name__ == "__main__":
    run(main)
