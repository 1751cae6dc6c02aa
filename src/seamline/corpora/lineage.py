"""What a run's weights learnt from, by their own record."""

from pathlib import Path

from seamline.corpora.overlap import Learnt
from seamline.runtime.run_folder import DESCRIPTION, LEARNT, RUN, partners_of

UNRECORDED = "text that an earlier run did not record"


def trained_on(folder: Path) -> list[str]:
    """Return the labels of a run's corpora, after those of the runs that it builds on."""
    return RUN.read_json(folder / DESCRIPTION)["facts"].get("trained_on", [UNRECORDED])


def learnt_by(folder: Path) -> Learnt:
    """Return the sentences that a run learnt, with those of the runs that it uses."""
    files = [run / LEARNT for run in (folder, *partners_of(folder))]
    return Learnt(Learnt.read(path).hashes for path in files if path.exists())


def learnt_alone(folder: Path | None) -> Learnt:
    """Return the sentences in a run's own record, or none if it has no record."""
    return Learnt.read(folder / LEARNT) if folder and (folder / LEARNT).exists() else Learnt()
