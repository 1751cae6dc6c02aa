import random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import CPU, experiment, graphs_of, paragraphs, puzzles_of
from torch.nn.functional import cross_entropy, softplus
from torch.nn.utils import parameters_to_vector

from seamline.inference.judge import JOIN_WEIGHT, Kind
from seamline.models.insertion import near_misses
from seamline.models.insertion.judge import PART_LOSS_WEIGHT
from seamline.models.insertion.near_misses import UNKNOWN
from seamline.training import feeding, loop
from seamline.training.setup import start_run


@pytest.fixture
def started(tiny_bert, cache_dir):
    def start(**options):
        options = {"strays": 0.7, "rival_orders": 0.5, "excerpts": 1, "omissions": 0.5} | options
        row = experiment("judge", options=options, training={"epochs": 2, "frozen_layers": 0})
        puzzles, answers = puzzles_of(paragraphs(12), row.task, ["train"])
        graphs = graphs_of(puzzles, row, None, tiny_bert, cache_dir)
        return start_run(row.recipe, graphs, answers, tiny_bert, 0, cache_dir, CPU)

    return start


def drawn_by(model, data, seed=0):
    batch = data.examples.batch(list(data.train), CPU)
    return model.draw(batch, list(data.train.values()), random.Random(seed))


@pytest.mark.filterwarnings("ignore:This DataLoader will create")
def test_workers_train_the_same_weights_as_one_process(started, monkeypatch):
    weights = []
    for workers in (0, 2):
        monkeypatch.setattr(feeding, "worker_count", lambda _, workers=workers: workers)
        run, data = started()
        before = parameters_to_vector(run.model.parameters())
        loop.fit(run.model, data, run.recipe.training, 0, None)
        weights.append(parameters_to_vector(run.model.parameters()))
        assert not torch.equal(before, weights[-1])
    assert torch.equal(*weights)


def test_the_loss_of_a_batch_is_that_of_its_readings_one_by_one(started):
    run, data = started()
    torch.nn.init.normal_(run.model.head.weight, std=0.1)
    drawn = drawn_by(run.model, data)
    total, scores = 0, []
    for reading, passage in zip(drawn.readings, drawn.passages, strict=True):
        [[logits]] = run.model.network.outputs([passage])
        joins = zip(logits[:, 0], reading.join_labels, strict=True)
        labelled = [(logit, label) for logit, label in joins if label != UNKNOWN]
        scores.append(JOIN_WEIGHT * sum(logit for logit, _ in labelled))
        parts = sum(softplus(-logit if label else logit) for logit, label in labelled)
        parts += cross_entropy(logits[:-1, 1:], torch.tensor(reading.kinds), reduction="sum")
        total += PART_LOSS_WEIGHT * parts
    total += sum(softplus(scores[wrong] - scores[true]) for true, wrong in drawn.contests)
    assert run.model.loss_of(drawn).item() == pytest.approx(total.item() / drawn.texts, rel=1e-4)


@pytest.mark.parametrize("max_tokens", [16, 64, 384])
def test_every_reading_fits_the_window_and_a_true_one_meets_wrong_ones(started, max_tokens):
    run, data = started(max_tokens=max_tokens, paragraph_breaks=True)
    for seed in range(10):
        drawn = drawn_by(run.model, data, seed)
        assert max(len(passage.ids) for passage in drawn.passages) <= max_tokens
        assert len(drawn.contests) >= 2 * drawn.texts
        for true, wrong in drawn.contests:
            assert all(drawn.readings[true].joins)
            assert 0 in drawn.readings[wrong].join_labels
            assert len(drawn.readings[true].order) == len(drawn.readings[wrong].order)


@given(st.integers(2, 12), st.randoms(use_true_random=True))
def test_exchanged_blocks_are_another_order_of_the_same_sentences(count, rng):
    order = near_misses.blocks_exchanged(count, rng).order
    assert sorted(order) == list(range(count)) != order


def test_an_excerpt_says_nothing_of_the_edges_where_it_was_cut():
    true, wrong = near_misses.gap_filled(3, 2, lacks_start=True, lacks_end=False)
    assert (true.join_labels, wrong.join_labels) == ([UNKNOWN, 1, 1, 1], [UNKNOWN, 1, 0, 0])
    assert (true.kinds, wrong.kinds) == (
        [UNKNOWN] * 2 + [Kind.IN_PLACE],
        [UNKNOWN] * 2 + [Kind.STRAY],
    )
