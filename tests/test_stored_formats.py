"""What a release stored must open in every later one. Never change these files; add new ones."""

import shutil

import pytest
import torch
from support import CPU, DATA

from seamline.corpora.lineage import learnt_by
from seamline.corpora.predictions import read_predictions
from seamline.corpora.questions import question_of
from seamline.corpora.records import Puzzle, read_answers, read_documents, read_puzzles
from seamline.embedding.encoder import VECTORS, Encoder
from seamline.errors import SeamlineError
from seamline.evaluation.stage_summaries import METRICS
from seamline.graphs.examples import Examples
from seamline.graphs.insertion import build_insertion_graphs
from seamline.graphs.store import load_graphs
from seamline.linguistics.parsing import CachedParser
from seamline.linguistics.resolution import resolve_document
from seamline.linguistics.resolvers import CachedStanza
from seamline.models.insertion.chat_clients import LocalChat
from seamline.models.insertion.next_sentence import NextSentence
from seamline.models.remembered import ORDER_SCORES
from seamline.models.solver import Inputs
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.versioned_parquet import ParquetFormat
from seamline.training.averaging import Average
from seamline.training.checkpoints import Checkpoints
from seamline.training.runs import load_run, predict

VERSION_1 = DATA / "stored" / "1"
SECOND_RELEASE = DATA / "stored" / "2f03b99"
MADE_UP = Checkpoint("made-up", "0", is_folder=False)


def not_at_hand(*arguments):
    raise SeamlineError("the model is not at hand")


@pytest.mark.parametrize(
    ("release", "name"),
    [
        *((VERSION_1, name) for name in ["pruned_graph", "se_graph", "attordernet", "insertgnn"]),
        (SECOND_RELEASE, ""),
    ],
)
def test_a_stored_run_repeats_its_predictions_from_its_graphs_and_cache(release, name, tmp_path):
    folder, cache = release / name, shutil.copytree(release / "cache", tmp_path / "cache")
    run, graphs = load_run(folder, CPU), load_graphs(folder / "graphs.pt")
    guesses = predict(run.model, run.examples(graphs, cache, CPU), range(len(graphs.ids)))
    stored = read_predictions(folder / "predictions.parquet")
    assert [guess.answer for guess in guesses] == [stored[key].value for key in graphs.ids]
    confidences = [stored[key].confidence for key in graphs.ids]
    assert [guess.confidence for guess in guesses] == pytest.approx(confidences, abs=1e-4)


@pytest.mark.parametrize("name", ["pruned_graph", "insertgnn"])
def test_graphs_stored_in_parts_open_as_those_stored_whole(name):
    whole = load_graphs(VERSION_1 / name / "graphs.pt")
    parts = load_graphs(DATA / f"stored/2/{name}-graphs.pt")  # the same graphs, twice
    assert (parts.ids, parts.texts, parts.entities) == (whole.ids * 2, whole.texts, whole.entities)
    ours, theirs = ([graph.to_dict() for graph in each.graphs] for each in (parts, whole))
    torch.testing.assert_close(ours, theirs * 2)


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


def test_a_stored_run_that_fuses_two_models_answers_from_its_caches(tmp_path, monkeypatch):
    """Its language model does not exist, and its orderer cannot be asked."""
    cache = shutil.copytree(VERSION_1 / "cache", tmp_path / "cache")
    run, graphs = load_run(VERSION_1 / "fused", CPU), load_graphs(VERSION_1 / "fused/graphs.pt")
    [stored] = read_predictions(VERSION_1 / "fused/predictions.parquet").values()
    [computed] = run.model.orderer.slots([(["One.", "Three.", "Two."], range(3))])
    monkeypatch.setattr(type(run.model.orderer), "slots", not_at_hand)
    [guess] = predict(run.model, run.examples(graphs, cache, CPU), [0])
    assert guess.probabilities == pytest.approx(stored.probabilities)
    [scores] = ORDER_SCORES.read_table(next(cache.glob("order_scores/*/*")))["scores"].to_pylist()
    assert computed.tolist() == pytest.approx(scores, abs=1e-4)


