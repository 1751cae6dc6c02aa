"""Which pronouns a noun phrase can take: number, gender and animacy."""

import json
from functools import cache

import yaml

from seamline.linguistics.mentions import Mention
from seamline.linguistics.tokens import ROLES, Sentence
from seamline.runtime.paths import resource

CERTAIN, POSSIBLE = 2, 1


@cache
def noun_classes() -> dict[str, str]:
    """Return the class of each listed noun, such as "female", "animal" or "time"."""
    lists = yaml.safe_load(resource("text/nouns.yaml").read_text(encoding="utf-8"))
    return {noun: name for name, nouns in lists.items() for noun in nouns.split()}


@cache
def name_genders() -> dict[str, str]:
    """Return "male", "female" or "either" for each known given name."""
    learnt = json.loads(resource("text/name_genders.json").read_text(encoding="utf-8"))
    return {name: kind for kind in ("male", "female", "either") for name in learnt[kind].split()}


def agreement(mention: Mention, sentence: Sentence) -> dict[str, int]:
    """Return how surely the mention takes each kind of pronoun that it can take.

    The kinds are male, female, thing and plural.
    """
    kind = _kind(mention, sentence)
    if kind == "time":
        return {}
    # The tagger takes some given names that end in "s" for plurals.
    is_given_name = mention.is_name and len(mention.entities) == 1 and kind in ("male", "female")
    if mention.is_plural and not is_given_name:
        return {"plural": POSSIBLE if kind == "thing" else CERTAIN}
    return {
        "male": {"male": CERTAIN},
        "female": {"female": CERTAIN},
        "either": {"male": POSSIBLE, "female": POSSIBLE},
        "animal": {"male": POSSIBLE, "female": POSSIBLE, "thing": CERTAIN},
        "group": {"plural": CERTAIN, "thing": POSSIBLE},
        "thing": {"thing": POSSIBLE if mention.is_name else CERTAIN},
    }[kind]


def _kind(mention: Mention, sentence: Sentence) -> str:
    """Return the class of what a mention names, from its words or else from its role."""
    classes = noun_classes()
    index = mention.place.token
    token = sentence.tokens[index]
    if mention.is_name and sentence.children(index, "determiner"):
        return classes.get(token.lemma, "thing")
    # The tagger takes some names that open a sentence for common nouns.
    if mention.is_name or (index == 0 and not mention.is_plural):
        opening = mention.words[0].rstrip(".")  # a title or a given name
        if classes.get(opening) in ("male", "female"):
            return classes[opening]
        if opening in name_genders():
            return name_genders()[opening]
    if token.lemma in classes:
        return classes[token.lemma]
    # An unknown name that acts or owns is probably a person; one after "in" or "to" is not.
    is_subject = ROLES[sentence.role(index)] == "subject"
    acts = is_subject or token.relation in ("possessor", "apposition")
    return "either" if mention.is_name and acts else "thing"
