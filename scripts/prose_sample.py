"""The held-out prose that `fill`, `check` and `quiz` are measured on."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from seamline.corpora.records import read_answers, stream_puzzles
from seamline.evaluation.intervals import share
from seamline.records.lines import read_lines

UNSEEN = "onestop"


class Paragraph(NamedTuple):
    id: str
    document: str
    genre: str
    sentences: list[str]


def sample(corpus: Path, split: str) -> list[Paragraph]:
    """The workflow's own sample of that split, in true order."""
    answers = {each.id: each for each in read_answers(corpus / "answers.parquet", [split])}
    puzzles = (each for each in stream_puzzles(corpus / "puzzles.parquet") if each.id in answers)
    return [
        Paragraph(
            p.id, p.group, str(answers[p.id].genre), [p.parts[i] for i in answers[p.id].value]
        )
        for p in puzzles
    ]


@cache
def documents(data_dir: Path) -> dict[str, list[dict[str, str]]]:
    found = defaultdict(list)
    for path in sorted(data_dir.glob("prose/*.jsonl*")):
        for record in map(json.loads, read_lines(path)):
            found[" ".join(record["document"].split())].append(record)
    return found


def percent(hits: list[bool], groups: list[str]) -> str:
    """With its 95% interval."""
    if not hits:
        return ""
    found = share(hits, [1] * len(hits), groups)
    return "{:.1%} [{:.1%}, {:.1%}] of {}".format(*found, len(hits)).replace("%", "")
