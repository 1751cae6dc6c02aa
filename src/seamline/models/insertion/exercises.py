"""From a training text to the readings that the judge learns from, as tokens with their labels."""

import random
from dataclasses import dataclass, field

from seamline.config.options import JudgeOptions
from seamline.decoding.leading import leading_orders
from seamline.inference import backend
from seamline.inference.backend import Tokens
from seamline.inference.orderer import Orderer
from seamline.inference.reader import Reader
from seamline.inference.windows import drawn_run
from seamline.models.insertion import near_misses
from seamline.models.insertion.near_misses import Reading
from seamline.models.insertion.slots import Passage

RIVAL_ORDERS = 6  # of the orderer's leading ones, among which a wrong one is drawn
WRONG_FILLINGS = 2  # of an excerpt's gap


@dataclass
class Exercises:
    """The readings of one step's texts."""

    texts: int
    readings: list[Reading] = field(default_factory=list)
    passages: list[backend.Passage] = field(default_factory=list)  # one for each reading
    # The index of a true reading, and of a wrong one that should score below it.
    contests: list[tuple[int, int]] = field(default_factory=list)

    def add(self, readings: list[Reading], passages: list[backend.Passage]) -> None:
        """Add the readings of one text or excerpt, of which the first is true."""
        first = len(self.readings)
        for index, reading in enumerate(readings, first):
            # A score is a sum over joins, so only readings of one length can be compared.
            if len(reading.order) == reading.size and not all(reading.joins):
                self.contests.append((first, index))
        self.readings += readings
        self.passages += passages


@dataclass
class ExerciseDrawer:
    """Draws the wrong readings of texts. It needs none of the judge's weights."""

    reader: Reader
    options: JudgeOptions
    strays: near_misses.Strays = field(default_factory=lambda: near_misses.Strays([]))
    orderer: Orderer | None = None

    def draw(self, texts: list[tuple[str, Passage]], rng: random.Random) -> Exercises:
        """Return the exercises of these texts, each given with its question's missing sentence."""
        exercises = Exercises(len(texts))
        for missing, passage in texts:
            tokens = self.reader.tokenize(passage.sentences)
            exercises.add(*self._whole(missing, passage, tokens, rng))
            if rng.random() < self.options.excerpts:
                exercises.add(*self._excerpt(passage, tokens, rng))
        return exercises

    def _whole(
        self, missing: str, passage: Passage, tokens: list[Tokens], rng: random.Random
    ) -> tuple[list[Reading], list[backend.Passage]]:
        """Return the readings of a run at the passage's start or end. The first is true."""
        run = self._drawn_run(tokens, passage.opens_paragraph, rng)
        tokens = tokens[run]
        count = len(tokens)

        readings = [near_misses.as_written(count), near_misses.moved(count, rng)]
        if rng.random() < self.options.rival_orders:
            readings.append(self._rival_order(passage.sentences[run], rng))
        else:
            readings.append(near_misses.moved(count, rng))
        if rng.random() < self.options.strays:
            stray = self.strays.draw(missing, passage.sentences, rng)
            if stray:
                sentence, kind = stray
                tokens += self.reader.tokenize([sentence])
                readings.append(near_misses.with_stray(count, kind, rng))
        if rng.random() < self.options.omissions:
            readings.append(near_misses.with_omission(count, rng))

        passages = []
        for reading in readings:
            breaks = near_misses.paragraph_breaks(reading, passage.opens_paragraph[run], rng)
            passages.append(self._passage(tokens, reading, breaks))
        return readings, passages

    def _excerpt(
        self, passage: Passage, tokens: list[Tokens], rng: random.Random
    ) -> tuple[list[Reading], list[backend.Passage]]:
        """Return the readings of a gap and its neighbours, as `fill` meets them.

        The first is true. In the others, a sentence from outside the excerpt stands in the gap.
        """
        count = len(tokens)
        gap = rng.randrange(count)
        start = max(0, gap - rng.randint(1, 2))
        stop = min(count, gap + 1 + rng.randint(1, 2))
        excerpt = tokens[start:stop]
        others = [sentence for sentence in tokens if sentence not in excerpt]
        fillings = rng.sample(others, min(WRONG_FILLINGS, len(others)))
        size = sum(map(len, excerpt)) + len(excerpt)  # with a break after each, at most
        if not fillings or size + max(map(len, fillings)) > self.reader.room:
            return [], []

        true, wrong = near_misses.gap_filled(len(excerpt), gap - start, start > 0, stop < count)
        breaks = [*passage.opens_paragraph[start + 1 : stop], False]
        passages = [self._passage(excerpt, true, breaks)]
        passages += [self._passage([*excerpt, filling], wrong, breaks) for filling in fillings]
        return [true, *[wrong] * len(fillings)], passages

    def _rival_order(self, sentences: list[str], rng: random.Random) -> Reading:
        """Return a favourite wrong order of the orderer, or without one, blocks exchanged."""
        if not self.orderer:
            return near_misses.blocks_exchanged(len(sentences), rng)
        [scores] = self.orderer.scores([sentences])
        leading = leading_orders(scores, RIVAL_ORDERS)
        wrong_orders = [order for order in leading if order != sorted(order)]
        return near_misses.reordered(rng.choice(wrong_orders))

    def _drawn_run(
        self, tokens: list[Tokens], opens_paragraph: list[bool], rng: random.Random
    ) -> slice:
        """Return a run at the passage's start or end that leaves a third of the window free.

        No sentence fills over a third of the window, so a stray always has room.
        """
        room = self.reader.room
        sizes = [len(ids) + opens for ids, opens in zip(tokens, opens_paragraph, strict=True)]
        return drawn_run(sizes, room - room // 3, len(tokens), from_start=rng.random() < 0.5)

    def _passage(
        self, tokens: list[Tokens], reading: Reading, breaks: list[bool]
    ) -> backend.Passage:
        window = [tokens[index] for index in reading.order]
        return self.reader.passage(self.reader.with_breaks(window, breaks))
