"""InsertGNN."""

from collections.abc import Callable, Sequence
from functools import partial
from math import log

import torch
from torch import Tensor, nn
from torch.nn.functional import adaptive_max_pool2d, binary_cross_entropy_with_logits, leaky_relu
from torch_geometric.data import Batch
from torch_geometric.nn import DenseGCNConv, GATConv

from seamline.config.options import InsertGNNOptions
from seamline.models.insertion.slots import guess_of, texts_of
from seamline.models.solver import Guess, Inputs, Solver

SLOPE = 0.2
POOLED = (4, 4)
LOCAL_LAYERS = 2  # one hidden, one output
# Every local subgraph is the same: a row is a node, and marks the nodes with an edge to it.
TRIPLE = ((0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (1.0, 1.0, 0.0))


class Typed(nn.Module):
    """Two layers, summed: one along the edges and one against them."""

    def __init__(self, along: nn.Module, against: nn.Module) -> None:
        super().__init__()
        self.along, self.against = along, against

    def forward(self, x: Tensor, edges: Tensor) -> Tensor:
        """Apply both layers. `edges` are a list of pairs, or an adjacency matrix."""
        turned = edges.T if edges.is_floating_point() else edges.flip(0)
        return self.along(x, edges) + self.against(x, turned)


def _layer(make: Callable[[], nn.Module], options: InsertGNNOptions) -> nn.Module:
    """Return a new layer, or one for each direction if the edges are typed."""
    return Typed(make(), make()) if options.direction == "typed" else make()


class GlobalAttention(nn.Module):
    """A GAT with one hidden layer, whose heads are concatenated; the output's are averaged."""

    def __init__(self, input_size: int, options: InsertGNNOptions) -> None:
        super().__init__()
        width, heads = options.width, options.hidden_heads
        attention = partial(
            GATConv,
            residual=True,
            out_channels=width,
            negative_slope=SLOPE,
            dropout=options.attention_dropout,
        )
        self.hidden = _layer(lambda: attention(input_size, heads=heads), options)
        self.dropout = nn.Dropout(options.dropout)
        self.output = _layer(
            lambda: attention(width * heads, heads=options.output_heads, concat=False), options
        )

    def forward(self, x: Tensor, edges: Tensor) -> Tensor:
        """Return each node's state after both layers, given the vectors `x` of the nodes."""
        return self.output(self.dropout(leaky_relu(self.hidden(x, edges), SLOPE)), edges)


class LocalConvolution(nn.Module):
    """One GCN over every (segment, slot, segment) subgraph."""

    adjacency: Tensor

    def __init__(self, options: InsertGNNOptions) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            _layer(lambda: DenseGCNConv(options.width, options.width), options)
            for _ in range(LOCAL_LAYERS)
        )
        self.dropout = nn.Dropout(options.dropout)
        self.classify = nn.Linear(POOLED[0] * POOLED[1], 1)
        forward = torch.tensor(TRIPLE)
        adjacency = forward + forward.T if options.direction == "both" else forward
        self.register_buffer("adjacency", adjacency, persistent=False)

    def forward(self, z: Tensor) -> tuple[Tensor, Tensor]:
        """Return a logit and the last states for [subgraphs, 3, width] inputs."""
        fingerprints = []
        for depth, layer in enumerate(self.layers):
            z = z + layer(self.dropout(z) if depth else z, self.adjacency).relu()
            fingerprints.append(z)
        subgraphs = torch.cat(fingerprints, dim=2)
        return self.classify(adaptive_max_pool2d(subgraphs, POOLED).flatten(1))[:, 0], z


