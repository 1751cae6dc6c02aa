"""Turn a corpus's puzzles into graphs."""

from pathlib import Path
from typing import cast

from seamline.config.schema import GraphShape, View
from seamline.corpora.records import read_puzzles
from seamline.corpora.splits import sampled
from seamline.device import choose_device
from seamline.embedding.checkpoint import read_checkpoint
from seamline.embedding.encoder import Encoder
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.graphs.store import save_graphs
from seamline.reports import EMBEDDING
from seamline.steps.command import run
from seamline.text.resolution import read_resolved


def main(
    puzzles: Path,
    shape: GraphShape | None,
    view: str,
    limit: int | None,
    validation_limit: int | None,
    resolved: Path | None,
    embedding: Path | None,
    encoder: Path | None,
    cache_dir: Path,
    output: Path,
) -> None:
    stories = read_resolved(resolved) if resolved else None
    if shape is None:
        every = read_puzzles(puzzles)
        kept = sampled(sampled(every, "train", limit), "validation", validation_limit)
        if stories:
            story_of = {puzzle.id: story for puzzle, story in zip(every, stories, strict=True)}
            stories = [story_of[puzzle.id] for puzzle in kept]
        save_graphs(output, build_insertion_graphs(kept, cast(View, view), stories))
        return
    encode = None
    if embedding and encoder:
        pooling = EMBEDDING.read_json(embedding)["pooling"]
        encode = Encoder(read_checkpoint(encoder), pooling, cache_dir, choose_device("cpu")).vectors
    save_graphs(output, build_ordering_graphs(read_puzzles(puzzles), stories, shape, encode))


if __name__ == "__main__":
    run(main)
