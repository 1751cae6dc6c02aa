"""The search for questions. No two that it keeps share a sentence, so none gives another away.

It screens an article, and makes its gapped text. It then judges the best proposal that is still
free, again and again, until none is left or the article's allowance of readings is spent.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from seamline.inference.inserter import Inserter
from seamline.lessons import gapped
from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.proposal_queue import FEWEST_SENTENCES, ProposalQueue
from seamline.lessons.proposals import Proposal
from seamline.lessons.sections import Article, Section, Sentence, free_runs
from seamline.lessons.wishes import Wishes

# The judge's readings that an article is allowed, beside those of a gapped text.
READINGS_A_SENTENCE, LEAST_READINGS = 1.3, 16
GAPPED_SENTENCES, SHARED_GAPPED_SENTENCES = 45, 24  # at most: by itself, and on a mixed sheet


class Step(NamedTuple):
    progress: float  # from 0 to 1
    question: JudgedQuestion | None  # that this step read to the end, fair or doubtful


@dataclass
class _Work:
    """How far the search of one article has come."""

    article: Article
    queue: ProposalQueue
    allowance: float  # in the judge's readings
    screened_sections: int = 0
    tried_for_gaps: set[int] = field(default_factory=set)  # sentences' numbers
    is_finished: bool = False

    @cached_property
    def numbers(self) -> set[int]:
        return {sentence.number for section in self.article for sentence in section}


class Search:
    """Finds fair questions in articles, and gathers them in `kept`.

    `steps` may be left at any point, and called again to go on.
    """

    def __init__(self, articles: list[Article], model: Inserter, wishes: Wishes) -> None:
        self.model = model
        self.wishes = wishes
        self.kept: list[JudgedQuestion] = []  # in the order in which they were found
        self._doubtful: list[JudgedQuestion] = []
        self._rng = random.Random(wishes.seed)
        self._works = [
            _Work(article, ProposalQueue(article, model, wishes, self._rng), _allowance(article))
            for article in articles
        ]
        self._rng.shuffle(self._works)
        # With a count, the questions that need no reading wait until the others have run out.
        self._takes_shallow = wishes.count is None

    def steps(self) -> Iterator[Step]:
        """Run the search, and yield its progress after every few readings.

        A fair question is kept before it is yielded.
        """
        while work := self._next_work():
            for question in self._advance(work):
                if question and question.is_fair:
                    self.kept.append(question)
                elif question:
                    self._doubtful.append(question)
                yield Step(self._progress(), question)

    def another(self) -> Iterator[Step]:
        """Yield steps until one more is kept or nothing is left, with a new allowance."""
        for work in self._works:
            work.allowance = work.queue.readings + _allowance(work.article)
            work.is_finished = False
        for step in self.steps():
            yield step
            if step.question and step.question.is_fair:
                return

    def doubtful(self) -> list[JudgedQuestion]:
        """Return the questions that fell short of the margin, and that could still be kept."""
        taken = self._taken()
        return [question for question in self._doubtful if taken.isdisjoint(question.sentences)]

    def keep(self, question: JudgedQuestion) -> None:
        """Keep a doubtful or a dropped question after all."""
        if not self._taken().isdisjoint(question.sentences):
            raise ValueError("it shares a sentence with a question that is kept")
        self.kept.append(question)

    def drop(self, question: JudgedQuestion) -> None:
        """Remove a kept question, which frees its sentences for others. It is not found again."""
        self.kept.remove(question)

    def _next_work(self) -> _Work | None:
        """Return the unfinished article with the fewest questions, or None if all are finished.

        So a few questions are spread over all. If shallow proposals have been waiting, the articles
        are first opened again for those.
        """
        if not self._takes_shallow and all(work.is_finished for work in self._works):
            self._takes_shallow = True
            for work in self._works:
                work.allowance += _allowance(work.article) / 2
                work.is_finished = False
        unfinished = [work for work in self._works if not work.is_finished]
        return min(unfinished, key=lambda work: len(self._kept_from(work)), default=None)

    def _advance(self, work: _Work) -> Iterator[JudgedQuestion | None]:
        """Do the article's next piece of work, and yield at each pause in it."""
        if work.screened_sections < len(work.article):
            work.queue.screen(work.article[work.screened_sections])
            work.screened_sections += 1
            yield None
            return
        text = self._text_for_gaps(work)
        proposal = self._next_proposal(work)
        # A gapped text needs room, so it goes first. A second one gets only what is left.
        has_gapped_text = any(question.kind == "fill" for question in self._kept_from(work))
        has_likely_proposal = proposal is not None and work.queue.is_likely(proposal)
        if text and not (has_gapped_text and has_likely_proposal):
            yield from self._make_gapped_text(work, text)
        elif proposal:
            yield work.queue.judge(proposal)
        else:
            work.is_finished = True
            yield None

    def _next_proposal(self, work: _Work) -> Proposal | None:
        """Return the article's best free proposal, or None if it has none or no allowance left."""
        if work.queue.readings >= work.allowance:
            return None
        kept_kinds = Counter(question.kind for question in self.kept)
        return work.queue.best(self._taken(), kept_kinds, self._takes_shallow)

    def _text_for_gaps(self, work: _Work) -> Section:
        """Return the longest free text that has not been tried for gaps, or an empty one."""
        if "fill" not in self.wishes.kinds:
            return []
        taken = self._taken()
        free = [sentence for run in free_runs(work.article, taken) for sentence in run]
        candidates = {sentence.number for sentence in free if gapped.can_be_a_candidate(sentence)}
        most = GAPPED_SENTENCES if self._wants_only_gaps else SHARED_GAPPED_SENTENCES
        texts = []
        for run in free_runs(work.article, taken | work.tried_for_gaps):
            outside = candidates - {sentence.number for sentence in run}
            has_spares = len(outside) >= gapped.KEPT_FOR_A_SPARE
            texts.append(gapped.text_for_gaps(run, most, has_spares))
        return max(texts, key=len, default=[])

    def _make_gapped_text(self, work: _Work, text: Section) -> Iterator[JudgedQuestion | None]:
        """Search a text for gaps and a spare. Yield None at each pause, and last any question."""
        search = gapped.GapSearch(self.model, text, self.wishes.margins["fill"])
        yield from search.take_out(gapped.firmness_of(text, work.queue.joins, self._rng))
        question = None
        if len(search.gaps) >= gapped.FEWEST_GAPS:
            printed = {text[place].number for place in self._printed_part(text, search.gaps)}
            choice = yield from search.choose_spare(self._possible_spares(work, printed))
            if choice:
                spare, gaps = choice
                part = self._printed_part(text, gaps)
                question = gapped.gapped_text(search, part, gaps, spare, self._rng)
        if question and not self._taken().isdisjoint(question.sentences):
            return  # during a pause, the caller kept a question that overlaps this one
        work.tried_for_gaps |= {sentence.number for sentence in text}
        yield question

    def _printed_part(self, text: Section, gaps: list[int]) -> range:
        """Return the indices of the sentences to print: all, or on a mixed sheet the fewest."""
        if self._wants_only_gaps:
            return range(len(text))
        return gapped.trimmed(text, gaps)

    def _possible_spares(self, work: _Work, printed: set[int]) -> list[Sentence]:
        """Return the free sentences, outside the `printed` numbers, that could be the spare."""
        sentences = []
        for run in free_runs(work.article, self._taken() | printed):
            if self._wants_only_gaps or len(run) <= 2 * FEWEST_SENTENCES:
                sentences += run
            else:  # a spare from its middle would spoil the run for other questions
                sentences += [*run[:2], *run[-3:]]
        return [sentence for sentence in sentences if gapped.can_be_a_candidate(sentence)]

    @property
    def _wants_only_gaps(self) -> bool:
        return self.wishes.kinds == ["fill"]

    def _kept_from(self, work: _Work) -> list[JudgedQuestion]:
        return [question for question in self.kept if question.sentences[0] in work.numbers]

    def _taken(self) -> set[int]:
        """Return the numbers of the sentences that the kept questions print."""
        return {number for question in self.kept for number in question.sentences}

    def _progress(self) -> float:
        """Return the share of the search that is done, with each article weighted by its size."""
        taken = self._taken()
        done = sum(len(work.numbers) * _share_done(work, taken) for work in self._works)
        return done / sum(len(work.numbers) for work in self._works)


def _allowance(article: Article) -> float:
    """Return how many of the judge's readings an article may cost."""
    return max(LEAST_READINGS, READINGS_A_SENTENCE * sum(map(len, article)))


def _share_done(work: _Work, taken: set[int]) -> float:
    """Estimate how much of an article's search is done, from 0 to 1."""
    if work.is_finished:
        return 1
    of_sentences = len(work.numbers & taken) / len(work.numbers)
    of_readings = work.queue.readings / work.allowance
    for_screening = 0.1 if work.screened_sections else 0
    return min(max(of_sentences, of_readings, for_screening), 0.99)
