"""Held-out documents as drafts: each as it was written, and with one fault planted in it."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Literal, NamedTuple

from seamline.corpora.prose import blocks as corpus
from seamline.corpora.splits import sampling_rank, split_of
from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.runtime.hashing import unit_hash
from seamline.text.splitting import Span

MOST_PARAGRAPHS = 12  # of an excerpt, which is about as long as an essay
FEWEST_PARAGRAPHS, FEWEST_SENTENCES = 3, 4  # an excerpt has so many paragraphs of this length
FaultKind = Literal["moved", "transferred", "foreign"]
PLANTED: Sequence[FaultKind] = ("moved", "moved", "transferred", "transferred", "foreign")
_KINDS = {
    corpus.Kind.PROSE: Kind.PROSE,
    corpus.Kind.HEADING: Kind.HEADING,
    corpus.Kind.DIVIDER: Kind.HEADING,
}


class Excerpt(Document):
    """Blocks of a corpus's document, which are split and outlined as any user's are."""

    def __init__(self, name: str, contents: Sequence[tuple[Kind, str]]) -> None:
        super().__init__("\n\n".join(text for _, text in contents), "running")
        self.name, self.contents = name, contents

    def parse(self) -> list[Block]:
        blocks, start = [], 0
        for kind, text in self.contents:
            blocks.append(Block.verbatim(kind, self.source, (start, start + len(text))))
            start += len(text) + 2
        return blocks

    def sentence_lists(self) -> dict[int, list[str]]:
        """Return each paragraph's sentences, under its index among the blocks."""
        return {
            index: [block.shown(span) for span in self.sentences(block)]
            for index, block in enumerate(self.blocks)
            if block.kind is Kind.PROSE
        }

    def with_paragraphs(self, changed: dict[int, list[str]]) -> "Excerpt":
        contents = list(self.contents)
        for index, sentences in changed.items():
            contents[index] = Kind.PROSE, " ".join(sentences)
        return Excerpt(self.name, contents)


class Planted(NamedTuple):
    kind: FaultKind
    document: Excerpt
    sentence: Span  # that is out of place
    home: int | None  # the offset at which it stood


def published_excerpts(
    documents: Iterable[corpus.WholeDocument],
    split: str,
    count: int,
    unseen: Collection[str] = (),
    among: Collection[str] | None = None,
) -> list[Excerpt]:
    """Return some of each genre in turn. `unseen` genres are wholly in the test split."""
    by_genre = defaultdict(list)
    for document in documents:
        side = "test" if document.genre in unseen else split_of(document.id)
        if side == split and (among is None or " ".join(document.id.split()) in among):
            by_genre[document.genre].append(document)
    queues = []
    for _, members in sorted(by_genre.items()):
        members.sort(key=lambda document: sampling_rank(document.id))
        queues.append(filter(_is_long_enough, map(_excerpt, members)))
    in_turn = chain.from_iterable(zip_longest(*queues))
    return list(islice(filter(None, in_turn), count))


def essay_excerpts(essays: dict[str, str], split: str, count: int) -> list[Excerpt]:
    """No model learns from the essays, so half are for validation and half for the test."""
    is_test = split == "test"
    names = [name for name in essays if (unit_hash("essays", name) < 0.5) == is_test]
    excerpts = []
    for name in sorted(names, key=sampling_rank)[:count]:
        paragraphs = filter(None, map(str.strip, essays[name].split("\n\n")))
        excerpts.append(Excerpt(name, [(Kind.PROSE, text) for text in paragraphs]))
    return excerpts


def planted_in(excerpt: Excerpt, other: Excerpt) -> Iterator[Planted]:
    """Yield copies of it with one fault each. A foreign sentence comes from `other`."""
    rng = random.Random(excerpt.name)
    paragraphs = excerpt.sentence_lists()
    long_ones = [index for index, texts in paragraphs.items() if len(texts) >= FEWEST_SENTENCES]
    rng.shuffle(long_ones)
    for number, kind in enumerate(PLANTED):
        origin = long_ones[number % len(long_ones)]
        changed = {index: list(texts) for index, texts in paragraphs.items()}
        if kind == "foreign":
            sentence = rng.choice(list(chain.from_iterable(other.sentence_lists().values())))
            target, taken = origin, None
            gap = rng.randint(0, len(changed[target]))
        else:
            taken, target, gap = rng.choice(_ways_to_move(paragraphs, origin, kind))
            sentence = changed[origin].pop(taken)
        changed[target].insert(gap, sentence)
        copy = excerpt.with_paragraphs({index: changed[index] for index in (origin, target)})
        start = _offset(copy, target, changed[target][:gap])
        home = None
        if taken is not None:
            is_ahead = target == origin and gap < taken
            home = _offset(copy, origin, changed[origin][: taken + 1 if is_ahead else taken])
        yield Planted(kind, copy, (start, start + len(sentence)), home)


def _ways_to_move(
    paragraphs: dict[int, list[str]], origin: int, kind: FaultKind
) -> list[tuple[int, int, int]]:
    """Return each sentence's index with a paragraph and the index that it could have there."""
    places = range(len(paragraphs[origin]))
    if kind == "moved":
        return [(taken, origin, to) for taken in places for to in places if abs(taken - to) >= 2]
    # These two would only move a paragraph break.
    shifts = {(0, origin - 1, len(paragraphs.get(origin - 1, []))), (places[-1], origin + 1, 0)}
    ways = (
        (taken, target, gap)
        for taken in places
        for target, sentences in paragraphs.items()
        for gap in range(len(sentences) + 1)
        if target != origin
    )
    return [way for way in ways if way not in shifts]


def _offset(excerpt: Excerpt, block: int, sentences_before: list[str]) -> int:
    return excerpt.blocks[block].span[0] + sum(len(text) + 1 for text in sentences_before)


def _excerpt(document: corpus.WholeDocument) -> Excerpt:
    """Return a stretch of it. One that starts inside a section starts with an unread block."""
    contents = [(_KINDS.get(kind, Kind.FIGURE), text) for kind, text in document.blocks]
    prose = [index for index, (kind, _) in enumerate(contents) if kind is Kind.PROSE]
    first = random.Random(document.id).randint(0, max(0, len(prose) - MOST_PARAGRAPHS))
    chosen = prose[first : first + MOST_PARAGRAPHS]
    if not chosen:
        return Excerpt(document.id, [])
    before = contents[: chosen[0]][-1:]
    opening = [(Kind.FIGURE if kind is Kind.PROSE else kind, text) for kind, text in before]
    return Excerpt(document.id, [*opening, *contents[chosen[0] : chosen[-1] + 1]])


def _is_long_enough(excerpt: Excerpt) -> bool:
    lengths = map(len, excerpt.sentence_lists().values())
    return sum(length >= FEWEST_SENTENCES for length in lengths) >= FEWEST_PARAGRAPHS
