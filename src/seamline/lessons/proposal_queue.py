"""The proposals of one article in the order in which the judge reads them, and that reading.

The orderer is cheap, so it screens every proposal. It misjudges some, so those that it finds
unlikely are kept for when the likely ones have run out.
"""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from seamline.decoding.structured import OrderScores
from seamline.inference import fairness
from seamline.inference.fairness import Screening
from seamline.inference.inserter import Inserter
from seamline.lessons import gapped
from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.proposals import Proposal, proposals_in
from seamline.lessons.questions import Kind
from seamline.lessons.sections import Article, Section, free_runs, words_of
from seamline.lessons.wishes import Wishes

FEWEST_SENTENCES = 4  # that any question needs
ORDERER_READING = 0.4  # its cost, in the judge's readings

# These are margins, as shares of the fair one.
HOPELESS = -0.2  # a proposal that is expected to have less is never judged
LIKELY_WHEN_SCREENED = 0.25  # one that is expected to have less is unlikely
LIKELY_WHEN_READ = 0.7  # the same, once the orderer has read its passage alone
SURE = 3.0  # a wider expected margin raises a proposal's priority no further
DOUBTFUL = 0.5  # a question with less is not even shown as doubtful


class _Room(NamedTuple):
    """How many free sentences lie on each side of a free one."""

    before: int
    after: int


