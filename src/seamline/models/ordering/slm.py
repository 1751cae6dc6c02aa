"""SLM."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import SLMOptions
from seamline.decoding.paths import best_path
from seamline.models.ordering.numbering import node_orders, sources
from seamline.models.ordering.sentence_encoders import FrozenSentences
from seamline.models.ordering.set_attention import SetAttention
from seamline.models.solver import Guess, Inputs, Solver

SHARPNESS = 10.0  # turns cosines into logits


class SLM(Solver):
    """Golestani et al. 2021: a Universal Transformer predicts the next sentence's vector, f(x).

    The answer is the order that maximises sum_t cos(f(x_t), x_(t+1)).

    We know this model from its abstract and the Pruned Graph paper alone, so the sizes and losses
    are ours. The block attends over the story's sentences. The `cosine` loss is 1 - cos to the true
    successor; `contrastive` is one softmax over all of a story's possible links, which also keeps
    the last sentence from having a successor.
    """

    def __init__(self, options: SLMOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        self.sentences = FrozenSentences(inputs.vector_size)
        self.narrow = nn.Linear(inputs.vector_size, options.hidden_size)
        self.attention = SetAttention(options.hidden_size, options, tied=True)
        self.widen = nn.Linear(options.hidden_size, inputs.vector_size)

    def forward(self, batch: Batch) -> Tensor:
        """Return cos(f(x_i), x_j), as [documents, i, j]."""
        x = self.sentences(batch, None)
        predicted = self.widen(self.attention(self.narrow(x), batch))
        successors, _ = to_dense_batch(normalize(predicted), batch.batch)
        candidates, _ = to_dense_batch(normalize(x), batch.batch)
        return successors @ candidates.mT

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return the cosine or contrastive loss of the true links, as a mean over documents."""
        orders = node_orders(batch, answers)
        lengths = batch.ptr.diff().view(-1, 1)
        # With rows and columns in the true order, the true links lie just above the diagonal.
        cosines = self(batch).take_along_dim(orders.unsqueeze(2), 1)
        cosines = cosines.take_along_dim(orders.unsqueeze(1), 2)
        position = torch.arange(orders.size(1), device=orders.device)
        has_successor = position[1:] < lengths
        if self.options.loss == "cosine":
            return (1 - cosines.diagonal(1, 1, 2))[has_successor].sum() / len(orders)
        # Every link competes with all the others of its story, as it does in decoding.
        real = position < lengths
        links = real.unsqueeze(1) & real.unsqueeze(2) & (position != position.view(-1, 1))
        logits = (SHARPNESS * cosines).masked_fill(~links, -torch.inf)
        log_probabilities = logits.flatten(1).log_softmax(1).view_as(cosines)
        return -log_probabilities.diagonal(1, 1, 2)[has_successor].sum() / len(orders)

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each document's order with the highest sum of cosines between neighbours."""
        padded_cosines = self(batch).float().cpu().numpy()
        guesses = []
        for puzzle_index, cosines in zip(sources(batch), padded_cosines, strict=True):
            nodes = best_path(cosines[: len(puzzle_index), : len(puzzle_index)])
            guesses.append(Guess([puzzle_index[node] for node in nodes], None))
        return guesses
