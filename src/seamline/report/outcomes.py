"""What each row answered to a corpus's test puzzles, and where it went wrong."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean

from seamline.corpora.predictions import Prediction, read_predictions
from seamline.corpora.questions import sentences_in
from seamline.corpora.records import Answer, Puzzle, read_answers, read_puzzles
from seamline.evaluation.collect import already_learnt
from seamline.evaluation.manifest import Manifest
from seamline.evaluation.scoring import with_repeats_in_turn
from seamline.runtime.versioned import Row
from seamline.text.question import slot_label

BROWSED = 300  # puzzles of a corpus whose text goes into the page
FEWEST = 5  # cases behind a point of a curve
Curve = dict[int, float]  # the share of errors, by position or by length


@dataclass(frozen=True)
class Outcomes:
    """A corpus's test puzzles, their answers and each row's predictions, all in one order."""

    label: str
    puzzles: list[Puzzle]
    answers: list[Answer]
    rows: dict[str, list[Prediction]]  # of the first seed

    def errors_by_position(self, row: str) -> Curve:
        """Return a row's share of errors at each true place or true slot, counted from 1."""
        cases = []
        for answer, guess in zip(self.answers, self.rows[row], strict=True):
            if answer.order is None:
                cases.append((answer.value + 1, guess.slot != answer.slot))
            else:
                pairs = enumerate(zip_longest(answer.order, guess.order or []), 1)
                cases += [(place, true != guessed) for place, (true, guessed) in pairs]
        return _shares(cases)

    def errors_by_length(self, row: str) -> Curve:
        """Return a row's share of wrong answers, for each number of sentences."""
        cases = []
        for puzzle, answer, guess in zip(self.puzzles, self.answers, self.rows[row], strict=True):
            cases.append((len(sentences_in(puzzle)), guess.value != answer.value))
        return _shares(cases)

    def mistakes(self, titles: dict[str, str]) -> Row:
        """Return the first puzzles and each row's wrong answers to them, for the page's script.

        A wrong answer is a list of the puzzle's index, the row's answer and its confidence.
        """
        shown = list(enumerate(self.answers[:BROWSED]))
        most_parts = max(len(puzzle.parts) for puzzle in self.puzzles)
        return {
            "label": self.label,
            "puzzles": [
                {
                    "id": puzzle.id,
                    "parts": puzzle.parts,
                    "missing": puzzle.missing,
                    "answer": answer.value,
                }
                for puzzle, (_, answer) in zip(self.puzzles, shown, strict=False)
            ],
            "slots": [slot_label(slot) for slot in range(most_parts)],
            "rows": [
                {
                    "title": titles[row],
                    "wrong": [
                        [index, guesses[index].value, guesses[index].confidence]
                        for index, answer in shown
                        if guesses[index].value != answer.value
                    ],
                }
                for row, guesses in self.rows.items()
            ],
        }


def read_outcomes(manifest: Manifest) -> Iterator[Outcomes]:
    """Yield the outcomes of each corpus that has test predictions, those of ordering first.

    As in the tables, puzzles whose text a row trained on are left out.
    """
    corpora = sorted(manifest.corpora.items(), key=lambda item: item[1].task != "ordering")
    for name, corpus in corpora:
        answers = read_answers(corpus.answers, ["test"])
        runs = {
            row: [read_predictions(files.predictions[name][0])]
            for row, files in manifest.rows.items()
            if name in files.predictions
        }
        puzzles = {puzzle.id: puzzle for puzzle in read_puzzles(corpus.puzzles)}
        learnt = already_learnt(manifest, name, runs, (puzzles[answer.id] for answer in answers))
        answers = [answer for answer in answers if answer.id not in learnt]
        tests = [puzzles[answer.id] for answer in answers]
        renumbered, answers = with_repeats_in_turn(runs, answers, tests)
        rows = {
            row: [run[answer.id] for answer in answers]
            for row, [run] in renumbered.items()
            if answers and answers[0].id in run
        }
        if rows:
            yield Outcomes(corpus.label, tests, answers, rows)


def _shares(cases: list[tuple[int, bool]]) -> Curve:
    """Return the share of wrong cases under each key that has FEWEST cases or more."""
    grouped = defaultdict(list)
    for key, is_wrong in cases:
        grouped[key].append(is_wrong)
    return {key: fmean(wrong) for key, wrong in sorted(grouped.items()) if len(wrong) >= FEWEST}
