import re

import pytest
import torch
from support import CPU, experiment, paragraphs, puzzles_of, stories

from seamline.corpora.questions import in_sentences
from seamline.device import choose_device
from seamline.embedding.encoder import Encoder
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.ordering import build_ordering_graphs
from seamline.models.registry import MODELS, options_of
from seamline.models.solver import device_of
from seamline.text.resolution import ResolvedSentence
from seamline.training import loop
from seamline.training.checkpoints import Checkpoints
from seamline.training.runs import load_run, predict, save_run
from seamline.training.setup import start_run

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")


def long_words_as_nouns(text):
    words = sorted(set(re.findall(r"\w{4,}", text)))
    return ResolvedSentence(text, words, [0] * len(words))


@pytest.mark.parametrize("pooling", ["mean", "sbert_wk", "cls"])
def test_vectors_are_those_of_the_cpu(minilm, pooling):
    ours, plain = (
        Encoder(minilm, pooling, None, d).vectors(stories(1)[0])
        for d in (choose_device("cuda"), CPU)
    )
    torch.testing.assert_close(ours, plain, atol=1e-3, rtol=0)


@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("name", [name for name in MODELS if name != "chat_endpoint"])
def test_a_run_made_on_cuda_answers_the_same_on_the_cpu(
    name, is_mixed, minilm, tiny_bert, tiny_lm, tmp_path
):
    row, cuda = (
        experiment(name, training={"mixed_precision": is_mixed, "epochs": 2}),
        choose_device("auto"),
    )
    options, shape = options_of(row.recipe), row.preparation.graphs.shape
    if is_mixed and not options.trains:
        pytest.skip("it has no training to mix")
    encoder = (
        tiny_lm
        if name in ("likelihood", "chat_local")
        else tiny_bert
        if options.runs_encoder
        else minilm
    )
    puzzles, answers = puzzles_of(paragraphs(4), row.task, ["train", "validation"])
    resolved = [list(map(long_words_as_nouns, in_sentences(puzzle).parts)) for puzzle in puzzles]
    if shape:
        graphs = build_ordering_graphs(
            puzzles, resolved, shape, Encoder(minilm, "mean", None, cuda).vectors
        )
    else:
        graphs = build_insertion_graphs(puzzles, options.view, resolved)
    run, data = start_run(row.recipe, graphs, answers, encoder, 0, tmp_path / "cache", cuda)
    if options.trains:
        loop.fit(run.model, data, row.recipe.training, 0, Checkpoints(tmp_path / "kept", "", 0))
    loop.calibrate(run.model, data)
    save_run(tmp_path, run, {})
    assert device_of(run.model).type == "cuda"
    ours, plain = (
        predict(m, data.examples, range(4)) for m in (run.model, load_run(tmp_path, CPU).model)
    )
    assert [g.confidence for g in ours] == pytest.approx([g.confidence for g in plain], abs=2e-3)
    assert [g.reply for g in ours] == [g.reply for g in plain]
