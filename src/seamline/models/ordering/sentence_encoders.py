"""One vector for each sentence of a batch."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence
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


class BiLSTMSentences(nn.Module):
    """The last states of both directions over trainable word embeddings."""

    def __init__(self, options: PointerOptions) -> None:
        super().__init__()
        self.size = options.hidden_size
        self.dropout = nn.Dropout(options.dropout)
        self.lstm = nn.LSTM(options.word_size, self.size // 2, bidirectional=True)

    def forward(self, batch: Batch, words: nn.Embedding) -> Tensor:
        counts = batch.word_counts.cpu()
        packed = pack_padded_sequence(batch.words, counts, batch_first=True, enforce_sorted=False)
        _, (last, _) = self.lstm(packed._replace(data=self.dropout(words(packed.data))))
        return torch.cat([last[0], last[1]], dim=1)


def sentence_encoder(options: PointerOptions, sizes: Sizes) -> FrozenSentences | BiLSTMSentences:
    return FrozenSentences(sizes.vector) if options.reads_vectors else BiLSTMSentences(options)
