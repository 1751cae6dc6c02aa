"""The texts that `fill` is measured on: prose paragraphs with five gaps and seven candidates.

No two gaps are neighbours. The two spare sentences are of other paragraphs of the same document.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from seamline.corpora.splits import split_of
from seamline.inputs.requests import split_of as sentences_of_record
from seamline.records.lines import read_lines
from seamline.records.settings import Reading

GAPS = 5
SPARE = 2
MOST_SENTENCES = 20  # of a paragraph that is drawn
MOST_PARAGRAPHS = 200  # that are read of a document


class GappedText(NamedTuple):
    document: str
    segments: list[str]
    candidates: list[str]  # the true ones first, in order; `fill` is blind to that


def draw_texts(
    files: Iterable[Path], split: str, per_genre: int, unseen: Collection[str]
) -> Iterator[GappedText]:
    """Yield up to `per_genre` texts of each genre, one a document. `unseen` genres are for test."""
    documents = sorted(_records_by_document(files).items())
    rng = random.Random(0)
    drawn: Counter[str] = Counter()
    for name, records in rng.sample(documents, len(documents)):
        genre = records[0]["genre"]
        document_split = "test" if genre in unseen else split_of(name)
        if drawn[genre] == per_genre or document_split != split:
            continue
        paragraphs = [_sentences(record["text"]) for record in records[:MOST_PARAGRAPHS]]
        text = _gapped(name, paragraphs, rng)
        if text:
            drawn[genre] += 1
            yield text


def _records_by_document(files: Iterable[Path]) -> dict[str, list[dict[str, str]]]:
    documents = defaultdict(list)
    for path in files:
        for record in map(json.loads, read_lines(path)):
            documents[" ".join(record["document"].split())].append(record)
    return documents


def _sentences(text: str) -> list[str]:
    """Return the sentences that `seamline split` gives."""
    return sentences_of_record(0, {"text": text}, Reading())[1]


def _gapped(document: str, paragraphs: list[list[str]], rng: random.Random) -> GappedText | None:
    """Return a random paragraph with GAPS sentences taken out, or None if the document is unfit.

    It needs a paragraph of the right length, and SPARE other sentences.
    """
    fitting = [
        sentences for sentences in paragraphs if 2 * GAPS <= len(sentences) <= MOST_SENTENCES
    ]
    if not fitting or len(paragraphs) < 2:
        return None
    sentences = rng.choice(fitting)
    # Distinct places, each moved on by the number before it, are never neighbours.
    places = sorted(rng.sample(range(1, len(sentences) - GAPS + 1), GAPS))
    gaps = [place + number for number, place in enumerate(places)]
    others = sorted({sentence for paragraph in paragraphs for sentence in paragraph} - {*sentences})
    if len(others) < SPARE:
        return None
    edges = pairwise([-1, *gaps, len(sentences)])
    segments = [" ".join(sentences[before + 1 : after]) for before, after in edges]
    missing = [sentences[gap] for gap in gaps]
    return GappedText(document, segments, missing + rng.sample(others, SPARE))
