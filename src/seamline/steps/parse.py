"""Parse every distinct sentence of a corpus's puzzles. A shard only fills the cache."""

from pathlib import Path

from seamline.corpora.questions import in_sentences
from seamline.corpora.records import read_puzzles
from seamline.reports import PIPELINE
from seamline.sharding import Shard
from seamline.steps.command import log, run
from seamline.text.parsing import PARSES, CachedParser


def main(
    puzzles: Path,
    backend: str,
    pipeline: Path,
    model_dir: Path,
    cache_dir: Path,
    device: str,
    shard: Shard | None,
    output: Path,
) -> None:
    sentences = sorted(
        {part for puzzle in read_puzzles(puzzles) for part in in_sentences(puzzle).parts}
    )
    model = PIPELINE.read_json(pipeline)["name"]
    parser = CachedParser(backend, model, model_dir, cache_dir, device)
    sentences = shard.own(sentences) if shard else sentences
    log.info("parsed %d new sentences of %d", parser.fill(sentences), len(sentences))
    if shard:
        output.touch()
    else:
        PARSES.write_tables(output, [parser.table(sentences)], {"model": model})


if __name__ == "__main__":
    run(main)
