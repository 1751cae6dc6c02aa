"""Resolve each puzzle's pronouns, and list its sentences' nouns."""

from pathlib import Path

from tqdm import tqdm

from seamline.corpora.records import read_puzzles
from seamline.steps.command import run
from seamline.text.parsing import PARSES, Parses
from seamline.text.resolution import RESOLVED, resolve_document
from seamline.text.resolvers import load_resolver


def main(
    puzzles: Path, parses: Path, coreference: str, model_dir: Path, device: str, output: Path
) -> None:
    parsed = Parses(PARSES.read_table(parses))
    resolver = load_resolver(coreference, model_dir, device)
    rows = (
        {
            "id": puzzle.id,
            "sentences": [vars(s) for s in resolve_document(parsed.of(puzzle.parts), resolver)],
        }
        for puzzle in tqdm(read_puzzles(puzzles), desc="pronouns", disable=None)
    )
    RESOLVED.write_rows(output, rows)


if __name__ == "__main__":
    run(main)
