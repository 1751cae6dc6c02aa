"""Making questions."""

from collections.abc import Iterable, Sequence
from os import PathLike

from seamline.api.arguments import File, Model, Text, body_of, reading_of, source_of
from seamline.lessons.questions import QuizQuestion
from seamline.runtime.choices import Device, TextFormat


def quiz(
    passages: Iterable[Text] | str | File,
    *,
    kind: str | Sequence[str] = "insert",
    count: int | None = None,
    seed: int = 0,
    slots: int = 4,
    versions: int = 1,
    model: Model = None,
    device: Device = "auto",
    format: TextFormat = "auto",
) -> list[QuizQuestion]:
    """Make the fair questions that a text, several passages or a file allow: `count` at most.

    `kind` is `insert`, `order`, `blocks`, `fill`, several of them, or `mixed` for all. With several
    `versions`, the list holds each one's questions in turn, and each question names its `version`.
    """
    from seamline.inputs.passages import passage_of, read_file
    from seamline.lessons import making
    from seamline.records.values import several

    wishes = making.wishes_of(kind, count, seed, slots, versions)
    reading = reading_of(format=format)
    if isinstance(passages, PathLike):
        parsed = read_file(source_of(passages, reading)).passages
    else:
        texts = [passages] if isinstance(passages, str) else several(passages)
        parsed = [
            passage_of(index, body_of(text, "sentences"), reading)
            for index, text in enumerate(texts)
        ]
    return making.quiz(parsed, wishes, model, device)
