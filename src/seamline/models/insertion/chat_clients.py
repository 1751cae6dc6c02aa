"""Two ways to have a chat model reply. Each reply is asked for once, and then kept."""

import json
import os
import re
from collections.abc import Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import torch

from seamline.config.chat_options import EndpointOptions
from seamline.errors import SeamlineError
from seamline.models.insertion.chat_replies import CUT
from seamline.models.insertion.chat_tokens import Meter
from seamline.runtime import network, precision
from seamline.runtime.batching import batched
from seamline.runtime.hashing import value_hash
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.text_cache import remembered
from seamline.runtime.versioned import Row
from seamline.runtime.versioned_parquet import ParquetFormat
from seamline.text.question import slot_label

REPLIES = ParquetFormat(
    "replies", 1, pa.schema([(name, pa.string()) for name in ("key", "text", "model")])
)
LETTERS = ParquetFormat(
    "letter_scores", 1, pa.schema([("key", pa.string()), ("scores", pa.list_(pa.float32()))])
)
REPLY_OPENING = "The answer is ["  # the prompts mark each slot as [A]
BATCH = {"cpu": 8, "cuda": 32}
ATTEMPTS = 6
_DEFAULT_SEED = 1234  # config.yaml's
_STOPPED_EARLY = ("length", "max_tokens", "model_length", "content_filter")  # as `finish_reason`
_PASSING = re.compile(
    r"rate.?limit|too many|overload|server.?error|internal|time.?out|timed out|unavailable|"
    r"temporar|try again|retry|capacity|busy",
    re.I,
)


class Reply(NamedTuple):
    text: str  # which ends in CUT if the model was stopped
    model: str  # the one that really answered


class Context(NamedTuple):
    """What a reply depends on, beside its model and its prompt."""

    turns: Sequence[dict[str, str]] = ()  # the messages before the prompt
    seed: int | None = None  # None where nothing is sampled

    def messages(self, prompt: str) -> list[dict[str, str]]:
        return [*self.turns, {"role": "user", "content": prompt}]

    def identity(self) -> Row:
        """Return its part of a cache's key. That is empty for what earlier releases asked."""
        identity: Row = {}
        if self.turns:
            identity["turns"] = list(self.turns)
        if self.seed not in (None, _DEFAULT_SEED):
            identity["seed"] = self.seed
        return identity


_PLAIN = Context()


