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
_OF_PLACE = ("above", "around", "behind", "below", "beneath", "beside", "near", "of", "under")


@dataclass(eq=False)
class _Referent:
    representative: Mention
    places: list[Place]  # of its nouns, and of the pronouns resolved to it
    agrees: dict[str, int]
    owners: set[str | None]  # the kinds of pronoun that own it
    salience: int

    def within(self, sentence: int) -> list[int]:
        return [place.token for place in self.places if place.sentence == sentence]


_Choice = Callable[[Sequence[Sentence], Place, str, list[_Referent]], _Referent | None]


def resolve(sentences: Sequence[Sentence]) -> Links:
    return _link(sentences, _most_salient)


def resolve_to_nearest(sentences: Sequence[Sentence]) -> Links:
    """The usual preference, for the audit: the same constraints, but it depends on order."""
    return _link(sentences, _nearest)


def _link(sentences: Sequence[Sentence], choose: _Choice) -> Links:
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
                and not any(_disjoint(sentence, index, other) for other in referent.within(number))
            ]
            if referent := choose(sentences, place, kind, allowed):
                links[place] = referent.representative
                # The order-blind choice reads only the places in a pronoun's own sentence.
                referent.places.append(place)
    return links


def _nearest(
    sentences: Sequence[Sentence], pronoun: Place, kind: str, referents: list[_Referent]
) -> _Referent | None:
    """Back from the pronoun sentence by sentence, and in each by role, then from the left."""
    earlier = {
        (-place.sentence, sentences[place.sentence].role(place.token), place.token): referent
        for referent in referents
        for place in referent.places
        if place < pronoun
    }
    return earlier[min(earlier)] if earlier else None


def _most_salient(
    sentences: Sequence[Sentence], pronoun: Place, kind: str, referents: list[_Referent]
) -> _Referent | None:
    sentence, ranked = sentences[pronoun.sentence], defaultdict(list)
    for referent in referents:
        nearby = any(
            i < pronoun.token and (sentence.role(i) != _OTHER or not sentence.tokens[i].is_noun)
            for i in referent.within(pronoun.sentence)
        )
        ranked[nearby, kind not in referent.owners, referent.agrees[kind]].append(referent)
    if not ranked:
        return None
    best, *rivals = sorted(ranked[max(ranked)], key=lambda referent: -referent.salience)
    lead = 2 if kind == "thing" else 1
    return best if not rivals or best.salience - rivals[0].salience >= lead else None


def _disjoint(sentence: Sentence, pronoun: int, other: int) -> bool:
    """Whether syntax forbids the two tokens of one sentence to corefer."""
    tokens = sentence.tokens
    own = tokens[pronoun]
    if own.relation == "possessor":  # "her friend Sue" is not Sue's friend
        return other == own.head or other in sentence.children(own.head, "apposition")
    if other > pronoun:  # "he met Tom", but not "when he woke, Tom ate"
        in_main_clause = tokens[own.head].head == own.head
        return in_main_clause or own.relation != "subject" or tokens[other].head == own.head
    if sentence.first_conjunct(pronoun) == other:  # "Tom and he"
        return True
    # "a neighbour helped her", also through a preposition or a second verb: "Tom ran and met him"
    if own.relation == "subject":
        return False
    # spaCy hangs the pronoun on its preposition, Universal Dependencies on the verb.
    verb = tokens[own.head].head if tokens[own.head].pos == "ADP" else own.head
    before = tokens[pronoun - 1].lemma
    if before in _OF_PLACE or (before == "with" and sentence.children(verb, "object")):
        return False  # "Tom looked behind him", "Tom took a coat with him"
    if not sentence.children(verb, "subject"):
        is_infinitive = tokens[verb].tag == "VB" and tokens[verb].relation != "conjunct"
        controller = tokens[verb].head if is_infinitive else sentence.first_conjunct(verb)
        if not (is_infinitive and sentence.children(controller, "object")):
            verb = controller
    return sentence.first_conjunct(other) in sentence.children(verb, "subject")


def _referents(sentences: Sequence[Sentence]) -> list[_Referent]:
    groups: dict[tuple[object, ...], list[Mention]] = defaultdict(list)
    mentions = [m for m in noun_mentions(sentences) if _refers(sentences[m.place.sentence], m)]
    for mention in mentions:
        groups[_identity(mention, mentions)].append(mention)

    referents = []
    for group in groups.values():
        agrees: dict[str, int] = {}
        for mention in group:
            for kind, sureness in agreement(mention, sentences[mention.place.sentence]).items():
                agrees[kind] = max(sureness, agrees.get(kind, 0))
        for gender, opposite in (("male", "female"), ("female", "male")):
            if agrees.get(gender) == CERTAIN and agrees.get(opposite) != CERTAIN:
                agrees = {gender: CERTAIN}
        representative = min(
            group, key=lambda m: (not m.is_name, len(m.phrase), m.phrase, m.entities)
        )
        places = [mention.place for mention in group]
        salience = sum(3 - sentences[place.sentence].role(place.token) for place in places)
        owners = {
            pronoun_at(sentences, Place(place.sentence, owner))
            for place in places
            for owner in sentences[place.sentence].children(place.token, "possessor")
        }
        referents.append(_Referent(representative, places, agrees, owners, salience))
    return referents


def _refers(sentence: Sentence, mention: Mention) -> bool:
    """In "Tom was a doctor" the doctor is no second person."""
    return sentence.tokens[mention.place.token].relation != "predicate"


def _identity(mention: Mention, mentions: list[Mention]) -> tuple[object, ...]:
    """Equal for mentions of one referent: the same head, or a part of one longer name."""
    if len(mention.entities) > 1:
        return tuple(sorted(mention.entities)), True
    if not mention.is_name:
        return mention.entities, mention.is_plural
    fuller = {
        other.words
        for other in mentions
        if other.is_name and len(other.entities) == 1 and set(mention.words) < set(other.words)
    }
    return (fuller.pop() if len(fuller) == 1 else mention.words), False
