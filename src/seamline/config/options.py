"""The options of each model, apart from its code so that checking them imports no torch."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, NonNegativeFloat, PositiveInt, model_validator

from seamline.config.schema import Section, Share

Dropout = Annotated[float, Field(ge=0, lt=1)]


class Options(Section):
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


class OwnOptions(Options):
    """Of a model outside the registry, which gets whatever keys the config gives it."""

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


class PointerOptions(Options):
    sentence_encoder: Literal["frozen", "lstm", "bilstm", "attentive"]
    word_size: PositiveInt
    hidden_size: Annotated[int, Field(gt=0, multiple_of=2)]
    dropout: Dropout
    beam: PositiveInt

    @property
    def reads_vectors(self) -> bool:
        return self.sentence_encoder == "frozen"

    @property
    def reads_words(self) -> bool:
        return self.sentence_encoder != "frozen"


class GraphOrdererOptions(PointerOptions):
    entity_size: PositiveInt
    role_size: PositiveInt
    steps: PositiveInt

    @property
    def reads_words(self) -> bool:
        return True  # entities are words, whichever encoder reads the sentences


class Set2SeqOptions(PointerOptions):
    read_cycles: PositiveInt


class ATTOrderNetOptions(PointerOptions, AttentionOptions):
    """HAN's too."""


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


class InsertGNNOptions(Options):
    width: PositiveInt
    hidden_heads: PositiveInt
    output_heads: PositiveInt
    direction: Literal["forward", "both"]
    dropout: Dropout
    attention_dropout: Dropout
    loss_weights: tuple[NonNegativeFloat, NonNegativeFloat, NonNegativeFloat]

    @model_validator(mode="after")
    def _something_is_trained(self) -> Self:
        if not any(self.loss_weights):
            raise ValueError("loss_weights needs at least one weight above 0")
        return self
