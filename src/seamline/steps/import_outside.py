"""Check another system's answers, and store them as predictions."""

from pathlib import Path

from seamline.corpora.predictions import SCORED_SPLITS, write_predictions
from seamline.evaluation.claims import read_claims
from seamline.evaluation.gold import stored_cases
from seamline.evaluation.outside import Invalid, misreading, of_whole_splits, predictions_from
from seamline.steps.command import log, run


def main(
    puzzles: Path, answers: Path, file: Path, indices: str, invalid: str, output: Path
) -> None:
    """Write the answers in `file` as predictions, and warn if they seem to be misread.

    `indices` says how the file numbers sentences, and `invalid` whether an invalid answer counts as
    wrong or is refused.
    """
    treatment: Invalid = "wrong" if invalid == "wrong" else "refuse"
    cases = stored_cases(puzzles, answers, SCORED_SPLITS)
    claims = of_whole_splits(str(file), read_claims(file), cases, treatment)
    predictions = predictions_from(claims, cases, indices, treatment)
    doubt = misreading(claims, cases, predictions)
    if doubt:
        log.warning("warning: %s may be misread: %s", file, doubt)
    write_predictions(output, predictions, doubt=doubt)


if __name__ == "__main__":
    run(main)
