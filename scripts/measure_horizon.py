"""Measure what each `horizon` costs the likelihood scorer, on a corpus's validation questions.

A question is read once to its end, and every horizon's scores are sums over a part of that.

Usage: python scripts/measure_horizon.py results/laptop/corpora/arxiv [QUESTIONS]
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from seamline.corpora.questions import question_of
from seamline.corpora.records import read_answers, stream_puzzles
from seamline.evaluation.intervals import mean
from seamline.evaluation.markdown import table
from seamline.inference.inserter import Inserter
from seamline.inference.knockout import knock_out, lazy_gains, past_horizon
from seamline.inference.likelihood import Likelihood
from seamline.inference.loading import load
from seamline.inference.torch_backend.networks import TorchBackend
from seamline.runtime.device import choose_device
from seamline.runtime.run_folder import SHIPPED
from seamline.text.question import Question

HORIZONS = (None, 64, 32, 24, 16, 8)


def gains_by_horizon(scorer: Likelihood, question: Question) -> np.ndarray:
    """[slots, horizons]"""
    plain = scorer.tokens(question.paragraph)
    filled = [scorer.tokens(text) for text in question.fillings()]
    gains = list(lazy_gains(scorer.model, plain, filled))
    cuts = ([past_horizon(plain, tokens, horizon) for tokens in filled] for horizon in HORIZONS)
    return np.array([knock_out(gains, unread) for unread in cuts]).T


def horizon_table(chosen: np.ndarray, truths: list[int], groups: list[str]) -> str:
    right, lines = (chosen == truths).astype(int), []
    for horizon, own, slots in zip(HORIZONS, right, chosen, strict=True):
        change = "{:+.1f} [{:+.1f}, {:+.1f}]".format(
            *100 * np.array(mean(own - right[0], groups, 1))
        )
        lines.append(
            [
                str(horizon or "none"),
                f"{own.sum()} of {len(own)}",
                change if horizon else "–",
                str((slots != chosen[0]).sum()),
            ]
        )
    return table(["Horizon", "Right", "Δ (points)", "Answers changed"], lines)


def main(corpus: Path, count: int | None) -> None:
    model = load(SHIPPED / "likelihood", TorchBackend(choose_device("auto")))
    assert isinstance(model, Inserter)
    scorer = model.likelihood
    assert scorer
    slot_of = {a.id: a.value for a in read_answers(corpus / "answers.parquet", ["validation"])}
    held_out = (p for p in stream_puzzles(corpus / "puzzles.parquet") if p.id in slot_of)
    puzzles = list(islice(held_out, count))
    chosen = [
        gains_by_horizon(scorer, question_of(p)).argmax(0) for p in tqdm(puzzles, disable=None)
    ]
    truths, groups = [slot_of[p.id] for p in puzzles], [p.group for p in puzzles]
    print(horizon_table(np.array(chosen).T, truths, groups))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
