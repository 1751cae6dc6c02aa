"""Of a sweep's runs, keep the one that scored best on the validation data."""

import json
from pathlib import Path

from seamline.runtime.run_folder import DESCRIPTION, HISTORY, RUN, copy_run
from seamline.steps.command import log, run


def main(candidates: list[Path], settings: list[str], output: Path) -> None:
    histories = ((folder / HISTORY).read_text().splitlines() for folder in candidates)
    scores = [max(json.loads(line)["validation"] for line in lines) for lines in histories]
    best = scores.index(max(scores))
    log.info("chose %s, at %.4f", settings[best], scores[best])
    copy_run(candidates[best], output)
    description = RUN.read_json(output / DESCRIPTION)
    description["facts"] |= {
        "chosen": settings[best],
        "sweep": dict(zip(settings, scores, strict=True)),
    }
    RUN.write_json(output / DESCRIPTION, description)


if __name__ == "__main__":
    run(main)
