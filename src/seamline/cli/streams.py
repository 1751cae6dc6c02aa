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
    from seamline.inputs.passages import FileSet
    from seamline.inputs.source import Source
    from seamline.records.settings import Reading

Request = TypeVar("Request")
Result = TypeVar("Result")


def settings_of(parameters: dict[str, Any]) -> "Reading":
    """Return the settings for reading input, from the command's parameters of the same names."""
    from seamline.records.settings import Reading
    from seamline.runtime.settings import validate

    settings = {name: parameters[name] for name in Reading.model_fields if name in parameters}
    settings["columns"] = _columns(parameters.get("column") or [])
    return validate(Reading, settings)


def _columns(flags: list[str]) -> dict[str, Any]:
    """Return the column that each --column names for a field. `sentences` gets a list of them."""
    columns: dict[str, Any] = {}
    for flag in flags:
        field, equals, name = flag.partition("=")
        if not equals:
            raise SeamlineError(f"--column takes FIELD=NAME, such as text={field}")
        if field == "sentences":
            columns.setdefault(field, []).append(name)
        else:
            columns[field] = name
    return columns


def source_of(parameters: dict[str, Any]) -> AbstractContextManager["Source"]:
    """Return a context in which the command's FILE can be read."""
    from seamline.inputs.source import opened

    return opened(parameters["file"], settings_of(parameters))


def read_file_set(parameters: dict[str, Any], files: list[str]) -> "FileSet":
    """Return the passages of all the files. Of several, a bad one does not stop the rest."""
    from seamline.inputs.passages import FileSet
    from seamline.tool.input_warnings import warn_if_not_english

    settings_of(parameters)  # a bad setting is no file's fault
    file_set = FileSet()
    for file in files:
        try:
            with source_of({**parameters, "file": file}) as source:
                file_set.add(source)
        except SeamlineError as error:
            if len(files) == 1:
                raise
            file_set.errors.append(str(error))
    for passage in file_set.passages:
        warn_if_not_english(passage.sentences)
    return file_set


def say_what_was_not_read(file_set: "FileSet") -> None:
    """Print to standard error what was left in each folder, and each file's error."""
    from seamline.tool.coverage import folder_lines

    for line in folder_lines(file_set):
        remark(line)
    for error in file_set.errors:
        remark(f"error: {error}")


@dataclass(frozen=True)
class Answering(Generic[Request, Result]):
    """The steps by which `order`, `insert` and `fill` get from their input to printed results."""

    read: Callable[[], Iterable[Request]]  # from the start each time
    warn: Callable[[Request], None]  # about a request that is probably not what was meant
    solve: Callable[[Iterable[Request]], Iterable[Result]]
    lines: Callable[[Request, Result], Iterable[str]]  # that show a result to people
    grade: Callable[[Request, Result], bool | None]  # None for a request without a key

    def show(
        self, as_json: bool, save: Callable[[list[tuple[Request, Result]]], None] | None = None
    ) -> None:
        """Check every request, and then print each result as it comes.

        With `save`, all are saved before any is printed, so that a closed pipe loses no file.
        """
        count = 0
        for request in self.read():
            self.warn(request)
            count += 1
        if not count:
            remark("the input holds no documents")

        requests, to_solve = tee(self.read())
        answered: Iterable[tuple[Request, Any]]
        answered = with_progress(zip(requests, self.solve(to_solve), strict=True), count)
        if save:
            answered = list(answered)
            save(answered)

        grades = []
        for index, (request, result) in enumerate(answered):
            print_result(index, asdict(result), self.lines(request, result), as_json)
            grade = self.grade(request, result)
            if grade is not None:
                grades.append(grade)
        if grades:
            stream = sys.stderr if as_json else sys.stdout
            print(f"\n{sum(grades)} of {len(grades)} right", file=stream)


def with_progress(
    items: Iterable[Any], count: int | None, unit: str = "documents"
) -> Iterator[Any]:
    """Yield the items. On a terminal, show a progress bar if they are several and take a while."""
    from tqdm import tqdm

    disable = True if count == 1 else None  # with None, only a terminal gets the bar
    yield from tqdm(items, total=count, unit=f" {unit}", delay=2, leave=False, disable=disable)


def print_result(index: int, record: dict[str, Any], lines: Iterable[str], as_json: bool) -> None:
    """Print the record as JSON, or else the lines, under the record's id unless that is `index`."""
    if as_json:
        say(json.dumps(record))
        return
    heading = [] if record["id"] == index else [f"# {record['id']}"]
    text = "\n".join([*heading, *lines])
    say(f"\n{text}" if index > 0 else text)


def say(text: str) -> None:
    """Print to standard output, without disturbing a progress bar."""
    from tqdm import tqdm

    tqdm.write(printable(text))


def say_bytes(content: bytes) -> None:
    """Write bytes to standard output: unchanged to a file or a pipe, and escaped to a terminal."""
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
