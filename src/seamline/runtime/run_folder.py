"""The files of a trained run's folder."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.runtime.atomic import atomic
from seamline.runtime.hashing import file_sha256, value_hash
from seamline.runtime.paths import ROOT
from seamline.runtime.versioned import Format, Row

WEIGHTS = "model.safetensors"
DESCRIPTION = "run.json"
HISTORY = "history.jsonl"
LEARNT = "learnt.npz"  # hashes of the sentences that it learnt from
CHECKPOINT = "checkpoint.pt"
PARTNER = "partner"  # a copy of a run that this one uses
FILES = (WEIGHTS, DESCRIPTION, HISTORY, LEARNT)


class _Runs(Format):
    def read_json(self, path: Path) -> Row:
        """Return a run's description, without the `beam` option that old SE-GRN runs may hold."""
        description = super().read_json(path)
        recipe = description.get("recipe", {})
        if recipe.get("model") == "se_grn":  # the option did nothing
            recipe["options"].pop("beam", None)
        return description


# Version 1 has one `partner` at most, and no record of what it learnt from. In version 2, an
# orderer has no weights for inserting.
RUN = _Runs("run", 3)
SHIPPED = (ROOT / "resources" / "models").resolve()  # as the folders that are compared with it are


def partners_of(folder: Path) -> list[Path]:
    """Return the folders of the runs that this one uses, which lie inside its own."""
    description = RUN.read_json(folder / DESCRIPTION)
    names = description.get("partners", [description.get("partner")])
    return [folder / name for name in names if name]


def run_in(folder: Path) -> Path:
    """Return the folder that holds the run: this one, or that of its only seed."""
    seeds = sorted(path.parent for path in folder.glob(f"seed-*/{DESCRIPTION}"))
    if len(seeds) > 1:
        raise SeamlineError(f"{folder} holds a run for each seed; name one, such as {seeds[0]}")
    folder = seeds[0] if seeds else folder
    for name in (DESCRIPTION, WEIGHTS):
        if not (folder / name).is_file():
            raise SeamlineError(f"{folder} is no trained run: it has no {name}")
    return folder


def copy_run(source: Path, target: Path) -> None:
    """Copy a run, with the runs that it uses."""
    _copy(source, target, FILES)
    for partner in partners_of(source):
        copy_partner(partner, target / partner.name)


def copy_partner(source: Path, target: Path) -> None:
    """Copy a run for another one to use, without its history and the runs that it uses itself."""
    _copy(source, target, [WEIGHTS, DESCRIPTION, LEARNT])


def _copy(source: Path, target: Path, names: Sequence[str]) -> None:
    """Copy the named files. If an old run lacks LEARNT, the target is left without one too."""
    for name in names:
        if name == LEARNT and not (source / name).exists():
            (target / name).unlink(missing_ok=True)
            continue
        with atomic(target / name) as partial:
            shutil.copyfile(source / name, partial)


def revision_of(folder: Path) -> str:
    """Return a hash of a stored run's weights, its options and its encoder's revision.

    It identifies what the run's own network computes. It leaves out the runs that this one uses, so
    it is no key for an answer that they have a part in, such as an order that a judge reranked.
    """
    description = RUN.read_json(folder / DESCRIPTION)
    encoder, options = description["inputs"]["encoder"], description["recipe"]["options"]
    return value_hash([file_sha256(folder / WEIGHTS), options, encoder["revision"]])
