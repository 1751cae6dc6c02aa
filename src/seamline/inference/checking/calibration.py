"""The weights that turn a candidate's features into a probability, and the default threshold.

They hold only for the judge and the orderer that they were fitted for, and lie in the run's folder.
"""

from pathlib import Path
from typing import NamedTuple

from seamline.errors import DamagedFileError, warn_once
from seamline.runtime.versioned import Format

FILE = "check.json"
CALIBRATION = Format("check calibration", 1)
FAULTY_SHARE = 1 / 30  # of a real draft's paragraphs


class Revisions(NamedTuple):
    """Those of the two models whose scores are the features."""

    judge: str | None = None
    orderer: str | None = None


class Calibration(NamedTuple):
    weights: dict[str, float]  # of each feature
    threshold: float
    fitted_for: Revisions = Revisions()

    def write(self, path: Path) -> None:
        fitted = {"weights": self.weights, "threshold": self.threshold}
        CALIBRATION.write_json(path, fitted | self.fitted_for._asdict())


# For a run that was never fitted, and the point towards which a fit is drawn. They are rounded
# from fits on validation prose.
STARTING = Calibration(
    {
        "log_sentences": -0.2,
        "opening_after_unread": -1.3,
        "with_code": -1.0,  # set by judgement: the prose that is fitted to has no code
        "move": -4.5,
        "move_order_gain": 0.4,
        "move_misplaced": 0.1,
        "move_broken_join": -0.2,
        "move_by_one": -1.6,
        "move_judge_gain": 0.4,
        "move_worst_join": 0.2,
        "move_in_place": 0.0,
        "stray": -3.3,
        "stray_kind": 0.3,
        "stray_best_join": -0.7,
        "stray_worst_join": 0.0,
        "stray_bridge": 0.2,
        "stray_at_an_end": -0.6,
        "stray_alone": -2.5,
        "stray_healed_join": 0.6,
        "stray_shared_words": -1.3,
        "stray_foreign": 0.6,
        "home": -1.5,
        "home_words": 1.5,
        "home_best_words": 0.8,
        "home_near_words": 0.5,
        "home_hole": 0.4,
        "home_order": 0.7,
        "home_links": 0.0,
        "home_joins": 0.5,
        "home_judge_gain": 0.5,
        "home_paragraph": 0.2,
    },
    0.4,
)


def calibration_in(folder: Path | None, revisions: Revisions) -> Calibration:
    """Return the calibration that the run's folder holds for these models, or else `STARTING`."""
    if folder is None or not (folder / FILE).is_file():
        return STARTING
    stored = CALIBRATION.read_json(folder / FILE)
    try:
        weights = {name: float(stored["weights"][name]) for name in STARTING.weights}
        fitted_for = Revisions(stored["judge"], stored["orderer"])
        calibration = Calibration(weights, float(stored["threshold"]), fitted_for)
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedFileError(f"{folder / FILE} is damaged: {error!r}") from None
    if fitted_for != revisions:
        warn_once(f"{folder / FILE} was fitted for another judge or orderer, so it is not used")
        return STARTING
    return calibration
