"""The Python interface. Importing it loads no model and no heavy library."""

from collections.abc import Iterable, Sequence
from os import PathLike

from seamline.config.choices import Device, Marks
from seamline.tool.results import Insertion, Ordering

__all__ = ["Insertion", "Ordering", "insert", "insert_many", "order", "order_many"]

Model = str | PathLike[str] | None


def order(
    sentences: Sequence[str] | str, *, model: Model = None, device: Device = "auto"
) -> Ordering:
    """Put `sentences`, or those of a text, in order.

    `model` is "best", the default, "fast" or the folder of a trained run. Bad input raises
    SeamlineError.
    """
    return order_many([sentences], model=model, device=device)[0]


def order_many(
    documents: Iterable[Sequence[str] | str],
    *,
    model: Model = None,
    device: Device = "auto",
) -> list[Ordering]:
    """`order` for each document, in batches. A result's `id` is its document's index."""
    from seamline.corpora import requests
    from seamline.tool import solving

    checked = [
        requests.to_order(index, each) for index, each in enumerate(requests.several(documents))
    ]
    return list(solving.order(checked, model, device))


def insert(
    paragraph: Sequence[str] | str,
    sentence: str,
    *,
    model: Model = None,
    marks: Marks = "auto",
    device: Device = "auto",
) -> Insertion:
    """Find where `sentence` belongs.

    `paragraph` is a text, which may mark its slots with [A], (A), [1], ■ or ①, or the segments that
    the slots lie between. In a text without marks, every gap between sentences and both ends are
    slots. `model` is "best", the default, "fast", "likelihood" or the folder of a trained run.
    """
    return insert_many([(paragraph, sentence)], model=model, marks=marks, device=device)[0]


def insert_many(
    questions: Iterable[tuple[Sequence[str] | str, str]],
    *,
    model: Model = None,
    marks: Marks = "auto",
    device: Device = "auto",
) -> list[Insertion]:
    """`insert` for each (paragraph, sentence), in batches. A result's `id` is its pair's index."""
    from seamline.corpora import requests
    from seamline.tool import solving

    pairs = map(requests.pair, requests.several(questions))
    checked = [requests.to_insert(index, *pair, marks=marks) for index, pair in enumerate(pairs)]
    return list(solving.insert(checked, model, device))
