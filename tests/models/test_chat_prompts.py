"""Prompts of one's own, orders, samples and tokens."""

import json

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import CPU, experiment, puzzles_of, stories

from seamline.errors import SeamlineError
from seamline.graphs.examples import Examples
from seamline.graphs.ordering import build_ordering_graphs
from seamline.models.insertion.chat_clients import Context, LocalChat
from seamline.models.insertion.chat_orders import read_order
from seamline.models.insertion.chat_prompts import ordering_prompt, prompt
from seamline.models.insertion.chat_replies import CUT
from seamline.models.solver import Inputs
from seamline.runtime.pretrained import Checkpoint
from seamline.text.question import Question
from seamline.training.runs import Run, build_model, load_run, predict, save_run

SENTENCES = ["He ate 1, 2, 3 of them.", "Tom baked pies.", "They cooled."]
INPUTS = Inputs(0, 0, Checkpoint("unused", "0", False))


@pytest.mark.parametrize(
    ("reply", "order"),
    [
        ("Answer: 2, 3, 1", [1, 2, 0]),
        ("**Answer:** [2] → [3] → [1].", [1, 2, 0]),
        ("2\n3\n1", [1, 2, 0]),
        ("2, then 3, and 1", [1, 2, 0]),
        ("Answer: 2, 3, 1\nSentence 2 opens, as 3 and 1 need it.", [1, 2, 0]),
        ("<think>Answer: 1, 2, 3</think> 2 3 1", [1, 2, 0]),
        ("Perhaps 3, 2, 1.\nAnswer: 2, 3, 1", [1, 2, 0]),
        ("It is not 1, 2, 3, but 2, 3, 1.", [1, 2, 0]),
        ("1. [2] Tom baked pies.\n2. [3] They cooled.\n3. [1] He ate 1, 2, 3 of them.", [1, 2, 0]),
        ("1. Tom baked pies.\n2. They cooled.\n3. He ate 1, 2, 3 of them.", [1, 2, 0]),
        ("[1] He ate 1, 2, 3 of them.\n[2] Tom baked pies.\n[3] They cooled.", None),
        ("Answer: 2, 3, 1 or 2, 1, 3", None),
        ("Answer: 2, 3", None),
        ("Answer: 2, 2, 1", None),
        ("Answer: 1, 2, 0", None),
        ("Answer: 2, 3, 1, 4", None),
        ("2, 3, 1 is wrong.", None),
        (f"Answer: 2, 3, 1{CUT}", None),
        ("<think>2, 3, 1", None),
        ("", None),
    ],
)
def test_a_reply_is_read_as_the_one_order_that_it_settles_on(reply, order):
    assert read_order(SENTENCES, reply) == order


@given(st.permutations(range(12)), st.sampled_from([", ", " ", " -> ", "\n", "-"]))
def test_any_order_is_read_back(order, separator):
    sentences = [f"Hen number {number} sat." for number in range(12)]
    assert read_order(sentences, "Answer: " + separator.join(str(i + 1) for i in order)) == order


def test_braces_in_a_puzzle_or_around_other_text_stay():
    asked = prompt('{paragraph} / {sentence} as {"a": 1}', Question(["{sentence}", "B.", ""], "C."))
    assert asked == '{sentence} [A] B. [B] / C. as {"a": 1}'
    assert ordering_prompt("{count}:{sentences}", ["{count}", "b"]) == "2:[1] {count}\n[2] b"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prompt": "Where? {paragraph}"}, "a text with {paragraph} and {sentence}"),
        ({"prompt": "{sentences} {titel}"}, "no other word"),
        ({"prompt": 4}, "must be null, 1, 2, 3"),
        ({"prompt": 2}, "is for insertion, but sample_stories is for ordering"),
        ({"examples": [{"reply": "B"}]}, "needs either"),
        ({"examples": [{"paragraph": "a", "sentence": "b", "reply": "B"}]}, "mark its slots"),
        ({"letters": True}, "is for insertion"),
    ],
)
def test_a_prompt_that_cannot_serve_is_refused(options, message):
    with pytest.raises(SeamlineError, match=message):
        experiment("chat_local", train=None, test="rocstories", options=options)


def test_an_endpoint_orders_with_examples_and_each_seed_is_paid_for_once(serve, tmp_path):
    texts, requests = stories(3), []
    place = {sentence: index for story in texts for index, sentence in enumerate(story)}

    def oracle(path, headers, body):
        requests.append(body)
        lines = [line.split(" ", 1) for line in body["messages"][-1]["content"].splitlines()]
        reply = " ".join(mark for mark, _ in sorted(lines, key=lambda line: place[line[1]]))
        usage = {"prompt_tokens": 10, "completion_tokens": 2}
        answer = {"choices": [{"message": {"content": reply}}], "usage": usage}
        return 200, json.dumps(answer).encode()

    options = {"url": serve(oracle), "model": "m", "prompt": "{sentences}", "system": "Be brief."}
    options["request"] = {"temperature": "0.5"}  # as --config gives it
    options["examples"] = [{"sentences": ["Two.", "One."], "reply": "2, 1"}]
    row = experiment("chat_endpoint", train=None, test="rocstories", options=options, seeds=[1, 2])
    puzzles, answers = puzzles_of(texts, "ordering")
    graphs = build_ordering_graphs(puzzles, None, row.preparation.graphs.shape, None)
    for seed in [*row.seeds, *row.seeds]:
        torch.manual_seed(seed)
        save_run(tmp_path, Run(row.recipe, INPUTS, None, build_model(row.recipe, INPUTS)), {})
        torch.manual_seed(0)
        model = load_run(tmp_path, CPU).model
        model.cache_dir = tmp_path / "cache"
        guesses = predict(model, Examples(graphs, None, None), range(3))
        assert [guess.answer for guess in guesses] == [answer.order for answer in answers]
        assert model.usage == {"replies": 3, "counted": 3, "read": 30, "written": 6}
    sent = [(body["seed"], body["temperature"]) for body in requests]
    assert sent == [(1, 0.5)] * 3 + [(2, 0.5)] * 3
    opening = [(message["role"], message["content"]) for message in requests[0]["messages"][:-1]]
    assert opening == [
        ("system", "Be brief."),
        ("user", "[1] Two.\n[2] One."),
        ("assistant", "2, 1"),
    ]


def test_a_local_sample_depends_on_its_seed_and_not_on_its_batch(tiny_lm):
    chat = LocalChat(tiny_lm, 4, temperature=1)
    first, _ = chat.replies(["Where?", "When?"], CPU, None, Context(seed=1))
    assert chat.replies(["Where?"], CPU, None, Context(seed=1)) == [first]
    assert chat.replies(["Where?"], CPU, None, Context(seed=2)) != [first]
    assert chat.meter.usage["written"] == 4 * 4
