"""From a command's input to its output. Heavy libraries load only once the input is checked."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from itertools import tee
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from seamline.errors import SeamlineError
from seamline.tool.display import printable

if TYPE_CHECKING:
    from seamline.inputs.passages import Shelf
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


def shelf_of(given: dict[str, Any], files: list[str]) -> "Shelf":
    """Return the passages of all the files. Of several, a bad one does not stop the rest."""
    from seamline.inputs.passages import Shelf
    from seamline.tool.doubts import doubt_language

    settings_of(given)  # a bad setting is no file's fault
    shelf = Shelf()
    for file in files:
        try:
            with source_of({**given, "file": file}) as source:
                shelf.add(source)
        except SeamlineError as error:
            if len(files) == 1:
                raise
            shelf.errors.append(str(error))
    for passage in shelf.passages:
        doubt_language(passage.sentences)
    return shelf


@dataclass(frozen=True)
class Answering(Generic[Request, Result]):
    read: Callable[[], Iterable[Request]]  # from the start each time
    doubt: Callable[[Request], None]
    solve: Callable[[Iterable[Request]], Iterable[Result]]
    lines: Callable[[Request, Result], Iterable[str]]
    grade: Callable[[Request, Result], bool | None] = lambda request, result: None

    def show(
        self, as_json: bool, save: Callable[[list[tuple[Request, Result]]], None] | None = None
    ) -> None:
        """Check every request, and then print each result as it comes.

        With `save`, all are saved before any is printed, so that a closed pipe loses no file.
        """
        count = sum(1 for _ in map(self.doubt, self.read()))
        if not count:
            remark("the input holds no documents")
        requests, asked = tee(self.read())
        answered: Iterable[tuple[Request, Any]]
        answered = with_progress(zip(requests, self.solve(asked), strict=True), count)
        if save:
            answered = list(answered)
            save(answered)
        grades = []
        for index, (request, result) in enumerate(answered):
            record = asdict(result)
            write(index, record, None if as_json else self.lines(request, result))
            grade = self.grade(request, result)
            if grade is not None:
                grades.append(grade)
        if grades:
            print(f"\n{sum(grades)} of {len(grades)} right", file=sys.stderr if as_json else None)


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


def say_bytes(content: bytes) -> None:
    """A file or a pipe gets them as they are, and a terminal nothing that it would obey."""
    if sys.stdout.isatty():
        print(printable(content.decode(errors="replace")), end="")
        return
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def remark(text: str) -> None:
    """Print to standard error, after all results so far."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)
