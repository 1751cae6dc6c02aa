"""The noun phrases and third-person pronouns of a parsed document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from seamline.linguistics.tokens import Sentence

# Each with what it can stand for. Reflexives are left out: "Anna hurt Anna" is no improvement.
PRONOUNS = {
    **dict.fromkeys(["he", "him", "his"], "male"),
    **dict.fromkeys(["she", "her", "hers"], "female"),
    **dict.fromkeys(["it", "its"], "thing"),
    **dict.fromkeys(["they", "them", "their", "theirs"], "plural"),
}


class Place(NamedTuple):
    sentence: int
    token: int


@dataclass(frozen=True)
class Mention:
    """A noun phrase, or several joined by "and"."""

    place: Place  # of its (first) head
    last: int  # its last head
    phrase: str  # what replaces a pronoun: "Anna", "the kite", "Tom and the dog"
    entities: tuple[str, ...]  # the lemma of each head
    words: tuple[str, ...]  # its head and compounds, in lower case
    is_name: bool
    is_plural: bool


Links = dict[Place, Mention]  # from a pronoun to its antecedent
Resolver = Callable[[Sequence[Sentence]], Links]


def pronoun_at(sentences: Sequence[Sentence], place: Place) -> str | None:
    """Return what the token can stand for, or None if it is no pronoun to be replaced."""
    token = sentences[place.sentence].tokens[place.token]
    return None if token.text == "IT" else PRONOUNS.get(token.text.lower())


def noun_mentions(sentences: Sequence[Sentence]) -> list[Mention]:
    """Return each noun phrase, and each group of them that is joined by "and"."""
    mentions: list[Mention] = []
    for number, sentence in enumerate(sentences):
        simple = {
            index: _noun_phrase(sentence, Place(number, index))
            for index, token in enumerate(sentence.tokens)
            if token.is_noun and token.relation != "compound" and token.text
        }
        mentions += simple.values()
        for first in simple:
            joined = [simple[index] for index in simple if sentence.first_conjunct(index) == first]
            between = sentence.tokens[first : joined[-1].last] if joined else []
            if len(joined) > 1 and any(token.lemma == "and" for token in between):
                mentions.append(_coordination(joined))
    return mentions


def _noun_phrase(sentence: Sentence, place: Place) -> Mention:
    """Return the mention that the noun at `place` heads, with its compounds."""
    tokens = sentence.tokens
    head = tokens[place.token]
    first = last = place.token
    # Compounds precede their head; Universal Dependencies heads a name by its first word.
    while (
        first
        and tokens[first - 1].relation == "compound"
        and first <= tokens[first - 1].head <= last
    ):
        first -= 1
    while last + 1 in sentence.children(place.token, "compound"):
        last += 1
    phrase = sentence.text[tokens[first].start : tokens[last].end]
    is_name = head.pos == "PROPN"
    if not is_name:
        if first == 0 and tokens[0].pos != "PROPN" and tokens[0].text[1:].islower():
            phrase = phrase[0].lower() + phrase[1:]
        owners = [tokens[i].text.lower() for i in sentence.children(place.token, "possessor")]
        determiner = owners[0] if owners and owners[0] in ("my", "our", "your") else "the"
        phrase = f"{determiner} {phrase}"
    elif sentence.children(place.token, "determiner"):
        phrase = f"the {phrase}"
    words = tuple(token.text.lower() for token in tokens[first : last + 1])
    is_plural = head.tag in ("NNS", "NNPS")
    return Mention(place, place.token, phrase, (head.lemma,), words, is_name, is_plural)


def _coordination(members: list[Mention]) -> Mention:
    """Return one plural mention for noun phrases that are joined by "and"."""
    *others, final = (member.phrase for member in members)
    return Mention(
        members[0].place,
        members[-1].last,
        f"{', '.join(others)} and {final}",
        tuple(member.entities[0] for member in members),
        tuple(word for member in members for word in member.words),
        is_name=all(member.is_name for member in members),
        is_plural=True,
    )
