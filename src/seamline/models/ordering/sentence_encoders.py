"""One vector for each sentence of a batch."""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch_geometric.data import Batch

from seamline.config.options import SentenceEncoderOptions
from seamline.models.ordering.fine_tuning import Pooling, TrainableEncoder
from seamline.models.recurrent import LSTM
from seamline.models.solver import Inputs


class FrozenSentences(nn.Module):
    """The cached vectors, standardised: SBERT-WK's have a large mean that all sentences share."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size
        self.standardise = nn.BatchNorm1d(size, affine=False)

    def forward(self, batch: Batch, words: nn.Embedding | None) -> Tensor:
        return self.standardise(batch.x)


class TunedSentences(nn.Module):
    """The pretrained encoder's pooled states, standardised. The encoder learns too."""

    MAX_TOKENS = 128

    def __init__(self, inputs: Inputs, pooling: Pooling) -> None:
        super().__init__()
        self.pretrained = TrainableEncoder(inputs.encoder, self.MAX_TOKENS, pooling)
        self.size = self.pretrained.size
        self.standardise = nn.BatchNorm1d(self.size, affine=False)

    def forward(self, batch: Batch, words: nn.Embedding | None) -> Tensor:
        return self.standardise(self.pretrained(batch.texts))


class WordLSTM(nn.Module):
    """An LSTM's states over padded words; those past a sentence's end mean nothing.

    Sentences of similar length are read together, which on a CPU trains faster than a packed
    sequence does.
    """

    GROUP = 40

    def __init__(self, input_size: int, hidden_size: int, leftward: bool = False) -> None:
        super().__init__()
        self.leftward = leftward
        self.lstm = LSTM(input_size, hidden_size, batch_first=True)

    def forward(self, words: Tensor, counts: Tensor) -> Tensor:
        """Return the state at every word.

        `words` is [sentences, longest, size], and `counts` has each sentence's number of words.
        """
        groups, unsort = self._run_in_groups(words, counts)
        padded = [pad(states, (0, 0, 0, words.size(1) - states.size(1))) for states, _ in groups]
        states = torch.cat(padded).index_select(0, unsort)
        return _mirrored(states, counts) if self.leftward else states

    def last(self, words: Tensor, counts: Tensor) -> Tensor:
        """Return the state after each whole sentence."""
        groups, unsort = self._run_in_groups(words, counts)
        last = [
            states.take_along_dim(lengths.view(-1, 1, 1) - 1, dim=1) for states, lengths in groups
        ]
        return torch.cat(last)[:, 0].index_select(0, unsort)

    def _run_in_groups(
        self, words: Tensor, counts: Tensor
    ) -> tuple[list[tuple[Tensor, Tensor]], Tensor]:
        """Return each group's states and lengths, and the indices that undo the sort by length."""
        words = _mirrored(words, counts) if self.leftward else words
        counts, order = counts.sort(stable=True)
        word_groups = words.index_select(0, order).split(self.GROUP)
        groups = []
        for group, lengths in zip(word_groups, counts.split(self.GROUP), strict=True):
            states, _ = self.lstm(group[:, : lengths[-1]])
            groups.append((states, lengths))
        return groups, order.argsort()


def _mirrored(words: Tensor, counts: Tensor) -> Tensor:
    """Reverse each sentence's words, leaving its padding at the end."""
    mirror = counts.view(-1, 1) - 1 - torch.arange(words.size(1), device=counts.device)
    return words.take_along_dim(mirror.clamp(min=0).unsqueeze(-1), dim=1)


def _directions(input_size: int, output_size: int, count: int = 2) -> list[WordLSTM]:
    """Return a rightward LSTM, and a leftward one if `count` is 2, to share the output."""
    size = output_size // count
    return [WordLSTM(input_size, size, leftward=side == 1) for side in range(count)]


class LSTMSentences(nn.Module):
    """The last state of one direction, or of both, over trainable word embeddings."""

    def __init__(self, options: SentenceEncoderOptions) -> None:
        super().__init__()
        self.size = options.hidden_size
        self.dropout = nn.Dropout(options.dropout)
        count = 2 if options.sentence_encoder == "bilstm" else 1
        self.directions = nn.ModuleList(_directions(options.word_size, self.size, count))

    def forward(self, batch: Batch, words: nn.Embedding) -> Tensor:
        embedded = self.dropout(words(batch.words))
        states = [
            cast(WordLSTM, direction).last(embedded, batch.word_counts)
            for direction in self.directions
        ]
        return torch.cat(states, dim=1)


class AttentiveSentences(nn.Module):
    """A two-layer BiLSTM whose states are pooled by attention to a learnt query."""

    def __init__(self, options: SentenceEncoderOptions) -> None:
        super().__init__()
        self.size = options.hidden_size
        self.dropout = nn.Dropout(options.dropout)
        self.lower = nn.ModuleList(_directions(options.word_size, self.size))
        self.upper = nn.ModuleList(_directions(self.size, self.size))
        self.query = nn.Linear(self.size, 1, bias=False)

    def forward(self, batch: Batch, words: nn.Embedding) -> Tensor:
        states, counts = words(batch.words), batch.word_counts
        for layer in (self.lower, self.upper):
            dropped = self.dropout(states)
            states = torch.cat([direction(dropped, counts) for direction in layer], dim=-1)
        padding = torch.arange(states.size(1), device=counts.device) >= counts.view(-1, 1)
        weights = self.query(states).masked_fill(padding.unsqueeze(-1), -torch.inf).softmax(1)
        return (weights * states).sum(1)


def sentence_encoder(
    options: SentenceEncoderOptions, inputs: Inputs
) -> FrozenSentences | TunedSentences | LSTMSentences | AttentiveSentences:
    """Return the sentence encoder that the options name."""
    if options.sentence_encoder == "frozen":
        return FrozenSentences(inputs.vector_size)
    if options.sentence_encoder == "fine_tuned":
        return TunedSentences(inputs, "mean")
    if options.sentence_encoder == "fine_tuned_wk":
        return TunedSentences(inputs, "sbert_wk")
    if options.sentence_encoder == "attentive":
        return AttentiveSentences(options)
    return LSTMSentences(options)
