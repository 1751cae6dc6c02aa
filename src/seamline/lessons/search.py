"""The search for questions. No two that it keeps share a sentence, so none gives another away.

The orderer screens every proposal of an article. The judge then reads the most promising one that
is still free, kind by kind, until none is left or the article's allowance of readings is spent.
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import OrderScores
from seamline.inference import fairness
from seamline.inference.fairness import Screening
from seamline.inference.inserter import Inserter
from seamline.lessons import gapped
from seamline.lessons.found import Found
from seamline.lessons.proposals import Proposal, proposals_in
from seamline.lessons.questions import Kind
from seamline.lessons.sections import Article, Section, free_runs, words_of

FEWEST_SENTENCES = 4  # that any question needs
# The judge's readings that an article is allowed, beside those of a gapped text.
READINGS_A_SENTENCE, LEAST_READINGS = 1.3, 16
ORDERER_READING = 0.4  # its cost, in the judge's readings
# What a proposal's margin is expected to be, as shares of the fair one: the least for the orderer
# to read it, the least for the judge to read it, and the most that makes it any more welcome.
WORTH_SCREENING, WORTH_JUDGING, SURE = 0.25, 0.7, 2.0
DOUBTFUL = 0.5  # of the fair margin; a question with less is not even shown as doubtful
GAPPED_SENTENCES, SHARED_GAPPED_SENTENCES = 45, 24  # at most: by itself, and on a mixed sheet


@dataclass(frozen=True)
class Wishes:
    kinds: list[Kind]
    margins: Mapping[Kind, float]  # the least that is fair, in log-odds
    slots: int = 4
    versions: int = 1
    count: int | None = None  # with one, questions that need reading are looked for first
    seed: int = 0

    @property
    def least_forms(self) -> int:
        """Return how many keys a question must allow, so that neighbours have other ones."""
        return min(self.versions, 2)


class Step(NamedTuple):
    progress: float  # from 0 to 1
    found: Found | None  # the question that this step read, fair or doubtful


@dataclass
class _Work:
    """What is known of one article, and what is left to try."""

    article: Article
    allowance: float
    spent: float = 0
    screened: int = 0  # sections
    joins: dict[int, float] = field(default_factory=dict)  # by the later sentence's number
    promise: dict[Proposal, float] = field(default_factory=dict)
    tried_for_gaps: set[int] = field(default_factory=set)  # sentences' numbers
    is_finished: bool = False

    @cached_property
    def numbers(self) -> set[int]:
        return {sentence.number for section in self.article for sentence in section}


class Search:
    """`steps` may be left at any point, and called again to go on."""

    def __init__(self, articles: list[Article], model: Inserter, wishes: Wishes) -> None:
        self.model, self.wishes = model, wishes
        self.kept: list[Found] = []  # in the order in which they were found
        self._doubtful: list[Found] = []
        self._rng = random.Random(wishes.seed)
        self._works = [_Work(article, _allowance(article)) for article in articles]
        self._rng.shuffle(self._works)
        self._takes_shallow = wishes.count is None

    def steps(self) -> Iterator[Step]:
        """Yield after every few readings. A fair question is kept before it is yielded."""
        while work := self._next_work():
            for found in self._advance(work):
                if found and found.is_fair:
                    self.kept.append(found)
                elif found:
                    self._doubtful.append(found)
                yield Step(self._progress(), found)

    def another(self) -> Iterator[Step]:
        """Yield steps until one more is kept or nothing is left, with a new allowance."""
        for work in self._works:
            work.allowance = work.spent + _allowance(work.article)
            work.is_finished = False
        for step in self.steps():
            yield step
            if step.found and step.found.is_fair:
                return

    def doubtful(self) -> list[Found]:
        """Return the questions that fell short of the margin, and that could still be kept."""
        taken = self._taken()
        return [found for found in self._doubtful if taken.isdisjoint(found.sentences)]

    def keep(self, found: Found) -> None:
        """Keep a doubtful or a dropped question after all."""
        if not self._taken().isdisjoint(found.sentences):
            raise ValueError("it shares a sentence with a question that is kept")
        self.kept.append(found)

    def drop(self, found: Found) -> None:
        """Free its sentences for other questions. It is not found again."""
        self.kept.remove(found)

    def _next_work(self) -> _Work | None:
        """Return the article with the fewest questions, so that a few are spread over all."""
        if not self._takes_shallow and all(work.is_finished for work in self._works):
            self._takes_shallow = True
            for work in self._works:
                work.allowance += _allowance(work.article) / 2
                work.is_finished = False
        firsts = {found.sentences[0] for found in self.kept}
        waiting = (work for work in self._works if not work.is_finished)
        return min(waiting, key=lambda work: len(work.numbers & firsts), default=None)

    def _advance(self, work: _Work) -> Iterator[Found | None]:
        if work.screened < len(work.article):
            self._screen(work, work.article[work.screened])
            work.screened += 1
            yield None
            return
        text = self._text_for_gaps(work)
        proposal = self._most_welcome(work) if work.spent < work.allowance else None
        # A gapped text needs room, so it goes first. A second one gets only what is left.
        numbers = work.numbers
        has_one = any(found.kind == "fill" and found.sentences[0] in numbers for found in self.kept)
        if text and not (has_one and proposal):
            yield from self._gapped_text(work, text)
        elif proposal:
            yield self._examine(work, proposal)
        else:
            work.is_finished = True
            yield None

    def _screen(self, work: _Work, section: Section) -> None:
        wishes = self.wishes
        proposals = list(proposals_in(section, wishes.kinds, wishes.slots, wishes.least_forms))
        may_have_gaps = "fill" in wishes.kinds and len(section) >= gapped.FEWEST_SENTENCES
        if not (proposals or may_have_gaps):
            return
        breaks = [sentence.ends_paragraph for sentence in section]
        joins = fairness.firmness_of_joins(self.model, words_of(section), breaks)
        work.joins |= {s.number: join for s, join in zip(section, joins, strict=True)}
        screening = Screening(self.model, words_of(section))
        for proposal in proposals:
            start = proposal.passage[0].number - section[0].number
            scores = screening.scores(start, start + len(proposal.passage))
            expected, fair = _expected_margin(work, proposal, scores), wishes.margins[proposal.kind]
            if expected >= WORTH_SCREENING * fair:
                work.promise[proposal] = min(expected, SURE * fair) - fair + self._rng.random()

    def _most_welcome(self, work: _Work) -> Proposal | None:
        """Return the best proposal that is still free. Kinds that the sheet lacks go first."""
        room = {}  # the free sentences before and after each free one
        for run in free_runs(work.article, self._taken()):
            for place, sentence in enumerate(run):
                room[sentence.number] = place, len(run) - 1 - place
        counts = Counter(found.kind for found in self.kept)
        fewest = min((counts[kind] for kind in self.wishes.kinds if kind != "fill"), default=0)

        def welcome(proposal: Proposal) -> float:
            first, last = proposal.passage[0], proposal.passage[-1]
            beside = room[first.number][0], room[last.number][1]
            stranded = sum(size for size in beside if size < FEWEST_SENTENCES)
            used = len(proposal.passage) + stranded
            is_whole = first.opens_paragraph + last.ends_paragraph
            surplus = min(counts[proposal.kind] - fewest, 2)
            # Nearly any passage can give an insertion question, so the other kinds choose first.
            is_scarce = proposal.kind != "insert"
            merit = work.promise[proposal] + 0.75 * is_whole + 1.5 * is_scarce
            return merit - 0.5 * used - 2 * surplus

        free = [
            proposal
            for proposal in work.promise
            if all(sentence.number in room for sentence in proposal.passage)
            and (self._takes_shallow or proposal.needs_reading)
        ]
        return max(free, key=welcome, default=None)

    def _examine(self, work: _Work, proposal: Proposal) -> Found | None:
        del work.promise[proposal]
        words, fair = words_of(proposal.passage), self.wishes.margins[proposal.kind]
        if not fairness.fits_the_judge(self.model, words):
            return None
        scores = fairness.exact_scores(self.model, words)
        work.spent += ORDERER_READING
        if _expected_margin(work, proposal, scores) < WORTH_JUDGING * fair:
            return None
        for other in list(work.promise):
            if (other.kind, other.crux) == (proposal.kind, proposal.crux):
                del work.promise[other]

        leads: dict[int, float] = {}
        rivals = proposal.rivals(scores)
        work.spent += 1
        for index, lead in fairness.judged_leads(
            self.model, words, scores, proposal.written, rivals
        ):
            work.spent += 1
            leads[index] = lead
            if sum(lead < DOUBTFUL * fair for lead in leads.values()) > proposal.spare_rivals:
                return None
        closest = min(leads, key=leads.__getitem__)
        if proposal.spare_rivals and leads[closest] < fair:
            del leads[closest]  # a second good answer, which is then not offered
        forms = proposal.forms(leads, fair, self._rng)
        if len(forms) < self.wishes.least_forms:
            return None
        margin, numbers = min(leads.values()), [sentence.number for sentence in proposal.passage]
        return Found(proposal.kind, forms, numbers, [margin], is_fair=margin >= fair)

    def _text_for_gaps(self, work: _Work) -> Section:
        """Return the longest text that has not been tried, or nothing."""
        if "fill" not in self.wishes.kinds:
            return []
        taken = self._taken()
        free = [sentence for run in free_runs(work.article, taken) for sentence in run]
        candidates = {sentence.number for sentence in free if gapped.can_be_a_candidate(sentence)}
        most = GAPPED_SENTENCES if self.wishes.kinds == ["fill"] else SHARED_GAPPED_SENTENCES
        texts = []
        for run in free_runs(work.article, taken | work.tried_for_gaps):
            outside = candidates - {sentence.number for sentence in run}
            texts.append(gapped.text_for_gaps(run, most, len(outside) >= gapped.KEPT_FOR_A_SPARE))
        return max(texts, key=len, default=[])

    def _gapped_text(self, work: _Work, text: Section) -> Iterator[Found | None]:
        is_alone = self.wishes.kinds == ["fill"]
        search = gapped.GapSearch(self.model, text, self.wishes.margins["fill"])
        yield from search.take_out(gapped.firmness_of(text, work.joins, self._rng))
        gaps, found = search.gaps, None
        if len(gaps) >= gapped.FEWEST_GAPS:
            shown = range(len(text)) if is_alone else gapped.trimmed(text, gaps)
            runs = free_runs(work.article, self._taken() | {text[place].number for place in shown})
            # A spare from the middle of a run would spoil it for other questions.
            outside = [sentence for run in runs for sentence in (run if is_alone else _edges(run))]
            spares = list(filter(gapped.can_be_a_candidate, outside))
            if chosen := (yield from search.choose_spare(spares)):
                spare, gaps = chosen
                shown = shown if is_alone else gapped.trimmed(text, gaps)
                found = gapped.gapped_text(search, shown, gaps, spare, self._rng)
        # While it paused, its caller may have kept a question that overlaps it.
        if not found or self._taken().isdisjoint(found.sentences):
            work.tried_for_gaps |= {sentence.number for sentence in text}
            yield found

    def _taken(self) -> set[int]:
        return {number for found in self.kept for number in found.sentences}

    def _progress(self) -> float:
        taken, done = self._taken(), 0.0
        for work in self._works:
            settled = len(work.numbers & taken) / len(work.numbers)
            share = max(settled, work.spent / work.allowance, 0.1 if work.screened else 0)
            done += len(work.numbers) * (1 if work.is_finished else min(share, 0.99))
        return done / sum(len(work.numbers) for work in self._works)


def _allowance(article: Article) -> float:
    return max(LEAST_READINGS, READINGS_A_SENTENCE * sum(map(len, article)))


def _expected_margin(work: _Work, proposal: Proposal, scores: OrderScores) -> float:
    """Return the orderer's lead over the closest rival, plus how firm the judge finds the seams.

    On validation prose, that sum less one comes close to the margin, for each kind.
    """
    orders = [rival.order for rival in proposal.rivals(scores)]
    lead = np.sort(fairness.leads(scores, orders))[proposal.spare_rivals]
    firmness = np.mean([work.joins[sentence.number] for sentence in proposal.seams])
    return float(lead + firmness - 1)


def _edges(run: Section) -> Section:
    return run if len(run) <= 2 * FEWEST_SENTENCES else [*run[:2], *run[-3:]]
