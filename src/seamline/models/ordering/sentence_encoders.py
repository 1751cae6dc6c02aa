"""One vector for each sentence of a batch."""

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from seamline.config.options import PointerOptions
from seamline.models.solver import Sizes


class FrozenSentences(nn.Module):
    """The cached vectors, standardised: SBERT-WK's have a large mean that all sentences share."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size
        self.standardise = nn.BatchNorm1d(size, affine=False)

    def forward(self, batch: Batch, words: nn.Embedding | None) -> Tensor:
        return self.standardise(batch.x)


class WordLSTM(nn.Module):
    """An LSTM's last state over padded words.

    Sentences of similar length are read together, which on a CPU trains about twice as fast as a
    packed sequence does.
    """

    GROUP = 40

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)

    def forward(self, words: Tensor, counts: Tensor) -> Tensor:
        counts, order = counts.sort(stable=True)
        groups = zip(
            words.index_select(0, order).split(self.GROUP), counts.split(self.GROUP), strict=True
        )
        last = [
            self.lstm(group[:, : lengths[-1]])[0].take_along_dim(lengths.view(-1, 1, 1) - 1, dim=1)
            for group, lengths in groups
        ]
        return torch.cat(last)[:, 0].index_select(0, order.argsort())


class BiLSTMSentences(nn.Module):
    """The last states of both directions over trainable word embeddings."""

    def __init__(self, options: PointerOptions) -> None:
        super().__init__()
        self.size = options.hidden_size
        self.dropout = nn.Dropout(options.dropout)
        self.rightward = WordLSTM(options.word_size, self.size // 2)
        self.leftward = WordLSTM(options.word_size, self.size // 2)

    def forward(self, batch: Batch, words: nn.Embedding) -> Tensor:
        counts, embedded = batch.word_counts, self.dropout(words(batch.words))
        mirror = (
            counts.view(-1, 1) - 1 - torch.arange(embedded.size(1), device=counts.device)
        ).clamp(min=0)
        mirrored = embedded.take_along_dim(mirror.unsqueeze(-1), dim=1)
        return torch.cat([self.rightward(embedded, counts), self.leftward(mirrored, counts)], dim=1)


def sentence_encoder(options: PointerOptions, sizes: Sizes) -> FrozenSentences | BiLSTMSentences:
    return FrozenSentences(sizes.vector) if options.reads_vectors else BiLSTMSentences(options)
