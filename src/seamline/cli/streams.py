"""From a command's input to its output. Heavy libraries load only once the input is checked."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from seamline.errors import SeamlineError
from seamline.tool.display import printable

if TYPE_CHECKING:
    from seamline.inputs.source import Source
    from seamline.records.settings import Reading

Request = TypeVar("Request")
Result = TypeVar("Result")


def settings_of(given: dict[str, Any]) -> "Reading":
    """From a command's parameters, of which those for reading bear the settings' names."""
    from seamline.records.settings import Reading
    from seamline.runtime.settings import validate

    columns: dict[str, Any] = {}
    for field, equals, name in (each.partition("=") for each in given.get("column") or []):
        if not equals:
            raise SeamlineError(f"--column takes FIELD=NAME, such as text={field}")
        columns[field] = [*columns.get(field, []), name] if field == "sentences" else name
    own = {name: given[name] for name in Reading.model_fields.keys() & given.keys()}
    return validate(Reading, own | {"columns": columns})


def source_of(given: dict[str, Any]) -> AbstractContextManager["Source"]:
    from seamline.inputs.source import opened

    return opened(given["file"], settings_of(given))


@dataclass(frozen=True)
class Answering(Generic[Request, Result]):
    read: Callable[[], Iterable[Request]]  # from the start each time
    doubt: Callable[[Request], None]
    solve: Callable[[Iterable[Request]], Iterable[Result]]
    lines: Callable[[Request, Result], Iterable[str]]
    grade: Callable[[Request, Result], bool | None] = lambda request, result: None

    def show(self, as_json: bool, keep: bool) -> list[tuple[Request, Result]]:
        """Check every request, and then print each result as it comes."""
        if not (count := sum(1 for _ in map(self.doubt, self.read()))):
            print("the input holds no documents", file=sys.stderr)
            return []
        (requests, asked), kept, grades = tee(self.read()), [], []
        pairs = with_progress(zip(requests, self.solve(asked), strict=True), count)
        for index, (request, result) in enumerate(pairs):
            write(index, asdict(result), None if as_json else self.lines(request, result))
            if (grade := self.grade(request, result)) is not None:
                grades.append(grade)
            kept += [(request, result)] * keep
        if grades:
            print(f"\n{sum(grades)} of {len(grades)} right", file=sys.stderr if as_json else None)
        return kept


def save(path: Path, results: list[Any], texts: Iterable[str]) -> None:
    from seamline.tool.output import write_results

    write_results(path, list(map(asdict, results)), list(texts))


def with_progress(
    items: Iterable[Any], count: int | None, unit: str = "documents"
) -> Iterator[Any]:
    from tqdm import tqdm

    is_off = count == 1 or None
    yield from tqdm(items, total=count, unit=f" {unit}", delay=2, leave=False, disable=is_off)


def write(index: int, record: dict[str, Any], lines: Iterable[str] | None) -> None:
    if lines is None:
        say(json.dumps(record))
        return
    heading = [] if record["id"] == index else [f"# {record['id']}"]
    say("\n" * (index > 0) + "\n".join([*heading, *lines]))


def say(text: str) -> None:
    from tqdm import tqdm

    tqdm.write(printable(text))
