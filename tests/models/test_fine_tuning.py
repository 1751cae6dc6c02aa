"""A pretrained encoder that learns with the graph network."""

import pytest
import torch
from support import CPU, experiment, graphs_of, puzzles_of, stories

from seamline.embedding.encoder import Encoder
from seamline.models.ordering.fine_tuning import TrainableEncoder
from seamline.runtime import precision
from seamline.training import loop
from seamline.training.setup import start_run

TEXTS = [*stories(2)[0], *stories(2)[1], "Hi"]


@pytest.mark.parametrize("pooling", ["cls", "mean", "sbert_wk"])
def test_padded_texts_start_from_the_frozen_encoders_vectors(minilm, pooling):
    frozen = Encoder(minilm, pooling, None, CPU).vectors(TEXTS)
    trainable = TrainableEncoder(minilm, 128, pooling).eval()
    torch.testing.assert_close(trainable(TEXTS), frozen, atol=1e-4, rtol=0)


@torch.no_grad()
def test_mixed_precision_predicts_from_nearly_the_exact_vectors(minilm, monkeypatch):
    exact = TrainableEncoder(minilm, 128, "sbert_wk").eval()(TEXTS)
    monkeypatch.setattr(precision, "_current", "bfloat16")
    rounded = TrainableEncoder(minilm, 128, "sbert_wk").eval()(TEXTS)
    assert not torch.allclose(rounded, exact, atol=1e-4, rtol=0)
    assert torch.cosine_similarity(rounded, exact).min() > 0.999


@pytest.mark.parametrize("arithmetic", ["float32", "bfloat16"])
def test_the_upper_layers_learn_through_sbert_wk_and_the_graph(
    parser, minilm, cache_dir, monkeypatch, arithmetic
):
    training = {"epochs": 2, "patience": None, "frozen_layers": 4, "weight_decay": 0}
    training |= {"mixed_precision": True, "eight_bits": True}
    options = {"sentence_encoder": "fine_tuned_wk"}
    row = experiment("pruned_graph", options=options, training=training)
    puzzles, answers = puzzles_of(stories(2), "ordering", ["train"])
    graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
    monkeypatch.setattr(precision, "_current", arithmetic)
    run, data = start_run(row.recipe, graphs, answers, minilm, 0, cache_dir, CPU)
    layers = run.model.sentences.pretrained.transformer.encoder.layer
    weights = [layer.output.dense.weight for layer in layers]
    before = [matrix.clone() for matrix in weights]
    loop.fit(run.model, data, row.recipe.training, 0, None)
    have_moved = [not torch.equal(old, new) for old, new in zip(before, weights, strict=True)]
    assert have_moved == [False, False, False, False, True, True]
