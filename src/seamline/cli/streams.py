"""From a command's input to its output. Heavy libraries load only once the input is checked."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from itertools import tee
from typing import TYPE_CHECKING, Any, Literal

from seamline.errors import SeamlineError

if TYPE_CHECKING:
    from seamline.config.schema import Reading


def settings_of(column: list[str] | None, **settings: object) -> "Reading":
    from seamline.config.loading import validate
    from seamline.config.schema import Reading

    columns: dict[str, Any] = {}
    for field, equals, name in (each.partition("=") for each in column or []):
        if not equals:
            raise SeamlineError(f"--column takes FIELD=NAME, such as text={field}")
        columns[field] = [*columns.get(field, []), name] if field == "sentences" else name
    return validate(Reading, settings | {"columns": columns})


@contextmanager
def reading_of(
    file: str, checked: Callable[..., Any], column: list[str] | None, **settings: object
) -> Iterator[Callable[[], Iterator[Any]]]:
    """A function that reads the checked records, from the start each time."""
    from seamline.tool import files

    reading = settings_of(column, **settings)
    with files.readable_twice(file) as path:
        yield partial(files.read_requests, path, reading, checked)


def answer(
    read: Callable[[], Iterator[Any]],
    task: Literal["ordering", "insertion"],
    model: str | None,
    device: str,
    lines: Callable[[Any, Any], Iterable[str]] | None,
) -> None:
    from seamline.tool import display, model_names

    model_names.find_run(model, task)
    if not (count := sum(1 for _ in read())):
        print("the input holds no documents", file=sys.stderr)
        return
    from seamline.tool import solving

    requests, asked = tee(read())
    results = (solving.order if task == "ordering" else solving.insert)(asked, model, device)
    right = scored = 0
    for index, (request, result) in enumerate(
        with_progress(zip(requests, results, strict=True), count)
    ):
        write(index, asdict(result), lines and lines(request, result))
        scored += request.answer is not None
        right += request.answer is not None and display.is_right(request, result)
    if scored:
        print(f"\n{right} of {scored} right", file=sys.stdout if lines else sys.stderr)


def with_progress(items: Iterable[Any], count: int | None) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(
        items, total=count, unit=" documents", delay=2, leave=False, disable=count == 1 or None
    )


def write(index: int, record: dict[str, Any], lines: Iterable[str] | None) -> None:
    from tqdm import tqdm

    from seamline.tool.display import printable

    if lines is None:
        tqdm.write(json.dumps(record))
        return
    heading = [] if record["id"] == index else [f"# {record['id']}"]
    tqdm.write("\n" * (index > 0) + "\n".join(map(printable, [*heading, *lines])))
