"""The files of a run's folder, apart from the code that needs torch."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from seamline.config.schema import Recipe
from seamline.paths import ROOT
from seamline.storage import Format, atomic

WEIGHTS = "model.safetensors"
DESCRIPTION = "run.json"
HISTORY = "history.jsonl"
CHECKPOINT = "checkpoint.pt"
PARTNER = "partner"  # a copy of the run that this one uses
FILES = (WEIGHTS, DESCRIPTION, HISTORY)

RUN = Format("run", 1)
SHIPPED = ROOT / "resources" / "models"


def read_recipe(description: Path) -> Recipe:
    return Recipe.model_validate(RUN.read_json(description)["recipe"])


def copy_run(source: Path, target: Path, names: Sequence[str] = FILES) -> None:
    for name in names:
        with atomic(target / name) as partial:
            shutil.copyfile(source / name, partial)
