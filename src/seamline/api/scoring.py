"""Scoring any system's answers."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal

from seamline.evaluation.figures import Figure


def score(
    gold: str | PathLike[str] | Iterable[Any],
    *predictions: str | PathLike[str] | Iterable[Any],
    reference: str | None = None,
    split: str = "test",
    read_as: str | Mapping[str, str] | None = None,
    invalid: Literal["refuse", "wrong"] = "refuse",
) -> list[Figure]:
    """Score systems' `predictions` against `gold`, matched by id. Each is a file, or its records.

    With several systems, each is also compared with `reference`, by default the first. `split` is
    for a `gold` that the workflow prepared. `read_as` and `invalid` are the command's --read-as and
    --invalid; `read_as` is one reading for all systems, or one for each that it names.
    """
    from seamline.evaluation.systems import score_systems

    systems: list[Any] = []
    for prediction in predictions:
        if isinstance(prediction, str | PathLike):
            systems.append(prediction)
            continue
        items = list(prediction)
        if items and all(isinstance(item, str | PathLike) for item in items):
            systems += items  # several systems' files
        else:
            systems.append(items)  # one system's records
    return score_systems(gold, systems, reference, split, read_as=read_as, invalid=invalid)
