"""The facts that say how a preset's figures were made, as metrics.parquet stores them."""

from pathlib import Path

from pydantic import BaseModel

from seamline.config.schema import Comparison, InsertionTable, Protocol
from seamline.evaluation.stage_summaries import METRICS
from seamline.runtime.choices import Task


class SourceFile(BaseModel):
    name: str
    sha256: str


class CorpusFacts(BaseModel):
    label: str
    task: Task
    bundled: bool = False
    unseen: list[str] = []  # genres
    files: list[SourceFile] = []


class Usage(BaseModel):
    replies: int = 0
    counted: int = 0  # the replies whose tokens are known
    read: int = 0
    written: int = 0


class ChatFacts(BaseModel):
    prompt: int | str | None  # the paper's, the user's or the default
    system: str | None
    examples: int
    temperature: str
    usage: dict[str, Usage]  # by corpus, over its splits and the row's seeds


class Quotation(BaseModel):
    label: str
    source: str


class RowFacts(BaseModel):
    """How one row was made.

    Every field but the label has a default, so that an earlier release's file opens.
    """

    label: str
    tables: list[str] = []
    seeds: list[int] = []
    leaks: bool = False
    is_fixed: bool = False  # it learns nothing here
    is_shipped: bool = False
    has_tests: bool = True  # and is not scored under protocols alone
    protocols: list[str] = []
    source: str | None = None  # of its published figures
    named_for: list[str] = []  # the pretrained models that its title names

    # What it is made of:
    members: list[str] = []
    weights: dict[str, float] = {}
    decoding: str | None = None
    uses: list[str] = []
    outside: list[str] = []  # files, each with its checksum
    doubts: dict[str, str] = {}  # by corpus, why such a file may be misread

    # What it reads with:
    vectors: str | None = None
    links: str | None = None
    fine_tunes: str | None = None
    asks: str | None = None
    words: str | None = None
    parser: str | None = None
    resolver: str | None = None
    coreference: str | None = None
    encoder_reads: str | None = None
    chat: ChatFacts | None = None

    # How it was trained:
    train: list[str] = []  # the corpora of this preset, by name
    corpora: list[str] = []  # all that its weights learnt from, by label
    training_size: int | None = None  # the puzzles that it met in this preset
    earlier_size: int | None = None  # those of the largest training that its weights had before
    epochs: list[tuple[int, int]] = []  # each seed's best and last
    curve: list[float] = []  # the first seed's validation score after each epoch
    sweep: dict[str, float] = {}
    chosen: list[str] = []
    hardware: list[str] = []
    scored_on: list[str] = []

    @property
    def trained_on(self) -> str:
        """Return the labels of the corpora that it learnt from, each once, as one string."""
        return ", ".join(dict.fromkeys(self.corpora))


class Facts(BaseModel):
    """How a preset's figures were made. Fields that the manifest has too mean the same here."""

    preset: str = ""
    departures: list[str] = []
    corpora: dict[str, CorpusFacts] = {}
    rows: dict[str, RowFacts] = {}
    audit: dict[str, Comparison] = {}
    protocols: dict[str, Protocol] = {}
    insertion_tables: dict[str, InsertionTable] = {}
    references: dict[Task, str] = {}
    references_by_corpus: dict[str, str] = {}
    quoted: dict[str, Quotation] = {}
    incomplete: dict[str, list[str]] = {}
    absent: dict[str, str] = {}
    skipped: dict[str, str | None] = {}

    def label_of(self, target: str) -> str:
        """Return the label of a corpus or of a protocol."""
        if target in self.corpora:
            return self.corpora[target].label
        return self.protocols[target].label


def read_facts(metrics: Path) -> Facts:
    return Facts.model_validate(METRICS.read_about(metrics))
