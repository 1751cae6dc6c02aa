"""Where the files that ship with Seamline lie, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


def resource(name: str) -> Path:
    """A shipped file. Call it with a literal, so that editing the file reruns its users."""
    return ROOT / "resources" / name
