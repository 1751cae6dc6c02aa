"""Finding files: those that ship with Seamline, in a checkout or a wheel, and those of a folder."""

import os
import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


def resource(name: str) -> Path:
    """A shipped file. Call it with a literal, so that editing the file reruns its users."""
    return ROOT / "resources" / name


def visible_files(folder: Path) -> list[Path]:
    """At any depth, without hidden ones, and with part2 before part10."""
    files = (path for path in folder.rglob("*") if path.is_file())
    shown = (
        p for p in files if not any(part.startswith(".") for part in p.relative_to(folder).parts)
    )
    return sorted(shown, key=natural_order)


def natural_order(path: Path) -> tuple[str, Path]:
    """Return a key that sorts part2 before part10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(path)), path


def model_dir(setting: str | None) -> Path:
    if setting := setting or os.environ.get("SEAMLINE_MODEL_DIR"):
        return Path(setting).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seamline"
