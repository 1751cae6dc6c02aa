import json
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import numpy as np
import pytest
import torch
from support import CPU, experiment, graphs_of, paragraphs, puzzles_of, stories
from transformers import AutoConfig, AutoModel

from seamline.config.options import CoherenceOptions
from seamline.corpora.questions import question_of
from seamline.corpora.records import Puzzle
from seamline.embedding import encoder
from seamline.embedding.encoder import PAIR, Encoder
from seamline.errors import SeamlineError
from seamline.models.insertion import se_grn
from seamline.models.insertion.coherence import Coherence
from seamline.models.registry import MODELS, options_of
from seamline.text.question import filled_order
from seamline.training import loop
from seamline.training.runs import build_model, load_run, predict, save_run
from seamline.training.setup import start_run

INSERTERS = [name for name, entry in MODELS.items() if entry.task == "insertion"]
INSERTERS.remove("fusion")  # which is nothing without other rows; see test_judge.py
VARIANTS = {
    "P-type": ("frozen", {"type": "P"}),
    "typed edges": ("insertgnn", {"direction": "typed", "width": 8}),
    "standardised": ("insertgnn", {"direction": "typed", "width": 8, "standardise": True}),
    "states": ("insertgnn", {"direction": "typed", "width": 8, "standardise_states": True}),
}
EVERY = [*INSERTERS, *VARIANTS]
LEARNERS = ["insertgnn", "frozen", "topological", "se_grn", *VARIANTS]


@pytest.fixture(scope="module")
def trained(parser, minilm, tiny_bert, tiny_lm, cache_dir, serve):
    """A model's run, data and experiment, with the training questions as its validation data."""
    reply = json.dumps({"choices": [{"message": {"content": "B"}}]}).encode()
    endpoint = {"url": serve(lambda *_: (200, reply)), "model": "a-model"}
    encoders = {"next_sentence": tiny_bert, "chat_local": tiny_lm, "likelihood": tiny_lm}
    encoders["judge"] = tiny_bert
    runs = {}

    def train(case):
        if case not in runs:
            name, options = VARIANTS.get(case, (case, {}))
            calm = {"dropout", "attention_dropout"} & experiment(name).recipe.options.keys()
            own = {"chat_endpoint": endpoint, "chat_local": {"reply_tokens": 2}}.get(name, {})
            training = {
                "epochs": 60,
                "patience": None,
                "averaging": 0,
                "learning_rate": 0.01,
            }
            if case == "judge":
                training |= {"epochs": 1, "frozen_layers": 1}
            if options.get("direction") == "typed":  # the tuned row's rate
                training |= {"learning_rate": 0.003, "epochs": 120}
            row = experiment(
                name, options=options | own | dict.fromkeys(calm, 0), training=training
            )
            puzzles, answers = puzzles_of(paragraphs(6), "insertion", ["train", "validation"])
            encoder = encoders.get(name, minilm)
            graphs = graphs_of(puzzles, row, parser, encoder, cache_dir)
            run, data = start_run(row.recipe, graphs, answers, encoder, 0, cache_dir, CPU)
            if options_of(row.recipe).trains:
                loop.fit(run.model, data, row.recipe.training, 0, None)
            loop.calibrate(run.model, data)
            runs[case] = run, data, row
        return runs[case]

    return train


@pytest.mark.parametrize("case", EVERY)
def test_each_inserter_trains_saves_loads_and_predicts(trained, case, tmp_path):
    run, data, _ = trained(case)
    save_run(tmp_path, run, {})
    loaded = load_run(tmp_path, CPU)
    examples = loaded.examples(data.examples.graphs, None, CPU)  # so nothing comes from a cache
    guesses, before = (
        predict(r.model, e, list(data.train)) for r, e in [(loaded, examples), (run, data.examples)]
    )
    assert [(g.answer, g.reply) for g in guesses] == [(g.answer, g.reply) for g in before]
    assert [g.confidence for g in guesses] == pytest.approx(
        [g.confidence for g in before], abs=1e-4
    )
    if case in LEARNERS:
        assert [guess.answer for guess in guesses] == list(data.train.values())


@pytest.mark.parametrize("case", [*LEARNERS, "positions"])
def test_the_loss_reaches_every_parameter(trained, case):
    run, data, _ = trained(case)
    model = build_model(run.recipe, run.inputs)
    model.loss(data.examples.batch(list(data.train), CPU), list(data.train.values())).backward()
    assert [key for key, value in model.named_parameters() if not value.grad.any()] == []


