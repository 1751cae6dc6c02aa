"""Resolve each puzzle's pronouns, and list its sentences' nouns. A shard only fills the cache."""

from pathlib import Path

from tqdm import tqdm

from seamline.corpora.questions import in_sentences
from seamline.corpora.records import Puzzle, read_answers, read_puzzles
from seamline.corpora.splits import SPLITS
from seamline.reports import PIPELINE
from seamline.sharding import Shard
from seamline.steps.command import run
from seamline.storage import Row
from seamline.text.mentions import Resolver
from seamline.text.parsing import PARSES, Parses
from seamline.text.resolution import RESOLVED, resolve_document
from seamline.text.resolvers import CachedCoreference, load_resolver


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
    parsed = Parses(PARSES.read_table(parses))
    documents = list(map(in_sentences, read_puzzles(puzzles)))
    resolver: Resolver | None
    if pipeline:
        model = PIPELINE.read_json(pipeline)["name"]
        resolver = cached = CachedCoreference(model, model_dir, cache_dir, device)
        cached.read((parsed.of(each.parts) for each in documents), shard)
    else:
        resolver = load_resolver(coreference, model_dir, device)
    if shard:
        output.touch()
        return
    # Only nearest_gold, which measures a leak and is labelled so, is handed the answers.
    gold = {answer.id: answer.order for answer in read_answers(answers, SPLITS)} if answers else {}

    def resolved(puzzle: Puzzle) -> Row:
        shuffled = range(len(puzzle.parts))
        order = shuffled if coreference == "nearest_shuffled" else gold.get(puzzle.id)
        sentences = resolve_document(parsed.of(puzzle.parts), resolver, order)
        return {"id": puzzle.id, "sentences": list(map(vars, sentences))}

    progress = tqdm(documents, desc="pronouns", disable=None)
    RESOLVED.write_rows(output, map(resolved, progress))


if __name__ == "__main__":
    run(main)
