"""Making fair questions of passages. No two share a sentence, so none gives another away."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.errors import SeamlineError, note_once, shortened
from seamline.inference import fairness
from seamline.inference.inserter import Inserter
from seamline.inputs.passages import Passage, Sentence, kind_of_paragraph, whole_sentences
from seamline.text.layout import has_stop
from seamline.tool import models
from seamline.tool.quiz_questions import InsertionQuestion, OrderingQuestion, QuizQuestion
from seamline.tool.quiz_text import reads_back

SLOTS, MOST_SENTENCES = 4, 8  # a piece of a paragraph has at least as many sentences as slots
MOST_WORDS = 50  # in a sentence to place, which a pupil must keep in mind
ORDERED = (5, 4)  # sentences in an ordering question; the second is tried if the first is unfair
# Margins in log-odds, chosen on validation prose: the least that is fair, and that is easier.
FAIR = {"insert": 4.0, "order": 0.5}
EASIER = {"insert": 5.0, "order": 1.5}

Forms = dict[int, QuizQuestion]  # one question, by the label that its key has or begins with


class Piece(NamedTuple):
    id: str
    sentences: list[str]
    words: list[str]  # what a model reads of each


def quiz(
    passages: Sequence[Passage],
    kind: str,
    count: int | None,
    seed: int,
    model: models.Model,
    device: str,
    progress: Callable[[list[Piece]], Iterable[Piece]] = iter,
) -> list[QuizQuestion]:
    if kind not in FAIR:
        raise SeamlineError(f"the kind of question is `insert` or `order`, and not {kind!r}")
    if not (count is None or (type(count) is int and count > 0)) or type(seed) is not int:
        raise SeamlineError("`count` is a whole number from 1, and `seed` a whole number")
    pieces, rng, made = pieces_of(passages), random.Random(seed), dict[str, Forms]()
    for piece in progress(rng.sample(pieces, len(pieces))):
        make = insertion_forms if kind == "insert" else _ordering_forms
        forms = make(models.load_scorers(model, device), piece, rng)
        if forms := {key: question for key, question in forms.items() if reads_back(question)}:
            made[piece.id] = forms
        else:
            note_once(f'no fair question in "{shortened(piece.sentences[0])}"')
        if len(made) == count:
            break
    if not pieces:
        note_once(f"no passage has the {SLOTS} sentences in a row that a question needs")
    elif len(made) < (count or 0):
        note_once(f"only {len(made)} of the {count} questions that were asked for would be fair")
    keys = spread_keys([list(forms) for forms in made.values()], rng)
    chosen = {name: forms[key] for (name, forms), key in zip(made.items(), keys, strict=True)}
    return [chosen[piece.id] for piece in pieces if piece.id in chosen]


def pieces_of(passages: Sequence[Passage]) -> list[Piece]:
    pieces: list[Piece] = []
    seen: set[str] = set()
    for passage, sentences in _runs_of_sentences(passages):
        parts = ceil(len(sentences) / MOST_SENTENCES)
        for start, end in pairwise(len(sentences) * part // parts for part in range(parts + 1)):
            shown = [sentence.shown for sentence in sentences[start:end]]
            words = [sentence.words for sentence in sentences[start:end]]
            keys = {re.sub(r"\W+", "", text).casefold() for text in shown}
            is_new = len(keys) == len(shown) and seen.isdisjoint(keys)
            # A sentence with no stop gives its place away.
            if is_new and len(shown) >= SLOTS and all(map(has_stop, shown)):
                pieces.append(Piece(f"{passage.id}#{len(pieces)}", shown, words))
                seen |= keys
    return pieces


def _runs_of_sentences(passages: Sequence[Passage]) -> Iterator[tuple[Passage, list[Sentence]]]:
    """Yield each paragraph's sentences, or those of several short ones that follow each other."""
    holders = {block: passage for passage in passages for block in passage.paragraphs}
    for document in dict.fromkeys(passage.document for passage in passages):
        for stretch in document.stretches():
            paragraphs = [(block, whole_sentences(document, block)) for block in stretch]
            for is_short, run in groupby(paragraphs, key=lambda pair: _is_short(document, *pair)):
                blocks, sentences = zip(*run, strict=True)
                if is_short:
                    yield holders[blocks[0]], [one for several in sentences for one in several]
                    continue
                for block, own in zip(blocks, sentences, strict=True):
                    if kind_of_paragraph(document, block) is Kind.PROSE:
                        yield holders[block], own


