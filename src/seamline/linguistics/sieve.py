"""A deterministic pronoun sieve in the manner of Lee et al. 2011, blind to sentence order.

It stands in for Stanford's tool, which the Pruned Graph paper uses. That tool prefers the nearest
antecedent, which on shuffled text is noise and on the true order leaks the answer. Here only word
order inside a sentence counts; across sentences, salience takes the place of distance.

Noun phrases with the same head are merged into one referent. Of the referents that agree with a
pronoun and that syntax does not rule out, each pass keeps the best:

1. a subject, object or resolved pronoun earlier in the pronoun's own sentence,
2. for "she", anyone over "her mother", whose mention implies another she; likewise "he", "they",
3. certain agreement over possible agreement,
4. salience: the sum over its mentions of 3 for a subject, 2 for an object and 1 for any other.

If more than one is left, the pronoun stays. Most texts name many things, so for "it" a lead of
one point of salience still counts as a tie.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from seamline.linguistics.agreement import CERTAIN, agreement
from seamline.linguistics.mentions import Links, Mention, Place, noun_mentions, pronoun_at
from seamline.linguistics.pleonastic import is_pleonastic
from seamline.linguistics.tokens import ROLES, Sentence

_OTHER = ROLES.index("other")
_PLACE_PREPOSITIONS = (
    "above",
    "around",
    "behind",
    "below",
    "beneath",
    "beside",
    "near",
    "of",
    "under",
)


@dataclass(eq=False)
class _Referent:
    """A person or thing, with all the mentions of it."""

    representative: Mention
    places: list[Place]  # of its nouns, and of the pronouns resolved to it
    agrees: dict[str, int]  # the kinds of pronoun that it can take, each CERTAIN or POSSIBLE
    owners: set[str | None]  # the kinds of pronoun that own it
    salience: int

    def within(self, sentence: int) -> list[int]:
        """Return the tokens that mention it in one sentence."""
        return [place.token for place in self.places if place.sentence == sentence]


_Choice = Callable[[Sequence[Sentence], Place, str, list[_Referent]], _Referent | None]


def resolve(sentences: Sequence[Sentence]) -> Links:
    """Link each pronoun to its most salient antecedent, whatever the sentences' order."""
    return _link(sentences, _most_salient)


def resolve_to_nearest(sentences: Sequence[Sentence]) -> Links:
    """Link each pronoun to its nearest antecedent, for the audit of leaks."""
    return _link(sentences, _nearest)


def _link(sentences: Sequence[Sentence], choose: _Choice) -> Links:
    """Link each pronoun to what `choose` picks of the referents that it could stand for."""
    referents = _referents(sentences)
    links: Links = {}
    for number, sentence in enumerate(sentences):
        for index in range(len(sentence.tokens)):
            place = Place(number, index)
            kind = pronoun_at(sentences, place)
            if kind is None or is_pleonastic(sentence, index):
                continue
            allowed = [
                referent
                for referent in referents
                if kind in referent.agrees
                and not any(
                    _cannot_corefer(sentence, index, other) for other in referent.within(number)
                )
            ]
            referent = choose(sentences, place, kind, allowed)
            if referent:
                links[place] = referent.representative
                # The order-blind choice reads only the places in a pronoun's own sentence.
                referent.places.append(place)
    return links


def _nearest(
    sentences: Sequence[Sentence], pronoun: Place, kind: str, referents: list[_Referent]
) -> _Referent | None:
    """Return the referent in the nearest sentence so far: the highest role, then leftmost."""
    by_rank = {}
    for referent in referents:
        for place in referent.places:
            if place < pronoun:
                role = sentences[place.sentence].role(place.token)
                by_rank[-place.sentence, role, place.token] = referent
    return by_rank[min(by_rank)] if by_rank else None


def _most_salient(
    sentences: Sequence[Sentence], pronoun: Place, kind: str, referents: list[_Referent]
) -> _Referent | None:
    """Return the referent that the module's four passes leave, or None if they leave a tie."""
    sentence = sentences[pronoun.sentence]
    by_rank = defaultdict(list)
    for referent in referents:
        is_earlier_in_sentence = any(
            sentence.role(index) != _OTHER or not sentence.tokens[index].is_noun
            for index in referent.within(pronoun.sentence)
            if index < pronoun.token
        )
        rank = is_earlier_in_sentence, kind not in referent.owners, referent.agrees[kind]
        by_rank[rank].append(referent)
    if not by_rank:
        return None
    best, *others = sorted(by_rank[max(by_rank)], key=lambda referent: -referent.salience)
    needed_margin = 2 if kind == "thing" else 1
    if others and best.salience - others[0].salience < needed_margin:
        return None
    return best


