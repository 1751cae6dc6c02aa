"""The options of each model, apart from its code so that checking them imports no torch."""

from typing import Annotated, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from seamline.config.schema import Share, View
from seamline.runtime.settings import Section

Dropout = Annotated[float, Field(ge=0, lt=1)]


class Options(Section):
    """A model's options. The properties tell the workflow what the model needs."""

    @property
    def reads_vectors(self) -> bool:
        """Whether the model's input is the frozen encoder's sentence vectors."""
        return True

    @property
    def reads_words(self) -> bool:
        """Whether the model trains word embeddings, and so needs a vocabulary."""
        return False

    @property
    def fine_tunes(self) -> bool:
        """Whether the model trains the encoder itself, on the sentences' text."""
        return False

    @property
    def runs_encoder(self) -> bool:
        """Whether the model holds the pretrained one in memory, tuned or not."""
        return self.fine_tunes

    @property
    def trains(self) -> bool:
        """Whether it has weights for the training loop. If not, it may still be calibrated."""
        return True

    @property
    def samples(self) -> bool:
        """Whether its answers depend on the seed, though it trains nothing."""
        return False

    @property
    def view(self) -> View:
        """The name of the form in which an inserter reads a question.

        `build_insertion_graphs` in graphs/insertion.py describes each.
        """
        return "slots"

    @property
    def lacks(self) -> str | None:
        """The required options that are unset, named for a message, or None if there are none.

        While some are unset, the model's rows are skipped, and asking for one is an error.
        """
        return None


class OwnOptions(Options):
    """The options of a model outside the registry, which may be any keys at all."""

    model_config = ConfigDict(extra="allow")

    reads: Literal["vectors", "words", "text"] = "vectors"

    @property
    def reads_vectors(self) -> bool:
        return self.reads == "vectors"

    @property
    def reads_words(self) -> bool:
        return self.reads == "words"

    @property
    def fine_tunes(self) -> bool:
        return self.reads == "text"


class AttentionOptions(Options):
    hidden_size: PositiveInt
    layers: PositiveInt
    heads: PositiveInt
    feed_forward_size: PositiveInt
    dropout: Dropout

    @model_validator(mode="after")
    def _heads_divide_the_width(self) -> Self:
        if self.hidden_size % self.heads:
            raise ValueError("hidden_size must be a multiple of heads")
        return self


class FineTuningOptions(Options):
    max_tokens: Annotated[int, Field(ge=8)]

    @property
    def reads_vectors(self) -> bool:
        return False

    @property
    def fine_tunes(self) -> bool:
        return True


FINE_TUNED = ("fine_tuned", "fine_tuned_wk")  # sentence encoders that train the pretrained one


class SentenceEncoderOptions(Options):
    sentence_encoder: Literal[
        "frozen", "fine_tuned", "fine_tuned_wk", "lstm", "bilstm", "attentive"
    ]
    word_size: PositiveInt
    hidden_size: Annotated[int, Field(gt=0, multiple_of=2)]
    dropout: Dropout

    @property
    def reads_vectors(self) -> bool:
        return self.sentence_encoder == "frozen"

    @property
    def reads_words(self) -> bool:
        return not (self.reads_vectors or self.fine_tunes)

    @property
    def fine_tunes(self) -> bool:
        return self.sentence_encoder in FINE_TUNED


class PointerOptions(SentenceEncoderOptions):
    beam: PositiveInt


class GraphOptions(SentenceEncoderOptions):
    entity_size: PositiveInt
    role_size: PositiveInt
    steps: PositiveInt

    @property
    def reads_words(self) -> bool:
        return True  # entities are words, whichever encoder reads the sentences


class GraphOrdererOptions(GraphOptions, PointerOptions):
    """A graph network, and a decoder that searches for an order."""


class Set2SeqOptions(PointerOptions):
    read_cycles: PositiveInt


class ATTOrderNetOptions(PointerOptions, AttentionOptions):
    """The options of ATTOrderNet, and of HAN."""


class EnhancedPointerOptions(ATTOrderNetOptions):
    pair_size: PositiveInt
    pair_loss_weight: NonNegativeFloat