class LocalChat:
    """An instruction-tuned causal language model, which writes a reply or scores letters."""

    def __init__(self, checkpoint: Checkpoint, reply_tokens: int, temperature: float = 0) -> None:
        self.checkpoint = checkpoint
        self.reply_tokens = reply_tokens
        self.temperature = temperature
        self.meter = Meter()

    def replies(
        self,
        prompts: Sequence[str],
        device: torch.device,
        cache_dir: Path | None,
        context: Context = _PLAIN,
    ) -> list[Reply]:
        """Return the reply to each prompt, from the cache or newly written, and count tokens."""

        def compute(asked: list[str]) -> Row:
            # A sampled reply would depend on the others in its batch.
            parts = batched(asked, 1 if self.temperature else BATCH[device.type])
            texts = [text for part in parts for text in self._generate(part, device, context)]
            return {"text": texts, "model": [self.checkpoint.name] * len(texts)}

        identity = self._identity() | {"tokens": self.reply_tokens} | context.identity()
        if self.temperature:
            identity["temperature"] = self.temperature
        columns = remembered(cache_dir, REPLIES, identity, prompts, compute)
        self.meter.add(prompts, identity, cache_dir)
        return list(map(Reply, columns["text"], columns["model"]))

    def letter_scores(
        self,
        prompts: list[str],
        slots: list[int],
        device: torch.device,
        cache_dir: Path | None,
        context: Context = _PLAIN,
    ) -> list[list[float]]:
        """Return, for each prompt, each letter's log-likelihood after `REPLY_OPENING`."""
        counts = dict(zip(prompts, slots, strict=True))

        def compute(asked: list[str]) -> Row:
            return {"scores": [self._score(text, counts[text], device, context) for text in asked]}

        identity = self._identity() | {"opening": REPLY_OPENING} | context.identity()
        columns = remembered(cache_dir, LETTERS, identity, prompts, compute)
        self.meter.add(prompts, identity, cache_dir)
        return list(columns["scores"])

    def _identity(self) -> Row:
        """Return the part of a cache's key that names the model and its precision."""
        named = {"model": self.checkpoint.name, "revision": self.checkpoint.revision}
        return named | precision.identity()

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        """Return the tokenizer and the model, which the first use loads."""
        tokenizer, model = self.checkpoint.load_transformer("AutoModelForCausalLM")
        if not tokenizer.chat_template:
            raise SeamlineError(f"{self.checkpoint.name} has no chat template; name a chat model")
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        tokenizer.padding_side = "left"
        return tokenizer, model

    @torch.no_grad()
    def _score(
        self, prompt: str, slots: int, device: torch.device, context: Context
    ) -> list[float]:
        """Return the log-likelihood of each slot's letter, as the answer to one prompt."""
        tokenizer, model = self._loaded
        turns = context.messages(prompt)
        chat_text = tokenizer.apply_chat_template(turns, add_generation_prompt=True, tokenize=False)
        prompt_tokens, *labels = tokenizer(
            [chat_text + REPLY_OPENING, *map(slot_label, range(slots))], add_special_tokens=False
        )["input_ids"]
        self.meter.note(prompt, len(prompt_tokens), 0)

        @cache  # letters of one token, as A to Z are, share one pass
        def following(*written: int) -> torch.Tensor:
            """Return each token's log-probability after the prompt and the `written` tokens."""
            tokens = torch.tensor([[*prompt_tokens, *written]], device=device)
            return model.to(device)(tokens, logits_to_keep=1).logits[0, -1].float().log_softmax(0)

        return [
            sum(float(following(*label[:k])[token]) for k, token in enumerate(label))
            for label in labels
        ]

    def _generate(self, prompts: list[str], device: torch.device, context: Context) -> list[str]:
        """Return the model's reply to each prompt. One that ran out of tokens ends in CUT."""
        tokenizer, model = self._loaded
        tokens = tokenizer.apply_chat_template(
            [context.messages(prompt) for prompt in prompts],
            add_generation_prompt=True,
            padding=True,
            return_dict=True,
            return_tensors="pt",
        ).to(device)
        decoding: Row = {"do_sample": False}
        if self.temperature:
            decoding = {"do_sample": True, "temperature": self.temperature, "top_k": 0, "top_p": 1}
            torch.manual_seed(int(value_hash([context.seed, prompts])[:12], 16))
        written = model.to(device).generate(
            **tokens,
            **decoding,
            max_new_tokens=self.reply_tokens,
            pad_token_id=tokenizer.pad_token_id,
        )
        stops = model.generation_config.eos_token_id
        endings = {tokenizer.pad_token_id, *(stops if isinstance(stops, list) else [stops])}
        replies = []
        prompt_lengths = tokens["attention_mask"].sum(1).tolist()
        continuations = written[:, tokens["input_ids"].size(1) :].tolist()
        for prompt, prompt_length, reply_tokens in zip(
            prompts, prompt_lengths, continuations, strict=True
        ):
            reply_length = sum(token not in endings for token in reply_tokens)
            self.meter.note(prompt, prompt_length, reply_length)
            text = tokenizer.decode(reply_tokens, skip_special_tokens=True)
            replies.append(text if reply_tokens[-1] in endings else text + CUT)
        return replies


