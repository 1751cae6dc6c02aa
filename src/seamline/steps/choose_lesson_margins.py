"""Choose each kind's least margin by the outside solver's score on validation articles."""

import json
from pathlib import Path

from seamline.evaluation.lessons import chosen_margin, read_trials, solved_by_margin, write_figures
from seamline.runtime.atomic import write_text
from seamline.steps.command import run


def main(trials: Path, present: dict[str, float], margins: Path, table: Path) -> None:
    """Write the chosen margins as JSON, and the solver's score at every margin to `table`.

    `present` has the margin that each kind of question has now.
    """
    articles = read_trials(trials)
    solved = {kind: solved_by_margin(articles, kind) for kind in present}
    chosen = {kind: chosen_margin(solved[kind], margin) for kind, margin in present.items()}
    write_text(margins, json.dumps(chosen) + "\n")
    write_figures(table, (figure for by_margin in solved.values() for figure in by_margin.values()))


if __name__ == "__main__":
    run(main)
