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
        """Return a copy in which the blocks with these indices have these sentences."""
        contents = list(self.contents)
        for index, sentences in changed.items():
            contents[index] = Kind.PROSE, " ".join(sentences)
        return Excerpt(self.name, contents)


class Planted(NamedTuple):
    """A copy of an excerpt with one sentence out of place, and where that sentence belongs."""

    kind: FaultKind
    document: Excerpt
    sentence: Span  # that is out of place
    home: int | None  # the offset at which it stood


class _Move(NamedTuple):
    sentence: int  # its index in the paragraph that it leaves
    target: int  # the index of the block that it enters
    gap: int  # the index that it has there


def published_excerpts(
    documents: Iterable[corpus.WholeDocument],
    split: str,
    count: int,
    unseen: Collection[str] = (),
    among: Collection[str] | None = None,
) -> list[Excerpt]:
    """Return up to `count` excerpts of the split's documents, of each genre in turn.

    `unseen` genres are wholly in the test split. `among` holds the ids that may be drawn.
    """
    by_genre = defaultdict(list)
    for document in documents:
        its_split = "test" if document.genre in unseen else split_of(document.id)
        is_allowed = among is None or " ".join(document.id.split()) in among
        if its_split == split and is_allowed:
            by_genre[document.genre].append(document)
    queues = []
    for genre in sorted(by_genre):
        shuffled = sorted(by_genre[genre], key=lambda document: sampling_rank(document.id))
        queues.append(filter(_is_long_enough, map(_excerpt, shuffled)))
    in_turn = chain.from_iterable(zip_longest(*queues))
    excerpts = (excerpt for excerpt in in_turn if excerpt is not None)
    return list(islice(excerpts, count))


def essay_excerpts(essays: dict[str, str], split: str, count: int) -> list[Excerpt]:
    """Return up to `count` of the split's essays, each of them whole.

    No model learns from the essays, so half are for validation and half for the test.
    """
    if split == "test":
        names = [name for name in essays if unit_hash("essays", name) < 0.5]
    else:
        names = [name for name in essays if unit_hash("essays", name) >= 0.5]
    excerpts = []
    for name in sorted(names, key=sampling_rank)[:count]:
        paragraphs = [text.strip() for text in essays[name].split("\n\n")]
        excerpts.append(Excerpt(name, [(Kind.PROSE, text) for text in paragraphs if text]))
    return excerpts


def planted_in(excerpt: Excerpt, other: Excerpt) -> Iterator[Planted]:
    """Yield copies of the excerpt with one fault each. A foreign sentence comes from `other`."""
    rng = random.Random(excerpt.name)
    long_paragraphs = _long_paragraphs(excerpt)
    rng.shuffle(long_paragraphs)
    for number, kind in enumerate(PLANTED):
        paragraph = long_paragraphs[number % len(long_paragraphs)]
        if kind == "foreign":
            yield _with_foreign_sentence(excerpt, paragraph, other, rng)
        else:
            yield _with_moved_sentence(excerpt, paragraph, kind, rng)


def _with_foreign_sentence(
    excerpt: Excerpt, paragraph: int, other: Excerpt, rng: random.Random
) -> Planted:
    """Return a copy with a random sentence of `other` in a random gap of the paragraph."""
    foreign = rng.choice(list(chain.from_iterable(other.sentence_lists().values())))
    sentences = excerpt.sentence_lists()[paragraph]
    gap = rng.randint(0, len(sentences))
    sentences.insert(gap, foreign)
    copy = excerpt.with_paragraphs({paragraph: sentences})
    start = _offset(copy, paragraph, sentences[:gap])
    return Planted("foreign", copy, (start, start + len(foreign)), None)


def _with_moved_sentence(
    excerpt: Excerpt, origin: int, kind: FaultKind, rng: random.Random
) -> Planted:
    """Return a copy in which a random sentence of the paragraph `origin` has moved."""
    paragraphs = excerpt.sentence_lists()
    possible_moves = _moves_within if kind == "moved" else _moves_to_other_paragraphs
    move = rng.choice(possible_moves(paragraphs, origin))
    sentence = paragraphs[origin].pop(move.sentence)
    paragraphs[move.target].insert(move.gap, sentence)
    copy = excerpt.with_paragraphs({index: paragraphs[index] for index in (origin, move.target)})

    start = _offset(copy, move.target, paragraphs[move.target][: move.gap])
    home_gap = move.sentence
    if move.target == origin and move.gap < move.sentence:
        home_gap += 1  # the sentence itself now stands before its old place
    home = _offset(copy, origin, paragraphs[origin][:home_gap])
    return Planted(kind, copy, (start, start + len(sentence)), home)


def _moves_within(paragraphs: dict[int, list[str]], origin: int) -> list[_Move]:
    """Return every move of a sentence by two or more places within its paragraph."""
    places = range(len(paragraphs[origin]))
    return [_Move(old, origin, new) for old in places for new in places if abs(old - new) >= 2]


def _moves_to_other_paragraphs(paragraphs: dict[int, list[str]], origin: int) -> list[_Move]:
    """Return every move of a sentence out of its paragraph, unless only a break would shift."""
    count = len(paragraphs[origin])
    first_to_previous_end = _Move(0, origin - 1, len(paragraphs.get(origin - 1, [])))
    last_to_next_start = _Move(count - 1, origin + 1, 0)
    moves = []
    for sentence in range(count):
        for target, sentences in paragraphs.items():
            if target != origin:
                moves += [_Move(sentence, target, gap) for gap in range(len(sentences) + 1)]
    return [move for move in moves if move not in (first_to_previous_end, last_to_next_start)]


def _offset(excerpt: Excerpt, block: int, sentences_before: list[str]) -> int:
    """Return the offset in the excerpt that follows these first sentences of a block."""
    return excerpt.blocks[block].span[0] + sum(len(text) + 1 for text in sentences_before)


def _excerpt(document: corpus.WholeDocument) -> Excerpt:
    """Return a random run of the document's paragraphs, after the one block that precedes it."""
    contents = [(_KINDS.get(kind, Kind.FIGURE), text) for kind, text in document.blocks]
    prose = [index for index, (kind, _) in enumerate(contents) if kind is Kind.PROSE]
    first = random.Random(document.id).randint(0, max(0, len(prose) - MOST_PARAGRAPHS))
    chosen = prose[first : first + MOST_PARAGRAPHS]
    if not chosen:
        return Excerpt(document.id, [])
    blocks = contents[chosen[0] : chosen[-1] + 1]
    if chosen[0] > 0:
        kind, text = contents[chosen[0] - 1]
        if kind is Kind.PROSE:
            kind = Kind.FIGURE  # so that it is not checked
        blocks.insert(0, (kind, text))
    return Excerpt(document.id, blocks)


def _is_long_enough(excerpt: Excerpt) -> bool:
    return len(_long_paragraphs(excerpt)) >= FEWEST_PARAGRAPHS


def _long_paragraphs(excerpt: Excerpt) -> list[int]:
    """Return the indices of the blocks that have enough sentences to plant a fault in."""
    paragraphs = excerpt.sentence_lists()
    return [index for index, sentences in paragraphs.items() if len(sentences) >= FEWEST_SENTENCES]
