"""The insertion and ordering questions that a passage could give, and the wrong answers to each."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise, permutations
from typing import ClassVar

from seamline.decoding.structured import OrderScores
from seamline.inference import fairness
from seamline.inference.fairness import Arrangement
from seamline.lessons import wording
from seamline.lessons.judged import difficulty_of, question_id, segments_of
from seamline.lessons.questions import (
    BlocksQuestion,
    InsertionQuestion,
    Kind,
    OrderingQuestion,
    QuizQuestion,
)
from seamline.lessons.sections import Section, Sentence, word_count, words_of
from seamline.runtime.hashing import unit_hash

ORDER_SIZES = (4, 5)  # sentences, with the first
JUDGED_ORDERS = 5  # of the wrong orders, those that tempt the orderer most
BLOCKS_SIZES = (6, 7, 8)  # sentences, with the opening
BLOCK_WORDS = (18, 80)
OPENING_SENTENCES, BLOCK_SENTENCES = 2, 3  # at most
PASSAGE_WORDS = 240
LONG_PARAGRAPH = 4  # sentences
SHARED_TERMS = 2  # that two long paragraphs have if they are on one subject


@dataclass(frozen=True, eq=False)
class Proposal:
    """A question that a passage could give, before the judge has read it."""

    passage: list[Sentence]
    kind: ClassVar[Kind]

    @property
    def omissible_answers(self) -> int:
        """Return how many wrong answers need not be offered."""
        return 0

    @property
    def key_sentence(self) -> int:
        """Return the number of the sentence by which alike proposals of a kind are known.

        Once the judge has read one of them, the others are dropped.
        """
        return self.passage[0].number

    @property
    def seams(self) -> list[Sentence]:
        """Return the sentences whose join to the one before them the pupil must find."""
        return self.passage[1:]

    @cached_property
    def needs_reading(self) -> bool:
        """Say whether a pupil must understand the text, as no "First" and "Second" order it."""
        return sum(map(wording.counts_off, words_of(self.passage))) < 2

    @property
    def written(self) -> Arrangement:
        """Return the passage as its author arranged it."""
        return _without_breaks(list(range(len(self.passage))))

    def wrong_answers(self, scores: OrderScores) -> list[Arrangement]:
        """Return the passage as each wrong answer that the judge must read would leave it."""
        raise NotImplementedError

    def forms(self, leads: dict[int, float], fair: float, rng: random.Random) -> list[QuizQuestion]:
        """Return the question with each key that it can have.

        `leads` holds the author's lead over each wrong answer that may be offered, by its index.
        """
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class ToInsert(Proposal):
    """A passage with one sentence taken out.

    Gap k is the place after k of the sentences that stay, so the true gap is `taken`. The slots are
    the few gaps that a question offers.
    """

    taken: int  # the index in the passage of the sentence that is taken out
    slots: int  # how many the question offers
    least_forms: int  # how many different keys it must allow
    kind: ClassVar[Kind] = "insert"

    @property
    def omissible_answers(self) -> int:
        # A second key needs a second choice of slots.
        return min(1, len(self.passage) - self.slots - (self.least_forms - 1))

    @property
    def key_sentence(self) -> int:
        return self.passage[self.taken].number

    @property
    def seams(self) -> list[Sentence]:
        return self.passage[self.taken : self.taken + 2]

    @cached_property
    def needs_reading(self) -> bool:
        """Say whether neither an ordinal nor its subject's first mention gives the place away."""
        words = words_of(self.passage)
        is_counted = wording.counts_off(words[self.taken]) and not super().needs_reading
        return not (is_counted or wording.follows_first_mention(words, self.taken))

    @property
    def written(self) -> Arrangement:
        return self._arranged(self.taken)

    def wrong_answers(self, scores: OrderScores) -> list[Arrangement]:
        return [self._arranged(gap) for gap in self._wrong_gaps]

    def forms(self, leads: dict[int, float], fair: float, rng: random.Random) -> list[QuizQuestion]:
        """Return the question once for each slot that can be the right one.

        The wrong slots are the most tempting gaps on either side of the true one.
        """
        lead_at = {self._wrong_gaps[index]: lead for index, lead in leads.items()}
        ranked = sorted(lead_at, key=lead_at.__getitem__)
        before = [gap for gap in ranked if gap < self.taken]
        after = [gap for gap in ranked if gap > self.taken]
        forms: list[QuizQuestion] = []
        for key in range(self.slots):
            offered_gaps = [*before[:key], *after[: self.slots - 1 - key]]
            if len(offered_gaps) == self.slots - 1:
                texts, ends_paragraph = self._layout([self.taken, *offered_gaps])
                segments = segments_of(texts, ends_paragraph)
                difficulty = difficulty_of(min(lead_at[gap] for gap in offered_gaps), fair)
                missing = self.passage[self.taken].shown
                name = question_id(self.passage)
                forms.append(InsertionQuestion(name, "insert", missing, segments, key, difficulty))
        return forms

    @property
    def _wrong_gaps(self) -> list[int]:
        return [gap for gap in range(len(self.passage)) if gap != self.taken]

    @property
    def _staying(self) -> list[int]:
        """Return the indices in the passage of the sentences that are not taken out."""
        return [index for index in range(len(self.passage)) if index != self.taken]

    def _arranged(self, gap: int) -> Arrangement:
        """Return the passage with the missing sentence put in this gap."""
        staying = self._staying
        _, ends_paragraph = self._layout([gap])
        return Arrangement([*staying[:gap], self.taken, *staying[gap:]], ends_paragraph)

    def _layout(self, gaps: list[int]) -> tuple[list[str | None], list[bool]]:
        """Return the sentences that stay, with None in these gaps, and which end a paragraph."""
        staying = self._staying
        texts: list[str | None] = []
        ends_paragraph: list[bool] = []
        for gap in range(len(staying) + 1):
            is_inner = 0 < gap < len(staying)
            is_a_break = is_inner and self._has_break_between(staying[gap - 1], staying[gap])
            if gap in gaps:
                if is_a_break and self._opens_paragraph(gap):
                    ends_paragraph[-1] = True  # the break comes before the slot
                    is_a_break = False
                texts.append(None)
                ends_paragraph.append(False)
            if is_a_break:
                ends_paragraph[-1] = True
            if gap < len(staying):
                texts.append(self.passage[staying[gap]].shown)
                ends_paragraph.append(False)
        return texts, ends_paragraph

    def _has_break_between(self, first: int, second: int) -> bool:
        """Say whether a paragraph ends between the passage's sentences at these two indices."""
        return any(sentence.ends_paragraph for sentence in self.passage[first:second])

    def _opens_paragraph(self, gap: int) -> bool:
        """Say whether a slot at a paragraph break is printed after the break.

        A wrong slot takes either side of a break, or else the side would show the true one.
        """
        if gap == self.taken:
            return self.passage[gap].opens_paragraph
        return unit_hash("side of a break", self.passage[gap].words) < 0.5


