"""Making fair questions of passages. No two share a sentence, so none gives another away."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from seamline.errors import SeamlineError, note_once, shortened
from seamline.inference import fairness
from seamline.inference.inserter import Inserter
from seamline.inputs.passages import Passage
from seamline.text.layout import has_stop, plain_text
from seamline.text.splitting import unwrapped
from seamline.tool import models
from seamline.tool.quiz_text import reads_back
from seamline.tool.results import InsertionQuestion, OrderingQuestion, QuizQuestion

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

    @property
    def words(self) -> list[str]:
        return list(map(plain_text, self.sentences))


def quiz(
    passages: Iterable[Passage],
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
        note_once(f"no paragraph has the {SLOTS} sentences that a question needs")
    elif len(made) < (count or 0):
        note_once(f"only {len(made)} of the {count} questions that were asked for would be fair")
    keys = spread_keys([list(forms) for forms in made.values()], rng)
    chosen = {name: forms[key] for (name, forms), key in zip(made.items(), keys, strict=True)}
    return [chosen[piece.id] for piece in pieces if piece.id in chosen]


def pieces_of(passages: Iterable[Passage]) -> list[Piece]:
    pieces: list[Piece] = []
    seen: set[str] = set()
    for passage in passages:
        for spans in filter(passage.is_prose, passage.paragraphs):
            shown = [unwrapped(passage.draft.visible(each)) for each in passage.typed(spans)]
            parts = ceil(len(shown) / MOST_SENTENCES)
            for start, end in pairwise(len(shown) * k // parts for k in range(parts + 1)):
                own = shown[start:end]
                keys = {re.sub(r"\W+", "", each).casefold() for each in own}
                # A sentence with no stop, such as one that leads into a list, gives its place away.
                if (
                    len(keys) == len(own) >= SLOTS
                    and seen.isdisjoint(keys)
                    and all(map(has_stop, own))
                ):
                    pieces.append(Piece(f"{passage.id}#{len(pieces)}", own))
                    seen |= keys
    return pieces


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
