"""Measure the pronoun resolvers on GUM's gold coreference, in windows of five sentences.

Precision is over the pronouns that a resolver replaces. Recall is over those that corefer with a
phrase in their window that is headed by a noun. A link is right if the smallest gold mention around
the antecedent's head belongs to the pronoun's entity. Parses are spaCy's, not the gold ones.

Usage: python scripts/measure_pronouns.py en_gum-ud-dev.conllu
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from seamline.evaluation.intervals import share
from seamline.evaluation.markdown import table
from seamline.linguistics import sieve, spacy_backend
from seamline.linguistics.mentions import Links, Place, Resolver, noun_mentions, pronoun_at
from seamline.linguistics.tokens import Sentence
from seamline.runtime.batching import batched
from seamline.runtime.paths import model_dir

WINDOW = 5


class Word(NamedTuple):
    start: int
    end: int
    is_noun: bool
    head: int


class GoldMention(NamedTuple):
    entity: str
    start: int
    end: int
    is_nominal: bool


@dataclass
class GoldSentence:
    document: str
    text: str
    mentions: list[GoldMention] = field(default_factory=list)

    def entity_at(self, start: int, end: int) -> str | None:
        around = [m for m in self.mentions if m.start <= start and end <= m.end]
        return min(around, key=lambda m: m.end - m.start).entity if around else None


def read_gum(path: Path) -> Iterator[GoldSentence]:
    document = ""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        comments = dict(re.findall(r"^# (.+?) = (.*)$", block, re.MULTILINE))
        document = comments.get("newdoc id", document)
        sentence = GoldSentence(document, comments["text"])
        words: list[Word] = []
        opened = defaultdict(list)
        for row in (line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)):
            cursor = words[-1].end if words else 0
            found = sentence.text.find(row[1], cursor, cursor + len(row[1]) + 1)
            span = (found, found + len(row[1])) if found >= 0 else (cursor, cursor)
            words.append(Word(*span, row[3] in ("NOUN", "PROPN"), int(row[6]) - 1))
            brackets = "".join(re.findall(r"Entity=([^|]*)", row[9]))
            for opening, at_once, closing in re.findall(r"\((\d+)[^()]*(\))?|(\d+)\)", brackets):
                if opening:
                    opened[opening].append(len(words) - 1)
                if (at_once or closing) and opened[entity := opening or closing]:
                    first = opened[entity].pop()
                    head = next(w for w in words[first:] if not first <= w.head < len(words))
                    mention = GoldMention(entity, words[first].start, words[-1].end, head.is_noun)
                    sentence.mentions.append(mention)
        yield sentence


def pronouns(sentences: Sequence[Sentence]) -> list[Place]:
    places = (Place(n, i) for n, each in enumerate(sentences) for i in range(len(each.tokens)))
    return [place for place in places if pronoun_at(sentences, place)]


def nearest_noun(sentences: Sequence[Sentence]) -> Links:
    """The baseline: the last noun before the pronoun, in the true order."""
    nouns = [mention for mention in noun_mentions(sentences) if len(mention.entities) == 1]
    earlier = {place: [n for n in nouns if n.place < place] for place in pronouns(sentences)}
    return {place: found[-1] for place, found in earlier.items() if found}


def judge(
    gold: list[GoldSentence], parsed: list[Sentence], links: Links
) -> Iterator[tuple[bool, bool, bool]]:
    """For each pronoun: whether it can be resolved, was replaced, and was replaced rightly."""

    def entity(place: Place, last: int) -> str | None:
        tokens = parsed[place.sentence].tokens
        return gold[place.sentence].entity_at(tokens[place.token].start, tokens[last].end)

    nominal = {m.entity for sentence in gold for m in sentence.mentions if m.is_nominal}
    for place in pronouns(parsed):
        token = parsed[place.sentence].tokens[place.token]
        own = (
            m.entity
            for m in gold[place.sentence].mentions
            if (m.start, m.end) == (token.start, token.end)
        )
        truth, link = next(own, None), links.get(place)
        is_right = bool(truth and link and entity(link.place, link.last) == truth)
        yield truth in nominal, link is not None, is_right


def main(path: Path) -> None:
    documents = defaultdict(list)
    for sentence in read_gum(path):
        documents[sentence.document].append(sentence)
    spacy_backend.fetch(model_dir(None))
    parser = spacy_backend.SpacyParser(model_dir(None))
    windows = []
    for sentences in documents.values():
        texts = [sentence.text for sentence in sentences]
        parsed = list(map(Sentence, texts, parser.parse(texts)))
        windows += list(zip(batched(sentences, WINDOW), batched(parsed, WINDOW), strict=True))

    resolvers: dict[str, Resolver] = {
        "Order-blind sieve": sieve.resolve,
        "Nearest agreeing antecedent, true order": sieve.resolve_to_nearest,
        "Nearest noun, true order": nearest_noun,
    }
    rows = []
    for name, resolve in resolvers.items():
        verdicts = [(g[0].document, *v) for g, p in windows for v in judge(g, p, resolve(p))]
        replaced = [(document, right) for document, _, linked, right in verdicts if linked]
        resolvable = [(document, right) for document, can, _, right in verdicts if can]
        rows.append([name, _cell(replaced), _cell(resolvable)])
    print(f"{len(documents)} documents, {len(windows)} windows")
    print(table(["Resolver", "Precision (%)", "Recall (%)"], rows))


def _cell(trials: list[tuple[str, bool]]) -> str:
    documents, right = zip(*trials, strict=True)
    value, low, high = (100 * (x or 0) for x in share(right, [1] * len(right), documents))
    return f"{value:.1f} [{low:.1f}, {high:.1f}], {sum(right)} of {len(right)}"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
