import random
from dataclasses import replace
from itertools import pairwise, permutations

import pytest
import torch
from support import CPU, experiment, graphs_of, paragraphs, puzzles_of, stories

from seamline.linguistics import sieve
from seamline.linguistics.resolution import resolve_document
from seamline.models.ordering.numbering import node_orders
from seamline.models.ordering.sentence_encoders import WordLSTM
from seamline.models.registry import MODELS
from seamline.training import loop
from seamline.training.checkpoints import Checkpoints
from seamline.training.runs import build_model, load_run, predict, save_run
from seamline.training.setup import start_run

ORDERERS = [name for name, entry in MODELS.items() if entry.task == "ordering"]
MIXED_LENGTHS = [*stories(4), stories(5)[4][:2], paragraphs(1)[0]]


def perfect_or(is_finished):
    return lambda progress, settings: (
        is_finished(progress, settings) or any(e["validation"] == 1 for e in progress.history)
    )


@pytest.fixture(scope="module")
def overfitted(parser, minilm, tiny_bert, cache_dir, tmp_path_factory):
    """A model's run, data and experiment, with the training puzzles as its validation data too."""
    runs = {}

    def train(name):
        if name not in runs:
            options = experiment(name).recipe.options
            encoder, rate = (tiny_bert, 0.002) if "max_tokens" in options else (minilm, 0.01)
            training = {"epochs": 200, "patience": None, "averaging": 0, "weight_decay": 0}
            training |= {
                "learning_rate": rate,
                "encoder_learning_rate": rate,
                "schedule": "constant",
            }
            plain = {"dropout": 0, "attention_dropout": 0, "pairs": None, "lower_case": 0}
            row = experiment(
                name, training=training, options={k: plain[k] for k in plain.keys() & options}
            )
            texts = MIXED_LENGTHS if row.task == "ordering" else paragraphs(8)
            puzzles, answers = puzzles_of(texts, row.task, ["train", "validation"])
            graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
            run, data = start_run(row.recipe, graphs, answers, encoder, 0, cache_dir, CPU)
            checkpoints = Checkpoints(tmp_path_factory.mktemp(name) / "checkpoint", "", 99)
            with pytest.MonkeyPatch.context() as patch:  # a perfect epoch cannot be bettered
                patch.setattr(loop, "_is_finished", perfect_or(loop._is_finished))
                loop.fit(run.model, data, row.recipe.training, 0, checkpoints)
            runs[name] = run, data, row
        return runs[name]

    return train


def seen_and_said(run, row, puzzles, parser, cache_dir):
    """Each story's resolved text, graph and predicted text, free of any numbering."""
    graphs = graphs_of(puzzles, row, parser, run.inputs.encoder, cache_dir)
    guesses = predict(run.model, run.examples(graphs, cache_dir, CPU), range(len(puzzles)))
    texts, entities = list(graphs.texts), list(graphs.entities)
    for puzzle, graph, guess in zip(puzzles, graphs.graphs, guesses, strict=True):
        assert sorted(guess.answer) == list(range(len(puzzle.parts)))
        resolved = resolve_document(parser.parse(puzzle.parts), sieve.resolve)
        nodes = [(puzzle.parts[s], texts[t]) for s, t in zip(graph.source, graph.text, strict=True)]
        mentions = zip(*graph.mention_index, graph.role.tolist(), strict=True)
        yield {
            "resolved": dict(zip(puzzle.parts, resolved, strict=True)),
            "links": sorted((nodes[a], nodes[b]) for a, b in graph.edge_index.T),
            "mentions": sorted((nodes[s], entities[graph.entity[e]], r) for s, e, r in mentions),
            "prediction": [puzzle.parts[index] for index in guess.answer],
        }


@pytest.mark.parametrize("name", [*ORDERERS, "insertgnn"])
def test_each_model_overfits_reloads_and_ignores_input_order(
    overfitted, parser, cache_dir, tmp_path, name
):
    trained, data, row = overfitted(name)
    save_run(tmp_path, trained, {})
    run = load_run(tmp_path, CPU)
    guesses = predict(
        run.model, run.examples(data.examples.graphs, cache_dir, CPU), list(data.train)
    )
    assert guesses == predict(trained.model, data.examples, list(data.train))
    assert [guess.answer for guess in guesses] == list(data.train.values())

    if name in ORDERERS:
        unseen = [*stories(20)[8:], ["Tom ran.", "He fell.", "Tom ran.", "He fell."]]
        puzzles, rng = puzzles_of(unseen, "ordering")[0], random.Random(0)
        expected = list(seen_and_said(run, row, puzzles, parser, cache_dir))
        for _ in range(2):
            shuffled = [replace(p, parts=rng.sample(p.parts, len(p.parts))) for p in puzzles]
            is_same = list(seen_and_said(run, row, shuffled, parser, cache_dir)) == expected
            assert is_same == (name != "lstm_ptrnet")  # the one model that reads the shuffle


