"""Every trained row of the `paper` preset takes two steps at its real sizes, on the CPU."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import CPU, graphs_of, paragraphs, puzzles_of, stories

from seamline.config.loading import load_config
from seamline.linguistics import spacy_backend
from seamline.linguistics.parsing import CachedParser
from seamline.models.registry import options_of
from seamline.planning.plan import Plan
from seamline.runtime.paths import model_dir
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
def test_a_row_trains_two_steps(name, cache_dir):
    # The allocator keeps the gigabytes that these rows free, so each gets a process of its own.
    command = [sys.executable, __file__, name, cache_dir]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"}
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


def train_two_steps(name, cache_dir):
    parser = CachedParser("spacy", spacy_backend.fetch(model_dir(None)), model_dir(None), cache_dir)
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


if __name__ == "__main__":
    train_two_steps(sys.argv[1], Path(sys.argv[2]))
