"""The parse of a sentence, in the one schema that every back end fills."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

# A noun's role in its sentence, highest rank first.
ROLES = ("subject", "object", "other")

# spaCy's labels and Universal Dependencies', reduced to those that entities and pronouns need.
_RELATIONS = {
    "subject": ["nsubj", "nsubjpass", "nsubj:pass", "nsubj:outer"],
    "object": ["dobj", "obj", "iobj", "dative"],
    "possessor": ["poss", "nmod:poss"],
    "determiner": ["det"],
    "compound": ["compound", "flat", "nmod:desc"],
    "conjunct": ["conj"],
    "apposition": ["appos"],
    "predicate": ["attr", "oprd"],
    "expletive": ["expl"],
}
_RELATION_OF = {label: relation for relation, labels in _RELATIONS.items() for label in labels}


@dataclass(frozen=True)
class Token:
    text: str
    start: int  # offset in the sentence
    lemma: str  # in lower case
    pos: str  # Universal part of speech
    tag: str  # Penn Treebank tag
    head: int  # index in the sentence; a root is its own head
    relation: str  # a key of _RELATIONS, or "other"

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_noun(self) -> bool:
        return self.pos in ("NOUN", "PROPN")


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: Sequence[Token]

    def children(self, head: int, relation: str) -> list[int]:
        """Return the tokens that depend on `head` by this relation."""
        return [
            index
            for index, token in enumerate(self.tokens)
            if token.head == head and token.relation == relation and index != head
        ]

    def first_conjunct(self, index: int) -> int:
        """Return the first token of the coordination that this one is in, or else this one."""
        while self.tokens[index].relation == "conjunct" and self.tokens[index].head < index:
            index = self.tokens[index].head
        return index

    def role(self, index: int) -> int:
        """Return the token's index into ROLES. In "Anna and Mary sang" both are subjects."""
        relation = self.tokens[self.first_conjunct(index)].relation
        return ROLES.index(relation if relation in ROLES else "other")


class Parser(Protocol):
    def parse(self, sentences: list[str]) -> list[list[Token]]:
        """Parse each sentence on its own, keeping its boundaries."""


def relation_of(label: str) -> str:
    """Return our name for a parser's dependency label."""
    return _RELATION_OF.get(label, "other")