@pytest.mark.parametrize("name", [*ORDERERS, "insertgnn"])
def test_a_prediction_does_not_depend_on_the_rest_of_its_batch(overfitted, name):
    run, data, _ = overfitted(name)
    for index, together in enumerate(predict(run.model, data.examples, range(6))):
        [alone] = predict(run.model, data.examples, [index])
        assert alone.answer == together.answer
        assert alone.confidence == pytest.approx(together.confidence, abs=1e-4)


@pytest.mark.parametrize("name", [*ORDERERS, "insertgnn"])
def test_the_loss_reaches_every_parameter(overfitted, name):
    run, data, _ = overfitted(name)
    model = build_model(run.recipe, run.inputs)
    model.loss(data.examples.batch(list(data.train), CPU), list(data.train.values())).backward()
    assert [
        key
        for key, value in model.named_parameters()
        if value.requires_grad and not value.grad.any()
    ] == []


@pytest.mark.parametrize("name", ORDERERS)
def test_documents_of_2_to_40_sentences_are_ordered_in_one_batch(
    overfitted, parser, minilm, cache_dir, name
):
    run, _, row = overfitted(name)
    sentences = [" ".join(sentence.split()[:3]) for story in stories(8) for sentence in story]
    puzzles, answers = puzzles_of([sentences[:count] for count in (2, 40, 5, 13)], "ordering")
    examples = run.examples(graphs_of(puzzles, row, parser, minilm, cache_dir), cache_dir, CPU)
    for guess, puzzle in zip(predict(run.model, examples, range(4)), puzzles, strict=True):
        assert sorted(guess.answer) == list(range(len(puzzle.parts)))
    with torch.no_grad():
        assert run.model.loss(examples.batch(range(4), CPU), [a.order for a in answers]).isfinite()


def test_the_grn_matches_its_equations_node_by_node(overfitted):
    run, data, _ = overfitted("pruned_graph")
    grn, batch = run.model.graph, data.examples.batch([0], CPU)
    x, u = torch.randn(5, 384), torch.randn(len(batch.entity), 100)
    mentions = list(zip(*batch.mention_index.tolist(), grn.roles(batch.role), strict=True))
    assert mentions

    s, e, g = torch.zeros(5, 32), torch.zeros(len(u), 150), torch.zeros(32)
    for _ in range(3):
        a, b, c = torch.zeros(5, 32), torch.zeros(5, 200), torch.zeros(len(u), 82)
        for j, i in batch.edge_index.T:
            a[i] += s[j]
        for i, k, role in mentions:
            pair = torch.cat([s[i], e[k], role])
            b[i] += grn.gate_to_sentence(pair).sigmoid() * torch.cat([e[k], role])
            c[k] += grn.gate_to_entity(pair).sigmoid() * torch.cat([s[i], role])
        s = torch.stack(
            [grn.sentence_cell(torch.cat([x[i], a[i], b[i], g]), s[i]) for i in range(5)]
        )
        e = torch.stack([grn.entity_cell(torch.cat([u[k], c[k], g]), e[k]) for k in range(len(u))])
        g = grn.global_cell(torch.cat([s.mean(0), e.sum(0) / (len(u) + 1)]), g)
    torch.testing.assert_close(grn(batch, x, u), (s, g[None]), atol=1e-4, rtol=0)


def test_the_grouped_bilstm_matches_pytorchs_on_each_sentence_alone(overfitted, monkeypatch):
    run, data, _ = overfitted("se_graph")
    encoder, batch = run.model.eval().sentences, data.examples.batch(range(6), CPU)
    monkeypatch.setattr(WordLSTM, "GROUP", 7)
    plain = torch.nn.LSTM(100, 16, bidirectional=True)
    leftward = {
        f"{key}_reverse": value for key, value in encoder.directions[1].lstm.state_dict().items()
    }
    plain.load_state_dict(encoder.directions[0].lstm.state_dict() | leftward)
    for words, count, vector in zip(
        batch.words, batch.word_counts, encoder(batch, run.model.words), strict=True
    ):
        _, (last, _) = plain(run.model.words(words[:count]))
        torch.testing.assert_close(vector, last.flatten(), atol=1e-5, rtol=0)


@pytest.mark.parametrize("direction", ["forward", "both"])
def test_insertgnns_heads_see_the_segments_that_its_edges_reach(overfitted, direction):
    run, data, _ = overfitted("insertgnn")
    torch.manual_seed(0)
    model = build_model(
        experiment("insertgnn", options={"direction": direction}).recipe, run.inputs
    )
    batch = data.examples.batch([0], CPU)
    batch.x = torch.randn(9, 384, requires_grad=True)

    def segments_seen(logit):
        [gradient] = torch.autograd.grad(logit, batch.x, retain_graph=True)
        return gradient[::2].any(1).nonzero()[:, 0].tolist()

    seen = [segments_seen(head[0]) for head in model.eval()(batch)]  # by slot A
    assert (
        seen
        == {"forward": [[0], [0, 1], [0]], "both": [[0, 1, 2], [0, 1, 2, 3], [0, 1, 2, 3, 4]]}[
            direction
        ]
    )