def _cannot_corefer(sentence: Sentence, pronoun: int, other: int) -> bool:
    """Say whether syntax forbids the two tokens of one sentence to corefer."""
    tokens = sentence.tokens
    word = tokens[pronoun]
    if word.relation == "possessor":  # "her friend Sue" is not Sue's friend
        return other == word.head or other in sentence.children(word.head, "apposition")
    if other > pronoun:  # "he met Tom", but not "when he woke, Tom ate"
        in_main_clause = tokens[word.head].head == word.head
        return in_main_clause or word.relation != "subject" or tokens[other].head == word.head
    if sentence.first_conjunct(pronoun) == other:  # "Tom and he"
        return True
    # "a neighbour helped her", also through a preposition or a second verb: "Tom ran and met him"
    if word.relation == "subject":
        return False
    # spaCy hangs the pronoun on its preposition, Universal Dependencies on the verb.
    verb = tokens[word.head].head if tokens[word.head].pos == "ADP" else word.head
    previous_lemma = tokens[pronoun - 1].lemma
    if previous_lemma in _PLACE_PREPOSITIONS or (
        previous_lemma == "with" and sentence.children(verb, "object")
    ):
        return False  # "Tom looked behind him", "Tom took a coat with him"
    if not sentence.children(verb, "subject"):
        is_infinitive = tokens[verb].tag == "VB" and tokens[verb].relation != "conjunct"
        controller = tokens[verb].head if is_infinitive else sentence.first_conjunct(verb)
        if not (is_infinitive and sentence.children(controller, "object")):
            verb = controller
    return sentence.first_conjunct(other) in sentence.children(verb, "subject")


def _referents(sentences: Sequence[Sentence]) -> list[_Referent]:
    """Return the people and things that the document's noun phrases name."""
    mentions = [
        mention
        for mention in noun_mentions(sentences)
        if _refers(sentences[mention.place.sentence], mention)
    ]
    groups: dict[tuple[object, ...], list[Mention]] = defaultdict(list)
    for mention in mentions:
        groups[_identity(mention, mentions)].append(mention)
    return [_merged(sentences, group) for group in groups.values()]


def _merged(sentences: Sequence[Sentence], mentions: list[Mention]) -> _Referent:
    """Return the referent of these mentions. The shortest name, or else phrase, represents it."""
    agrees: dict[str, int] = {}
    for mention in mentions:
        for kind, sureness in agreement(mention, sentences[mention.place.sentence]).items():
            agrees[kind] = max(sureness, agrees.get(kind, 0))
    for gender, opposite in (("male", "female"), ("female", "male")):
        if agrees.get(gender) == CERTAIN and agrees.get(opposite) != CERTAIN:
            agrees = {gender: CERTAIN}
    representative = min(
        mentions,
        key=lambda one: (not one.is_name, len(one.phrase), one.phrase, one.entities),
    )
    places = [mention.place for mention in mentions]
    salience = sum(3 - sentences[place.sentence].role(place.token) for place in places)
    owners = {
        pronoun_at(sentences, Place(place.sentence, owner))
        for place in places
        for owner in sentences[place.sentence].children(place.token, "possessor")
    }
    return _Referent(representative, places, agrees, owners, salience)


def _refers(sentence: Sentence, mention: Mention) -> bool:
    """Say whether a mention names something new, as the doctor in "Tom was a doctor" does not."""
    return sentence.tokens[mention.place.token].relation != "predicate"


def _identity(mention: Mention, mentions: list[Mention]) -> tuple[object, ...]:
    """Return a key that is equal for the same head, or for a part of one longer name."""
    if len(mention.entities) > 1:
        return tuple(sorted(mention.entities)), True
    if not mention.is_name:
        return mention.entities, mention.is_plural
    longer_names = {
        other.words
        for other in mentions
        if other.is_name and len(other.entities) == 1 and set(mention.words) < set(other.words)
    }
    return (longer_names.pop() if len(longer_names) == 1 else mention.words), False
