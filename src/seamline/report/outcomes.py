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
Curve = dict[int, float]


@dataclass(frozen=True)
class Outcomes:
    label: str
    puzzles: list[Puzzle]
    answers: list[Answer]
    rows: dict[str, list[Prediction]]  # of the first seed

    def errors_by_position(self, row: str) -> Curve:
        """The share of misplaced sentences at each true place, or of errors at each true slot."""
        cases = []
        for answer, guess in zip(self.answers, self.rows[row], strict=True):
            if answer.order is None:
                cases.append((answer.value + 1, guess.slot != answer.slot))
            else:
                pairs = enumerate(zip_longest(answer.order, guess.order or []), 1)
                cases += [(place, true != guessed) for place, (true, guessed) in pairs]
        return _shares(cases)

    def errors_by_length(self, row: str) -> Curve:
        """The share of wrong answers, for each number of sentences."""
        cases = zip(self.puzzles, self.answers, self.rows[row], strict=True)
        return _shares([(_length(p), guess.value != true.value) for p, true, guess in cases])

    def mistakes(self, titles: dict[str, str]) -> Row:
        """For the page's script: the first puzzles, and each row's wrong answers to those."""
        shown = list(enumerate(self.answers[:BROWSED]))
        return {
            "label": self.label,
            "puzzles": [
                {"id": p.id, "parts": p.parts, "missing": p.missing, "answer": answer.value}
                for p, (_, answer) in zip(self.puzzles, shown, strict=False)
            ],
            "slots": [slot_label(k) for k in range(max(len(p.parts) for p in self.puzzles))],
            "rows": [
                {
                    "title": titles[row],
                    "wrong": [
                        [k, guesses[k].value, guesses[k].confidence]
                        for k, answer in shown
                        if guesses[k].value != answer.value
                    ],
                }
                for row, guesses in self.rows.items()
            ],
        }


def read_outcomes(manifest: Manifest) -> Iterator[Outcomes]:
    """Ordering first, as in the tables."""
    for name, corpus in sorted(manifest.corpora.items(), key=lambda c: c[1].task != "ordering"):
        answers = read_answers(corpus.answers, ["test"])
        runs = {
            row: [read_predictions(files.predictions[name][0])]
            for row, files in manifest.rows.items()
            if name in files.predictions
        }
        puzzles = {puzzle.id: puzzle for puzzle in read_puzzles(corpus.puzzles)}
        known = already_learnt(manifest, name, runs, (puzzles[answer.id] for answer in answers))
        answers = [answer for answer in answers if answer.id not in known]
        tests = [puzzles[answer.id] for answer in answers]
        renumbered, answers = with_repeats_in_turn(runs, answers, tests)
        rows = {
            row: [run[answer.id] for answer in answers]
            for row, [run] in renumbered.items()
            if answers and answers[0].id in run
        }
        if rows:
            yield Outcomes(corpus.label, tests, answers, rows)


def _length(puzzle: Puzzle) -> int:
    return len(sentences_in(puzzle))


def _shares(cases: list[tuple[int, bool]]) -> Curve:
    grouped = defaultdict(list)
    for key, is_wrong in cases:
        grouped[key].append(is_wrong)
    return {key: fmean(wrong) for key, wrong in sorted(grouped.items()) if len(wrong) >= FEWEST}