class InsertGNN(Solver):
    """Wu and Li: a global GAT, a local GCN around each slot, and a second GAT over their sum.

        H = GAT(x)                        global logits = MLP(H at the slots)
        Z^1..Z^M = GCN(H on each triple)  local logits = W pool4x4([Z^1; ...; Z^M])
        E = H + mean of Z^M by node       fused logits = MLP(GAT'(E) at the slots)
        loss = alpha BCE(global) + beta BCE(local) + gamma BCE(fused)

    Departure: the paper's equation 4 swaps label and prediction; we use the usual cross-entropy.
    Where it is silent: a question's loss is the sum over its slots, the heads start at the odds of
    one slot in four, a segment is encoded as one text and an empty one is zeros, residuals are
    linear maps in the GATs, and "4x4 pooling" is adaptive max pooling. The answer comes from the
    last head that has a loss weight.

    With the paper's forward edges, only the local head sees the segment after a slot; the option
    `direction: both` shows it to all three, and `typed` also lets them tell left from right.
    `standardise` departs too: it gives each input dimension a mean of 0 and a variance of 1.
    `standardise_states` does so for what the MLP reads, whose tanh units otherwise saturate.
    """

    def __init__(self, options: InsertGNNOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options
        norm = nn.BatchNorm1d if options.standardise else nn.Identity
        self.standardise = norm(inputs.vector_size, affine=False)
        self.first = GlobalAttention(inputs.vector_size, options)
        self.local = LocalConvolution(options)
        self.second = GlobalAttention(options.width, options)
        norm = nn.BatchNorm1d if options.standardise_states else nn.Identity
        self.state_norms = nn.ModuleList(norm(options.width, affine=False) for _ in range(2))
        output = nn.Linear(options.width, 1)
        self.score = nn.Sequential(nn.Linear(options.width, options.width), nn.Tanh(), output)
        # From a bias of zero, the few tanh units saturate to reach the base rate and stop learning.
        for layer in (output, self.local.classify):
            nn.init.constant_(layer.bias, -log(3))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Return the global, local and fused logit of every slot in the batch."""
        slots = batch.is_slot.nonzero()
        triple_nodes = (slots + torch.arange(-1, 2, device=slots.device)).flatten()
        edges = self._directed(batch.edge_index)

        x = torch.zeros_like(batch.x)
        is_text = batch.x.any(1)  # an empty segment stays zeros
        x[is_text] = self.standardise(batch.x[is_text]).to(x.dtype)
        h = self.first(x, edges)

        triples = h.index_select(0, triple_nodes).view(len(slots), 3, -1)
        local_logits, z = self.local(triples)
        # A segment between two slots lies in two triples, and gains the mean of its two states.
        occurrences = triple_nodes.bincount().index_select(0, triple_nodes)
        shares = z.flatten(0, 1) / occurrences[:, None]
        fused = self.second(h.index_add(0, triple_nodes, shares.to(h.dtype)), edges)

        global_states, fused_states = triples[:, 1], fused.index_select(0, slots[:, 0])
        global_norm, fused_norm = self.state_norms
        at_slots = torch.stack([global_norm(global_states), fused_norm(fused_states)])
        global_logits, fused_logits = self.score(at_slots)[..., 0]
        return global_logits, local_logits, fused_logits

    def loss(self, batch: Batch, answers: Sequence[int]) -> Tensor:
        """Return the three heads' weighted cross-entropies over the slots, per question."""
        counts = _slot_counts(batch)
        is_answer = [
            slot == answer
            for count, answer in zip(counts, answers, strict=True)
            for slot in range(count)
        ]
        target = batch.x.new_tensor(is_answer)
        weights = target.new_tensor(
            [[weight / len(counts)] for weight in self.options.loss_weights]
        )
        heads = torch.stack(self(batch))
        return binary_cross_entropy_with_logits(
            heads, target.expand_as(heads), weights, reduction="sum"
        )

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each question's best slot, by the last head that has a loss weight."""
        heads = zip(self(batch), self.options.loss_weights, strict=True)
        logits = [head_logits for head_logits, weight in heads if weight][-1].cpu()
        # Given that exactly one slot is right, independent odds normalise to a softmax.
        return list(map(guess_of, logits.split(_slot_counts(batch)), texts_of(batch)))

    def _directed(self, edges: Tensor) -> Tensor:
        """Return the edges, with their reverses added if `direction` is "both"."""
        both = self.options.direction == "both"
        return torch.cat([edges, edges.flip(0)], dim=1) if both else edges


def _slot_counts(batch: Batch) -> list[int]:
    """Return each question's number of slots. Its nodes are segment, slot, ..., segment."""
    return (batch.ptr.diff() // 2).tolist()
