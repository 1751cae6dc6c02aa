from dataclasses import replace
from itertools import combinations, pairwise, permutations

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import CPU, experiment, graphs_of, paragraphs, puzzles_of, stories

from seamline.corpora.questions import question_of
from seamline.errors import DamagedFileError
from seamline.inference.torch_backend import adapters
from seamline.inference.windows import covering_neighbours, covering_pairs
from seamline.models.calibration import fitted
from seamline.runtime.run_folder import WEIGHTS
from seamline.training import loop
from seamline.training.runs import join, load_run, predict, save_run
from seamline.training.setup import gather, start_run

SIZES = st.lists(st.integers(1, 20), min_size=1, max_size=40)


@pytest.fixture
def started(tiny_bert, cache_dir):
    def start(texts, **options):
        row = experiment("one_pass", options={"dropout": 0, "lower_case": 0} | options)
        puzzles, answers = puzzles_of(texts, "ordering", ["train", "validation"])
        graphs = graphs_of(puzzles, row, None, tiny_bert, cache_dir)
        return start_run(row.recipe, graphs, answers, tiny_bert, 0, cache_dir, CPU)

    return start


@given(SIZES)
def test_windows_fit_and_hold_every_pair_that_is_needed(sizes):
    every = range(len(sizes))
    for windows, needed in [
        (covering_pairs(sizes, every, 60), combinations(every, 2)),
        (covering_neighbours(sizes, 40, 5), pairwise(every)),
    ]:
        assert all(sum(sizes[index] for index in window) <= 60 for window in windows)
        assert {pair for window in windows for pair in combinations(window, 2)} >= set(needed)
        assert {index for window in windows for index in window} == set(every)


def test_the_last_words_of_a_document_longer_than_the_window_are_read(started):
    sentences = [sentence for story in stories(3) for sentence in story]
    model = started(stories(1), max_tokens=64)[0].model.eval()
    texts = [[*sentences, "It rained."], [*sentences[:-1], "Quite another.", "It rained."]]
    scores = list(map(torch.tensor, model.core.slots([(text, range(16)) for text in texts])))
    assert len(scores[0]) == len(sentences) + 1
    assert not torch.allclose(scores[0][-2:].diff(), scores[1][-2:].diff())


def test_the_loss_and_the_confidence_are_of_one_distribution(started, monkeypatch):
    run, data = started([stories(1)[0][:4]], pair_loss_weight=0)
    model, batch = run.model.eval(), data.examples.batch([0], CPU)
    [guess], source, chances = predict(model, data.examples, [0]), batch.source.tolist(), {}
    for order in permutations(range(4)):
        as_predicted = torch.tensor([order.index(index) for index in source])
        monkeypatch.setattr(torch, "randperm", lambda _, shuffle=as_predicted: shuffle)
        chances[order] = (-model.loss(batch, [list(order)])).exp().item()
    assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
    assert tuple(guess.answer) == max(chances, key=chances.get)
    assert guess.confidence == pytest.approx(max(chances.values()), abs=1e-5)
    first = sum(p for order, p in chances.items() if order.index(0) < order.index(1))
    assert guess.precedence[0][1] == pytest.approx(first, abs=1e-4)


@pytest.mark.parametrize("options", [{"rank": 4, "graph_layer": True, "passes": 3}, {}])
def test_a_run_stores_its_differences_alone_and_reloads_to_the_same_answers(
    started, tmp_path, options
):
    run, data = started(stories(8), **options)
    loop.fit(run.model, data, run.recipe.training, 0, None)
    loop.calibrate(run.model, data)
    save_run(tmp_path, run, {})
    assert (tmp_path / WEIGHTS).stat().st_size < 200_000  # the token embeddings alone are 4 MB
    assert predict(load_run(tmp_path, CPU).model, data.examples, range(8)) == predict(
        run.model, data.examples, range(8)
    )
    (tmp_path / WEIGHTS).write_bytes((tmp_path / WEIGHTS).read_bytes()[:-9])
    with pytest.raises(DamagedFileError):
        load_run(tmp_path, CPU)


def test_compression_keeps_each_row_within_half_a_step():
    weights = {
        "a.scale": torch.ones(3),
        "b": torch.randn(80, 90) * torch.logspace(-4, 0, 80)[:, None],
    }
    stored = adapters.compress(weights)
    back = adapters.expand(stored)
    assert (stored["b"].dtype, back.keys()) == (torch.int8, weights.keys())
    assert ((back["b"] - weights["b"]).abs().amax(1) <= weights["b"].abs().amax(1) / 253).all()


def test_calibration_recovers_known_weights():
    torch.manual_seed(0)
    evidence, truth = torch.randn(20_000, 2).double(), torch.tensor([0.5, -1.0])
    right = torch.bernoulli((evidence @ truth.double()).sigmoid())
    found = fitted(torch.ones(2), lambda w: ((evidence @ w) * (1 - 2 * right)).exp().log1p().sum())
    torch.testing.assert_close(found, truth, atol=0.05, rtol=0)


def test_a_fused_run_follows_the_scorer_that_is_right_and_holds_its_orderer(
    started, tiny_lm, tmp_path
):
    save_run(tmp_path / "orderer", started(stories(1))[0], {})
    row, (puzzles, answers) = (
        experiment("likelihood"),
        puzzles_of(paragraphs(16), "insertion", ["validation"]),
    )
    orderer = load_run(tmp_path / "orderer", CPU).model.eval()
    for number, puzzle in enumerate(puzzles):
        answers[number] = replace(
            answers[number], slot=int(orderer.core.slots([question_of(puzzle).units()])[0].argmax())
        )
    graphs = graphs_of(puzzles, row, None, tiny_lm, tmp_path)
    run, data = start_run(row.recipe, graphs, answers, tiny_lm, 0, tmp_path / "cache", CPU)
    join(run.model, tmp_path / "orderer", CPU)
    loop.calibrate(run.model, data)
    assert run.model.weights[1] > 3 * abs(run.model.weights[0])

    save_run(tmp_path / "fused", run, {}, [tmp_path / "orderer"])
    (tmp_path / "orderer" / WEIGHTS).unlink()
    [before], [after] = (
        predict(m, data.examples, [0]) for m in (run.model, load_run(tmp_path / "fused", CPU).model)
    )
    assert after.probabilities == pytest.approx(before.probabilities, abs=1e-4)


def test_no_training_document_is_held_out_by_another_corpus(tiny_bert, cache_dir):
    row, texts = experiment("one_pass"), stories(6)
    revised = [*(s.lower().replace(".", " .") for s in texts[0][1:]), "A new ending."]
    corpora = {}
    for parts in (
        {"train": texts[:3]},
        {"train": texts[3:4], "validation": [texts[1]], "test": [revised]},
    ):
        made = [puzzles_of(own, "ordering", [split]) for split, own in parts.items()]
        puzzles, answers = (
            [replace(r, id=r.split + r.id) for m in made for r in m[half]] for half in (0, 1)
        )
        corpora[str(len(corpora))] = graphs_of(puzzles, row, None, tiny_bert, cache_dir), answers
    _, data = start_run(
        row.recipe, *gather(corpora, row.recipe.training), tiny_bert, 0, cache_dir, CPU
    )
    trained_on = [sorted(data.examples.batch([index], CPU).texts) for index in data.train]
    assert trained_on == [sorted(texts[2]), sorted(texts[3])]
