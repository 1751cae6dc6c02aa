"""Cutting whole documents into passages that cross a paragraph break."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from pathlib import Path

from seamline.corpora.prose.blocks import Kind, WholeDocument, read_whole_documents
from seamline.corpora.prose.paragraphs import MOST_PER_DOCUMENT
from seamline.corpora.records import Document
from seamline.text.layout import plain_text
from seamline.text.question import PARAGRAPH_BREAK
from seamline.text.splitting import split_sentences

FEWEST_SENTENCES, MOST_SENTENCES = 4, 8


def read_passages(path: Path) -> Iterator[Document]:
    """Yield the passages of a file of whole documents, each in the group of its document."""
    for document in read_whole_documents(path):
        passages = islice(_draw_passages(document), MOST_PER_DOCUMENT.get(document.genre))
        for number, (_, sentences) in enumerate(sorted(passages)):
            passage_id = f"{document.id}#passage{number}"
            yield Document(passage_id, document.id, sentences=sentences, genre=document.genre)


def _draw_passages(document: WholeDocument) -> Iterator[tuple[tuple[int, int], list[str]]]:
    """Yield passages that share no sentence, in random order, each with its place."""
    rng = random.Random(document.id)
    stretches = _stretches(document)
    breaks = [
        (stretch, paragraph)
        for stretch, paragraphs in enumerate(stretches)
        for paragraph in range(1, len(paragraphs))
    ]
    rng.shuffle(breaks)
    # Splitting is the costly part, and a long document reaches its cap after a few stretches.
    sentences_of = cache(_marked_sentences)
    taken: list[set[int]] = [set() for _ in stretches]
    for stretch, paragraph in breaks:
        paragraphs = [sentences_of(text) for text in stretches[stretch]]
        sentences = [sentence for marked in paragraphs for sentence in marked]
        after_break = sum(map(len, paragraphs[:paragraph]))
        spans = _spans_across(after_break, len(sentences))
        free_spans = [span for span in spans if taken[stretch].isdisjoint(span)]
        if free_spans:
            # The length first, or long passages would be the likeliest.
            length = rng.choice(sorted({len(span) for span in free_spans}))
            span = rng.choice([span for span in free_spans if len(span) == length])
            taken[stretch].update(span)
            yield (stretch, span.start), sentences[span.start : span.stop]


def _stretches(document: WholeDocument) -> list[list[str]]:
    """Return the runs of paragraphs with nothing else between them."""
    runs = groupby(document.blocks, key=lambda block: block.kind)
    return [[block.text for block in blocks] for kind, blocks in runs if kind == Kind.PROSE]


def _marked_sentences(paragraph: str) -> list[str]:
    """Return a paragraph's sentences, with the mark of a paragraph break before the first."""
    first, *rest = split_sentences(plain_text(paragraph))
    return [PARAGRAPH_BREAK + first, *rest]


def _spans_across(after_break: int, sentence_count: int) -> Iterator[range]:
    """Yield the spans of a passage's length that hold the sentences on both sides of a break."""
    for length in range(FEWEST_SENTENCES, MOST_SENTENCES + 1):
        for start in range(max(0, after_break - length + 1), after_break):
            if start + length <= sentence_count:
                yield range(start, start + length)
