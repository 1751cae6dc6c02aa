"""Count the items that the articles gave at these margins, and score the outside solver on them."""

from pathlib import Path

from seamline.evaluation.lessons import figures, read_trials, write_figures
from seamline.steps.command import run


def main(trials: Path, margins: dict[str, float], output: Path) -> None:
    write_figures(output, figures(read_trials(trials), margins))


if __name__ == "__main__":
    run(main)
