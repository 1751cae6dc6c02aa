"""Making questions."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Literal

from seamline.api.arguments import File, Model, Text, body_of, reading_of, source_of
from seamline.runtime.choices import Device, TextFormat
from seamline.tool.quiz_questions import InsertionQuestion, OrderingQuestion

if TYPE_CHECKING:
    pass


def quiz(
    passages: Iterable[Text] | str | File,
    *,
    kind: Literal["insert", "order"] = "insert",
    count: int | None = None,
    seed: int = 0,
    model: Model = None,
    device: Device = "auto",
    format: TextFormat = "auto",
) -> list[InsertionQuestion | OrderingQuestion]:
    """Make the fair questions that a text, several passages or a file allow: `count` at most."""
    from seamline.inputs.passages import passage_of, read_file
    from seamline.records.values import several
    from seamline.tool import quiz_making

    reading = reading_of(format=format)
    if isinstance(passages, PathLike):
        read = read_file(source_of(passages, reading)).passages
    else:
        texts = [passages] if isinstance(passages, str) else several(passages)
        read = [passage_of(n, body_of(text, "sentences"), reading) for n, text in enumerate(texts)]
    return quiz_making.quiz(read, kind, count, seed, model, device)
