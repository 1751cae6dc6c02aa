"""The pointer decoder, and the base of the orderers that end in one."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, pad
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import PointerOptions
from seamline.decoding.beam import State, beam_search
from seamline.models.ordering.sentence_encoders import sentence_encoder
from seamline.models.solver import Guess, Sizes, Solver


class Encoded(NamedTuple):
    """Padded documents as the decoder reads them."""

    inputs: Tensor  # [documents, sentences, size]; fed to the LSTM once chosen
    keys: Tensor  # [documents, sentences, hidden]
    hidden: Tensor  # [documents, hidden]
    cell: Tensor  # [documents, hidden]
    lengths: Tensor  # [documents]


class PointerDecoder(nn.Module):
    """An LSTM that points at the next sentence (Vinyals et al. 2015; Gong et al. 2016).

    It reads zeros, then each chosen sentence. With state d, sentence i scores v . tanh(W d + k_i),
    and the softmax runs over the sentences not yet placed.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.query = nn.Linear(hidden_size, hidden_size, bias=False)
        self.score = nn.Linear(hidden_size, 1, bias=False)

    def log_likelihood(self, encoded: Encoded, orders: Tensor) -> Tensor:
        """Of each document's order, which goes on with its padding as beam_search's does."""
        documents, longest = orders.shape
        chosen = encoded.inputs[torch.arange(documents, device=orders.device).view(-1, 1), orders]
        start = (encoded.hidden.unsqueeze(0).contiguous(), encoded.cell.unsqueeze(0).contiguous())
        states, _ = self.lstm(pad(chosen[:, :-1], (0, 0, 1, 0)), start)

        picked = one_hot(orders, longest)
        real = torch.arange(longest, device=orders.device) < encoded.lengths.view(-1, 1)
        allowed = (real.unsqueeze(1) & (picked.cumsum(1) == 0)) | picked.bool()
        logits = self._logits(states, encoded.keys).masked_fill(~allowed, -torch.inf)
        return logits.log_softmax(-1).gather(2, orders.unsqueeze(-1)).sum((1, 2))

    def search(self, encoded: Encoded, width: int) -> tuple[Tensor, Tensor]:
        rows = torch.arange(len(encoded.lengths), device=encoded.lengths.device).view(-1, 1)

        def step(state: State, picks: Tensor) -> tuple[Tensor, State]:
            if picks.size(-1):
                last = encoded.inputs[rows, picks[..., -1]]
            else:
                last = torch.zeros_like(encoded.inputs[:, :1])
            beams = tuple(part.flatten(0, 1).unsqueeze(0).contiguous() for part in state)
            _, after = self.lstm(last.flatten(0, 1).unsqueeze(1), beams)
            hidden, cell = (part.view_as(state[0]) for part in after)
            return self._logits(hidden, encoded.keys), (hidden, cell)

        start = encoded.hidden.unsqueeze(1), encoded.cell.unsqueeze(1)
        return beam_search(step, start, encoded.lengths, width)

    def _logits(self, states: Tensor, keys: Tensor) -> Tensor:
        return self.score(torch.tanh(self.query(states).unsqueeze(2) + keys.unsqueeze(1)))[..., 0]


class PointerOrderer(Solver):
    """A sentence encoder, a subclass's document encoder, and the pointer decoder."""

    def __init__(self, options: PointerOptions, sizes: Sizes) -> None:
        super().__init__()
        self.beam = options.beam
        if options.reads_words:
            self.words = nn.Embedding(sizes.vocabulary, options.word_size)
        self.sentences = sentence_encoder(options, sizes)
        self.dropout = nn.Dropout(options.dropout)
        self.decoder = PointerDecoder(self.sentences.size, options.hidden_size)

    @abstractmethod
    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From the sentences' vectors: a key for each, and the decoder's first hidden and cell."""

    def encode(self, batch: Batch) -> Encoded:
        x = self.dropout(self.sentences(batch, getattr(self, "words", None)))
        keys, hidden, cell = self.encode_documents(batch, x)
        inputs, keys = (to_dense_batch(values, batch.batch)[0] for values in (x, keys))
        return Encoded(inputs, keys, hidden, cell, batch.ptr.diff())

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        sources = _sources(batch)
        longest = max(map(len, sources))
        orders = [
            [*map(source.index, answer), *range(len(answer), longest)]
            for source, answer in zip(sources, answers, strict=True)
        ]
        targets = torch.tensor(orders, device=batch.source.device)
        return -self.decoder.log_likelihood(self.encode(batch), targets).mean()

    def predict(self, batch: Batch) -> list[Guess]:
        orders, scores = self.decoder.search(self.encode(batch), self.beam)
        return [
            Guess([source[node] for node in order[: len(source)]], probability)
            for source, order, probability in zip(
                _sources(batch), orders.tolist(), scores.exp().tolist(), strict=True
            )
        ]


def _sources(batch: Batch) -> list[list[int]]:
    return [part.tolist() for part in batch.source.cpu().split(batch.ptr.diff().tolist())]
