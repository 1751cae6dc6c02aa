"""RankTxNet ListMLE."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.nn import MLP
from torch_geometric.utils import to_dense_batch

from seamline.config.options import RankTxNetOptions
from seamline.models.ordering.fine_tuning import TrainableEncoder
from seamline.models.ordering.numbering import guesses, node_orders, order_log_likelihood
from seamline.models.ordering.set_attention import SetAttention
from seamline.models.solver import Guess, Inputs, Solver


class RankTxNet(Solver):
    """Kumar et al. 2020: a fine-tuned encoder, self-attention over sentences, a score z for each.

    The answer sorts by z. With z in the true order, ListMLE is sum_k logsumexp(z_k..z_n) - z_k.

    Departure: the encoder is the one in the config; the paper's is BERT-base. There is no released
    code to compare with.
    """

    def __init__(self, options: RankTxNetOptions, inputs: Inputs) -> None:
        super().__init__()
        self.pretrained = encoder = TrainableEncoder(inputs.encoder, options.max_tokens)
        self.project = nn.Linear(encoder.size, options.hidden_size)
        self.attention = SetAttention(options.hidden_size, options)
        widths = [options.hidden_size, *[options.head_size] * (options.head_layers - 1), 1]
        # A last bias would shift all scores alike.
        has_bias = [True] * (options.head_layers - 1) + [False]
        self.head = MLP(widths, norm=None, bias=has_bias)

    def forward(self, batch: Batch) -> Tensor:
        """Return each sentence's score, as [documents, longest]. The highest comes first."""
        states = self.attention(self.project(self.pretrained(batch.texts)), batch)
        return to_dense_batch(self.head(states)[:, 0], batch.batch)[0]

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return ListMLE, the mean negative log-likelihood of the true orders."""
        return -_list_likelihood(self(batch), node_orders(batch, answers), batch).mean()

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each document's sentences sorted by score, with that order's probability."""
        scores = self(batch)
        padding = torch.arange(scores.size(1), device=scores.device) >= batch.ptr.diff().view(-1, 1)
        orders = scores.masked_fill(padding, -torch.inf).argsort(descending=True, stable=True)
        return guesses(batch, orders, _list_likelihood(scores, orders, batch))


def _list_likelihood(z: Tensor, orders: Tensor, batch: Batch) -> Tensor:
    """Return each order's log-likelihood when every pick has the same logits `z`."""
    return order_log_likelihood(z.unsqueeze(1).expand(-1, z.size(1), -1), orders, batch.ptr.diff())
