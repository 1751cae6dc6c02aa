"""Measure sentence splitting, beside whichever of yasbd-lib, pysbd and sentencex are installed.

Usage: python scripts/measure_splitting.py en_gum-ud-dev.conllu PROSE.jsonl.gz CASES.jsonl...

A case is right if every sentence is, white space apart. On GUM, the written paragraphs whose
sentences all end in a stop give the F1 of the inner boundaries. The prose has no marked sentences,
so its paragraphs are joined in pairs: a join should be cut, and a cut before lower case is suspect.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from seamline.corpora.punkt import split_abstract
from seamline.evaluation.markdown import table
from seamline.records.lines import read_lines
from seamline.text.layout import sentences_of

Splitter = Callable[[str], list[str]]

SPOKEN = {"conversation", "court", "interview", "podcast", "speech", "vlog"}
PAIRS = 1000
_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")
_LIBRARIES: dict[str, Callable[[Any], Any]] = {
    "yasbd": lambda module: module.BoundaryDetector(lang="en").segment,
    "pysbd": lambda module: module.Segmenter(language="en").segment,
    "sentencex": lambda module: lambda text: module.segment("en", text),
}


def read_paragraphs(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each paragraph's genre and sentences."""
    genre, sentences = "", list[str]()
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        comments = dict(re.findall(r"^# (.+?) = (.*)$", block, re.MULTILINE))
        if sentences and re.search(r"^# new(?:par|doc)\b(?!_)", block, re.MULTILINE):
            yield genre, sentences
            sentences = []
        genre = comments["sent_id"].split("_")[1]
        sentences.append(comments["text"])
    yield genre, sentences


def boundaries(sentences: list[str]) -> set[int]:
    ends = list(accumulate(len("".join(sentence.split())) for sentence in sentences))
    return set(ends) - {0, *ends[-1:]}


def on_gum(split: Splitter, path: Path) -> str:
    right = total = 0
    for genre, sentences in read_paragraphs(path):
        if genre not in SPOKEN and all(map(_STOP.search, sentences)):
            gold, found = boundaries(sentences), boundaries(list(split(" ".join(sentences))))
            right, total = right + len(gold & found), total + len(gold) + len(found)
    return f"{2 * right / total:.3f}"


def on_prose(split: Splitter, path: Path) -> list[str]:
    every = (json.loads(line)["text"] for line in read_lines(path))
    texts = list(islice(filter(_STOP.search, every), 2 * PAIRS))
    pairs, started = list(zip(texts[::2], texts[1::2], strict=False)), time.perf_counter()
    found = [list(split(" ".join(pair))) for pair in pairs]
    seconds = time.perf_counter() - started
    missed = sum(
        not boundaries(list(p)) <= boundaries(f) for p, f in zip(pairs, found, strict=True)
    )
    suspect = sum(each.strip()[:1].islower() for own in found for each in own[1:])
    return [str(missed), str(suspect), f"{seconds:.1f}"]


def on_cases(split: Splitter, path: Path) -> str:
    cases = list(map(json.loads, read_lines(path)))
    right = sum(boundaries(list(split(c["text"]))) == boundaries(c["sentences"]) for c in cases)
    return f"{right} of {len(cases)}"


def main(gum: Path, prose: Path, *cases: Path) -> None:
    splitters: dict[str, Splitter] = {"Seamline": sentences_of, "Punkt": split_abstract}
    splitters |= {n: make(import_module(n)) for n, make in _LIBRARIES.items() if find_spec(n)}
    lines = (
        [name, *(on_cases(split, c) for c in cases), on_gum(split, gum), *on_prose(split, prose)]
        for name, split in splitters.items()
    )
    figures = ["GUM, F1", "Joins missed", "Suspect cuts", "Seconds"]
    print(table(["Splitter", *(path.stem for path in cases), *figures], lines))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