def _is_short(document: Document, block: Block, sentences: list[Sentence]) -> bool:
    is_whole = not (block.opens_midway or block.ends_midway)
    return is_whole and len(sentences) < SLOTS and kind_of_paragraph(document, block) is Kind.PROSE


def stands_alone(sentence: str) -> bool:
    """Half of a pair of quotes or brackets shows a sentence's place without any reading."""
    is_paired = all(sentence.count(left) == sentence.count(right) for left, right in ("“”", "()"))
    return is_paired and sentence.count('"') % 2 == 0 and len(sentence.split()) <= MOST_WORDS


def insertion_forms(model: Inserter, piece: Piece, rng: random.Random) -> Forms:
    """The wrong slots are the most tempting ones on either side of the true one."""
    forms: Forms = {}
    # Without its first sentence, the rest would have no beginning.
    takeable = [i for i, sentence in enumerate(piece.words) if i and stands_alone(sentence)]
    removals = fairness.removals(model, piece.words, takeable)
    for removal in sorted(removals, key=lambda each: each.margin):
        taken, ranked = removal.sentence, removal.trailing.argsort(kind="stable").tolist()
        rest = [*piece.sentences[:taken], *piece.sentences[taken + 1 :]]
        before, after = [g for g in ranked if g < taken], [g for g in ranked if g > taken]
        for key in range(SLOTS if removal.margin >= FAIR["insert"] else 0):
            if len(gaps := sorted([*before[:key], taken, *after[: SLOTS - 1 - key]])) == SLOTS:
                segments = [" ".join(rest[a:b]) for a, b in pairwise([0, *gaps, len(rest)])]
                margin = min(removal.trailing[gap] for gap in gaps if gap != taken)
                forms[key] = InsertionQuestion(
                    piece.id,
                    "insert",
                    piece.sentences[taken],
                    segments,
                    key,
                    "easier" if margin >= EASIER["insert"] else "harder",
                )
    return forms


def _ordering_forms(model: Inserter, piece: Piece, rng: random.Random) -> Forms:
    for size in (size for size in ORDERED if size <= len(piece.sentences)):
        if not all(map(stands_alone, piece.words[:size])):
            continue
        if (margin := fairness.order_margin(model, piece.words[:size])) >= FAIR["order"]:
            forms: Forms = {}
            while len(forms) < size:
                shuffle = rng.sample(range(size), size)
                if sum(b == a + 1 for a, b in pairwise(shuffle)) < 2:  # so it is far from in order
                    answer = sorted(range(size), key=shuffle.__getitem__)
                    forms[answer[0]] = OrderingQuestion(
                        piece.id,
                        "order",
                        [piece.sentences[index] for index in shuffle],
                        answer,
                        "easier" if margin >= EASIER["order"] else "harder",
                    )
            return forms
    return {}


def spread_keys(possible: Sequence[list[int]], rng: random.Random) -> list[int]:
    """One of each question's possible keys, as evenly as they allow."""
    keys = [rng.choice(own) for own in possible]
    used, has_changed = Counter(keys), True
    while has_changed:
        has_changed = False
        for source in list(used):
            # Questions along a chain each take the next one's key, so only its two ends change.
            chains: dict[int, list[tuple[int, int]]] = {source: []}
            for key in (reached := [source]):
                for number in (n for n, own in enumerate(keys) if own == key):
                    for other in set(possible[number]) - chains.keys():
                        chains[other] = [*chains[key], (number, other)]
                        reached.append(other)
            if used[target := min(reached, key=used.__getitem__)] + 1 < used[source]:
                for number, key in chains[target]:
                    keys[number] = key
                used, has_changed = Counter(keys), True
    return keys
