"""The Python interface. Importing it loads no model and no heavy library."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from seamline.config.choices import Device, Marks
from seamline.evaluation.figures import Figure
from seamline.tool.results import Insertion, Ordering

__all__ = [
    "Figure",
    "Insertion",
    "Ordering",
    "insert",
    "insert_many",
    "order",
    "order_many",
    "score",
]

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
    slots. `model` is "best", the default, "judge", "fast", "likelihood" or a trained run's folder.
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


def score(
    gold: str | PathLike[str] | Iterable[Any],
    *predictions: str | PathLike[str] | Iterable[Any],
    reference: str | None = None,
    split: str = "test",
) -> list[Figure]:
    """Score systems' `predictions` against `gold`, matched by id. Each is a file, or its records.

    With several systems, each is also compared with `reference`, by default the first. `split` is
    for a `gold` that the workflow prepared.
    """
    from seamline.evaluation.systems import score_systems

    systems: list[Any] = []
    for given in predictions:
        own = given if isinstance(given, str | PathLike) else list(given)
        are_files = (
            isinstance(own, list) and own and all(isinstance(e, str | PathLike) for e in own)
        )
        systems += own if are_files else [own]  # type: ignore[arg-type]
    return score_systems(gold, systems, reference, split)