@dataclass(frozen=True, eq=False)
class ToOrder(Proposal):
    """A passage whose sentences are all shuffled. The pupil is told which comes first.

    Out of their article, several of them can often open the passage, and each gives a good answer.
    """

    kind: ClassVar[Kind] = "order"

    def wrong_answers(self, scores: OrderScores) -> list[Arrangement]:
        """Return the few wrong orders that the orderer scores highest."""
        _, *wrong_orders = [[0, *rest] for rest in permutations(range(1, len(self.passage)))]
        tempting = fairness.leads(scores, wrong_orders).argsort(kind="stable")[:JUDGED_ORDERS]
        return [_without_breaks(wrong_orders[index]) for index in tempting]

    def forms(self, leads: dict[int, float], fair: float, rng: random.Random) -> list[QuizQuestion]:
        """Return a shuffle for each label that the answer can begin with.

        No shuffle keeps more than one of the author's joins.
        """
        name = question_id(self.passage)
        difficulty = difficulty_of(min(leads.values()), fair)
        shuffles = list(permutations(range(len(self.passage))))
        rng.shuffle(shuffles)
        by_first_label: dict[int, QuizQuestion] = {}
        for shuffle in shuffles:
            kept_joins = sum(second == first + 1 for first, second in pairwise(shuffle))
            if kept_joins < 2:
                texts = [self.passage[index].shown for index in shuffle]
                answer = _answer_to(shuffle)
                by_first_label[answer[0]] = OrderingQuestion(
                    name, "order", texts, answer, difficulty
                )
        return [by_first_label[label] for label in sorted(by_first_label)]


