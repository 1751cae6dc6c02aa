"""The coreference chains that another program found, as links from pronouns to our nouns."""

from collections.abc import Sequence

from seamline.linguistics.mentions import Links, Place, noun_mentions, pronoun_at
from seamline.linguistics.tokens import Sentence

Words = list[list[str]]  # of a document, by sentence
# A document's chains. A chain lists the mentions of one entity, and a mention is three numbers:
# its sentence, its first word, and the word after its last.
Chains = list[list[list[int]]]


def links_of(sentences: Sequence[Sentence], chains: Chains) -> Links:
    """Link each pronoun to a noun of its chain: a name before a common noun, then the first."""
    nouns = noun_mentions(sentences)
    links: Links = {}
    for chain in chains:
        spans = [(sentence, range(start, end)) for sentence, start, end in chain]
        heads = {_head(sentences, sentence, span) for sentence, span in spans}
        covered = {Place(sentence, token) for sentence, span in spans for token in span}
        candidates = [
            noun
            for noun in nouns
            if noun.place in heads and Place(noun.place.sentence, noun.last) in covered
        ]
        if candidates:
            antecedent = min(
                candidates, key=lambda noun: (not noun.is_name, noun.place, -len(noun.entities))
            )
            links |= {head: antecedent for head in heads if pronoun_at(sentences, head)}
    return links


def _head(sentences: Sequence[Sentence], sentence: int, span: range) -> Place:
    """Return the first token of a span that depends on none within it, or else its last."""
    tokens = sentences[sentence].tokens
    outward = (i for i in span if tokens[i].head == i or tokens[i].head not in span)
    return Place(sentence, next(outward, span[-1]))
