"""The errors that are shown to users without a traceback."""

import logging
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path


class SeamlineError(Exception):
    """A fault that the user can mend; the message names the cause."""


class InputError(SeamlineError):
    """A fault at one line of a file."""

    def __init__(self, path: Path, line: int, cause: str, unit: str = "line") -> None:
        super().__init__(f"{path}, {unit} {line}: {cause}")


class DamagedFileError(SeamlineError):
    """A stored file cannot be read. Caches and checkpoints rebuild such a file."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Say that `name` is no valid `kind`, and name the nearest one that is."""
    choices = sorted(valid)
    if not choices:
        return f"unknown {kind} {name!r}; there are none to choose from"
    nearest = get_close_matches(str(name), choices, n=1, cutoff=0)[0]
    return f"unknown {kind} {name!r}; did you mean {nearest!r}? (valid: {', '.join(choices)})"


def where_to_put(data_dir: str, corpus: str, file: str) -> str:
    """Return the sentence that tells a user where to put a corpus's file by hand."""
    return f"Put the file at {Path(data_dir, corpus, file)} and run with data_dir={data_dir}."


@cache
def warn_once(message: str) -> None:
    """Log a warning unless this process has logged it, as it would for input that is read twice."""
    logging.getLogger("seamline").warning("warning: %s", message)


def listed(names: Iterable[object], most: int = 8) -> str:
    """Return the first `most` names in quotes, with a count of the rest, for a message."""
    quoted = [repr(name) for name in names]
    shown = ", ".join(quoted[:most])
    if len(quoted) > most:
        return f"{shown} and {len(quoted) - most:,} more"
    return shown


@cache
def note_once(message: str) -> None:
    """Log a note of something that was assumed and is probably right, once in a process."""
    logging.getLogger("seamline").warning("note: %s", message)


def shortened(text: str, most: int = 50) -> str:
    """Return the text on one line, cut at a word and ended with "..." if it exceeds `most`."""
    plain = " ".join(text.split())
    return plain if len(plain) <= most else plain[:most].rsplit(" ", 1)[0].rstrip(",;:.") + "..."
