"""Every trained row of the `paper` preset takes two steps at its real sizes, on the CPU."""

import math

import pytest
from support import CPU, graphs_of, paragraphs, puzzles_of, stories

from seamline.config.loading import load_config
from seamline.models.registry import options_of
from seamline.planning.plan import Plan
from seamline.runtime.pretrained import fetch
from seamline.training import loop
from seamline.training.setup import start_run

# Networks of the same shape. spaCy's parser stands in for Stanza's, and the sample for the corpora.
STAND_INS = {
    "sentence-transformers/bert-base-nli-mean-tokens": "google-bert/bert-base-uncased",
    "sentence-transformers/bert-base-nli-stsb-mean-tokens": "google-bert/bert-base-uncased",
}
PLAN = Plan(load_config({"preset": "paper", "retrain": True}))
TRAINED = [name for name, row in PLAN.experiments.items() if options_of(row.recipe).trains]


@pytest.mark.slow
@pytest.mark.parametrize("name", TRAINED)
def test_a_row_trains_two_steps(name, parser, cache_dir):
    row = PLAN.experiments[name]
    training, setting = row.recipe.training, row.recipe.features.encoder
    encoder = fetch(STAND_INS.get(setting, setting))
    # A few texts over and over fill the batches, and are encoded once.
    texts = stories(8) if row.task == "ordering" else paragraphs(2)
    puzzles, answers = puzzles_of(
        (texts * training.batch_size)[: 2 * training.batch_size], row.task
    )
    graphs = graphs_of(puzzles, row, parser, encoder, cache_dir)
    run, data = start_run(row.recipe, graphs, answers, encoder, 0, cache_dir, CPU)
    trained = [weights for weights in run.model.parameters() if weights.requires_grad]
    before = [weights.detach().clone() for weights in trained]

    progress = loop.fit(run.model, data, training.model_copy(update={"epochs": 1}), 0, None)
    assert len(data.train) == 2 * training.batch_size
    assert math.isfinite(progress.history[0]["loss"])
    assert any(not now.equal(then) for now, then in zip(trained, before, strict=True))