class EndpointChat:
    """Any server that speaks OpenAI's chat completions. The key is written to no file."""

    def __init__(self, options: EndpointOptions) -> None:
        self.options = options
        base = str(options.url).rstrip("/").removesuffix("/chat/completions")
        self.url = f"{base}/chat/completions"
        self.meter = Meter()
        self.settings = {k: v for k, v in options.request.items() if v is not None}
        self.settings["model"] = options.model

    def replies(
        self,
        prompts: Sequence[str],
        device: torch.device,
        cache_dir: Path | None,
        context: Context = _PLAIN,
    ) -> list[Reply]:
        """Return the reply to each prompt, from the cache or the server, and count tokens."""
        identity = {"url": self.url, "request": self.settings} | context.identity()
        ask = partial(self._ask, context)
        replies = []
        for prompt in prompts:  # one at a time, so that a failure loses no reply that was paid for
            # No reply is asked for again as a check: it costs money, and may differ by chance.
            row = remembered(cache_dir, REPLIES, identity, [prompt], ask, sample_size=0)
            self.meter.add([prompt], identity, cache_dir)
            replies.append(Reply(row["text"][0], row["model"][0]))
        return replies

    def _ask(self, context: Context, prompts: list[str]) -> Row:
        """Send the one prompt in `prompts`, with retries, and return its reply as cache columns."""
        variable = self.options.key_variable
        key = os.environ.get(variable, "").strip()
        if not (key.isascii() and key.isprintable()):  # an HTTP library's error would quote it
            raise SeamlineError(f"the key in {variable} holds characters that no key has")
        body = self.settings | {"messages": context.messages(prompts[0])}
        if context.seed is not None and "seed" not in self.options.request:
            body["seed"] = context.seed
        try:
            answer = network.with_retries(lambda: self._answer(body, key), ATTEMPTS)
        except network.DownloadError as error:
            hint = "" if key else f" ({variable} is not set)"
            for field in ("seed", "temperature"):
                if field in body and field in str(error).lower():
                    hint = (
                        f". To leave it out, set `request: {{{field}: null}}` under "
                        "`models.chat_endpoint.options`"
                    )
            raise SeamlineError(f"{self.url} gave no reply: {error}{hint}") from None
        try:
            text, model = _text_of(answer["choices"][0]), answer.get("model")
        except (LookupError, TypeError, AttributeError):
            raise SeamlineError(f"{self.url} answered, but with no chat completion") from None
        usage = answer.get("usage")
        if isinstance(usage, dict):
            self.meter.note(prompts[0], usage.get("prompt_tokens"), usage.get("completion_tokens"))
        fields = {"text": text, "model": model or self.options.model}
        return {name: [network.without(key, str(value))] for name, value in fields.items()}

    def _answer(self, body: Row, key: str) -> Any:
        """Post one request and return the server's JSON, or raise the error that it holds.

        Some gateways send an error with status 200, at the top or inside a choice.
        """
        answer = network.post(self.url, body, key)
        match answer:
            case {"error": error} if error:
                raise _refusal(error, key)
            case {"choices": [{"error": error}, *_]} if error:
                raise _refusal(error, key)
            case {"object": "error"} | [{"error": _}]:
                raise _refusal(answer, key)
            case {"choices": [{"finish_reason": "error"}, *_]}:
                raise network.TransientError("the reply broke off with an error")
        return answer


def _text_of(choice: Row) -> str:
    """Return a completion's words, without the reasoning that some servers send as a part."""
    content = choice["message"].get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    is_cut = str(choice.get("finish_reason")).lower() in _STOPPED_EARLY
    return f"{content}{CUT}" if is_cut else str(content)


def _refusal(error: object, key: str) -> network.DownloadError:
    """Return an error that is retried if its status, or else its words, say that it may pass."""
    fields = error if isinstance(error, dict) else {}
    error_json = network.without(key, json.dumps(error, ensure_ascii=False))
    full_message = network.without(key, str(fields.get("message") or error_json))
    codes = (str(fields.get(name)) for name in ("code", "status", "status_code"))
    status = next((int(code) for code in codes if re.fullmatch(r"[45]\d\d", code)), None)
    is_transient = network.may_pass(status) if status else bool(_PASSING.search(error_json))
    message = " ".join(full_message.split())[:300]
    if is_transient and network.NO_CREDIT not in error_json:
        return network.TransientError(message)
    return network.DownloadError(message)
