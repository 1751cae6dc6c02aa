"""Every model on CUDA; and where there is none, on a pretended card and in the CPU's bfloat16."""

import re
import subprocess
import sys

import pytest
import torch
from pretend_gpu import CARD, PretendGPU
from support import CPU, experiment, paragraphs, puzzles_of, stories

from seamline.corpora.questions import in_sentences
from seamline.embedding.encoder import Encoder
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.linguistics.resolution import ResolvedSentence
from seamline.models.registry import MODELS, options_of
from seamline.models.solver import device_of
from seamline.runtime import precision
from seamline.runtime.device import choose_device
from seamline.training import loop
from seamline.training.checkpoints import Checkpoints
from seamline.training.runs import load_run, predict, save_run
from seamline.training.setup import start_run

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
every_model = pytest.mark.parametrize("name", sorted(MODELS.keys() - {"chat_endpoint", "fusion"}))
every_pooling = pytest.mark.parametrize("pooling", ["mean", "sbert_wk", "cls"])


def long_words_as_nouns(text):
    words = sorted(set(re.findall(r"\w{4,}", text)))
    return ResolvedSentence(text, words, [0] * len(words))


@pytest.fixture
def started(name, minilm, tiny_bert, tiny_lm, cache_dir):
    """An untrained run of the model on the CPU, and its data."""
    row = experiment(name, training={"epochs": 2, "frozen_layers": 0})
    options, shape = options_of(row.recipe), row.preparation.graphs.shape
    encoder = tiny_bert if options.runs_encoder else minilm
    encoder = tiny_lm if name in ("likelihood", "chat_local") else encoder
    puzzles, answers = puzzles_of(paragraphs(2), row.task, ["train", "validation"])
    resolved = [list(map(long_words_as_nouns, in_sentences(puzzle).parts)) for puzzle in puzzles]
    if shape:
        encode = Encoder(minilm, "mean", cache_dir, CPU).vectors
        graphs = build_ordering_graphs(puzzles, resolved, shape, encode)
    else:
        graphs = build_insertion_graphs(puzzles, options.view, resolved)
    run, data = start_run(row.recipe, graphs, answers, encoder, 0, cache_dir, CPU)
    run.model.cache_dir = None
    return run, data


def loss_and_guesses(run, data, device):
    batch, loss = data.examples.batch(list(data.train), device), torch.zeros(())
    if options_of(run.recipe).trains:
        loss = run.model.train().loss(batch, list(data.train.values()))
    return loss, predict(run.model, data.examples, list(data.validation))


def confidences(guesses):
    return [guess.confidence for guess in guesses]


@pytest.mark.parametrize(
    "mistake",
    [lambda x: x + torch.arange(3), lambda x: torch.ones(3)[x.long()], lambda x: (x + 1).numpy()],
)
def test_the_pretended_card_refuses_what_cuda_does(mistake):
    with PretendGPU():
        on_card = torch.ones(3).to(CARD)
        assert (on_card[torch.arange(2)] + torch.ones(2, device=on_card.device)).device == CARD
        with pytest.raises((RuntimeError, TypeError), match="card"):
            mistake(on_card)


@every_model
@pytest.mark.filterwarnings("ignore:.*CUDA")
def test_no_model_makes_a_tensor_on_the_wrong_device(started):
    run, data = started
    plain = predict(run.model, data.examples, list(data.validation))
    with PretendGPU():
        assert device_of(run.model.to(CARD)) == CARD
        guesses = predict(run.model, data.examples, list(data.validation))
        loss_and_guesses(run, data, CARD)
        loop.calibrate(run.model, data)
    assert confidences(guesses) == pytest.approx(confidences(plain), abs=1e-4)


@every_model
def test_every_model_runs_in_mixed_precision(started, monkeypatch):
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)  # few CPUs have its bfloat16
    monkeypatch.setattr(precision, "arithmetic", lambda *_, **__: torch.autocast("cpu"))
    with torch.autocast("cpu"):
        loss, guesses = loss_and_guesses(*started, CPU)
    assert loss.isfinite()
    assert all(0 <= confidence <= 1.001 for confidence in filter(None, confidences(guesses)))


@pytest.mark.parametrize("name", ["positions"])
@pytest.mark.parametrize(
    ("arithmetic", "is_set", "is_mixed"),
    [("bfloat16", True, True), ("bfloat16", False, False), ("float32", True, False)],
)
def test_a_cpu_trains_in_bfloat16_if_both_settings_ask(
    started, arithmetic, is_set, is_mixed, monkeypatch
):
    (run, data), seen = started, set()
    loss = run.model.loss
    run.model.loss = lambda *given: seen.add(torch.is_autocast_enabled("cpu")) or loss(*given)
    monkeypatch.setattr(precision, "_current", arithmetic)
    settings = run.recipe.training.model_copy(update={"mixed_precision": is_set})
    loop.fit(run.model, data, settings, 0, None)
    assert seen == {is_mixed}


@every_pooling
def test_rounded_vectors_are_close_and_cached_apart(minilm, pooling, tmp_path, monkeypatch):
    texts = stories(1)[0]
    exact = Encoder(minilm, pooling, tmp_path, CPU).vectors(texts)
    monkeypatch.setattr(precision, "_current", "bfloat16")
    rounded = Encoder(minilm, pooling, tmp_path, CPU).vectors(texts)
    assert not torch.equal(rounded, exact)
    assert torch.cosine_similarity(rounded, exact).min() > 0.99


def test_parallel_jobs_take_separate_cards_and_a_killed_one_frees_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    program = "from seamline.runtime.gpu_claims import claim_card\n"
    program += "print(claim_card(2), flush=True); input()"

    def job(visible):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = subprocess.Popen([sys.executable, "-c", program], **pipes)
        return process, visible.split(",")[int(process.stdout.readline())]

    (first, one), (second, other) = job("4,7"), job("4,7")
    assert (one, other) == ("4", "7")
    first.kill()
    first.communicate()
    third, card = job("7,4")
    assert card == "4"
    for process in (second, third):
        process.communicate(b"\n")


@needs_cuda
@every_pooling
def test_vectors_on_cuda_are_those_of_the_cpu(minilm, pooling):
    devices = choose_device("cuda"), CPU
    ours, plain = (Encoder(minilm, pooling, None, d).vectors(stories(1)[0]) for d in devices)
    torch.testing.assert_close(ours, plain, atol=1e-3, rtol=0)


@needs_cuda
@every_model
@pytest.mark.parametrize("arithmetic", ["float32", "bfloat16"])
def test_a_run_made_on_cuda_answers_the_same_on_the_cpu(started, arithmetic, tmp_path, monkeypatch):
    run, data = started
    with monkeypatch.context() as patched:
        patched.setattr(precision, "_current", arithmetic)
        run.model.to(choose_device("cuda"))
        if options_of(run.recipe).trains:
            loop.fit(run.model, data, run.recipe.training, 0, Checkpoints(tmp_path / "kept", "", 0))
        loop.calibrate(run.model, data)
        ours = predict(run.model, data.examples, list(data.validation))
    save_run(tmp_path, run, {})
    plain = predict(load_run(tmp_path, CPU).model, data.examples, list(data.validation))
    tolerance = 2e-3 if arithmetic == "float32" else 0.1
    assert confidences(ours) == pytest.approx(confidences(plain), abs=tolerance)
