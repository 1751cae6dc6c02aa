"""Turn a corpus's puzzles into graphs."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import cast

from seamline.config.schema import GraphShape, View
from seamline.corpora.records import Puzzle, stream_puzzles
from seamline.corpora.splits import sampled
from seamline.embedding.encoder import Encoder
from seamline.evaluation.stage_summaries import EMBEDDING
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.graphs.store import GraphSet, save_graphs
from seamline.linguistics.resolution import ResolvedSentence, read_resolved
from seamline.runtime.device import choose_device
from seamline.runtime.pretrained import read_checkpoint
from seamline.runtime.streaming import windows
from seamline.steps.command import run

Pair = tuple[Puzzle, list[ResolvedSentence]]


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
    """Write ordering graphs of this `shape`, or without one, insertion graphs in this `view`.

    `limit` and `validation_limit` keep only a sample of the training and validation puzzles.
    """
    stories: Iterable[list[ResolvedSentence]] = read_resolved(resolved) if resolved else repeat([])
    pairs: Iterable[Pair] = zip(stream_puzzles(puzzles), stories, strict=bool(resolved))
    if limit or validation_limit:
        textless = (replace(puzzle, parts=[], missing=None) for puzzle in stream_puzzles(puzzles))
        sample = sampled(sampled(textless, "train", limit), "validation", validation_limit)
        kept = {puzzle.id for puzzle in sample}
        pairs = ((puzzle, story) for puzzle, story in pairs if puzzle.id in kept)
    encode = None
    if embedding and encoder:
        pooling = EMBEDDING.read_json(embedding)["pooling"]
        encode = Encoder(read_checkpoint(encoder), pooling, cache_dir, choose_device("cpu")).vectors

    def build(window: list[Pair]) -> GraphSet:
        window_puzzles = [puzzle for puzzle, _ in window]
        sentences = [story for _, story in window] if resolved else None
        if shape is None:
            return build_insertion_graphs(window_puzzles, cast(View, view), sentences)
        return build_ordering_graphs(window_puzzles, sentences, shape, encode)

    save_graphs(output, map(build, windows(pairs)))


if __name__ == "__main__":
    run(main)
