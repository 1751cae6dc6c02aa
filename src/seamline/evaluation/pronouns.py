"""The pronoun resolvers against gold coreference, in windows of five sentences.

Precision is over the pronouns that a resolver replaces. Recall is over those that corefer with a
phrase in their window that is headed by a noun. A link is right if the smallest gold mention around
the antecedent's head belongs to the pronoun's entity.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from seamline.corpora.gum import GoldSentence, read_sentences
from seamline.evaluation.intervals import mean
from seamline.evaluation.measures import Measured, share_of
from seamline.linguistics import sieve
from seamline.linguistics.mentions import Links, Place, Resolver, noun_mentions, pronoun_at
from seamline.linguistics.tokens import Parser, Sentence
from seamline.runtime.hashing import content_order, unit_hash

WINDOW = 5


class Window(NamedTuple):
    """A few consecutive sentences, with their gold mentions and as our parser reads them."""

    gold: list[GoldSentence]
    parsed: list[Sentence]

    def shuffled(self) -> "Window":
        """Return it in the order in which the workflow's honest resolvers read a document."""
        order = content_order([sentence.text for sentence in self.parsed])
        return Window([self.gold[i] for i in order], [self.parsed[i] for i in order])


class _Verdict(NamedTuple):
    """How a resolver did on one pronoun."""

    document: str
    can_be_resolved: bool
    was_replaced: bool
    is_right: bool


def read_windows(gum: Path, parser: Parser) -> list[Window]:
    """Return GUM's documents, parsed and cut into windows of up to five sentences."""
    windows: list[Window] = []
    for _, document in groupby(read_sentences(gum), lambda sentence: sentence.document):
        gold = list(document)
        texts = [sentence.text for sentence in gold]
        parsed = list(map(Sentence, texts, parser.parse(texts)))
        for start in range(0, len(gold), WINDOW):
            end = start + WINDOW
            windows.append(Window(gold[start:end], parsed[start:end]))
    return windows


def sample_of(windows: Sequence[Window], most: int) -> list[Window]:
    """Return up to `most` windows of each document. A small sample is part of every larger one."""
    sample = []
    for _, of_document in groupby(windows, lambda window: window.gold[0].document):
        drawn = sorted(of_document, key=lambda window: unit_hash("window", window.gold[0].text))
        sample += drawn[:most]
    return sample


def figures(windows: Sequence[Window]) -> Iterator[Measured]:
    """Yield the sample's size, and the precision and recall of the sieve and two baselines."""
    resolvers: dict[str, Resolver] = {
        "sieve": sieve.resolve,
        "nearest_agreeing": sieve.resolve_to_nearest,
        "nearest_noun": _nearest_noun,
    }
    yield from _sizes(windows)
    for name, resolve in resolvers.items():
        yield from _precision_and_recall(name, _all_verdicts(windows, resolve))


def figures_in_both_orders(windows: Sequence[Window], resolve: Resolver) -> Iterator[Measured]:
    """Yield the figures of a resolver that counts on order, beside those of the sieve."""
    yield from _sizes(windows)
    baseline = _all_verdicts(windows, sieve.resolve)
    yield from _precision_and_recall("sieve", baseline)
    shuffled = [window.shuffled() for window in windows]
    for name, ordered in (("shuffled", shuffled), ("true_order", windows)):
        verdicts = _all_verdicts(ordered, resolve)
        yield from _precision_and_recall(name, verdicts)
        yield _gain(f"{name}/recall_over_sieve", verdicts, baseline)


def _sizes(windows: Sequence[Window]) -> Iterator[Measured]:
    yield Measured("documents", len({window.gold[0].document for window in windows}))
    yield Measured("windows", len(windows))


def _all_verdicts(windows: Sequence[Window], resolve: Resolver) -> list[_Verdict]:
    return [verdict for window in windows for verdict in _verdicts(window, resolve)]


def _precision_and_recall(name: str, verdicts: list[_Verdict]) -> Iterator[Measured]:
    yield _share_right(f"{name}/precision", [v for v in verdicts if v.was_replaced])
    yield _share_right(f"{name}/recall", [v for v in verdicts if v.can_be_resolved])


def _gain(figure: str, verdicts: list[_Verdict], baseline: list[_Verdict]) -> Measured:
    """Return the difference in recall, paired by document.

    Only a document's sum counts, so the two may list its pronouns in different orders.
    """
    ours = [verdict for verdict in verdicts if verdict.can_be_resolved]
    theirs = [verdict for verdict in baseline if verdict.can_be_resolved]
    differences = [int(a.is_right) - int(b.is_right) for a, b in zip(ours, theirs, strict=True)]
    documents = [verdict.document for verdict in ours]
    return Measured(figure, *mean(differences, documents, most=1), len(differences))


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
    """Yield a verdict on each of the window's pronouns, against its gold entity."""
    gold, parsed = window
    links = resolve(parsed)
    named_by_a_noun = {
        mention.entity for sentence in gold for mention in sentence.mentions if mention.is_nominal
    }
    for place in _pronouns(parsed):
        token = parsed[place.sentence].tokens[place.token]
        mentions = gold[place.sentence].mentions
        entities = [
            mention.entity
            for mention in mentions
            if (mention.start, mention.end) == (token.start, token.end)
        ]
        entity = entities[0] if entities else None
        link = links.get(place)
        is_right = False
        if entity and link:
            tokens = parsed[link.place.sentence].tokens
            start = tokens[link.place.token].start
            end = tokens[link.last].end
            is_right = gold[link.place.sentence].entity_at(start, end) == entity
        yield _Verdict(
            document=gold[0].document,
            can_be_resolved=entity in named_by_a_noun,
            was_replaced=link is not None,
            is_right=is_right,
        )
