"""Resolve each puzzle's pronouns, and list its sentences' nouns. A shard only fills the cache."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import starmap
from pathlib import Path

from tqdm import tqdm

from seamline.corpora.questions import in_sentences
from seamline.corpora.records import read_answers, stream_puzzles
from seamline.corpora.splits import SPLITS
from seamline.evaluation.stage_summaries import PIPELINE
from seamline.linguistics.mentions import Resolver
from seamline.linguistics.parsing import PARSES, next_parses
from seamline.linguistics.resolution import RESOLVED, resolve_document
from seamline.linguistics.resolvers import CachedCoreference, load_resolver
from seamline.linguistics.tokens import Sentence
from seamline.runtime.sharding import Shard
from seamline.runtime.streaming import windows
from seamline.runtime.versioned import Row
from seamline.steps.command import run

Parsed = tuple[str, list[Sentence]]  # with the puzzle's id


def main(
    puzzles: Path,
    parses: Path,
    coreference: str,
    answers: Path | None,
    pipeline: Path | None,
    model_dir: Path,
    cache_dir: Path,
    device: str,
    shard: Shard | None,
    output: Path,
) -> None:
    rows = PARSES.read_rows(parses)
    documents: Iterable[Parsed] = (
        (puzzle.id, next_parses(rows, in_sentences(puzzle).parts))
        for puzzle in stream_puzzles(puzzles)
    )
    resolver: Resolver | None
    if pipeline:
        model = PIPELINE.read_json(pipeline)["name"]
        resolver = cached = CachedCoreference(model, model_dir, cache_dir, device)
        documents = _once_read(documents, cached, shard)
    else:
        resolver = load_resolver(coreference, model_dir, device)
    if shard:
        deque(documents, maxlen=0)
        output.touch()
        return
    # Only nearest_gold, which measures a leak and is labelled so, is handed the answers.
    gold = {answer.id: answer.order for answer in read_answers(answers, SPLITS)} if answers else {}

    def resolved(key: str, parsed: list[Sentence]) -> Row:
        order = range(len(parsed)) if coreference == "nearest_shuffled" else gold.get(key)
        return {"id": key, "sentences": list(map(vars, resolve_document(parsed, resolver, order)))}

    RESOLVED.write_rows(output, starmap(resolved, tqdm(documents, desc="pronouns", disable=None)))


def _once_read(
    documents: Iterable[Parsed], cached: CachedCoreference, shard: Shard | None
) -> Iterator[Parsed]:
    for window in windows(documents):
        cached.read((sentences for _, sentences in window), shard)
        yield from window


if __name__ == "__main__":
    run(main)
