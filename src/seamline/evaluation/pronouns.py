"""The pronoun resolvers against gold coreference, in windows of five sentences.

Precision is over the pronouns that a resolver replaces. Recall is over those that corefer with a
phrase in their window that is headed by a noun. A link is right if the smallest gold mention around
the antecedent's head belongs to the pronoun's entity.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seamline.corpora.gum import GoldSentence
from seamline.evaluation.measures import Measured, share_of
from seamline.linguistics import sieve
from seamline.linguistics.mentions import Links, Place, Resolver, noun_mentions, pronoun_at
from seamline.linguistics.tokens import Sentence

WINDOW = 5


class Window(NamedTuple):
    gold: list[GoldSentence]
    parsed: list[Sentence]


class _Verdict(NamedTuple):
    document: str
    can_be_resolved: bool
    was_replaced: bool
    is_right: bool


def figures(windows: Sequence[Window]) -> Iterator[Measured]:
    resolvers: dict[str, Resolver] = {
        "sieve": sieve.resolve,
        "nearest_agreeing": sieve.resolve_to_nearest,
        "nearest_noun": _nearest_noun,
    }
    yield Measured("documents", len({window.gold[0].document for window in windows}))
    yield Measured("windows", len(windows))
    for name, resolve in resolvers.items():
        verdicts = [verdict for window in windows for verdict in _verdicts(window, resolve)]
        yield _share_right(f"{name}/precision", [v for v in verdicts if v.was_replaced])
        yield _share_right(f"{name}/recall", [v for v in verdicts if v.can_be_resolved])


def _share_right(figure: str, verdicts: list[_Verdict]) -> Measured:
    return share_of(figure, [v.is_right for v in verdicts], [v.document for v in verdicts])


def _pronouns(sentences: Sequence[Sentence]) -> Iterator[Place]:
    for number, sentence in enumerate(sentences):
        for index in range(len(sentence.tokens)):
            if pronoun_at(sentences, Place(number, index)):
                yield Place(number, index)


def _nearest_noun(sentences: Sequence[Sentence]) -> Links:
    """Return the baseline's links: each pronoun to the last noun before it."""
    nouns = [mention for mention in noun_mentions(sentences) if len(mention.entities) == 1]
    links = {}
    for place in _pronouns(sentences):
        earlier = [noun for noun in nouns if noun.place < place]
        if earlier:
            links[place] = earlier[-1]
    return links


def _verdicts(window: Window, resolve: Resolver) -> Iterator[_Verdict]:
    gold, parsed = window
    links = resolve(parsed)
    nominal = {m.entity for sentence in gold for m in sentence.mentions if m.is_nominal}
    for place in _pronouns(parsed):
        token = parsed[place.sentence].tokens[place.token]
        mentions = gold[place.sentence].mentions
        entities = [m.entity for m in mentions if (m.start, m.end) == (token.start, token.end)]
        entity = entities[0] if entities else None
        link = links.get(place)
        is_right = False
        if entity and link:
            tokens = parsed[link.place.sentence].tokens
            start, end = tokens[link.place.token].start, tokens[link.last].end
            is_right = gold[link.place.sentence].entity_at(start, end) == entity
        yield _Verdict(gold[0].document, entity in nominal, link is not None, is_right)
