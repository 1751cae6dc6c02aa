"""Check another system's orders, and store them as predictions."""

from pathlib import Path

from seamline.corpora.records import read_puzzles
from seamline.evaluation.outside import read_outside
from seamline.evaluation.predictions import write_predictions
from seamline.steps.command import run


def main(puzzles: Path, file: Path, output: Path) -> None:
    write_predictions(output, read_outside(file, read_puzzles(puzzles)))


if __name__ == "__main__":
    run(main)
