"""The author's passage for the key, with the words that tie each answer to its neighbours."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from seamline.lessons import wording
from seamline.lessons.questions import GappedQuestion, InsertionQuestion, QuizQuestion
from seamline.text.question import PARAGRAPH_BREAK
from seamline.text.splitting import split_sentences

MOST_TERMS = 2  # that are marked across one join; more would hide the telling ones


class Run(NamedTuple):
    """A stretch of a sentence. A tie is a word that links the sentence to its neighbour."""

    text: str
    is_tie: bool = False


class Restored(NamedTuple):
    runs: list[Run]  # of one sentence
    is_placed: bool  # whether it is one that was taken out


@dataclass
class _Sentence:
    text: str
    is_placed: bool = False
    opens_paragraph: bool = False
    is_at_a_seam: bool = False  # whether the pupil had to find its join to the one before
    ties: list[wording.Span] = field(default_factory=list)


def restored(question: QuizQuestion) -> list[list[Restored]]:
    """Return a question's text with the answer in place, as paragraphs of sentences."""
    if isinstance(question, InsertionQuestion):
        sentences = _filled(question.segments, {question.answer: question.sentence})
    elif isinstance(question, GappedQuestion):
        placed = [question.candidates[index] for index in question.answer]
        sentences = _filled(question.segments, dict(enumerate(placed)))
    else:
        sentences = []
        for index in question.answer:
            first, *rest = split_sentences(question.sentences[index])
            sentences += [_Sentence(first, is_at_a_seam=True), *map(_Sentence, rest)]
    sentences_with = Counter(
        stem for sentence in sentences for stem in wording.stems_of(sentence.text)
    )
    for before, after in pairwise(sentences):
        if after.is_at_a_seam:
            _mark_ties(before, after, sentences_with, len(sentences))
    paragraphs: list[list[Restored]] = []
    for sentence in sentences:
        if sentence.opens_paragraph or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(Restored(_runs(sentence), sentence.is_placed))
    return paragraphs


def _filled(segments: list[str], placed: dict[int, str]) -> list[_Sentence]:
    """Return the segments' sentences, with `placed[k]` after segment k."""
    sentences: list[_Sentence] = []
    opens_paragraph = False
    for hole, segment in enumerate(segments):
        for number, paragraph in enumerate(segment.split(PARAGRAPH_BREAK)):
            if number > 0:
                opens_paragraph = True
            for text in split_sentences(paragraph):
                is_at_a_seam = bool(sentences) and sentences[-1].is_placed
                sentences.append(_Sentence(text, False, opens_paragraph, is_at_a_seam))
                opens_paragraph = False
        if hole in placed:
            sentences.append(_Sentence(placed[hole], True, opens_paragraph, is_at_a_seam=True))
            opens_paragraph = False
    return sentences


def _mark_ties(
    before: _Sentence, after: _Sentence, sentences_with: Counter[str], count: int
) -> None:
    """Add to two neighbours' `ties` the connectives, pointing words and terms that link them.

    `sentences_with` says how many of the passage's `count` sentences hold each term.
    """
    cues = [*wording.connectives_in(after.text), *wording.pointing_words_in(after.text)]
    after.ties += cues
    # The later sentence's first mention of a term, and the earlier one's last, lie nearest.
    span_before = dict(wording.terms_in(before.text))
    span_after = dict(reversed(wording.terms_in(after.text)))
    shared = sorted(
        span_before.keys() & span_after.keys(),
        key=lambda stem: (sentences_with[stem], span_after[stem]),
    )
    # A term that runs through the whole passage ties no sentence to one place.
    telling = [stem for stem in shared if sentences_with[stem] <= max(3, count / 4)]
    marked = telling[:MOST_TERMS]
    if not telling and not cues:
        marked = shared[:1]
    for stem in marked:
        before.ties.append(span_before[stem])
        after.ties.append(span_after[stem])


def _runs(sentence: _Sentence) -> list[Run]:
    """Cut a sentence into its ties and the text between. Ties with only a space between join."""
    merged: list[list[int]] = []
    for start, end in sorted(sentence.ties):
        if merged and not sentence.text[merged[-1][1] : start].strip():
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    edges = [0, *(edge for span in merged for edge in span), len(sentence.text)]
    runs = [
        Run(sentence.text[start:end], is_tie=number % 2 == 1)
        for number, (start, end) in enumerate(pairwise(edges))
    ]
    return [run for run in runs if run.text]
