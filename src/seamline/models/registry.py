"""Model names. Classes are imported only when built, so that planning needs no torch."""

import re
from dataclasses import dataclass

from seamline.config import options
from seamline.config.schema import Recipe, Task
from seamline.errors import SeamlineError, unknown


@dataclass(frozen=True)
class Entry:
    task: Task | None  # None for a user's own model, whose corpus tells
    path: str  # module:class
    options: type[options.Options]
    scores_pairs: bool = False  # whether its guesses may hold `precedence`
    is_calibrated: bool = False  # whether its confidence is fitted on validation data

    @property
    def module(self) -> str:
        return self.path.partition(":")[0]


def _orderer(path: str, schema: type[options.Options], **traits: bool) -> Entry:
    return Entry("ordering", f"seamline.models.ordering.{path}", schema, **traits)


def _inserter(path: str, schema: type[options.Options], **traits: bool) -> Entry:
    return Entry("insertion", f"seamline.models.insertion.{path}", schema, **traits)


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
    "one_pass": _orderer(
        "one_pass:OnePass", options.OnePassOptions, scores_pairs=True, is_calibrated=True
    ),
    "insertgnn": _inserter("insertgnn:InsertGNN", options.InsertGNNOptions),
    "coherence": _inserter("coherence:Coherence", options.CoherenceOptions),
    "frozen": _inserter("frozen:FrozenClassifier", options.FrozenOptions),
    "topological": _inserter("topological:TopologicalInserter", options.HeadOptions),
    "se_grn": _inserter("se_grn:SEGRN", options.SEGRNOptions),
    "chat_local": _inserter("chat:Chat", options.LocalChatOptions),
    "chat_endpoint": _inserter("chat:Chat", options.EndpointOptions),
    "next_sentence": _inserter("next_sentence:NextSentence", options.NextSentenceOptions),
    "fixed_slot": _inserter("controls:FixedSlot", options.FixedSlotOptions),
    "positions": _inserter("controls:Positions", options.PositionOptions),
    "likelihood": _inserter("fusion:Fusion", options.LikelihoodOptions, is_calibrated=True),
}


def lookup(name: str) -> Entry:
    """By its name here, or as `module:Class`."""
    if re.fullmatch(r"\w+(\.\w+)*:\w+", name):
        return Entry(None, name, options.OwnOptions, scores_pairs=True)
    if name not in MODELS:
        raise SeamlineError(unknown("model", name, MODELS))
    return MODELS[name]


def options_of(recipe: Recipe) -> options.Options:
    return lookup(recipe.model).options.model_validate(recipe.options)