@dataclass(frozen=True, eq=False)
class ToOrderBlocks(Proposal):
    """A passage cut into a given opening and three blocks, which are shuffled."""

    cuts: tuple[int, ...]  # where each block starts
    kind: ClassVar[Kind] = "blocks"

    @property
    def seams(self) -> list[Sentence]:
        return [self.passage[cut] for cut in self.cuts]

    def wrong_answers(self, scores: OrderScores) -> list[Arrangement]:
        """Return the passage with its blocks in each order but the author's."""
        opening, *blocks = self._parts
        _, *wrong_orders = permutations(blocks)
        orders = [[index for part in (opening, *order) for index in part] for order in wrong_orders]
        return list(map(_without_breaks, orders))

    def forms(self, leads: dict[int, float], fair: float, rng: random.Random) -> list[QuizQuestion]:
        """Return the question with each shuffle of its blocks.

        As in the CSAT, the answer is any order but A, B, C.
        """
        name = question_id(self.passage)
        difficulty = difficulty_of(min(leads.values()), fair)
        texts = [" ".join(self.passage[index].shown for index in part) for part in self._parts]
        _, *shuffles = [(0, *shuffle) for shuffle in permutations(range(1, len(texts)))]
        return [
            BlocksQuestion(
                name, "blocks", [texts[i] for i in shuffle], _answer_to(shuffle), difficulty
            )
            for shuffle in shuffles
        ]

    @property
    def _parts(self) -> list[range]:
        """Return the indices in the passage of the opening's sentences, and of each block's."""
        return [range(*edges) for edges in pairwise([0, *self.cuts, len(self.passage)])]


def proposals_in(
    section: Section, kinds: list[Kind], slots: int, least_forms: int
) -> Iterator[Proposal]:
    """Yield every question of these kinds whose passage can stand by itself."""
    if "insert" in kinds:
        for passage in _passages(section, range(slots + least_forms - 1, slots + 3)):
            # The rest needs a beginning, and a last sentence can have only the last key.
            for taken in range(1, len(passage) - (least_forms - 1)):
                if passage[taken].can_move:
                    yield ToInsert(passage, taken, slots, least_forms)
    if "order" in kinds:
        for passage in _passages(section, ORDER_SIZES):
            if all(sentence.can_move for sentence in passage):
                yield ToOrder(passage)
    if "blocks" in kinds:
        for passage in _passages(section, BLOCKS_SIZES):
            for cuts in combinations(range(1, len(passage)), 3):
                if _are_blocks(passage, cuts):
                    yield ToOrderBlocks(passage, cuts)


def _passages(section: Section, sizes: range | tuple[int, ...]) -> Iterator[list[Sentence]]:
    """Yield each run of sentences of these sizes that can stand by itself, and is not too long."""
    for size in sizes:
        for start in range(len(section) - size + 1):
            passage = section[start : start + size]
            is_whole = passage[0].can_open and passage[-1].can_end
            if is_whole and word_count(passage) <= PASSAGE_WORDS and _is_on_one_subject(passage):
                yield passage


def _is_on_one_subject(passage: list[Sentence]) -> bool:
    """Say whether the two sides of each break between long paragraphs are linked by their words.

    Long paragraphs may be separate passages, which only happen to share a file.
    """
    for place, (last, first) in enumerate(pairwise(passage), 1):
        are_long = min(last.paragraph_size, first.paragraph_size) >= LONG_PARAGRAPH
        if last.ends_paragraph and are_long and first.can_open:
            before = {stem for sentence in passage[:place] for stem in sentence.stems}
            after = {stem for sentence in passage[place:] for stem in sentence.stems}
            if len(before & after) < SHARED_TERMS:
                return False
    return True


def _are_blocks(passage: list[Sentence], cuts: tuple[int, ...]) -> bool:
    """Say whether these cuts give an opening and blocks that suit a question.

    Each has a fitting size and no paragraph break inside, no block cuts a quotation, and at least
    two have several sentences.
    """
    opening, *blocks = [passage[start:end] for start, end in pairwise([0, *cuts, len(passage)])]
    if len(opening) > OPENING_SENTENCES or max(map(len, blocks)) > BLOCK_SENTENCES:
        return False
    if not all(BLOCK_WORDS[0] <= word_count(block) <= BLOCK_WORDS[1] for block in blocks):
        return False
    if any(block[0].opens_in_quotes or block[-1].ends_in_quotes for block in blocks):
        return False
    holds_a_break = any(
        sentence.ends_paragraph for part in (opening, *blocks) for sentence in part[:-1]
    )
    return not holds_a_break and sum(len(block) > 1 for block in blocks) >= 2


def _without_breaks(order: list[int]) -> Arrangement:
    """Return an order as an arrangement with no paragraph breaks, as items to order show none."""
    return Arrangement(order, [False] * len(order))


def _answer_to(shuffle: tuple[int, ...]) -> list[int]:
    """Return the order that undoes a shuffle: where in it each of the author's items stands."""
    return sorted(range(len(shuffle)), key=shuffle.__getitem__)
