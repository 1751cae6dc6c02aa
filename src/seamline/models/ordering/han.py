"""HAN."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import ATTOrderNetOptions
from seamline.decoding.beam import State, beam_search
from seamline.models.ordering.numbering import guesses, node_orders, order_log_likelihood
from seamline.models.ordering.sentence_encoders import sentence_encoder
from seamline.models.ordering.set_attention import SetAttention
from seamline.models.solver import Guess, Inputs, Solver


class GatedBlock(nn.Module):
    """Attention to the earlier picks (a) and to the document (b), mixed by a scalar gate."""

    def __init__(self, options: ATTOrderNetOptions) -> None:
        super().__init__()
        size, dropout = options.hidden_size, options.dropout
        self.to_picks = nn.MultiheadAttention(size, options.heads, dropout, batch_first=True)
        self.to_document = nn.MultiheadAttention(size, options.heads, dropout, batch_first=True)
        self.gate = nn.Linear(2 * size, 1)
        self.feed_forward = nn.Sequential(
            nn.Linear(size, options.feed_forward_size),
            nn.ReLU(),
            nn.Linear(options.feed_forward_size, size),
            nn.Dropout(dropout),
        )
        self.mixed_norm, self.output_norm = nn.LayerNorm(size), nn.LayerNorm(size)

    def forward(self, y: Tensor, document: Tensor, padding: Tensor) -> Tensor:
        """Return the next states of the picks `y`: [documents, beams, steps, size]."""
        prefixes, queries = y.flatten(0, 1), y.flatten(1, 2)
        future = torch.ones(y.size(2), y.size(2), dtype=torch.bool, device=y.device).triu(1)
        a = y + self.to_picks(prefixes, prefixes, prefixes, attn_mask=future)[0].view_as(y)
        b = y + self.to_document(queries, document, document, padding)[0].view_as(y)
        gate = self.gate(torch.cat([a, b], dim=-1)).sigmoid()
        mixed = self.mixed_norm(b.lerp(a, gate.to(b)))
        return self.output_norm(mixed + self.feed_forward(mixed))


class HAN(Solver):
    """Wang and Wan 2019: attention over words, over sentences, and over the picks so far.

    Each decoder block gives LayerNorm(q a + (1 - q) b) with q = sigmoid(w . [a; b]), and a one-head
    attention over the encoded sentences is the pointer.

    Departures: the length of an order is known, so there is a start vector but no stop slot. The
    residuals and feed-forward layers are those of a standard Transformer.
    """

    def __init__(self, options: ATTOrderNetOptions, inputs: Inputs) -> None:
        super().__init__()
        self.beam = options.beam
        size = options.hidden_size
        if options.reads_words:
            self.words = nn.Embedding(inputs.vocabulary_size, options.word_size)
        self.sentences = sentence_encoder(options, inputs)
        self.project = nn.Sequential(nn.Linear(self.sentences.size, size), nn.LayerNorm(size))
        self.attention = SetAttention(size, options)
        self.start = nn.Parameter(torch.randn(size))
        self.blocks = nn.ModuleList(GatedBlock(options) for _ in range(options.layers))
        self.pointer = nn.Linear(size, size)

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return the mean negative log-likelihood of picking the true orders step by step."""
        orders = node_orders(batch, answers)
        logits = self._logits(*self._encode(batch), orders[:, None, :-1])[:, 0]
        return -order_log_likelihood(logits, orders, batch.ptr.diff()).mean()

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each document's best order in a beam search."""
        encoded = self._encode(batch)

        def step(state: State, picks: Tensor) -> tuple[Tensor, State]:
            return self._logits(*encoded, picks)[:, :, -1], state

        return guesses(batch, *beam_search(step, (), batch.ptr.diff(), self.beam))

    def _encode(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Return the padded sentence vectors, the same after attention, and the padding mask."""
        x = self.project(self.sentences(batch, getattr(self, "words", None)))
        document, real = to_dense_batch(self.attention(x, batch), batch.batch)
        return to_dense_batch(x, batch.batch)[0], document, ~real

    def _logits(self, x: Tensor, document: Tensor, padding: Tensor, picks: Tensor) -> Tensor:
        """Return [documents, beams, steps + 1, sentences] logits of the pick after each prefix."""
        chosen = x[torch.arange(len(x), device=x.device).view(-1, 1, 1), picks]
        y = torch.cat([self.start.expand(*picks.shape[:2], 1, -1), chosen], dim=2)
        for block in self.blocks:
            y = block(y, document, padding)
        return self.pointer(y) @ document.unsqueeze(1).mT / y.size(-1) ** 0.5
