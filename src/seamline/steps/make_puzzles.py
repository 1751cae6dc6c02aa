"""Make a corpus's puzzles, and their answers in a file of their own."""

from pathlib import Path

from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.records import ANSWERS, PUZZLES, read_documents
from seamline.steps.command import run


def main(
    documents: Path, task: str, seed: int, questions: int, puzzles: Path, answers: Path
) -> None:
    # The same pairs are made once for each file, so that neither is held in memory.
    for half, (stored, path) in enumerate([(PUZZLES, puzzles), (ANSWERS, answers)]):
        rows = (
            vars(pair[half])
            for document in read_documents(documents)
            for pair in make_puzzles(document, task, seed, questions)
        )
        stored.write_rows(path, rows)


if __name__ == "__main__":
    run(main)
