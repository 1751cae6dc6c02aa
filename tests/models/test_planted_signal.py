"""Each trainable model must find a plain rule in texts that it has not seen."""

import random

import pytest
from support import CPU, experiment, graphs_of

from seamline.config.options import UntrainedOptions
from seamline.corpora.puzzles import make_puzzles
from seamline.corpora.records import Answer, Document, Puzzle
from seamline.models.registry import MODELS, options_of
from seamline.training import loop
from seamline.training.setup import start_run

TRAINABLE = [n for n, entry in MODELS.items() if not issubclass(entry.options, UntrainedOptions)]
OPENINGS = ["At dawn", "By noon", "Towards evening", "After midnight"]
NAMES = ["Ann", "Ben", "Eva", "Tom", "Mia", "Sam"]
DEEDS = ["slept", "sang", "ran", "read", "swam"]
GOOD_ENOUGH = 0.8  # tau, where chance is 0; or accuracy, where it is 0.25


def planted(name, rng, identity):
    """An orderer's sentences tell the time. The slot follows the one long segment, on a fire."""
    said = [f"{rng.choice(NAMES)} {rng.choice(DEEDS)}." for _ in range(5)]
    if MODELS[name].task == "ordering" or name == "judge":
        sentences = [f"{opening}, {rest}" for opening, rest in zip(OPENINGS, said, strict=False)]
        return next(make_puzzles(Document(*identity, None, sentences), MODELS[name].task, 0))
    slot = rng.randrange(4)
    if name in ("topological", "se_grn"):  # they learn which of two sentences comes first
        openings = [OPENINGS[0]] * (slot + 1) + [OPENINGS[3]] * (4 - slot)
        segments = [f"{opening}, {rest}" for opening, rest in zip(openings, said, strict=True)]
        return Puzzle(*identity, segments, f"By noon, {said[0]}"), Answer(*identity, slot=slot)
    said[slot] = "A fire broke out. The whole forest burned."
    return Puzzle(*identity, said, "Smoke rose."), Answer(*identity, slot=slot)


@pytest.mark.parametrize("name", TRAINABLE)
def test_a_model_learns_a_planted_signal(name, parser, minilm, tiny_bert, cache_dir, monkeypatch):
    plain = experiment(name).recipe
    tunes = options_of(plain).fine_tunes
    rate = 0.003 if tunes else 0.01
    training = {"epochs": 60, "patience": None, "averaging": 0, "weight_decay": 0, "batch_size": 16}
    training |= {"learning_rate": rate, "encoder_learning_rate": rate, "schedule": "constant"}
    calm = {"dropout": 0, "attention_dropout": 0, "pairs": None, "rank": None, "lower_case": 0}
    row = experiment(
        name,
        training=training | {"frozen_layers": 0},
        options={key: calm[key] for key in calm.keys() & plain.options.keys()},
        features={"pooling": "mean", "coreference": "none"},
    )
    rng, splits = random.Random(0), ["train"] * 64 + ["validation"] * 32
    made = [planted(name, rng, (str(n), str(n), split)) for n, split in enumerate(splits)]
    puzzles, answers = map(list, zip(*made, strict=True))
    graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
    run, data = start_run(
        row.recipe, graphs, answers, tiny_bert if tunes else minilm, 0, cache_dir, CPU
    )

    def has_learnt(progress):
        return any(epoch["validation"] >= GOOD_ENOUGH for epoch in progress.history)

    is_finished = loop._is_finished
    monkeypatch.setattr(loop, "_is_finished", lambda p, s: is_finished(p, s) or has_learnt(p))
    assert has_learnt(loop.fit(run.model, data, row.recipe.training, 0, None))
