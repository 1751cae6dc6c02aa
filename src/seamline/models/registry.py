"""Model names. Classes are imported only when built, so that planning needs no torch."""

from dataclasses import dataclass

from seamline.config.options import (
    ATTOrderNetOptions,
    GraphOrdererOptions,
    InsertGNNOptions,
    Options,
)
from seamline.config.schema import Task
from seamline.errors import SeamlineError, unknown


@dataclass(frozen=True)
class Entry:
    task: Task
    path: str  # module:class
    options: type[Options]

    @property
    def module(self) -> str:
        return self.path.partition(":")[0]


_GRAPH_ORDERER = Entry(
    "ordering", "seamline.models.ordering.graph_orderer:GraphOrderer", GraphOrdererOptions
)

MODELS = {
    # One network: the two papers differ in the graph and the sentence encoder (config.yaml).
    "pruned_graph": _GRAPH_ORDERER,
    "se_graph": _GRAPH_ORDERER,
    "attordernet": Entry(
        "ordering", "seamline.models.ordering.attordernet:ATTOrderNet", ATTOrderNetOptions
    ),
    "insertgnn": Entry(
        "insertion", "seamline.models.insertion.insertgnn:InsertGNN", InsertGNNOptions
    ),
}


def lookup(name: str) -> Entry:
    if name not in MODELS:
        raise SeamlineError(unknown("model", name, MODELS))
    return MODELS[name]
