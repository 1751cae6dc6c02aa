"""Make a corpus's puzzles, and their answers in a file of their own."""

from collections.abc import Iterator
from pathlib import Path

from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.records import ANSWERS, PUZZLES, Answer, Puzzle, read_documents
from seamline.steps.command import run


def main(
    documents: Path, task: str, seed: int, questions: int, puzzles: Path, answers: Path
) -> None:
    def pairs() -> Iterator[tuple[Puzzle, Answer]]:
        for document in read_documents(documents):
            yield from make_puzzles(document, task, seed, questions)

    # The same pairs are made once for each file, so that neither is held in memory.
    PUZZLES.write_rows(puzzles, (vars(puzzle) for puzzle, _ in pairs()))
    ANSWERS.write_rows(answers, (vars(answer) for _, answer in pairs()))


if __name__ == "__main__":
    run(main)
