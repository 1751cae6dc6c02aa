"""The options of the chat models."""

import json
import re
from string import ascii_uppercase
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeFloat, PositiveInt, field_validator, model_validator

from seamline.config.options import PretrainedOptions, UntrainedOptions
from seamline.config.schema import Overrides
from seamline.runtime.choices import Task
from seamline.runtime.settings import Section

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TEXT_FIELDS = ("stop", "user")  # of a request, even where they look like numbers
_SLOT_MARK = re.compile(r"\[[A-Z]\]")


class Example(Section):
    """A puzzle, and the reply that the model should give to it."""

    sentences: Annotated[list[str], Field(min_length=2)] | None = None
    paragraph: str | None = None
    sentence: str | None = None
    reply: Annotated[str, Field(min_length=1)]

    @model_validator(mode="after")
    def _is_of_one_task(self) -> Self:
        is_question = self.paragraph and self.sentence and not self.sentences
        is_shuffle = self.sentences and not self.paragraph and not self.sentence
        if not (is_question or is_shuffle):
            raise ValueError("needs either `sentences`, or a `paragraph` and a `sentence`")
        letters = "".join(mark[1] for mark in _SLOT_MARK.findall(self.paragraph or ""))
        if is_question and not (len(letters) > 1 and ascii_uppercase.startswith(letters)):
            raise ValueError("the `paragraph` must mark its slots with [A], [B] and so on")
        return self

    @property
    def task(self) -> Task:
        return "ordering" if self.sentences else "insertion"

    @property
    def segments(self) -> list[str]:
        """The paragraph's texts between its slots' marks."""
        return [segment.strip() for segment in _SLOT_MARK.split(self.paragraph or "")]


class ChatOptions(UntrainedOptions):
    prompt: Literal[1, 2, 3] | str | None
    system: str | None = None
    examples: list[Example] = Field(default_factory=list)

    @field_validator("prompt", mode="before")
    @classmethod
    def _is_a_prompt(cls, prompt: object) -> object:
        """Return a built-in prompt's number, or a user's text with valid placeholders."""
        if prompt is None:
            return None
        if str(prompt) in ("1", "2", "3"):  # --config gives numbers as text
            return int(str(prompt))
        names = set(PLACEHOLDER.findall(str(prompt)))
        if names not in ({"paragraph", "sentence"}, {"sentences"}, {"sentences", "count"}):
            raise ValueError(
                "must be null, 1, 2, 3, a text with {paragraph} and {sentence}, or a text with "
                "{sentences} and perhaps {count}; no other word may stand in braces"
            )
        return prompt

    @model_validator(mode="after")
    def _examples_fit_the_prompt(self) -> Self:
        for example in self.examples:
            if example.task not in self.tasks:
                raise ValueError(f"an example is for {example.task}, but the prompt is not")
        return self

    @property
    def tasks(self) -> tuple[Task, ...]:
        """The tasks that its prompt can ask about."""
        if self.prompt is None:
            return "insertion", "ordering"
        return ("ordering",) if "{sentences}" in str(self.prompt) else ("insertion",)

    @property
    def temperature_shown(self) -> str:
        """The sampling temperature, as the tables print it."""
        raise NotImplementedError


class LocalChatOptions(ChatOptions, PretrainedOptions):
    reply_tokens: PositiveInt
    letters: bool = False
    temperature: NonNegativeFloat = 0

    @model_validator(mode="after")
    def _letters_are_not_sampled(self) -> Self:
        if self.letters and (self.temperature or "insertion" not in super().tasks):
            raise ValueError("`letters` is for insertion, at a temperature of 0")
        return self

    @property
    def tasks(self) -> tuple[Task, ...]:
        return ("insertion",) if self.letters else super().tasks

    @property
    def samples(self) -> bool:
        return self.temperature > 0

    @property
    def temperature_shown(self) -> str:
        return f"{self.temperature:g}"


class EndpointOptions(ChatOptions):
    url: str | None
    model: str | None
    key_variable: Annotated[str, Field(min_length=1)]
    request: Overrides = Field(default_factory=dict)

    @field_validator("request")
    @classmethod
    def _with_numbers(cls, request: Overrides) -> Overrides:
        """Return the request with the texts that spell numbers turned into numbers.

        Snakemake's --config gives every value as text, which a server would refuse.
        """
        numeric = [key for key in request if _is_number(request[key]) and key not in _TEXT_FIELDS]
        return request | {key: json.loads(request[key]) for key in numeric}

    @property
    def samples(self) -> bool:
        """Whether replies depend on the row's seed: not at temperature 0 or with a set `seed`."""
        return self.request.get("temperature") != 0 and self.request.get("seed") is None

    @property
    def temperature_shown(self) -> str:
        temperature = self.request.get("temperature")
        return "the server's" if temperature is None else str(temperature)

    @field_validator("url")
    @classmethod
    def _holds_no_secret(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "http://unset")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("must begin with http:// or https://")
        if "@" in parts.netloc or parts.query:
            raise ValueError("is written to logs, so it may hold no password and no query")
        return url

    @field_validator("key_variable")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        if not name.isidentifier() or not name.isupper():
            raise ValueError("must be the name of an environment variable, such as OPENAI_API_KEY")
        return name

    @property
    def lacks(self) -> str | None:
        """The names of the server's two settings if either is unset, and else None."""
        return None if self.url and self.model else "`url` and `model`"


def _is_number(value: object) -> bool:
    """Return whether the value is a text that spells a decimal number."""
    return isinstance(value, str) and bool(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", value))
