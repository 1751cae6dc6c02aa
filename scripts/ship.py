"""Copy trained runs to resources/models. The run of the row NAME or NAME_next becomes NAME.

Usage: python scripts/ship.py results/full/runs/best results/full/runs/fast
"""

import shutil
import sys
from pathlib import Path

from seamline.config.loading import load_config
from seamline.runtime.run_folder import DESCRIPTION, FILES, RUN, SHIPPED, run_in


def ship(folder: Path) -> None:
    """Copy a trained run into the shipped models.

    It points to the shipped runs that it uses, instead of holding copies of them.
    """
    source = run_in(folder)
    name = source.parent.name.removesuffix("_next")
    description = RUN.read_json(source / DESCRIPTION)
    uses = load_config({}).experiments[name].uses or []
    if name == "judge":
        uses = []  # it needs its rival only in training
    (SHIPPED / name).mkdir(exist_ok=True)
    for file in FILES:
        shutil.copyfile(source / file, SHIPPED / name / file)
    partners = [f"../{row}" for row in uses]
    RUN.write_json(SHIPPED / name / DESCRIPTION, description | {"partners": partners})


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        ship(Path(argument))
