"""The shape of resources/sources.yaml."""

from typing import Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from seamline.runtime.settings import Section


class PinnedFile(Section):
    url: str
    sha256: str | None = None
    git_sha1: str | None = None

    @model_validator(mode="after")
    def _has_a_checksum(self) -> Self:
        if not (self.sha256 or self.git_sha1):
            raise ValueError("needs a sha256 or a git_sha1")
        return self


class Harvest(Section):
    url: str
    queries: list[str]
    submitted: tuple[str, str]
    per_query: PositiveInt
    page_size: PositiveInt = Field(le=2000)
    seconds_between_requests: NonNegativeFloat


class Sources(Section):
    files: dict[str, dict[str, PinnedFile]] = Field(default_factory=dict)
    arxiv: Harvest | None = None