class ProposalQueue:
    def __init__(
        self, article: Article, model: Inserter, wishes: Wishes, rng: random.Random
    ) -> None:
        self._article = article
        self._model = model
        self._wishes = wishes
        self._rng = rng
        self._priority: dict[Proposal, float] = {}
        self._unlikely: set[Proposal] = set()
        self.readings = 0.0  # that judging has cost so far
        # The judge's log-odds that a sentence follows the one before, by the sentence's number.
        self.joins: dict[int, float] = {}

    def screen(self, section: Section) -> None:
        """Add the section's proposals that may turn out to be fair."""
        wishes = self._wishes
        proposals = list(proposals_in(section, wishes.kinds, wishes.slots, wishes.least_forms))
        may_have_gaps = "fill" in wishes.kinds and len(section) >= gapped.FEWEST_SENTENCES
        if not (proposals or may_have_gaps):
            return
        breaks = [sentence.ends_paragraph for sentence in section]
        joins = fairness.firmness_of_joins(self._model, words_of(section), breaks)
        for sentence, join in zip(section, joins, strict=True):
            self.joins[sentence.number] = join

        screening = Screening(self._model, words_of(section))
        for proposal in proposals:
            start = proposal.passage[0].number - section[0].number
            scores = screening.scores(start, start + len(proposal.passage))
            self._add(proposal, self._expected_margin(proposal, scores), LIKELY_WHEN_SCREENED)

    def is_likely(self, proposal: Proposal) -> bool:
        """Say whether the proposal is expected to be fair, as far as it has been read."""
        return proposal not in self._unlikely

    def best(self, taken: set[int], kept: Counter[Kind], takes_shallow: bool) -> Proposal | None:
        """Return the proposal to judge next, of those that have none of the `taken` sentences.

        `kept` counts the sheet's questions by kind. A shallow proposal is one that a pupil can
        answer from surface cues.
        """
        room = {}
        for run in free_runs(self._article, taken):
            for place, sentence in enumerate(run):
                room[sentence.number] = _Room(before=place, after=len(run) - 1 - place)
        available = [
            proposal
            for proposal in self._priority
            if all(sentence.number in room for sentence in proposal.passage)
            and (takes_shallow or proposal.needs_reading)
        ]
        likely = [proposal for proposal in available if self.is_likely(proposal)]
        if likely:
            return max(likely, key=lambda proposal: self._merit(proposal, room, kept))
        return max(available, key=lambda proposal: self._priority[proposal], default=None)

    def judge(self, proposal: Proposal) -> JudgedQuestion | None:
        """Take a proposal off the queue, and return its question if that is fair or doubtful.

        A likely one that the orderer now finds unlikely goes back on the queue instead.
        """
        del self._priority[proposal]
        words = words_of(proposal.passage)
        fair = self._wishes.margins[proposal.kind]
        if not fairness.fits_the_judge(self._model, words):
            return None
        scores = fairness.exact_scores(self._model, words)
        self.readings += ORDERER_READING
        expected = self._expected_margin(proposal, scores)
        if expected < HOPELESS * fair:
            return None
        if expected < LIKELY_WHEN_READ * fair and self.is_likely(proposal):
            self._add(proposal, expected, LIKELY_WHEN_READ)
            return None
        self._remove_those_like(proposal)

        leads = self._leads_over_wrong_answers(proposal, scores)
        if leads is None:
            return None
        closest = min(leads, key=lambda answer: leads[answer])
        if proposal.omissible_answers and leads[closest] < fair:
            del leads[closest]  # a second good answer, which is then not offered
        forms = proposal.forms(leads, fair, self._rng)
        if len(forms) < self._wishes.least_forms:
            return None
        margin = min(leads.values())
        numbers = [sentence.number for sentence in proposal.passage]
        return JudgedQuestion(proposal.kind, forms, numbers, [margin], is_fair=margin >= fair)

    def _add(self, proposal: Proposal, expected_margin: float, likely_share: float) -> None:
        """Queue a proposal by its expected margin, unless that is hopeless.

        It is marked as unlikely if it has less than `likely_share` of the fair margin.
        """
        fair = self._wishes.margins[proposal.kind]
        if expected_margin < HOPELESS * fair:
            return
        if expected_margin < likely_share * fair:
            self._unlikely.add(proposal)
        self._priority[proposal] = min(expected_margin, SURE * fair) - fair + self._rng.random()

    def _merit(self, proposal: Proposal, room: dict[int, _Room], kept: Counter[Kind]) -> float:
        """Return a proposal's priority, adjusted for what it would do to the rest of the sheet."""
        first, last = proposal.passage[0], proposal.passage[-1]
        leftovers = [room[first.number].before, room[last.number].after]
        wasted = sum(size for size in leftovers if size < FEWEST_SENTENCES)
        paragraph_edges = first.opens_paragraph + last.ends_paragraph
        rarest = min((kept[kind] for kind in self._wishes.kinds if kind != "fill"), default=0)
        surplus_of_its_kind = min(kept[proposal.kind] - rarest, 2)

        merit = self._priority[proposal] + 0.75 * paragraph_edges
        if proposal.kind != "insert":
            merit += 1.5  # nearly any passage can give an insertion, so other kinds choose first
        merit -= 0.5 * (len(proposal.passage) + wasted)
        return merit - 2 * surplus_of_its_kind

    def _remove_those_like(self, proposal: Proposal) -> None:
        """Take the proposals of the same kind and key sentence off the queue."""
        for other in list(self._priority):
            if other.kind == proposal.kind and other.key_sentence == proposal.key_sentence:
                del self._priority[other]

    def _leads_over_wrong_answers(
        self, proposal: Proposal, scores: OrderScores
    ) -> dict[int, float] | None:
        """Return the author's lead by each wrong answer's index, or None once too many are good."""
        least_lead = DOUBTFUL * self._wishes.margins[proposal.kind]
        words = words_of(proposal.passage)
        wrong_answers = proposal.wrong_answers(scores)
        judged = fairness.judged_leads(self._model, words, scores, proposal.written, wrong_answers)
        self.readings += 1  # of the passage as it was written
        leads = {}
        too_good = 0
        for index, lead in judged:
            self.readings += 1
            leads[index] = lead
            if lead < least_lead:
                too_good += 1
            if too_good > proposal.omissible_answers:
                return None
        return leads

    def _expected_margin(self, proposal: Proposal, scores: OrderScores) -> float:
        """Return the orderer's lead over the closest wrong answer, plus the judge's mean join.

        On validation prose, that sum less one comes close to the margin, for each kind.
        """
        orders = [answer.order for answer in proposal.wrong_answers(scores)]
        lead = np.sort(fairness.leads(scores, orders))[proposal.omissible_answers]
        mean_join = np.mean([self.joins[sentence.number] for sentence in proposal.seams])
        return float(lead + mean_join - 1)