@pytest.mark.parametrize("case", EVERY)
def test_questions_of_2_to_40_slots_share_a_batch(trained, parser, cache_dir, case):
    run, _, row = trained(case)
    sentences = [" ".join(sentence.split()[:2]) + "." for story in stories(9) for sentence in story]
    counts = [2, 40, 4, 13]
    puzzles = [Puzzle(str(n), "", "test", ["", *sentences[:n]], sentences[-1]) for n in counts]
    graphs = graphs_of(puzzles, row, parser, run.inputs.encoder, cache_dir)
    examples = run.examples(graphs, cache_dir, CPU)
    if case == "P-type":
        with pytest.raises(SeamlineError, match="needs 4 slots, but a question has 2"):
            predict(run.model, examples, range(4))
        return
    for index, (count, guess) in enumerate(
        zip(counts, predict(run.model, examples, range(4)), strict=True)
    ):
        [alone] = predict(run.model, examples, [index])
        assert (alone.answer, alone.reply) == (guess.answer, guess.reply)
        assert guess.answer in range(count) or case == "chat_local"  # a random model babbles
        if guess.probabilities:
            assert len(guess.probabilities) == count
            assert guess.probabilities == pytest.approx(alone.probabilities, abs=1e-4)
    if options_of(row.recipe).trains:
        assert run.model.loss(examples.batch(range(4), CPU), [1, 39, 0, 7]).isfinite()


# Sentences 0 to 2 are the paragraph, and 3 is the missing one.
COSINES = np.array(
    [[1, 0.1, 0.5, 0.8], [0.1, 1, -0.1, 0.6], [0.5, -0.1, 1, 0.1], [0.8, 0.6, 0.1, 1]]
)


@pytest.mark.parametrize(
    ("method", "by_sentence"),
    [
        # In the order 0 3 1 2. Sentence 2 is unlike 1, so PAV looks one further back, to 3.
        ("pav", [0, 0.8, 0.6, 0.1]),
        ("ssv", [0.8, 0.8, 0.6, 0.5 / 3]),
        ("msv", [(0.8 + 0.5 / 3) / 2, (0.8 + 0.6) / 2, 0.6, 0.5 / 3]),
    ],
)
def test_coherence_matches_a_worked_example(method, by_sentence, trained):
    options = CoherenceOptions(method=method, units="sentences", alpha=0, theta=0.3)
    batch = trained("coherence")[1].examples.batch([0], CPU)
    batch.x, batch.texts = torch.tensor(np.linalg.cholesky(COSINES + np.eye(4))), list("abcd")
    batch.ptr, batch.gap = torch.tensor([0, 4]), torch.arange(4)
    model, order = Coherence(options, None), filled_order(4, 1)
    assert model.of(COSINES[np.ix_(order, order)]) == pytest.approx(fmean(by_sentence))
    # These vectors have half of those cosines.
    halved = Coherence(options.model_copy(update={"theta": 0.15}), None)
    assert halved(batch)[0][1].item() == pytest.approx(fmean(by_sentence) / 2)
    assert halved.predict(batch)[0].answer == 1


def test_pav_can_weigh_shared_words_and_ties_favour_no_slot(trained):
    batch = trained("coherence")[1].examples.batch([0], CPU)
    batch.x, batch.texts = torch.eye(3), ["Red fox.", "Old hen.", "The fox ran."]
    batch.ptr, batch.gap, batch.slots = torch.tensor([0, 3]), torch.arange(3), torch.tensor([3])
    options = CoherenceOptions(method="pav", units="sentences", alpha=0.5, theta=0.3)
    assert Coherence(options, None)(batch)[0].tolist() == pytest.approx([0.5 / 4 / 3] * 3)
    answers = []
    for number in range(90):
        batch.texts[1] = f"Hen {number}."
        answers += [Coherence(options, None).predict(batch)[0].answer]
    assert min(np.bincount(answers, minlength=3)) > 18


@pytest.mark.parametrize("case", ["insertgnn", "frozen", "topological", "positions"])
def test_a_model_that_cannot_tell_the_slots_apart_favours_none(trained, case):
    run, data, _ = trained(case)
    model = build_model(run.recipe, run.inputs).eval().requires_grad_(False)
    for weights in model.parameters():
        weights.zero_()
    # Topological Sort sums as many equal terms for each slot, so it ties too.
    batch = data.examples.batch([0], CPU)
    answers = []
    for number in range(80):
        batch.texts[0] = f"Hen {number}."
        answers += [model.predict(batch)[0].answer]
    assert min(np.bincount(answers, minlength=4)) > 8


