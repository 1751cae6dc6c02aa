"""The runs of sentences that questions are made of, and where a passage of one may start or end."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from math import ceil

from seamline.documents.blocks import Block, Kind
from seamline.documents.document import Document
from seamline.exams.sheets import has_marks
from seamline.inputs.passages import Passage, kind_of_paragraph, whole_sentences
from seamline.lessons import wording
from seamline.text.layout import has_stop, has_stop_or_note

MOST_WORDS = 50  # in a sentence to place, which a pupil must keep in mind
FEWEST_WORDS = 4  # a shorter one, such as "Why not?", fits nearly anywhere
CONCLUDED_PARAGRAPH = 3  # sentences; the last of so many leans on the rest, even with no cue word
ARTICLE_SENTENCES = 80  # a longer document is planned in parts of about this many
_DASH = re.compile(r"[-–—―](?!\d)")  # and no minus sign
_OF_A_FIGURE = re.compile(r"\b(?:Fig(?:ure|\.)|Table) \(?\d")


@dataclass(frozen=True)
class Sentence:
    number: int  # counted through all the input
    source: str | int  # the id of its paragraph or record
    shown: str
    words: str  # what a model reads
    opens_paragraph: bool
    ends_paragraph: bool
    paragraph_size: int
    opens_in_quotes: bool
    ends_in_quotes: bool

    @cached_property
    def can_open(self) -> bool:
        """Say whether a passage may begin with this sentence."""
        is_a_conclusion = self.ends_paragraph and self.paragraph_size >= CONCLUDED_PARAGRAPH
        return not (is_a_conclusion or self.opens_in_quotes or wording.points_back(self.words))

    @cached_property
    def can_end(self) -> bool:
        """Say whether a passage may end with this sentence."""
        return not (self.ends_in_quotes or wording.points_ahead(self.words))

    @cached_property
    def can_move(self) -> bool:
        """Say whether a question may take this sentence out, or shuffle it."""
        is_an_aside = self.words.startswith("(") and self.words.endswith(")")
        return not is_an_aside and stands_alone(self.words) and has_stop(self.shown)

    @cached_property
    def stems(self) -> set[str]:
        return wording.stems_of(self.words)


Section = list[Sentence]  # which follow each other, with nothing but paragraph breaks between
Article = list[Section]  # of one document


def stands_alone(sentence: str) -> bool:
    """Say whether a sentence can be shown out of its place.

    It must be of a middling length and name no figure. Half of a pair of quotes or brackets would
    show its place without any reading. A first word in lower case, unlike "pH" or "iPhone", is a
    typo or the second half of a sentence. After a dash comes the source of a quotation.
    """
    words = sentence.split()
    if not FEWEST_WORDS <= len(words) <= MOST_WORDS:
        return False
    if words[0].islower() and words[0].rstrip(",").isalpha():
        return False
    if _DASH.match(sentence):
        return False
    is_paired = all(sentence.count(left) == sentence.count(right) for left, right in ("“”", "()"))
    is_paired = is_paired and sentence.count('"') % 2 == 0
    return is_paired and not _OF_A_FIGURE.search(sentence)


def articles_of(passages: Sequence[Passage]) -> list[Article]:
    """Return each document's sections as one article, or as several if it is long.

    A sentence that came before is left out.
    """
    sources = {block: passage.id for passage in passages for block in passage.paragraphs}
    numbers = count()
    seen: set[str] = set()
    articles = []
    for document in dict.fromkeys(passage.document for passage in passages):
        sections = []
        for stretch in _stretches(document):
            sections += _sections(document, stretch, sources, numbers, seen)
        articles += _in_parts([section for section in sections if section])
    return articles


def _stretches(document: Document) -> list[list[Block]]:
    """Return a document's runs of prose paragraphs, which only a figure or a note may interrupt."""
    stretches: list[list[Block]] = []
    before: Block | None = None
    for block in document.blocks:
        if block.kind in (Kind.FIGURE, Kind.NOTE):
            continue
        if block.kind is Kind.PROSE:
            goes_on = (
                before and before.kind is Kind.PROSE and not (before.is_aside or block.is_aside)
            )
            if not goes_on:
                stretches.append([])
            stretches[-1].append(block)
        before = block
    return stretches


def _sections(
    document: Document,
    stretch: list[Block],
    sources: dict[Block, str | int],
    numbers: Iterator[int],
    seen: set[str],
) -> list[Section]:
    """Return the sentences of a run of paragraphs, cut wherever one cannot be used.

    Some of the sections may be empty. `sources` has each paragraph's id. Each sentence takes the
    next of `numbers`, and adds its letters to `seen`.
    """
    sections: list[Section] = [[]]
    for block in stretch:
        is_prose = kind_of_paragraph(document, block) is Kind.PROSE
        if block.opens_midway or not is_prose:
            sections.append([])
        sentences = whole_sentences(document, block) if is_prose else []
        is_quoted = False
        for place, sentence in enumerate(sentences):
            was_quoted = is_quoted
            if sentence.words.count('"') % 2:
                is_quoted = not is_quoted
            letters = re.sub(r"\W+", "", sentence.shown).casefold()
            # A repeated sentence would print an answer, and one with no stop gives its place away.
            if letters in seen or has_marks(sentence.shown) or not has_stop_or_note(sentence.shown):
                sections.append([])
                continue
            seen.add(letters)
            sections[-1].append(
                Sentence(
                    number=next(numbers),
                    source=sources[block],
                    shown=" ".join(sentence.shown.splitlines()),
                    words=sentence.words,
                    opens_paragraph=place == 0,
                    ends_paragraph=place == len(sentences) - 1,
                    paragraph_size=len(sentences),
                    opens_in_quotes=was_quoted,
                    ends_in_quotes=is_quoted,
                )
            )
        if block.ends_midway:
            sections.append([])
    return sections


def _in_parts(sections: list[Section]) -> list[Article]:
    """Pack the sections into articles of at most ARTICLE_SENTENCES, cutting longer ones evenly."""
    parts: list[Article] = []
    for section in sections:
        pieces = ceil(len(section) / ARTICLE_SENTENCES)
        edges = [len(section) * piece // pieces for piece in range(pieces + 1)]
        for start, end in pairwise(edges):
            if not parts or sum(map(len, parts[-1])) + end - start > ARTICLE_SENTENCES:
                parts.append([])
            parts[-1].append(section[start:end])
    return parts


def free_runs(article: Article, taken: set[int]) -> list[Section]:
    """Return the runs of an article's sentences that are left without the `taken` numbers."""
    runs: list[Section] = []
    for section in article:
        runs.append([])
        for sentence in section:
            if sentence.number in taken:
                runs.append([])
            else:
                runs[-1].append(sentence)
    return [run for run in runs if run]


def words_of(sentences: Sequence[Sentence]) -> list[str]:
    """Return the text that a model reads of each sentence."""
    return [sentence.words for sentence in sentences]


def word_count(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.words.split()) for sentence in sentences)
