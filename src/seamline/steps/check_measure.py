"""Measure `check` on its readings, with the weights and the threshold that are shipped."""

from pathlib import Path

from seamline.errors import SeamlineError
from seamline.evaluation.check_cases import read_cases
from seamline.evaluation.check_figures import figures_csv
from seamline.inference.checking.calibration import FILE, STARTING, calibration_in
from seamline.runtime.atomic import write_text
from seamline.steps.command import run
from seamline.tool.models import load_scorers


def main(readings: Path, output: Path) -> None:
    """Write the figures of the cases in `readings`, under the default model's calibration."""
    cases, revisions = read_cases(readings)
    folder = load_scorers(None, "cpu").folder
    calibration = calibration_in(folder, revisions)
    if calibration is STARTING:
        raise SeamlineError(f"{folder} has no {FILE} for these models; fit one, and copy it there")
    write_text(output, figures_csv(cases, calibration))


if __name__ == "__main__":
    run(main)
