"""Transformer layers over a document's sentences, with no positions."""

from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import AttentionOptions


class SetAttention(nn.Module):
    """Self-attention within each document of a batch.

    With `tied`, one layer is applied repeatedly, as in a Universal Transformer.
    """

    def __init__(self, size: int, options: AttentionOptions, tied: bool = False) -> None:
        super().__init__()
        self.repeats = options.layers if tied else 1
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                size, options.heads, options.feed_forward_size, options.dropout, batch_first=True
            )
            for _ in range(1 if tied else options.layers)
        )

    def forward(self, x: Tensor, batch: Batch) -> Tensor:
        """Return a new vector for each row of `x`, which has one for each sentence of the batch."""
        states, real = to_dense_batch(x, batch.batch)
        for _ in range(self.repeats):
            for layer in self.layers:
                states = layer(states, src_key_padding_mask=~real)
        return states[real]
