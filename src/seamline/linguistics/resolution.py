"""Replacing pronouns by their antecedents, and listing each sentence's nouns with their roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from seamline.linguistics.mentions import Links, Mention, Place, Resolver
from seamline.linguistics.tokens import Sentence
from seamline.runtime.hashing import content_order
from seamline.runtime.versioned_parquet import ParquetFormat

_POSSESSIVES = ("his", "hers", "its", "their", "theirs")
# A noun takes "'s" as a pronoun does, but not these.
_CONTRACTIONS = {"re": "are", "ve": "have", "ll": "will", "d": "would"}

_SENTENCE = pa.struct(
    [("text", pa.string()), ("nouns", pa.list_(pa.string())), ("roles", pa.list_(pa.int8()))]
)
RESOLVED = ParquetFormat(
    "resolved", 1, pa.schema([("id", pa.string()), ("sentences", pa.list_(_SENTENCE))])
)


@dataclass(frozen=True)
class ResolvedSentence:
    text: str
    nouns: list[str]  # distinct lemmas, those that its pronouns stand for included
    roles: list[int]  # the highest that each noun has here, as an index into ROLES


def resolve_document(
    sentences: Sequence[Sentence], resolver: Resolver | None, order: Sequence[int] | None = None
) -> list[ResolvedSentence]:
    """Return each sentence with its pronouns replaced, and with its nouns listed.

    The resolver sees the sentences in content order, unless the audit gives another `order`.
    """
    order = order or content_order([sentence.text for sentence in sentences])
    links = resolver([sentences[index] for index in order]) if resolver else {}
    # A resolver that counts on position could tell two equal sentences apart.
    number_of = {sentences[index].text: number for number, index in enumerate(order)}
    return [_rewrite(sentence, number_of[sentence.text], links) for sentence in sentences]


def read_resolved(path: Path) -> Iterator[list[ResolvedSentence]]:
    """Yield the resolved sentences of each document in a file."""
    for row in RESOLVED.read_rows(path):
        yield [ResolvedSentence(**sentence) for sentence in row["sentences"]]


def _rewrite(sentence: Sentence, number: int, links: Links) -> ResolvedSentence:
    """Return a sentence with its linked pronouns replaced, and its nouns with their roles.

    `number` is the sentence's index in the order that the resolver read, which the links use.
    """
    roles: dict[str, int] = {}
    pieces = []
    cursor = 0
    for index, token in enumerate(sentence.tokens):
        antecedent = links.get(Place(number, index))
        nouns: tuple[str, ...] = ()
        if antecedent:
            nouns = antecedent.entities
        elif token.is_noun:
            nouns = (token.lemma,)
        for noun in nouns:
            role = sentence.role(index)
            roles[noun] = min(role, roles.get(noun, role))
        if antecedent:
            replacement, end = _replacement(sentence, index, antecedent)
            pieces += [sentence.text[cursor : token.start], replacement]
            cursor = end
    text = "".join(pieces) + sentence.text[cursor:]
    return ResolvedSentence(text, sorted(roles), [roles[noun] for noun in sorted(roles)])


def _replacement(sentence: Sentence, index: int, antecedent: Mention) -> tuple[str, int]:
    """Return the words that replace a pronoun, and the offset at which the old ones end."""
    token = sentence.tokens[index]
    phrase = antecedent.phrase
    if token.text[0].isupper():
        phrase = phrase[0].upper() + phrase[1:]
    if token.text.lower() in _POSSESSIVES or token.tag == "PRP$":
        ending = "'" if antecedent.is_plural and phrase.endswith("s") else "'s"
        return phrase + ending, token.end

    following = sentence.tokens[index + 1 :]
    if not following or following[0].start != token.end:
        return phrase, token.end
    clitic, *rest = following
    verb = _CONTRACTIONS.get(clitic.text.lstrip("'’"))
    if not verb:
        return phrase, token.end
    next_verb_tag = next((later.tag for later in rest if later.tag.startswith("VB")), "")
    if verb == "would" and next_verb_tag in ("VBN", "VBD"):  # "he'd left"
        verb = "had"
    return f"{phrase} {verb}", clitic.end