class SLMOptions(AttentionOptions):
    loss: Literal["cosine", "contrastive"]


class RankTxNetOptions(FineTuningOptions, AttentionOptions):
    head_size: PositiveInt
    head_layers: PositiveInt


class BTSortOptions(FineTuningOptions):
    pairs: PositiveInt | None


class OnePassOptions(FineTuningOptions):
    max_tokens: Annotated[int, Field(ge=16)]
    rank: PositiveInt | None
    hidden_size: Annotated[int, Field(gt=0, multiple_of=4)]
    graph_layer: bool
    dropout: Dropout
    pair_loss_weight: NonNegativeFloat
    lower_case: Share
    passes: PositiveInt
    judged_orders: Annotated[int, Field(ge=2)] = 8
    considered_orders: Annotated[int, Field(ge=2)] | None = None
    judged_within: PositiveFloat | None = None
    sure_above: Share = 0.7
    consensus: NonNegativeFloat = 0


class JudgeOptions(FineTuningOptions):
    max_tokens: Annotated[int, Field(ge=16)]
    rank: PositiveInt | None
    layers: PositiveInt | None = None
    adapted_layers: PositiveInt | None = None
    paragraph_breaks: bool = False
    strays: Share
    rival_orders: Share
    excerpts: Share = 0
    related_strays: Share = 0
    omissions: Share = 0


class InsertGNNOptions(Options):
    width: PositiveInt
    hidden_heads: PositiveInt
    output_heads: PositiveInt
    direction: Literal["forward", "both", "typed"]
    dropout: Dropout
    attention_dropout: Dropout
    loss_weights: tuple[NonNegativeFloat, NonNegativeFloat, NonNegativeFloat]
    standardise: bool = False
    standardise_states: bool = False

    @model_validator(mode="after")
    def _something_is_trained(self) -> Self:
        if not any(self.loss_weights):
            raise ValueError("loss_weights needs at least one weight above 0")
        return self


class HeadOptions(Options):
    hidden_size: PositiveInt
    dropout: Dropout

    @property
    def view(self) -> View:
        return "sentences"


class FrozenOptions(HeadOptions):
    type: Literal["P", "A"]

    @property
    def view(self) -> View:
        """What the encoder reads of a question, which depends on `type`.

        Type P reads one pair of texts: the missing sentence, and the paragraph with its slots
        marked. Type A reads the paragraph once for each slot, with the sentence filled in there.
        """
        return "paired" if self.type == "P" else "filled"


class SEGRNOptions(GraphOptions):
    rounds: NonNegativeInt
    hidden_pairs: Share

    @property
    def view(self) -> View:
        return "entities"


class PositionOptions(Options):
    hidden_size: PositiveInt

    @property
    def reads_vectors(self) -> bool:
        return False

    @property
    def view(self) -> View:
        return "sentences"


class UntrainedOptions(Options):
    @property
    def trains(self) -> bool:
        return False

    @property
    def reads_vectors(self) -> bool:
        return False


class CoherenceOptions(UntrainedOptions):
    method: Literal["pav", "ssv", "msv"]
    units: Literal["sentences", "segments"]
    alpha: Share
    theta: Annotated[float, Field(ge=-1, le=1)]

    @property
    def reads_vectors(self) -> bool:
        return True

    @property
    def view(self) -> View:
        return self.units


class FixedSlotOptions(UntrainedOptions):
    slot: NonNegativeInt

    @property
    def view(self) -> View:
        return "sentences"


class PretrainedOptions(UntrainedOptions):
    @property
    def runs_encoder(self) -> bool:
        return True


class NextSentenceOptions(PretrainedOptions):
    @property
    def view(self) -> View:
        return "sentences"


class FusionOptions(PretrainedOptions):
    """A fusion has no options: the rows that it uses decide everything."""


class LikelihoodOptions(PretrainedOptions):
    window: Annotated[int, Field(ge=16)]
    before: Annotated[str, Field(min_length=1)] | None = None
    after: str = ""
    horizon: PositiveInt | None = None
    rivals_within: PositiveFloat | None = None
    judged_within: PositiveFloat | None = None
