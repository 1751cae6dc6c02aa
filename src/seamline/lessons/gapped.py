"""Making a gapped text: sentences are taken out one by one, while every gap keeps one answer."""

import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from seamline.decoding.assignment import assign
from seamline.inference import filler
from seamline.inference.inserter import Inserter
from seamline.lessons.judged import JudgedQuestion, difficulty_of, question_id, segments_of
from seamline.lessons.questions import GappedQuestion, QuizQuestion
from seamline.lessons.sections import Section, Sentence

FEWEST_GAPS, MOST_GAPS = 4, 6
FEWEST_SENTENCES = 10  # in the text, with those that are taken out
CROWDING = 6.0  # the firmness that a gap loses, over its distance to the nearest other
FEWEST_WORDS = 7  # in a sentence that is taken out, or spare
MOST_FAILURES = 9  # sentences that are tried in vain
SPARES_TRIED = 6
KEPT_FOR_A_SPARE = 3  # sentences at the end, where the text would else be the whole article


@dataclass
class GapSearch:
    """The search in one text. A gap is named by the index of its sentence."""

    model: Inserter
    text: Section
    fair: float  # the least margin that each gap must have, in log-odds
    gaps: list[int] = field(default_factory=list)
    # A cache, by the index at which the context starts, the gap, and the candidate's number.
    _scores: dict[tuple[int, int, int], float] = field(default_factory=dict)

    def take_out(self, firmness: dict[int, float]) -> Iterator[None]:
        """Fill `gaps` with sentences that stay fair together, and yield after each try.

        `firmness` has the sentences that may be taken out, as `firmness_of` gives them.
        """
        waiting = list(firmness)
        failures = 0
        while waiting and len(self.gaps) < MOST_GAPS and failures < MOST_FAILURES:
            if len(self.gaps) + _room_for_gaps(waiting) < FEWEST_GAPS:
                break
            tried = self._next_to_try(waiting, firmness)
            self.gaps.append(tried)
            if self._is_still_fair(tried):
                waiting = _not_beside(waiting, tried)
            else:
                self.gaps.remove(tried)
                waiting.remove(tried)
                failures += 1
            yield
        self.gaps.sort()

    def choose_spare(
        self, outside: list[Sentence]
    ) -> Generator[None, None, tuple[Sentence, list[int]] | None]:
        """Return a spare candidate from `outside`, and the gaps that stay fair beside it.

        It gives up a gap or two only if no spare that it tries leaves them all, and returns None if
        too few are left. It yields between tries, so that its caller can pause.
        """
        gaps = self.gaps
        stems = {stem for sentence in self.text for stem in sentence.stems}

        def temptation(sentence: Sentence) -> float:
            """Return roughly the share of its terms that the text has too."""
            return len(sentence.stems & stems) / (len(sentence.stems) + 2)

        # The gap that its own sentence fits worst is the likeliest to take another.
        weakest_first = sorted(gaps, key=lambda gap: self._score(gap, self.text[gap]))
        best = None
        gaps_needed = FEWEST_GAPS
        tempting = filter(temptation, outside)
        for spare in sorted(tempting, key=temptation, reverse=True)[:SPARES_TRIED]:
            fair_gaps = list(gaps)
            for gap in weakest_first:
                if len(fair_gaps) >= gaps_needed and self._lead(gap, spare) < self.fair:
                    fair_gaps.remove(gap)
            while len(fair_gaps) >= gaps_needed:
                margins = self.margins(fair_gaps, spare)
                if margins.min() >= self.fair:
                    break
                del fair_gaps[margins.argmin()]
            if len(fair_gaps) >= gaps_needed:
                best = spare, fair_gaps
                gaps_needed = len(fair_gaps) + 1  # a later spare must do better
            if gaps_needed > len(gaps):
                break
            yield
        return best

    def margins(self, gaps: list[int], spare: Sentence | None = None) -> np.ndarray:
        """Return the log-odds of each gap's own sentence, given all the candidates."""
        candidates = [self.text[gap] for gap in gaps]
        if spare:
            candidates.append(spare)
        scores = [[self._score(gap, candidate) for candidate in candidates] for gap in gaps]
        _, probabilities = assign(np.array(scores))  # [gaps, candidates]
        chances = probabilities.diagonal().clip(1e-9, 1 - 1e-9)
        return np.log(chances / (1 - chances))

    def _is_still_fair(self, tried: int) -> bool:
        """Say whether the gaps are fair together, now that `tried` is one of them.

        Each gap must prefer its own sentence, and no exchange of sentences may come close.
        """
        _, *nearest_first = sorted(self.gaps, key=lambda gap: abs(gap - tried))
        for gap in nearest_first:
            new_gap_lead = self._lead(tried, self.text[gap])
            if new_gap_lead <= 0:
                return False
            old_gap_lead = self._lead(gap, self.text[tried])
            if old_gap_lead <= 0 or new_gap_lead + old_gap_lead < self.fair:
                return False
        return bool(self.margins(self.gaps).min() >= self.fair)

    def _next_to_try(self, waiting: list[int], firmness: dict[int, float]) -> int:
        """Return the firmest waiting gap that is not crowded, and leaves room for enough others."""

        def priority(gap: int) -> float:
            distance = min((abs(gap - other) for other in self.gaps), default=len(self.text))
            return firmness[gap] - CROWDING / distance

        needed = min(FEWEST_GAPS + 1 - len(self.gaps), _room_for_gaps(waiting)) - 1
        possible = [gap for gap in waiting if _room_for_gaps(_not_beside(waiting, gap)) >= needed]
        return max(possible, key=priority)

    def _lead(self, gap: int, candidate: Sentence) -> float:
        """Return by how much the gap's own sentence outscores this candidate there."""
        return self._score(gap, self.text[gap]) - self._score(gap, candidate)

    def _score(self, gap: int, candidate: Sentence) -> float:
        """Return the score that `fill` gives a candidate in a gap, from the nearest sentences."""
        start = gap - 1 if gap - 2 in self.gaps else max(0, gap - 2)
        cache_key = start, gap, candidate.number
        if cache_key not in self._scores:
            context = self.text[start : gap + 2]
            texts = [None if sentence is self.text[gap] else sentence.words for sentence in context]
            segments = segments_of(texts, _breaks(context, [self.text[gap]]))
            evidence = filler.evidence(self.model, segments, [candidate.words])
            weights = filler.UNFITTED if self.model.filling is None else self.model.filling
            self._scores[cache_key] = float(evidence[0, 0] @ weights)
        return self._scores[cache_key]


