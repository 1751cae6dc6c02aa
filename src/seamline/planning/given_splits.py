"""Keeping the split of a corpus that comes as train, validation and test files."""

import re
from collections.abc import Iterable
from pathlib import Path

from seamline.runtime.paths import visible_files
from seamline.runtime.settings import ConfigError

_SPLIT_BY_WORD = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["valid", "validation", "val", "dev", "development"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}
_PAPERWORK = re.compile("readme|licen[cs]e", re.IGNORECASE)


def given_splits(paths: list[str], where: str) -> list[tuple[str, str]] | None:
    """Return each file or folder with the split that its name gives, or None if names give none.

    `paths` are one folder, or the files that a pattern matched.
    """
    parts = _parts(paths)
    split_of_part = {part: _split_named_by(part) for part in parts}
    named = [(split, str(part)) for part, split in split_of_part.items() if split]
    unnamed = [part for part, split in split_of_part.items() if not split]
    splits = {split for split, _ in named}
    if len(splits) < 2:
        return None
    bare_names = [part for part in parts if _stem(part) in _SPLIT_BY_WORD]
    if len(unnamed) > len(named) and len(bare_names) < 2:
        return None  # such as "night train.txt" and "driving test.txt" among other essays
    remedy = "give a `path` for each split, or set `split_seed` to pool the files and split anew"
    if unnamed:
        raise ConfigError(where, f"the files are named by split, except {unnamed[0]}; {remedy}")
    for split in ("train", "test"):
        if split not in splits:
            raise ConfigError(where, f"the files are named by split, but none {split}; {remedy}")
    return named


def _parts(paths: list[str]) -> list[Path]:
    """Return the files, with a folder that is named for a split in place of all that it holds."""
    if len(paths) == 1 and Path(paths[0]).is_dir():
        root = Path(paths[0])
        parts: Iterable[Path] = (_outermost_named(root, file) for file in visible_files(root))
    else:
        parts = map(Path, paths)
    return [part for part in dict.fromkeys(parts) if not _PAPERWORK.match(part.name)]


def _outermost_named(root: Path, file: Path) -> Path:
    """Return the file's outermost folder below `root` that is named for a split, or the file."""
    path = root
    for name in file.relative_to(root).parts:
        path /= name
        if _split_named_by(path):
            break
    return path


def _split_named_by(path: Path) -> str | None:
    """Return the split that a word of the name gives, or None if they give none or several."""
    words = re.findall("[a-z]+", path.name.lower())
    splits = {_SPLIT_BY_WORD[word] for word in words if word in _SPLIT_BY_WORD}
    return splits.pop() if len(splits) == 1 else None


def _stem(path: Path) -> str:
    """Return the name up to its first dot, in lower case."""
    return path.name.lower().partition(".")[0]
