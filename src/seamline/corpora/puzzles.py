"""Making puzzles and their answers. Each depends on the seed and its own document alone."""

import random
from collections.abc import Iterator
from itertools import cycle, pairwise
from math import comb

from seamline.corpora.records import Answer, Document, Puzzle

SLOTS = 4


def make_puzzles(
    document: Document, task: str, seed: int, questions: int = 1
) -> Iterator[tuple[Puzzle, Answer]]:
    """Yield a document's puzzles with their answers.

    That is one shuffle, or up to `questions` insertions, or the question that the document already
    is.
    """
    rng = random.Random(f"{seed}:{document.id}")
    if task == "ordering":
        yield _shuffled(document, rng)
    elif document.missing is None:
        yield from _questions(document, rng, questions)
    else:
        identity = document.id, document.group, document.split
        yield (
            Puzzle(*identity, document.sentences, document.missing),
            Answer(*identity, slot=document.slot, genre=document.genre),
        )


def _shuffled(document: Document, rng: random.Random) -> tuple[Puzzle, Answer]:
    """Return a puzzle with the document's sentences in a random order, and its answer."""
    # The true order is as likely as any other: leaving it out would tell a solver something.
    shuffle = rng.sample(range(len(document.sentences)), len(document.sentences))
    order = sorted(range(len(shuffle)), key=shuffle.__getitem__)
    identity = document.id, document.group, document.split
    answer = Answer(*identity, order, genre=document.genre)
    return Puzzle(*identity, [document.sentences[i] for i in shuffle]), answer


def _questions(
    document: Document, rng: random.Random, wanted: int
) -> Iterator[tuple[Puzzle, Answer]]:
    """Yield distinct four-slot questions, taking out each sentence once before any twice.

    The true gap and its distractors are drawn uniformly, both ends included, so each of the four
    slots is equally likely given their positions.
    """
    sentences = document.sentences
    gaps = range(len(sentences))  # gap k has k of the remaining sentences before it
    wanted = min(wanted, len(gaps) * comb(len(gaps) - 1, SLOTS - 1))
    made: set[tuple[int, ...]] = set()
    removal_order = cycle(rng.sample(gaps, len(gaps)))
    for number in range(wanted):
        removed = next(removal_order)  # the sentence's index, which is also its true gap
        other_gaps = [gap for gap in gaps if gap != removed]
        while True:
            slot_gaps = sorted([removed, *rng.sample(other_gaps, SLOTS - 1)])
            if (removed, *slot_gaps) not in made:
                break
        made.add((removed, *slot_gaps))
        rest = sentences[:removed] + sentences[removed + 1 :]
        segments = [
            " ".join(rest[start:end]) for start, end in pairwise([0, *slot_gaps, len(rest)])
        ]
        identity = f"{document.id}#{number}", document.group, document.split
        yield (
            Puzzle(*identity, segments, sentences[removed]),
            Answer(*identity, slot=slot_gaps.index(removed), genre=document.genre),
        )
