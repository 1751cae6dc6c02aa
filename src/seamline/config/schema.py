"""The shape of the settings. Their defaults and meanings are in config.yaml."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from seamline.records.settings import Reading
from seamline.runtime.choices import Device, Precision, Task
from seamline.runtime.settings import ONE_OR_MORE, Names, Section, distinct

Split = Literal["train", "validation", "test"]
Edges = Literal["nearest", "shared_entity", "all"]
View = Literal["slots", "sentences", "segments", "entities", "filled", "paired"]
QuotedMetric = Literal["tau", "pmr", "position_accuracy", "accuracy"]
Share = Annotated[float, Field(ge=0, le=1)]
# Names become folders and wildcards.
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
BySplit = Annotated[dict[Literal["train", "validation", "test", "all"], str], Field(min_length=1)]
Overrides = dict[str, Any]


def _slurm_takes(model: str) -> str:
    """Return a GPU model's name, or raise an error if the SLURM plugin would refuse it."""
    if not re.fullmatch(r"[\w.]*", model, re.ASCII):
        raise ValueError(
            "Snakemake's SLURM plugin takes only letters, digits, dots and underscores; leave it "
            "null, and choose the card by its partition, with `gpu_partition`"
        )
    return model


def _no_path(source: object) -> object:
    """Return a corpus's `source`, or raise an error if it looks like a file's path."""
    if isinstance(source, str) and re.search(r"[/\\.*~]", source):
        raise ValueError(f"`source` names another corpus; for a file, write `path: {source}`")
    return source


_WITH_COMMAS = BeforeValidator(
    lambda value: re.findall(r"[^\s,]+", value) if isinstance(value, str) else value
)
_Seed = Annotated[int, Field(ge=0, lt=2**63)]
Seeds = Annotated[
    list[_Seed], Field(min_length=1), ONE_OR_MORE, _WITH_COMMAS, AfterValidator(distinct)
]
Keys = Annotated[Names, _WITH_COMMAS]  # of rows or corpora, which hold no comma


class Filter(Section):
    categories: list[str] | None = None
    min_sentences: PositiveInt = 1
    max_sentences: PositiveInt | None = None
    min_characters: Annotated[int, Field(ge=0)] = 0
    max_mathematics: Share = 1.0

    @model_validator(mode="after")
    def _some_length_passes(self) -> Self:
        if self.min_sentences > (self.max_sentences or self.min_sentences):
            raise ValueError("min_sentences is above max_sentences")
        return self


class Scored(Section):
    """Which held-out documents are kept."""

    min_sentences: PositiveInt = 1
    max_sentences: PositiveInt | None = None
    per_genre: dict[Literal["validation", "test"], PositiveInt | None] = Field(default_factory=dict)
    passed_over: dict[Literal["validation", "test"], PositiveInt | None] = Field(
        default_factory=dict
    )


class Corpus(Reading):
    label: str = ""
    task: Task
    path: str | BySplit | None = None
    files: BySplit | None = None
    bundled: bool = False
    source: Annotated[Name, BeforeValidator(_no_path)] | None = None
    skip: bool = False
    split_seed: int | None = None
    sample: PositiveInt | None = None
    limit: dict[Split, PositiveInt | None] = Field(default_factory=dict)
    questions: PositiveInt = 1
    filter: Filter = Filter()
    scored: Scored = Scored()
    unseen: Names | None = None
    optional: bool = False
    passages: bool = False
    any_language: bool = False

    @model_validator(mode="after")
    def _fits_its_task_and_has_files(self) -> Self:
        if self.format == "toefl" and self.task != "insertion":
            raise ValueError("the toefl format holds questions, so its task must be insertion")
        if self.passages and self.task != "insertion":
            raise ValueError("`passages` are for questions, so the task must be insertion")
        if not self.path and not self.files:
            hint = "; `source` only names another corpus, whose `files` it shares"
            raise ValueError(f"needs a `path`{hint if self.source else ''}")
        return self

    @property
    def by_split(self) -> dict[str, str]:
        """Each split's file or pattern, or one under "all". `path` outranks `files`."""
        if isinstance(self.path, str):
            return {"all": self.path}
        given = self.path or self.files or {}
        return {str(split): name for split, name in given.items()}

    @property
    def splits(self) -> list[str]:
        """The splits that it has. Files under "all" give all three."""
        every = ("train", "validation", "test")
        return [split for split in every if {split, "all"} & self.by_split.keys()]


class Features(Section):
    parser: Literal["spacy", "stanza"]
    coreference: Literal[
        "none", "sieve", "corenlp", "stanza", "nearest_shuffled", "nearest_gold", "corenlp_gold"
    ]
    encoder_reads: Literal["resolved", "original"]
    encoder: Annotated[str, Field(min_length=1)]
    pooling: Literal["mean", "sbert_wk", "cls"]
    word_vectors: str | None
    edges: Edges
    neighbours: PositiveInt
    entities: bool


