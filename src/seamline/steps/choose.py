"""Of a sweep's settings, keep the one whose runs scored best on the validation data."""

import json
from pathlib import Path
from statistics import fmean

from seamline.runtime.run_folder import DESCRIPTION, HISTORY, RUN, copy_run
from seamline.steps.command import log, run


def main(runs: dict[str, list[Path]], candidates: dict[str, Path], output: Path) -> None:
    """Copy this seed's candidate for the setting whose mean over all the seeds' `runs` is best.

    Every seed's job makes the same choice, so a row's mean is of one setting.
    """
    scores = {setting: fmean(map(_best_score, folders)) for setting, folders in runs.items()}
    chosen = max(scores, key=lambda setting: scores[setting])
    log.info("chose %s, at %.4f", chosen, scores[chosen])
    copy_run(candidates[chosen], output)
    description = RUN.read_json(output / DESCRIPTION)
    description["facts"] |= {"chosen": chosen, "sweep": scores}
    RUN.write_json(output / DESCRIPTION, description)


def _best_score(folder: Path) -> float:
    """Return a run's best validation score over its epochs."""
    epochs = (folder / HISTORY).read_text().splitlines()
    return max(json.loads(epoch)["validation"] for epoch in epochs)


if __name__ == "__main__":
    run(main)