def test_equally_likely_letters_favour_no_slot(trained):
    run, data, _ = trained("chat_local")
    model, batch = build_model(run.recipe, run.inputs), data.examples.batch([0], CPU)
    model.letters, model.chat.letter_scores = True, lambda *_: [[-2.0] * 4]
    answers = []
    for number in range(80):
        batch.texts[0] = f"Hen {number}."
        answers += [model.predict(batch)[0].answer]
    assert min(np.bincount(answers, minlength=4)) > 8


def test_a_pair_is_encoded_as_the_tokenizer_pairs_it(tiny_bert):
    tokenizer, model = tiny_bert.load_transformer()
    expected = model(**tokenizer("It fell.", "[A] Tom ran.", return_tensors="pt"))[0][:, 0]
    found = Encoder(tiny_bert, "cls", None, CPU).vectors([f"It fell.{PAIR}[A] Tom ran."])
    torch.testing.assert_close(found, expected)


@pytest.mark.parametrize("kind", encoder._POST_NORM)
def test_dropping_the_other_tokens_leaves_the_first_ones_vector(kind):
    sizes = {"vocab_size": 9, "hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = AutoModel.from_config(AutoConfig.for_model(kind, initializer_range=0.3, **sizes)).eval()
    tokens = torch.arange(2, 8).view(2, 3)
    expected = model(tokens).last_hidden_state[:, :1]
    encoder._finish_first_token_alone(model)
    torch.testing.assert_close(model(tokens).last_hidden_state, expected)


def test_next_sentence_scores_match_a_sum_over_each_filled_paragraph(trained, tiny_bert):
    run, data, _ = trained("next_sentence")
    tokenizer, model = tiny_bert.load_transformer("AutoModelForNextSentencePrediction")
    sentences, gaps = question_of(puzzles_of(paragraphs(1), "insertion")[0][0]).units()
    follows = lambda a, b: model(**tokenizer(a, b, return_tensors="pt")).logits.log_softmax(1)[0, 0]  # noqa: E731
    orders = ([sentences[index] for index in filled_order(len(sentences), gap)] for gap in gaps)
    sums = torch.stack([sum(follows(*link) for link in pairwise(order)) for order in orders])
    [guess] = predict(run.model, data.examples, [0])
    assert guess.probabilities == pytest.approx(sums.softmax(0).tolist(), abs=1e-4)


def test_a_model_without_the_needed_head_is_refused(minilm):
    with pytest.raises(SeamlineError, match="has no weights for cls"):
        minilm.load_transformer("AutoModelForNextSentencePrediction")


def test_se_grn_settles_open_pairs_and_keeps_the_settled_ones(trained):
    run, data, _ = trained("se_grn")
    model, batch = run.model.eval(), data.examples.batch(range(6), CPU)
    sender, receiver = batch.edge_index
    is_given = (sender + receiver) % 2 == 0
    first = 9.0 * (receiver - sender).sign() * is_given
    weights = model.directions(batch, *model._inputs(batch), first)
    torch.testing.assert_close(weights[is_given], se_grn._settled(first)[is_given])
    assert (weights[~is_given] != se_grn.UNKNOWN).any()


def test_slots_positions_give_nothing_away_unless_the_questions_are_badly_made(minilm, tmp_path):
    texts = [[f"Sentence number {k} ends." for k in range(5 + n % 6)] for n in range(2400)]
    puzzles, answers = puzzles_of(texts, "insertion")
    puzzles = [replace(p, split="train" if n < 1200 else "test") for n, p in enumerate(puzzles)]
    row = experiment("positions", training={"epochs": 6, "averaging": 0})
    graphs = graphs_of(puzzles, row, None, minilm, tmp_path)

    def accuracy(answers):
        run, data = start_run(row.recipe, graphs, answers, minilm, 0, tmp_path, CPU)
        loop.fit(run.model, data, row.recipe.training, 0, None)
        slot_of = {answer.id: answer.slot for answer in answers}
        scored = [index for index in graphs.indices("test") if graphs.ids[index] in slot_of]
        guesses = predict(run.model, data.examples, scored)
        return fmean(
            g.answer == slot_of[graphs.ids[i]] for g, i in zip(guesses, scored, strict=True)
        )

    assert accuracy(answers) <= 0.3
    # As if a paragraph's first and last sentences were never taken out.
    inner = [a for a, p in zip(answers, puzzles, strict=True) if all(p.parts[a.slot : a.slot + 2])]
    assert accuracy(inner) > 0.3
