"""Whole documents of a lesson's length, as a teacher would bring them."""

import html
from collections import Counter, deque
from pathlib import Path

from seamline.corpora.prose.blocks import Kind, WholeDocument, read_whole_documents
from seamline.corpora.splits import sampling_rank, split_of

FEWEST_WORDS, MOST_WORDS = 550, 1100  # of prose
MOST_LOST = 0.25  # of its prose; most textbook sections have a paragraph that the corpus lacks
UNSEEN_GENRE = "onestop"  # which is wholly in the test split
_LOST = (Kind.DAMAGED, Kind.REPEAT, Kind.WITHHELD)


def sample_articles(
    path: Path, split: str, genres: list[str], count: int, passed_over: int = 0
) -> list[WholeDocument]:
    """Return up to `count` articles, of each genre in turn.

    Each genre first passes over its share of `passed_over`. One that runs out starts again, so that
    a later sample still has every genre.
    """
    by_genre: dict[str, list[WholeDocument]] = {genre: [] for genre in genres}
    for document in read_whole_documents(path):
        if document.genre in by_genre and _split(document) == split and _is_an_article(document):
            by_genre[document.genre].append(document)
    turns: list[tuple[int, WholeDocument]] = []
    for documents in by_genre.values():
        queue = deque(sorted(documents, key=lambda document: sampling_rank(document.id)))
        queue.rotate(-(passed_over // len(genres)))
        turns += enumerate(queue)
    turns.sort(key=lambda turn: turn[0])
    return [document for _, document in turns[:count]]


def as_html(document: WholeDocument) -> str:
    """Return the document as HTML. A block that no passage may cross becomes a quotation."""
    tags = {Kind.PROSE: "p", Kind.HEADING: "h2"}
    lines = []
    for block in document.blocks:
        tag = tags.get(block.kind, "blockquote")
        lines.append(f"<{tag}>{html.escape(block.text or '...')}</{tag}>")
    return "\n".join(lines)


def _split(document: WholeDocument) -> str:
    return "test" if document.genre == UNSEEN_GENRE else split_of(document.id)


def _is_an_article(document: WholeDocument) -> bool:
    """Return whether the document has a lesson's length, and has lost little of its prose."""
    words = Counter[Kind]()
    for block in document.blocks:
        words[block.kind] += len(block.text.split())
    kept = words[Kind.PROSE]
    lost = sum(words[kind] for kind in _LOST)
    if kept < FEWEST_WORDS or kept + lost > MOST_WORDS:
        return False
    return lost <= MOST_LOST * (kept + lost)
