import re

import pytest
import torch
from support import CPU, experiment, graphs_of, puzzles_of, stories

from seamline.errors import SeamlineError
from seamline.runtime.device import choose_device
from seamline.training import loop
from seamline.training.averaging import Average
from seamline.training.checkpoints import Checkpoints
from seamline.training.setup import start_run


@pytest.fixture
def train(parser, minilm, cache_dir, tmp_path):
    """Three steps an epoch, with a checkpoint after each. Returns weights, progress and steps."""
    puzzles, answers = puzzles_of(stories(6), "ordering", ["train", "validation"])
    (tmp_path / "glove").write_text("")  # random word vectors, which need no encoder loaded

    def run(seed=0, killed_at=None, identity="a", device=CPU, **training):
        row = experiment(
            "pruned_graph",
            training={"epochs": 3, "batch_size": 2} | training,
            features={"word_vectors": str(tmp_path / "glove")},
        )
        graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
        started, data = start_run(row.recipe, graphs, answers, minilm, seed, cache_dir, device)
        model, loss, steps = started.model, started.model.loss, []

        def counted(*arguments):
            if len(steps) == killed_at:
                raise KeyboardInterrupt
            steps.append(1)
            return loss(*arguments)

        model.loss = counted
        checkpoints = Checkpoints(tmp_path / "checkpoint", identity, minutes=0)
        progress = loop.fit(model, data, row.recipe.training, seed, checkpoints)
        checkpoints.path.unlink()
        return model.state_dict(), progress, len(steps)

    return run


def losses(progress):
    return [epoch["loss"] for epoch in progress.history]


@pytest.mark.parametrize("optimizer", ["adam", "adadelta"])
@pytest.mark.parametrize("killed_at", [3, 4])
def test_a_resumed_run_equals_an_unbroken_one(train, killed_at, optimizer):
    weights, progress, _ = train(optimizer=optimizer)
    with pytest.raises(KeyboardInterrupt):
        train(killed_at=killed_at, optimizer=optimizer)
    resumed_weights, resumed, steps = train(optimizer=optimizer)
    assert steps == 9 - killed_at
    assert losses(resumed) == losses(progress)
    torch.testing.assert_close(resumed_weights, weights, atol=0, rtol=0)


@pytest.mark.parametrize("fault", ["cut", "stale"])
def test_a_bad_checkpoint_starts_the_run_again(train, tmp_path, fault):
    with pytest.raises(KeyboardInterrupt):
        train(killed_at=4, identity="b" if fault == "stale" else "a")
    if fault == "cut":
        (tmp_path / "checkpoint").write_bytes((tmp_path / "checkpoint").read_bytes()[:5000])
    assert train()[2] == 9


def test_the_seed_decides_the_run(train):
    assert losses(train(seed=1)[1]) == losses(train(seed=1)[1]) != losses(train(seed=2)[1])


def test_early_stopping_keeps_the_best_epoch(train, monkeypatch):
    scores = iter([0.1, 0.5, 0.5, 0.2] + [0.1, 0.5])  # noqa: RUF005
    monkeypatch.setattr(loop, "main_score", lambda *_: next(scores))
    weights, progress, _ = train(epochs=9, patience=2)
    assert (progress.best_epoch, len(progress.history)) == (2, 4)
    torch.testing.assert_close(weights, train(epochs=2)[0], atol=0, rtol=0)


def test_a_lucky_start_neither_ends_training_nor_is_kept(train, monkeypatch):
    steps_an_epoch = train(epochs=1)[2]
    scores = iter([0.9, 0.1, 0.1, 0.2, 0.3, 0.3, 0.1])
    monkeypatch.setattr(loop, "main_score", lambda *_: next(scores))
    _, progress, _ = train(epochs=9, patience=2, min_steps=4 * steps_an_epoch)
    assert (progress.best_epoch, len(progress.history)) == (5, 7)


def test_a_diverging_run_fails_clearly(train):
    with pytest.raises(SeamlineError, match=r"the loss is (nan|inf).*learning_rate"):
        train(learning_rate=1e30)


def test_weights_that_are_not_finite_never_reach_the_checkpoint(train, monkeypatch):
    weights = train()[0]
    factors = iter([1, 1, 1, 1, torch.inf])

    def overflowing(trained, _):
        trained[0].grad *= next(factors)

    with monkeypatch.context() as patched:
        patched.setattr(loop, "clip_grad_norm_", overflowing)
        with pytest.raises(SeamlineError, match="not finite at epoch 2, step 2"):
            train(clip_norm=1)
    resumed, _, steps = train()
    assert steps == 5
    torch.testing.assert_close(resumed, weights, atol=0, rtol=0)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_asking_for_cuda_without_it_is_an_error():
    assert choose_device("auto") == CPU
    with pytest.raises(SeamlineError, match="no CUDA device"):
        choose_device("cuda")


def test_the_average_weighs_each_step_by_its_age_and_leaves_out_the_start():
    model = torch.nn.Linear(1, 1)
    average = Average(model, 0.5)
    for step, weight in enumerate([1.0, 2.0, 4.0], 1):
        torch.nn.init.constant_(model.weight, weight)
        average.update(step)
    assert average.model.weight.item() == pytest.approx((1 * 1 + 2 * 2 + 4 * 4) / 7)


def test_progress_names_the_epoch_the_validation_score_and_the_time_left(
    train, monkeypatch, caplog
):
    monkeypatch.setattr("seamline.runtime.progress.SECONDS", 0)
    caplog.set_level("INFO")
    train(patience=None)
    assert re.search(r"epoch 2 of 3, .*, validation -?\d\.\d+; about \d+:\d+ left", caplog.text)
