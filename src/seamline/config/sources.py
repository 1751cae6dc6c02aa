"""The shape of resources/sources.yaml."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from seamline.runtime.settings import Section

Commit = Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")]
Genre = Annotated[str, Field(pattern=r"^\w+$")]
RepositoryName = Annotated[str, Field(pattern=r"^[\w-]+/\w[\w.-]*$")]
ProseReader = Literal[
    "biology",
    "blog18f",
    "fairytales",
    "medquad",
    "onestop",
    "openstax",
    "speeches",
    "standardebooks",
    "wikipedia",
]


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


class PinnedPaths(Section):
    """What to fetch of a git repository."""

    url: str
    commit: Commit
    paths: list[str]


class Repository(Section):
    commit: Commit
    paths: Annotated[list[str], Field(min_length=1)]  # as in .gitignore, from the repository's root
    reader: ProseReader


class ProseSources(Section):
    host: str
    lists: str | None = None  # a folder with the two lists; None is resources/prose
    genres: dict[Genre, dict[RepositoryName, Repository]]

    @property
    def repositories(self) -> dict[str, Repository]:
        return {name: pinned for genre in self.genres.values() for name, pinned in genre.items()}

    def paths_of(self, repository: str) -> PinnedPaths:
        """Return the address, the commit and the paths to fetch of one repository."""
        pinned = self.repositories[repository]
        url = f"{self.host.rstrip('/')}/{repository}"
        return PinnedPaths(url=url, commit=pinned.commit, paths=pinned.paths)


class Sources(Section):
    files: dict[str, dict[str, PinnedFile]] = Field(default_factory=dict)
    arxiv: Harvest | None = None
    prose: ProseSources | None = None