def test_a_stored_run_with_a_judge_answers_from_its_cache_and_has_its_record(tmp_path, monkeypatch):
    folder = DATA / "stored/2/judged"
    run, puzzles = load_run(folder, CPU), read_puzzles(folder / "puzzles.parquet")
    [answer] = read_answers(folder / "answers.parquet", ["test"])
    stored = read_predictions(folder / "predictions.parquet")[answer.id]
    for cache in (None, shutil.copytree(folder / "cache", tmp_path / "cache")):
        examples = run.examples(build_insertion_graphs(puzzles, "slots"), cache, CPU)
        [guess] = predict(run.model, examples, [0])
        assert guess.probabilities == pytest.approx(stored.probabilities, abs=1e-4)
        monkeypatch.setattr(type(run.model.judge), "slots", not_at_hand)
    assert answer.genre == "made-up"
    assert (["Two.", "One."] in learnt_by(folder), ["Ten."] in learnt_by(folder)) == (True, False)


def test_stored_parses_chains_and_replies_need_no_model(tmp_path, monkeypatch):
    monkeypatch.setattr(Checkpoint, "load_transformer", not_at_hand)
    cache = shutil.copytree(VERSION_1 / "cache", tmp_path / "cache")
    story = CachedParser("spacy", "made-up", tmp_path, cache).parse(["Anna ran.", "She fell."])
    coreference = CachedStanza("made-up", tmp_path, cache, "cpu")
    assert [each.text for each in resolve_document(story, coreference)] == [
        "Anna ran.",
        "Anna fell.",
    ]
    assert LocalChat(MADE_UP, 8).replies(["Where?"], CPU, cache) == [("B", "made-up")]
    follows = NextSentence(None, Inputs(0, 0, MADE_UP))
    follows.cache_dir = cache
    puzzle = Puzzle("1", "1", "test", ["", "One.", ""], "Two.")
    examples = Examples(build_insertion_graphs([puzzle], "sentences"), None, None)
    assert predict(follows, examples, [0])[0].answer == 1


def test_the_second_releases_corpus_and_figures_open_whole():
    [document] = read_documents(SECOND_RELEASE / "documents.parquet")
    [puzzle] = read_puzzles(SECOND_RELEASE / "puzzles.parquet")
    [answer] = read_answers(SECOND_RELEASE / "answers.parquet", ["test"])
    assert question_of(puzzle).filled(answer.value) == " ".join(document.sentences)
    assert document.genre == answer.genre == "made-up"
    assert document.sentences in learnt_by(SECOND_RELEASE)
    figures = METRICS.read_table(SECOND_RELEASE / "metrics.parquet").to_pylist()
    assert {"tau", 1.0} <= {value for figure in figures for value in figure.values()}


@pytest.mark.parametrize("release", [VERSION_1, SECOND_RELEASE])
def test_a_stored_checkpoint_resumes(release):
    model = torch.nn.Linear(2, 1)
    optimizer = torch.optim.Adam(model.parameters())
    checkpoints = Checkpoints(release / "checkpoint.pt", "made-up", 0)
    assert checkpoints.restore(Average(model, 0), optimizer).steps == 7
    assert model.weight.tolist() == [[1, 2]]
    assert optimizer.state[model.weight]["step"] == 1


def test_a_cache_of_a_later_release_is_refused_and_kept(tmp_path):
    later = ParquetFormat(VECTORS.kind, VECTORS.version + 1, VECTORS.schema)
    cache = shutil.copytree(VERSION_1 / "cache", tmp_path / "cache")
    shards = list(cache.glob("vectors/*/*"))
    for shard in shards:
        later.write_tables(shard, [VECTORS.read_table(shard)])
    encoder = Encoder(load_run(VERSION_1 / "insertgnn", CPU).inputs.encoder, "mean", cache, CPU)
    with pytest.raises(SeamlineError, match="upgrade Seamline"):
        encoder.fill(["New."])
    assert all(shard.exists() for shard in shards)
