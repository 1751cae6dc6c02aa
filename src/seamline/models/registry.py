"""Model names. Classes are imported only when built, so that planning needs no torch."""

import re
from dataclasses import dataclass

from seamline.config import options
from seamline.config.schema import Task
from seamline.errors import SeamlineError, unknown


@dataclass(frozen=True)
class Entry:
    task: Task | None  # None for a user's own model, whose corpus tells
    path: str  # module:class
    options: type[options.Options]
    scores_pairs: bool = False  # whether its guesses may hold `precedence`

    @property
    def module(self) -> str:
        return self.path.partition(":")[0]


def _orderer(path: str, schema: type[options.Options], scores_pairs: bool = False) -> Entry:
    return Entry("ordering", f"seamline.models.ordering.{path}", schema, scores_pairs)


MODELS = {
    # One network: the two papers differ in the graph and the sentence encoder (config.yaml).
    "pruned_graph": _orderer("graph_orderer:GraphOrderer", options.GraphOrdererOptions),
    "se_graph": _orderer("graph_orderer:GraphOrderer", options.GraphOrdererOptions),
    "attordernet": _orderer("attordernet:ATTOrderNet", options.ATTOrderNetOptions),
    "lstm_ptrnet": _orderer("lstm_ptrnet:LSTMPtrNet", options.PointerOptions),
    "set2seq": _orderer("set2seq:Set2Seq", options.Set2SeqOptions),
    "han": _orderer("han:HAN", options.ATTOrderNetOptions),
    "slm": _orderer("slm:SLM", options.SLMOptions),
    "ranktxnet": _orderer("ranktxnet:RankTxNet", options.RankTxNetOptions),
    "enhanced_pointer": _orderer(
        "enhanced_pointer:EnhancedPointer", options.EnhancedPointerOptions
    ),
    "b_tsort": _orderer("b_tsort:BTSort", options.BTSortOptions, scores_pairs=True),
    "one_pass": _orderer("one_pass:OnePass", options.OnePassOptions, scores_pairs=True),
    "insertgnn": Entry(
        "insertion", "seamline.models.insertion.insertgnn:InsertGNN", options.InsertGNNOptions
    ),
}


def lookup(name: str) -> Entry:
    """By its name here, or as `module:Class`."""
    if re.fullmatch(r"\w+(\.\w+)*:\w+", name):
        return Entry(None, name, options.OwnOptions, scores_pairs=True)
    if name not in MODELS:
        raise SeamlineError(unknown("model", name, MODELS))
    return MODELS[name]
