"""The GUM treebank (Zeldes 2017) in CoNLL-U: its paragraphs, and its gold coreference."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from seamline.corpora.records import Document
from seamline.errors import SeamlineError

SPOKEN_GENRES = {"conversation", "court", "interview", "podcast", "speech", "vlog"}
_COMMENT = re.compile(r"^# (.+?) = (.*)$", re.MULTILINE)
_OPENS_PARAGRAPH = re.compile(r"^# new(?:par|doc)\b(?!_)", re.MULTILINE)
# "(7" opens a mention of entity 7, "7)" closes one, and "(7)" is a mention of one word.
_BRACKET = re.compile(r"\((\d+)[^()]*(\))?|(\d+)\)")


class GoldMention(NamedTuple):
    entity: str
    start: int
    end: int
    is_nominal: bool  # whether its head is a noun


@dataclass(frozen=True)
class GoldSentence:
    document: str  # such as GUM_news_iodine
    text: str
    opens_paragraph: bool
    mentions: list[GoldMention]

    def entity_at(self, start: int, end: int) -> str | None:
        """Return the entity of the smallest mention around these characters."""
        around = [m for m in self.mentions if m.start <= start and end <= m.end]
        if not around:
            return None
        return min(around, key=lambda mention: mention.end - mention.start).entity


class _Word(NamedTuple):
    start: int
    end: int
    is_noun: bool
    head: int  # the index of the word that it depends on, or -1 for the sentence's root


def read_sentences(path: Path) -> Iterator[GoldSentence]:
    """Yield each sentence of a CoNLL-U file of GUM, with its gold mentions."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        comments = dict(_COMMENT.findall(block))
        if "text" not in comments or not comments.get("sent_id", "").startswith("GUM_"):
            raise SeamlineError(f"{path} is not GUM in CoNLL-U: a sentence lacks its id or text")
        document = comments["sent_id"].rpartition("-")[0]
        opens_paragraph = bool(_OPENS_PARAGRAPH.search(block))
        text = comments["text"]
        yield GoldSentence(document, text, opens_paragraph, _mentions(text, block))


def written_paragraphs(path: Path) -> list[Document]:
    """Return the paragraphs of the written genres, cut at the gold sentence boundaries."""
    paragraphs: list[Document] = []
    for sentence in read_sentences(path):
        if sentence.opens_paragraph or not paragraphs:
            key = f"{sentence.document}/{len(paragraphs)}"
            genre = sentence.document.split("_")[1]
            paragraphs.append(Document(key, sentence.document, "test", genre=genre))
        paragraphs[-1].sentences.append(sentence.text)
    return [paragraph for paragraph in paragraphs if paragraph.genre not in SPOKEN_GENRES]


def _mentions(text: str, block: str) -> list[GoldMention]:
    """Return the mentions that a sentence's CoNLL-U lines mark, with their offsets in `text`."""
    words: list[_Word] = []
    open_mentions = defaultdict(list)  # by entity, the first word of each
    mentions = []
    for line in block.splitlines():
        if not re.match(r"\d+\t", line):
            continue
        _, form, _, part_of_speech, _, _, head, _, _, notes = line.split("\t")
        start, end = _span_of(form, text, words[-1].end if words else 0)
        is_noun = part_of_speech in ("NOUN", "PROPN")
        words.append(_Word(start, end, is_noun, head=int(head) - 1))
        brackets = "".join(re.findall(r"Entity=([^|]*)", notes))
        for opened, closes_at_once, closed in _BRACKET.findall(brackets):
            entity = opened or closed
            if opened:
                open_mentions[entity].append(len(words) - 1)
            if (closes_at_once or closed) and open_mentions[entity]:
                first = open_mentions[entity].pop()
                # A mention's root is its first word that depends on none of its other words.
                root = next(word for word in words[first:] if not first <= word.head < len(words))
                mentions.append(GoldMention(entity, words[first].start, end, root.is_noun))
    return mentions


def _span_of(form: str, text: str, cursor: int) -> tuple[int, int]:
    """Return where the next word stands. One that the text spells otherwise has no length."""
    start = text.find(form, cursor, cursor + len(form) + 1)
    if start < 0:
        return cursor, cursor
    return start, start + len(form)
