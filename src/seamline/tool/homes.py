"""Looking for a stray sentence's place in the other paragraphs of its document."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from seamline.decoding.structured import softmax
from seamline.documents.blocks import Block, Kind
from seamline.inference.belonging import stems_of
from seamline.inference.inserter import Inserter
from seamline.inference.judge import Kind as Verdict
from seamline.inputs.passages import Passage, Sentence, kind_of_paragraph, whole_sentences
from seamline.text.question import Question
from seamline.tool.results import Place

SEARCHED = 3  # paragraphs that the models read, so that the time does not grow with the document
MOST_SENTENCES = 20  # in such a paragraph
LEAST_PROBABILITY = 0.5  # that the sentence is in place there


class _Paragraph(NamedTuple):
    passage: Passage
    block: Block
    sentences: list[Sentence]


class Homes:
    """The paragraphs of one document."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages

    def find(
        self, model: Inserter, passage: Passage, block: Block, stray: Sentence
    ) -> Place | None:
        """Return the place that suits a stray from `block` best, if it suits it well."""
        candidates = self._candidates(block, stray)
        places = [(*_best_gap(model, home, stray), home) for home in candidates]
        if not places:
            return None
        probability, gap, home = max(places, key=lambda place: place[0])
        if probability < LEAST_PROBABILITY:
            return None
        to = home.passage.index_of(home.sentences[0].span) + gap
        if home.passage is passage and home.block.span > block.span:
            to -= 1  # the stray has left the earlier paragraph
        return Place(home.passage.id, to)

    def _candidates(self, block: Block, stray: Sentence) -> list[_Paragraph]:
        """Return those that share the most and the rarest words with it, and then the nearest."""
        shared: dict[int, float] = defaultdict(float)
        for stem in stems_of(stray.words):
            for index in self._holders.get(stem, []):
                shared[index] += 1 / len(self._holders[stem])

        def rank(index: int) -> tuple[float, int]:
            distance = abs(self._paragraphs[index].block.span[0] - stray.span[0])
            return -round(shared[index], 9), distance

        others = [index for index, home in enumerate(self._paragraphs) if home.block is not block]
        return [self._paragraphs[index] for index in sorted(others, key=rank)[:SEARCHED]]

    @cached_property
    def _paragraphs(self) -> list[_Paragraph]:
        paragraphs = [
            _Paragraph(passage, block, whole_sentences(passage.document, block))
            for passage in self._passages
            for block in passage.paragraphs
            if kind_of_paragraph(passage.document, block) is Kind.PROSE
        ]
        return [home for home in paragraphs if len(home.sentences) <= MOST_SENTENCES]

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        """The indices of the paragraphs that hold each stem."""
        holders = defaultdict(list)
        for index, home in enumerate(self._paragraphs):
            for stem in stems_of(" ".join(sentence.words for sentence in home.sentences)):
                holders[stem].append(index)
        return holders


def _best_gap(model: Inserter, home: _Paragraph, stray: Sentence) -> tuple[float, int]:
    """Return the judge's probability that the stray is in place at its likeliest gap, and that."""
    assert model.judge
    question = Question(["", *(sentence.words for sentence in home.sentences), ""], stray.words)
    [verdicts] = model.judge.slots([question.units(split=False)])
    gap = int(verdicts.scores.argmax())
    return float(softmax(verdicts.kinds[gap])[Verdict.IN_PLACE]), gap
