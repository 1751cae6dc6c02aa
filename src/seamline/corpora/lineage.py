"""What a run's weights learnt from, by their own record."""

from pathlib import Path

from seamline.corpora.overlap import Learnt
from seamline.runtime.run_folder import DESCRIPTION, LEARNT, RUN, partners_of

UNRECORDED = "text that an earlier run did not record"


def trained_on(folder: Path) -> list[str]:
    """The labels of its corpora, after those of the runs that it started from and uses."""
    return RUN.read_json(folder / DESCRIPTION)["facts"].get("trained_on", [UNRECORDED])


def learnt_by(folder: Path) -> Learnt:
    """With what the runs that it uses learnt."""
    files = [each / LEARNT for each in (folder, *partners_of(folder))]
    return Learnt(Learnt.read(path).hashes for path in files if path.exists())


def learnt_alone(folder: Path | None) -> Learnt:
    return Learnt.read(folder / LEARNT) if folder and (folder / LEARNT).exists() else Learnt()