def text_for_gaps(run: Section, most_sentences: int, has_spares: bool) -> Section:
    """Return the start of a run, from its first good opening to a good ending. It may be empty.

    It has at most `most_sentences`. Unless the article `has_spares` outside the run, the run's last
    few sentences are left for that.
    """
    start = next((index for index, sentence in enumerate(run) if sentence.can_open), len(run))
    usable = len(run) if has_spares else len(run) - KEPT_FOR_A_SPARE
    end = min(start + most_sentences, usable)
    endings = [place for place in range(start + 1, end + 1) if run[place - 1].can_end]
    paragraph_endings = [place for place in endings[-3:] if run[place - 1].ends_paragraph]
    end = max(paragraph_endings or endings, default=start)
    return run[start:end] if end - start >= FEWEST_SENTENCES else []


def can_be_a_candidate(sentence: Sentence) -> bool:
    """Say whether a sentence may be taken out of a gapped text, or be its spare."""
    is_long_enough = len(sentence.words.split()) >= FEWEST_WORDS
    return sentence.can_move and is_long_enough and not sentence.opens_in_quotes


def firmness_of(text: Section, joins: dict[int, float], rng: random.Random) -> dict[int, float]:
    """Return how firmly each sentence that could be taken out is tied to its two neighbours.

    The result is by index in `text`, with a little noise. `joins` has, by a sentence's number, the
    judge's log-odds that it follows the one before.
    """
    return {
        gap: joins[text[gap].number] + joins[text[gap + 1].number] + rng.random() / 2
        for gap in range(1, len(text) - 1)
        if can_be_a_candidate(text[gap])
    }


def trimmed(text: Section, gaps: list[int]) -> range:
    """Return the indices of the shortest passage that holds the gaps and their contexts."""
    start = max(0, gaps[0] - 2)
    while start and not text[start].can_open:
        start -= 1
    end = gaps[-1] + 2
    while end < len(text) and not text[end - 1].can_end:
        end += 1
    return range(start, end)


def gapped_text(
    search: GapSearch, shown: range, gaps: list[int], spare: Sentence, rng: random.Random
) -> JudgedQuestion:
    """Return the question that has these gaps and this spare, with a form for each key.

    `shown` and `gaps` are indices in the search's text.
    """
    passage = [search.text[index] for index in shown]
    removed = [search.text[gap] for gap in gaps]
    texts = [None if sentence in removed else sentence.shown for sentence in passage]
    segments = segments_of(texts, _breaks(passage, removed))
    margins = search.margins(gaps, spare).tolist()
    difficulty = difficulty_of(float(np.median(margins)), search.fair)
    shuffle = _far_from_in_order([*removed, spare], rng)
    forms: list[QuizQuestion] = []
    # Each turn of the list gives every gap another letter.
    for turn in range(len(shuffle)):
        listed = [*shuffle[turn:], *shuffle[:turn]]
        candidates = [sentence.shown for sentence in listed]
        answer = [listed.index(sentence) for sentence in removed]
        name = question_id(passage)
        forms.append(GappedQuestion(name, "fill", segments, candidates, answer, difficulty))
    numbers = [sentence.number for sentence in (*passage, spare)]
    return JudgedQuestion("fill", forms, numbers, margins, is_fair=True)


def _far_from_in_order(sentences: list[Sentence], rng: random.Random) -> list[Sentence]:
    """Return a shuffle in which at most one sentence still follows its predecessor.

    Both lists count as rings, so this holds for each rotation of the shuffle too.
    """
    size = len(sentences)
    while True:
        order = rng.sample(range(size), size)
        kept_joins = sum((order[place - 1] + 1) % size == order[place] for place in range(size))
        if kept_joins < 2:
            return [sentences[index] for index in order]


def _breaks(passage: Sequence[Sentence], removed: list[Sentence]) -> list[bool]:
    """Return, for each sentence, whether a paragraph break is printed after it.

    A gap that was a whole paragraph opens the next, as it would else show a sentence's kind.
    """
    return [
        sentence.ends_paragraph and not (sentence in removed and sentence.opens_paragraph)
        for sentence in passage
    ]


def _not_beside(waiting: list[int], gap: int) -> list[int]:
    """Return the waiting gaps without this one and its two neighbours."""
    return [other for other in waiting if abs(other - gap) > 1]


def _room_for_gaps(waiting: list[int]) -> int:
    """Return how many of these can be gaps together, with a sentence between any two."""
    gaps: list[int] = []
    for gap in sorted(waiting):
        if not gaps or gap - gaps[-1] > 1:
            gaps.append(gap)
    return len(gaps)