class Training(Section):
    optimizer: Literal["adam", "adadelta"]
    learning_rate: PositiveFloat
    encoder_learning_rate: PositiveFloat
    clip_norm: PositiveFloat | None
    weight_decay: NonNegativeFloat
    averaging: Annotated[float, Field(ge=0, lt=1)]
    batch_size: PositiveInt
    epochs: NonNegativeInt
    patience: PositiveInt | None
    min_steps: NonNegativeInt = 0
    schedule: Literal["constant", "linear"] = "constant"
    like_sized: bool = False
    mixed_precision: bool = False
    eight_bits: bool = False
    limit: PositiveInt | None = None
    validation_limit: PositiveInt | None = None
    weights: dict[str, NonNegativeFloat] = Field(default_factory=dict)
    epoch_size: PositiveInt | None = None
    frozen_layers: NonNegativeInt = 0
    encoder_dropout: bool = True


class ModelDefaults(Section):
    options: Overrides = Field(default_factory=dict)
    features: Overrides = Field(default_factory=dict)
    training: Overrides = Field(default_factory=dict)


class Published(Section):
    """Figures that somebody else measured."""

    source: Annotated[str, Field(min_length=1)]
    figures: Annotated[dict[str, dict[QuotedMetric, float]], Field(min_length=1)]

    @field_validator("figures")
    @classmethod
    def _are_fractions(cls, figures: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
        for by_metric in figures.values():
            for metric, value in by_metric.items():
                least = -1 if metric == "tau" else 0
                if not least <= value <= 1:
                    raise ValueError(f"{metric} is {value:g}, and not a fraction such as 0.537")
        return figures


class QuotedRow(Published):
    label: str | None = None


class TableRow(Section):
    label: str | None = None
    tables: Names | None = None
    published: Published | None = None


class ExperimentRow(ModelDefaults, TableRow):
    model: str | None = None
    train: Keys | None = None
    test: Keys | None = None
    seeds: Seeds | None = None
    sweep: list[Overrides] = Field(default_factory=list)
    uses: Keys | None = None
    start_from: str | None = None
    shipped: bool = False
    only_if_named: bool = False


class DecodingRow(TableRow):
    scores: str
    method: Literal["exact", "topological_shuffled", "topological_gold"]


class OutsideRow(TableRow):
    files: Annotated[dict[str, str], Field(min_length=1)]
    indices: Literal["shuffled", "source"] = "shuffled"
    invalid: Literal["refuse", "wrong"] = "refuse"


class VoteRow(TableRow):
    members: Annotated[Keys, Field(min_length=2)]
    weights: dict[str, PositiveFloat] = Field(default_factory=dict)
    by: Literal["answers", "probabilities"] = "answers"


class Protocol(Section):
    label: str
    corpus: str
    share: Annotated[float, Field(gt=0, lt=1)] | None = None
    folds: Annotated[int, Field(ge=2)] | None = None
    seeds: Seeds
    training: Overrides = Field(default_factory=dict)

    @model_validator(mode="after")
    def _divides_in_one_way(self) -> Self:
        if (self.share is None) == (self.folds is None):
            raise ValueError("needs either `share` or `folds`")
        return self


class InsertionTable(Section):
    label: str
    columns: Names
    also: list[str] = Field(default_factory=list)


class Comparison(Section):
    label: str
    row: str
    against: str


class Slurm(Section):
    account: str | int | None
    partition: str | None
    gpu_partition: str | None
    gpu_model: Annotated[str, AfterValidator(_slurm_takes)] | None
    most_minutes: PositiveInt


class Config(Section):
    preset: str
    data_dir: str | None
    sources: str | None
    build_prose: bool
    as_published: bool
    cache_dir: str
    model_dir: str | None
    device: Device
    precision: Precision
    threads: PositiveInt | None
    shards: PositiveInt
    slurm: Slurm
    checkpoint_minutes: NonNegativeFloat
    puzzle_seed: int
    seeds: Seeds
    rows: Keys | None
    measures: Keys | None = None
    retrain: bool
    reference: Keys | None
    stand_ins: dict[str, str | None] = Field(default_factory=dict)
    corpora: dict[Name, Corpus]
    features: Features
    training: Training
    models: dict[str, ModelDefaults]
    experiments: dict[Name, ExperimentRow]
    decodings: dict[Name, DecodingRow] = Field(default_factory=dict)
    outside: dict[Name, OutsideRow] = Field(default_factory=dict)
    quoted: dict[Name, QuotedRow] = Field(default_factory=dict)
    votes: dict[Name, VoteRow] = Field(default_factory=dict)
    protocols: dict[Name, Protocol] = Field(default_factory=dict)
    insertion_tables: dict[str, InsertionTable] = Field(default_factory=dict)
    audit: dict[Name, Comparison] = Field(default_factory=dict)

    @field_validator("corpora")
    @classmethod
    def _labelled(cls, corpora: dict[str, Corpus]) -> dict[str, Corpus]:
        """Return the corpora, with its name as the label of each one that has none."""
        return {
            name: corpus.model_copy(update={"label": corpus.label or name})
            for name, corpus in corpora.items()
        }


class Recipe(Section):
    """All that decides a trained model, its data and its seed apart."""

    model: str
    options: Overrides
    features: Features
    training: Training


class GraphShape(Section):
    """The part of the features that decides an ordering graph, given its inputs."""

    resolved_text: bool
    edges: Edges
    neighbours: int
    entities: bool
