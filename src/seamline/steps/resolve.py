"""Resolve each puzzle's pronouns, and list its sentences' nouns."""

from pathlib import Path

from tqdm import tqdm

from seamline.corpora.questions import in_sentences
from seamline.corpora.records import Puzzle, read_answers, read_puzzles
from seamline.corpora.splits import SPLITS
from seamline.steps.command import run
from seamline.storage import Row
from seamline.text.parsing import PARSES, Parses
from seamline.text.resolution import RESOLVED, resolve_document
from seamline.text.resolvers import load_resolver


def main(
    puzzles: Path,
    parses: Path,
    coreference: str,
    answers: Path | None,
    model_dir: Path,
    device: str,
    output: Path,
) -> None:
    parsed = Parses(PARSES.read_table(parses))
    resolver = load_resolver(coreference, model_dir, device)
    # Only nearest_gold, which measures a leak and is labelled so, is handed the answers.
    gold = {answer.id: answer.order for answer in read_answers(answers, SPLITS)} if answers else {}

    def resolved(puzzle: Puzzle) -> Row:
        shuffled = range(len(puzzle.parts))
        order = shuffled if coreference == "nearest_shuffled" else gold.get(puzzle.id)
        sentences = resolve_document(parsed.of(puzzle.parts), resolver, order)
        return {"id": puzzle.id, "sentences": list(map(vars, sentences))}

    progress = tqdm(list(map(in_sentences, read_puzzles(puzzles))), desc="pronouns", disable=None)
    RESOLVED.write_rows(output, map(resolved, progress))


if __name__ == "__main__":
    run(main)
