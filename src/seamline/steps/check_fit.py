"""Fit the checker's weights and default threshold to its readings of validation documents."""

from pathlib import Path

from seamline.evaluation.check_cases import read_cases
from seamline.evaluation.check_figures import figures_csv
from seamline.evaluation.check_fitting import fitted
from seamline.runtime.atomic import write_text
from seamline.steps.command import run


def main(readings: Path, calibration: Path, figures: Path) -> None:
    """Write the calibration that fits the cases in `readings`, and its figures on those cases."""
    cases, revisions = read_cases(readings)
    fit = fitted(cases, revisions)
    fit.write(calibration)
    write_text(figures, figures_csv(cases, fit))


if __name__ == "__main__":
    run(main)
