"""Measure sentence splitting on GUM's written paragraphs whose sentences all end in a stop.

A paragraph's own end is not counted, as no splitter can miss it.

Usage: python scripts/measure_splitting.py en_gum-ud-dev.conllu
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from seamline.evaluation.markdown import table
from seamline.text.layout import sentences_of

SPOKEN = {"conversation", "court", "interview", "podcast", "speech", "vlog"}
_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")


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
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))


def main(path: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for genre, sentences in read_paragraphs(path):
        if genre not in SPOKEN and all(map(_STOP.search, sentences)):
            gold, found = boundaries(sentences), boundaries(sentences_of(" ".join(sentences)))
            for name in (genre, "all"):
                counts[name].update(
                    paragraphs=1, gold=len(gold), found=len(found), right=len(gold & found)
                )
    lines = (
        [
            name,
            *(str(c[key]) for key in ("paragraphs", "gold", "found", "right")),
            f"{2 * c['right'] / (c['gold'] + c['found']):.3f}",
        ]
        for name, c in sorted(counts.items())
    )
    print(table(["Genre", "Paragraphs", "Boundaries", "Found", "Right", "F1"], lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
