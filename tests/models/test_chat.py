import json
import time

import pytest
import torch
from support import CPU

from seamline.config.chat_options import EndpointOptions
from seamline.errors import SeamlineError
from seamline.models.insertion.chat_clients import ATTEMPTS, REPLY_OPENING, EndpointChat, LocalChat
from seamline.models.insertion.chat_prompts import prompt
from seamline.models.insertion.chat_replies import CUT, read_slot
from seamline.text.question import Question, slot_label

KEY = "sk-not-a-real-key"
THINKING_PART = {"type": "thinking", "thinking": "The answer is A."}
QUESTION = Question(
    ["", "Bees live in hives.", "They make honey.", "We eat it.", ""], "It is sweet."
)


def completion(text, model="really-answered"):
    return 200, json.dumps({"model": model, "choices": [{"message": {"content": text}}]}).encode()


@pytest.fixture
def endpoint(serve, monkeypatch, no_backoff):
    """A chat whose server gives these answers in turn, and the requests that reached it."""
    monkeypatch.setenv("TEST_KEY", KEY)

    def start(*answers):
        seen, waiting = [], list(answers)
        url = serve(lambda *request: seen.append(request) or waiting.pop(0))
        settings = {"key_variable": "TEST_KEY", "request": {"temperature": 0, "seed": None}}
        return EndpointChat(
            EndpointOptions(prompt=1, url=f"{url}/v1/", model="asked", **settings)
        ), seen

    return start


def test_a_reply_is_paid_for_once_and_names_who_gave_it(endpoint, tmp_path):
    chat, seen = endpoint(completion("B"), (400, b"no"), completion(None))
    with pytest.raises(SeamlineError, match="HTTP 400"):
        chat.replies(["one", "two"], CPU, tmp_path)
    for _ in range(2):
        assert chat.replies(["one", "two"], CPU, tmp_path) == [
            ("B", "really-answered"),
            ("", "really-answered"),
        ]
    path, headers, body = seen[0]
    assert (len(seen), path, headers["Authorization"]) == (
        3,
        "/v1/chat/completions",
        f"Bearer {KEY}",
    )
    assert body == {
        "model": "asked",
        "temperature": 0,
        "messages": [{"role": "user", "content": "one"}],
    }


def test_retries_wait_as_long_as_the_server_asks(endpoint, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    chat, _ = endpoint((429, b"", {"Retry-After": "7"}), (503, b""), completion("C"))
    assert chat.replies(["one"], CPU, None)[0].text == "C"
    assert pauses == [7, 0]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((401, f"Incorrect key: {KEY}".encode()), r"HTTP 401.*\[the key\]"),
        ((429, b'{"error": {"code": "insufficient_quota"}}'), "insufficient_quota"),
        ((200, b"<html>Log in</html>"), "no JSON"),
        ((200, b'{"choices": []}'), "no chat completion"),
        ((307, b"", {"Location": "/elsewhere"}), "HTTP 307"),
    ],
)
def test_a_failure_that_waiting_cannot_mend_is_final_and_hides_the_key(endpoint, answer, message):
    chat, seen = endpoint(answer)
    with pytest.raises(SeamlineError, match=message) as error:
        chat.replies(["one"], CPU, None)
    assert len(seen) == 1
    assert KEY not in str(error.value)


def in_a_choice(error):
    return {"choices": [{"message": {"content": ""}, "finish_reason": "error", "error": error}]}


@pytest.mark.parametrize("wrapped", [lambda error: {"error": error}, in_a_choice])
@pytest.mark.parametrize(
    ("error", "passes"),
    [
        ({"message": "The provider fell over", "code": 502}, True),
        ({"message": "The provider fell over", "type": "rate_limit_error"}, True),
        ({"message": "The provider fell over; try again with a model", "code": 404}, False),
        ({"message": "The provider fell over", "code": 429, "type": "insufficient_quota"}, False),
        (f"The provider fell over {KEY}", False),
    ],
)
def test_an_error_with_status_200_is_quoted_and_never_kept(
    endpoint, tmp_path, wrapped, error, passes
):
    attempts = ATTEMPTS if passes else 1
    chat, seen = endpoint(*[(200, json.dumps(wrapped(error)).encode())] * attempts, completion("B"))
    with pytest.raises(SeamlineError, match="The provider fell over") as raised:
        chat.replies(["one"], CPU, tmp_path)
    assert len(seen) == attempts
    assert KEY not in str(raised.value)
    assert chat.replies(["one"], CPU, tmp_path)[0].text == "B"


