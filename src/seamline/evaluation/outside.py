"""Reading another system's orders: JSON Lines of {"id", "order", "confidence"?}."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from seamline.corpora.formats.lines import read_lines
from seamline.corpora.records import Puzzle
from seamline.errors import InputError, SeamlineError
from seamline.evaluation.predictions import SCORED_SPLITS, Prediction


def read_outside(path: Path, puzzles: Sequence[Puzzle]) -> list[Prediction]:
    """The file must cover a scored split wholly or not at all. Other ids are passed over, so that
    one file serves every preset."""
    scored = {puzzle.id: puzzle for puzzle in puzzles if puzzle.split in SCORED_SPLITS}
    found: dict[str, Prediction] = {}
    for number, line in enumerate(read_lines(path), 1):
        try:
            prediction = _prediction(json.loads(line), scored) if line.strip() else None
        except (ValueError, RecursionError) as error:
            raise InputError(path, number, str(error)) from None
        if prediction and found.setdefault(prediction.id, prediction) is not prediction:
            raise InputError(path, number, f"a second order for {prediction.id}")
    if not found:
        raise SeamlineError(f"{path} names no validation or test puzzle of puzzles.parquet")
    begun = {scored[key].split for key in found}
    for key, puzzle in scored.items():
        if puzzle.split in begun and key not in found:
            raise SeamlineError(f"{path} has no order for the {puzzle.split} puzzle {key}")
    return list(found.values())


def _prediction(record: object, puzzles: Mapping[str, Puzzle]) -> Prediction | None:
    if not isinstance(record, dict) or not isinstance(record.get("id"), str):
        raise ValueError("expected an object whose `id` is text")
    if record["id"] not in puzzles:
        return None
    order, confidence = record.get("order"), record.get("confidence")
    count = len(puzzles[record["id"]].parts)
    is_numbers = isinstance(order, list) and all(type(index) is int for index in order)
    if not is_numbers or sorted(order or []) != list(range(count)):
        raise ValueError(f"`order` must hold each of 0 to {count - 1} once")
    if confidence is not None and not (type(confidence) in (int, float) and 0 <= confidence <= 1):
        raise ValueError("`confidence` must be a number from 0 to 1")
    return Prediction(record["id"], order, confidence=confidence)