@pytest.mark.parametrize("name", ["han", "enhanced_pointer", "ranktxnet"])
def test_decoding_agrees_with_the_likelihood_of_every_order(overfitted, name):
    run, data, row = overfitted(name)
    changes = {"beam": 64, "pair_loss_weight": 0, "dropout": 0}
    options = {key: changes.get(key, value) for key, value in row.recipe.options.items()}
    torch.manual_seed(0)
    model = build_model(row.recipe.model_copy(update={"options": options}), run.inputs).eval()
    [guess], batch = predict(model, data.examples, [0]), data.examples.batch([0], CPU)
    with torch.no_grad():
        chances = {o: (-model.loss(batch, [list(o)])).exp().item() for o in permutations(range(5))}
    assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
    assert chances[tuple(guess.answer)] == pytest.approx(max(chances.values()), rel=1e-5)
    assert guess.confidence == pytest.approx(max(chances.values()), rel=1e-4)


def test_a_fine_tuned_encoder_has_a_learning_rate_of_its_own(overfitted):
    run, _, _ = overfitted("b_tsort")
    settings = run.recipe.training.model_copy(update={"encoder_learning_rate": 0.5})
    fresh, tuned = loop._optimizer(run.model, settings).param_groups
    assert (len(fresh["params"]), fresh["lr"], tuned["lr"]) == (4, settings.learning_rate, 0.5)


def test_the_future_and_history_losses_match_a_plain_loop(overfitted, monkeypatch):
    run, data, _ = overfitted("enhanced_pointer")
    model, batch, answers = (
        run.model.eval(),
        data.examples.batch([0, 4], CPU),
        [data.train[0], data.train[4]],
    )
    future, *histories = (net(model.encode(batch).inputs)[1] for net in model.pairs)
    expected = 0
    for d, (nodes, answer) in enumerate(zip(node_orders(batch, answers), answers, strict=True)):
        order, gain = nodes[: len(answer)], 0
        for place, i in enumerate(order):
            gain += sum(future[d, j, i, 1] + future[d, i, j, 0] for j in order[:place])
            for distance, history in enumerate(histories, 1):
                wrong = [j for k, j in enumerate(order[:place]) if k != place - distance]
                gain += sum(history[d, i, j, 0] / len(wrong) for j in wrong)
                gain += history[d, i, order[place - distance], 1] if place >= distance else 0
        expected -= 0.5 * gain / len(order) / len(answers)
    whole = model.loss(batch, answers)
    monkeypatch.setattr(model, "pair_loss_weight", 0)
    torch.testing.assert_close(whole - model.loss(batch, answers), expected)


def test_slms_cosine_loss_is_the_distance_to_each_true_successor(overfitted):
    run, data, _ = overfitted("slm")
    model = build_model(experiment("slm", options={"loss": "cosine"}).recipe, run.inputs).eval()
    batch, answers = data.examples.batch([0, 4], CPU), [data.train[0], data.train[4]]
    cosines, orders = model(batch), node_orders(batch, answers)
    links = [(d, *link) for d in (0, 1) for link in pairwise(orders[d, : len(answers[d])])]
    torch.testing.assert_close(model.loss(batch, answers), sum(1 - cosines[k] for k in links) / 2)


@pytest.mark.parametrize("name", ["pruned_graph", "attordernet"])
def test_a_fine_tuned_sentence_encoder_learns_at_its_own_rate_and_is_stored(
    parser, minilm, tiny_bert, cache_dir, tmp_path, name
):
    puzzles, answers = puzzles_of(stories(4), "ordering", ["train", "validation"])
    for rate, epochs in ((1e-12, 2), (0.002, 40)):
        training = {"epochs": epochs, "patience": None, "averaging": 0, "weight_decay": 0}
        training |= {"learning_rate": 0.003, "encoder_learning_rate": rate}
        training |= {"encoder_dropout": False}
        options = {"sentence_encoder": "fine_tuned", "dropout": 0}
        row = experiment(name, options=options, training=training)
        graphs = graphs_of(puzzles, row, parser, minilm, cache_dir)
        run, data = start_run(row.recipe, graphs, answers, tiny_bert, 0, cache_dir, CPU)
        weights = list(run.model.sentences.pretrained.parameters())[-3]
        before = weights.clone()
        loop.fit(run.model, data, row.recipe.training, 0, None)
        assert torch.allclose(weights, before, atol=1e-6) == (epochs == 2)
    save_run(tmp_path, run, {})
    loaded = load_run(tmp_path, CPU)
    guesses = predict(loaded.model, loaded.examples(graphs, None, CPU), list(data.train))
    assert [guess.answer for guess in guesses] == list(data.train.values())