@pytest.mark.parametrize("status", [200, 400])
def test_a_refused_temperature_names_the_setting_that_leaves_it_out(endpoint, status):
    chat, _ = endpoint((status, b"""{"error": {"message": "'temperature' does not support 0"}}"""))
    with pytest.raises(SeamlineError, match=r"request: {temperature: null}"):
        chat.replies(["one"], CPU, None)


def test_a_key_that_the_server_echoes_reaches_no_log_and_no_cache(endpoint, tmp_path, caplog):
    caplog.set_level("DEBUG")
    chat, _ = endpoint((500, KEY.encode()), completion(f"A, says {KEY}"))
    assert chat.replies(["one"], CPU, tmp_path)[0].text == "A, says [the key]"
    assert "HTTP 500" in caplog.text
    assert KEY not in caplog.text
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*.parquet"))


def test_a_local_reply_does_not_depend_on_its_batch(tiny_lm):
    chat, prompts = LocalChat(tiny_lm, 4), [prompt(number, QUESTION) for number in (1, 2, 3)]
    alone = [chat.replies([each], CPU, None)[0] for each in prompts]
    assert chat.replies(prompts, CPU, None) == alone
    assert all(reply.text and reply.model == tiny_lm.name for reply in alone)


@pytest.mark.parametrize("slots", [4, 60])
def test_a_letter_scores_its_likelihood_as_the_reply(tiny_lm, tmp_path, slots):
    asked = prompt(3, QUESTION, lettered=True)
    assert '[D] "Bees live in hives. They make honey. We eat it. It is sweet."' in asked
    [scores] = LocalChat(tiny_lm, 4).letter_scores([asked], [slots], CPU, tmp_path)
    tokenizer, model = tiny_lm.load_transformer("AutoModelForCausalLM")
    turns = [{"role": "user", "content": asked}]
    opened = tokenizer.apply_chat_template(turns, add_generation_prompt=True, tokenize=False)
    start = tokenizer.encode(opened + REPLY_OPENING)
    assert len(scores) == slots
    for slot, score in enumerate(scores):
        label = tokenizer.encode(slot_label(slot))
        tokens, scored = torch.tensor([start + label]), torch.tensor([[-100] * len(start) + label])
        assert score == pytest.approx(-model(tokens, labels=scored).loss.item() * len(label), 1e-4)


@pytest.mark.parametrize(
    ("choice", "slot"),
    [
        ({"message": {"content": "The answer is B."}, "finish_reason": "stop"}, 1),
        ({"message": {"content": "The answer is B."}, "finish_reason": "length"}, None),
        ({"message": {"content": "B"}, "finish_reason": "content_filter"}, None),
        ({"message": {"content": "C", "reasoning_content": "The answer is A."}}, 2),
        ({"message": {"content": None, "reasoning_content": "The answer is A."}}, None),
        ({"message": {"content": [THINKING_PART, {"type": "text", "text": "C"}]}}, 2),
    ],
)
def test_only_a_finished_answer_is_read_also_from_the_cache(endpoint, tmp_path, choice, slot):
    chat, _ = endpoint((200, json.dumps({"choices": [choice]}).encode()))
    for _ in range(2):
        [reply] = chat.replies(["one"], CPU, tmp_path)
        assert read_slot(1, QUESTION, reply.text) == slot


def test_a_local_reply_is_marked_as_cut_unless_the_model_ended_it(tiny_lm):
    chat = LocalChat(tiny_lm, 4)
    assert chat.replies(["Where?"], CPU, None)[0].text.endswith(CUT)
    tokenizer, model = chat._loaded
    model.generation_config.forced_eos_token_id = tokenizer.eos_token_id
    assert not chat.replies(["Where?"], CPU, None)[0].text.endswith(CUT)
