"""Parse a corpus's puzzles, and list each one's parses in turn. A shard only fills the cache."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from seamline.corpora.questions import in_sentences
from seamline.corpora.records import stream_puzzles
from seamline.evaluation.stage_summaries import PIPELINE
from seamline.linguistics.parsing import PARSES, CachedParser
from seamline.runtime.progress import paced
from seamline.runtime.sharding import Shard
from seamline.runtime.streaming import new_texts, windows
from seamline.steps.command import log, run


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
    """Write the parse of every sentence to `output`, in the order of the puzzles.

    A `shard` parses its share into the cache, and leaves `output` empty.
    """

    def documents() -> Iterator[list[str]]:
        return (in_sentences(puzzle).parts for puzzle in stream_puzzles(puzzles))

    model = PIPELINE.read_json(pipeline)["name"]
    parser = CachedParser(backend, model, model_dir, cache_dir, device)
    new = distinct = 0
    for sentences in new_texts(paced(documents, f"parsing {puzzles.parent.name}"), shard):
        new += parser.fill(sentences)
        distinct += len(sentences)
    log.info("parsed %d new sentences of %d", new, distinct)
    if shard:
        output.touch()
        return
    tables = (parser.table(list(chain.from_iterable(window))) for window in windows(documents()))
    PARSES.write_tables(output, tables, {"model": model})


if __name__ == "__main__":
    run(main)
