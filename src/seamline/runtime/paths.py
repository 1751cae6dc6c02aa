"""Finding files: those that ship with Seamline, in a checkout or a wheel, and those of a folder."""

import os
import re
from pathlib import Path

from platformdirs.unix import Unix

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


def resource(name: str) -> Path:
    """Return a shipped file's path. Pass a literal, so that an edit reruns the file's users."""
    return ROOT / "resources" / name


def visible_files(folder: Path) -> list[Path]:
    """Return a folder's files at any depth, without hidden ones, and with part2 before part10."""
    files = []
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden:
            files.append(path)
    return sorted(files, key=natural_order)


def natural_order(path: Path) -> tuple[str, Path]:
    """Return a key that sorts part2 before part10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(path)), path


def model_dir(setting: str | None) -> Path:
    """Return the folder for models: the setting, SEAMLINE_MODEL_DIR, or the user's cache."""
    named = setting or os.environ.get("SEAMLINE_MODEL_DIR")
    if named:
        return Path(named).expanduser()
    # Unix's rule on macOS too, so that the folder is the same on every system.
    return Unix("seamline").user_cache_path
