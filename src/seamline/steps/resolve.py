"""Resolve each puzzle's pronouns, and list its sentences' nouns. A shard only fills the cache."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from seamline.corpora.questions import in_sentences
from seamline.corpora.records import read_answers, stream_puzzles
from seamline.corpora.splits import SPLITS
from seamline.evaluation.stage_summaries import PIPELINE
from seamline.linguistics.mentions import Resolver
from seamline.linguistics.parsing import PARSES, next_parses
from seamline.linguistics.resolution import RESOLVED, resolve_document
from seamline.linguistics.resolvers import (
    CachedCoreNlp,
    CachedResolver,
    CachedStanza,
    load_resolver,
)
from seamline.linguistics.tokens import Sentence
from seamline.runtime.hashing import content_order
from seamline.runtime.progress import paced
from seamline.runtime.sharding import Shard
from seamline.runtime.streaming import windows
from seamline.runtime.versioned import Row
from seamline.steps.command import run


class Parsed(NamedTuple):
    id: str
    sentences: list[Sentence]
    order: Sequence[int]  # in which the resolver reads them

    def as_read(self) -> list[Sentence]:
        return [self.sentences[index] for index in self.order]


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
    """Write each puzzle's resolved sentences to `output`.

    `pipeline` is given for a costly resolver, whose chains are cached. A `shard` puts its share of
    them in the cache, and leaves `output` empty.
    """
    documents = _documents(puzzles, parses, coreference, answers)
    resolver: Resolver | None
    if pipeline:
        model = PIPELINE.read_json(pipeline)["name"]
        if coreference == "stanza":
            cached: CachedResolver = CachedStanza(model, model_dir, cache_dir, device)
        else:
            cached = CachedCoreNlp(model, model_dir, cache_dir)
        if shard:
            cached.fill((document.as_read() for document in documents), shard)
            output.touch()
            return
        resolver = cached
        documents = _once_read(documents, cached)
    else:
        resolver = load_resolver(coreference, model_dir, device)
    RESOLVED.write_rows(output, (_resolved(document, resolver) for document in documents))


def _documents(
    puzzles: Path, parses: Path, coreference: str, answers: Path | None
) -> Iterator[Parsed]:
    """Yield each puzzle's parsed sentences, with the order in which the resolver reads them.

    That is content order, except for the resolvers that read the puzzle's own or the true order.
    """
    # Only the resolvers that measure a leak, and are labelled so, are handed the answers.
    gold = {answer.id: answer.order for answer in read_answers(answers, SPLITS)} if answers else {}
    rows = PARSES.read_rows(parses)
    for puzzle in paced(lambda: stream_puzzles(puzzles), f"pronouns of {puzzles.parent.name}"):
        texts = in_sentences(puzzle).parts
        if coreference == "nearest_shuffled":
            order = list(range(len(texts)))
        else:
            order = gold.get(puzzle.id) or content_order(texts)
        yield Parsed(puzzle.id, next_parses(rows, texts), order)


def _once_read(documents: Iterable[Parsed], cached: CachedResolver) -> Iterator[Parsed]:
    """Yield the documents, after `cached` has loaded the chains of each batch of them."""
    for window in windows(documents):
        cached.read(document.as_read() for document in window)
        yield from window


def _resolved(document: Parsed, resolver: Resolver | None) -> Row:
    """Return the row of the output file for one document."""
    sentences = resolve_document(document.sentences, resolver, document.order)
    return {"id": document.id, "sentences": list(map(vars, sentences))}


if __name__ == "__main__":
    run(main)
