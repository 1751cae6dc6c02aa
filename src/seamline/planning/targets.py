"""A config's corpora and protocols, which are the targets that predictions are made on."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from seamline.config.loading import built_in
from seamline.config.schema import Config, Protocol, TableRow, Training
from seamline.errors import unknown
from seamline.planning.files import absent_corpora
from seamline.runtime.choices import Task
from seamline.runtime.settings import ConfigError, validate

Value = TypeVar("Value")


def find(kind: str, name: str, valid: Mapping[str, Value], where: str) -> Value:
    """Return `valid[name]`, or raise an error that the setting `where` names an unknown `kind`."""
    if name not in valid:
        raise ConfigError(where, unknown(kind, name, valid))
    return valid[name]


class Targets:
    """The corpora, the protocols and the insertion tables' columns, with every name checked.

    Corpus names here are those that are really read, after `stand_ins`.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        for name, stand_in in config.stand_ins.items():
            find("corpus", name, config.corpora, "stand_ins")
            find("corpus", stand_in or name, config.corpora, f"stand_ins.{name}")
        self.absent = absent_corpora(config)
        self.protocols = {name: self._checked_protocol(name) for name in config.protocols}
        self.columns = {table: self._columns(table) for table in config.insertion_tables}

    def really_read(self, corpus: str) -> str:
        """Return the corpus that stands in for this one, or else this one."""
        return self.config.stand_ins.get(corpus) or corpus

    def corpus_of(self, target: str) -> str:
        """Return a protocol's corpus. A target that is a corpus is returned as it is."""
        return self.protocols[target].corpus if target in self.protocols else target

    def task_of(self, target: str) -> Task:
        return self.config.corpora[self.corpus_of(target)].task

    def checked_corpus(self, name: str, tasks: Sequence[Task], where: str) -> str:
        """Return the corpus that is really read for a name, if it can be scored on a task here."""
        find("corpus", name, self.config.corpora, where)
        name = self.really_read(name)
        corpus = self.config.corpora[name]
        if corpus.task not in tasks:
            raise ConfigError(
                where, f"the model is for {tasks[0]}, but {name} is for {corpus.task}"
            )
        if corpus.splits == ["train"]:
            raise ConfigError(where, f"{name} has no validation or test split to score")
        return name

    def protocols_of(self, row: TableRow, task: Task) -> list[str]:
        """Return the protocols that are columns of the row's tables. An orderer has none."""
        if task != "insertion":
            return []
        columns = {name for table in row.tables or [] for name in self.columns.get(table, [])}
        return [name for name in self.protocols if name in columns]

    def _checked_protocol(self, name: str) -> Protocol:
        """Return a protocol with the corpus that is really read, once its settings are checked."""
        protocol = self.config.protocols[name]
        where = f"protocols.{name}"
        if name in self.config.corpora:
            raise ConfigError(where, "a corpus has the same name")
        training = self.config.training.model_dump() | protocol.training
        validate(Training, training, f"{where}.training")
        corpus = self.checked_corpus(protocol.corpus, ["insertion"], f"{where}.corpus")
        return protocol.model_copy(update={"corpus": corpus})

    def _columns(self, table: str) -> list[str]:
        """Return an insertion table's targets, without a built-in protocol that was removed."""
        removed = built_in("protocols") - self.protocols.keys()
        columns = []
        for name in self.config.insertion_tables[table].columns:
            if name in self.protocols:
                columns.append(name)
            elif name not in removed:
                columns.append(
                    self.checked_corpus(name, ["insertion"], f"insertion_tables.{table}")
                )
        return columns
