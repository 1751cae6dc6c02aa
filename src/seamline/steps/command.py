"""Running a step: flags from its signature, a log file, and errors without tracebacks."""

import argparse
import inspect
import logging
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter

from seamline.errors import SeamlineError
from seamline.runtime import precision
from seamline.runtime.choices import Precision
from seamline.runtime.memory import peak_megabytes

log = logging.getLogger("seamline.steps")


def run(step: Callable[..., None]) -> None:
    """Call a step with the command line's arguments. If it fails, log why and exit.

    Each parameter is a flag: a path, several paths, plain text, or else JSON of its type.
    """
    parser = argparse.ArgumentParser(description=sys.modules[step.__module__].__doc__)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--precision", choices=get_args(Precision), default="float32")
    for name, parameter in inspect.signature(step).parameters.items():
        parser.add_argument(f"--{name.replace('_', '-')}", **_flag(parameter))
    arguments = vars(parser.parse_args())
    _start_logging(arguments.pop("log"))
    precision.use(arguments.pop("precision"))
    started = time.monotonic()
    log.info("started")
    try:
        step(**arguments)
    except (SeamlineError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(2)
    except Exception:
        log.exception("unexpected error")
        sys.exit(1)
    log.info("took %.3f s and held %.0f MB", time.monotonic() - started, peak_megabytes())


def _flag(parameter: inspect.Parameter) -> dict[str, Any]:
    """Return the arguments of `add_argument` for a parameter, going by its annotation."""
    kind = parameter.annotation
    if kind == list[Path]:
        return {"type": Path, "nargs": "*", "required": True}
    if kind == Path | None:  # an input that a rule may leave empty
        return {"type": Path, "nargs": "?"}
    plain = kind in (Path, str)
    return {"type": kind if plain else TypeAdapter(kind).validate_json, "required": True}


def _is_for_people(record: logging.LogRecord) -> bool:
    """Return whether the terminal shows a record: progress, errors and logged warnings."""
    is_warning = record.levelno >= logging.WARNING and record.name != "py.warnings"
    return is_warning or record.name == "seamline.runtime.progress"


def _start_logging(path: Path | None) -> None:
    """Log everything to `path`, and warnings, errors and progress to the terminal too.

    Without a path, the terminal gets everything.
    """
    terminal = logging.StreamHandler()
    handlers: list[logging.Handler] = [terminal]
    if path:
        terminal.addFilter(_is_for_people)
        handlers.append(logging.FileHandler(path, encoding="utf-8"))
        handlers[-1].setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.basicConfig(format="%(message)s", handlers=handlers)
    logging.getLogger("seamline").setLevel(logging.INFO)
    logging.captureWarnings(True)
