"""What a release stored must open in every later one. Never change these files; add new ones."""

import shutil

import pytest
import torch
from support import CPU, DATA

from seamline.corpora.records import read_answers, read_puzzles
from seamline.embedding.encoder import Encoder
from seamline.evaluation.predictions import read_predictions
from seamline.graphs.store import load_graphs
from seamline.training.runs import load_run, predict

VERSION_1 = DATA / "stored" / "1"


@pytest.mark.parametrize("name", ["pruned_graph", "se_graph", "attordernet", "insertgnn"])
def test_a_stored_run_repeats_its_stored_predictions_from_its_graphs_and_cache(name, tmp_path):
    folder, cache = VERSION_1 / name, shutil.copytree(VERSION_1 / "cache", tmp_path / "cache")
    run, graphs = load_run(folder, CPU), load_graphs(folder / "graphs.pt")
    guesses = predict(run.model, run.examples(graphs, cache, CPU), range(len(graphs.ids)))
    stored = read_predictions(folder / "predictions.parquet")
    assert [guess.answer for guess in guesses] == [stored[key].value for key in graphs.ids]
    confidences = [stored[key].confidence for key in graphs.ids]
    assert [guess.confidence for guess in guesses] == pytest.approx(confidences, abs=1e-4)


def test_stored_vectors_need_no_encoder(tmp_path):
    folder, cache = (
        VERSION_1 / "insertgnn",
        shutil.copytree(VERSION_1 / "cache", tmp_path / "cache"),
    )
    [puzzle] = read_puzzles(folder / "puzzles.parquet")
    assert read_answers(folder / "answers.parquet", ["test"])[0].id == puzzle.id
    encoder = Encoder(load_run(folder, CPU).inputs.encoder, "mean", cache, CPU)
    assert encoder.fill([puzzle.missing]) == 0
    assert torch.equal(
        encoder.vectors([puzzle.missing])[0], torch.arange(4.0) + len(puzzle.missing)
    )
