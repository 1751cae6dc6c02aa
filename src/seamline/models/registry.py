"""Model names. Classes are imported only when built, so that planning needs no torch."""

import inspect
import re
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from seamline.config import chat_options, options
from seamline.config.schema import Recipe
from seamline.errors import SeamlineError, unknown
from seamline.runtime.choices import Task

if TYPE_CHECKING:
    from seamline.models.solver import Solver


@dataclass(frozen=True)
class Entry:
    """What is known of a model without importing it."""

    task: Task | None  # None for a user's own model, whose corpus tells
    path: str  # module:class
    options: type[options.Options]
    scores_pairs: bool = False  # whether its guesses may hold `precedence`
    is_calibrated: bool = False  # whether its confidence is fitted on validation data
    uses: tuple[str, ...] = ()  # the models that it can join, one of each at most
    also_inserts: bool = False  # whether an orderer answers insertion questions too

    @property
    def tasks(self) -> tuple[Task, ...]:
        """Return the tasks that the model can be scored on. It trains on the first."""
        if self.also_inserts:
            return "ordering", "insertion"
        return (self.task,) if self.task else ()

    @property
    def module(self) -> str:
        return self.path.partition(":")[0]

    @property
    def has_probabilities(self) -> bool:
        """Say whether the model gives a probability for each pair's direction, or each slot."""
        return self.scores_pairs or (self.task == "insertion" and ".chat:" not in self.path)


def _orderer(path: str, schema: type[options.Options], **traits: Any) -> Entry:
    return Entry("ordering", f"seamline.models.ordering.{path}", schema, **traits)


def _inserter(path: str, schema: type[options.Options], **traits: Any) -> Entry:
    return Entry("insertion", f"seamline.models.insertion.{path}", schema, **traits)


_SCORERS = ("one_pass", "judge")

MODELS = {
    # One network: the two papers differ in the graph and the sentence encoder.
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
        "one_pass:OnePass",
        options.OnePassOptions,
        scores_pairs=True,
        is_calibrated=True,
        uses=("judge",),
        also_inserts=True,
    ),
    "insertgnn": _inserter("insertgnn:InsertGNN", options.InsertGNNOptions),
    "coherence": _inserter("coherence:Coherence", options.CoherenceOptions),
    "frozen": _inserter("frozen:FrozenClassifier", options.FrozenOptions),
    "topological": _inserter("topological:TopologicalInserter", options.HeadOptions),
    "se_grn": _inserter("se_grn:SEGRN", options.SEGRNOptions),
    "chat_local": _inserter("chat:Chat", chat_options.LocalChatOptions),
    "chat_endpoint": _inserter("chat:Chat", chat_options.EndpointOptions),
    "next_sentence": _inserter("next_sentence:NextSentence", options.NextSentenceOptions),
    "fixed_slot": _inserter("controls:FixedSlot", options.FixedSlotOptions),
    "positions": _inserter("controls:Positions", options.PositionOptions),
    "likelihood": _inserter(
        "fusion:Fusion", options.LikelihoodOptions, is_calibrated=True, uses=_SCORERS
    ),
    "fusion": _inserter("fusion:Fusion", options.FusionOptions, is_calibrated=True, uses=_SCORERS),
    "judge": _inserter("judge:Judge", options.JudgeOptions, uses=("one_pass",)),
}


def lookup(name: str) -> Entry:
    """Return the entry of a model in MODELS, or of a user's own, named as `module:Class`."""
    if re.fullmatch(r"\w+(\.\w+)*:\w+", name):
        return Entry(None, name, options.OwnOptions, scores_pairs=True)
    if name not in MODELS:
        raise SeamlineError(unknown("model", name, MODELS))
    return MODELS[name]


def options_of(recipe: Recipe) -> options.Options:
    """Return a recipe's options, validated by its model's schema."""
    return lookup(recipe.model).options.model_validate(recipe.options)


def model_class(name: str) -> type["Solver"]:
    """Import and return a model's class. Raise an error if that is no complete Solver."""
    from seamline.models.solver import Solver

    entry = lookup(name)
    try:
        module = import_module(entry.module)
    except Exception as error:  # a user's module may raise anything
        if name in MODELS:
            raise
        raise SeamlineError(
            f"cannot import {entry.module}: {type(error).__name__}: {error}"
        ) from error
    solver = getattr(module, entry.path.partition(":")[2], None)
    if not (isinstance(solver, type) and Solver in solver.__mro__):
        raise SeamlineError(f"{entry.path} is no subclass of seamline.models.solver.Solver")
    if inspect.isabstract(solver):
        raise SeamlineError(f"{entry.path} lacks `{min(solver.__abstractmethods__)}`")  # type: ignore[attr-defined]
    return solver
