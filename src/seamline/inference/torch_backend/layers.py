"""The encoder that reads several sentences in one pass, and the two kinds of head over it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from seamline.errors import SeamlineError
from seamline.inference.backend import Passage
from seamline.inference.judge import Kind
from seamline.inference.order_scores import KNOTS
from seamline.inference.torch_backend.adapters import adapt
from seamline.inference.torch_backend.tokenizer import HubTokenizer
from seamline.runtime.pretrained import Checkpoint


class JointEncoder(nn.Module):
    """Gives each sentence a vector: the mean of its tokens, and the token that stands for it.

    The encoder keeps its lowest `layers`, and the highest `adapted_layers` of those can learn.
    None means all.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        rank: int | None,
        layers: int | None = None,
        adapted_layers: int | None = None,
    ) -> None:
        super().__init__()
        tokenizer, self.transformer = checkpoint.load_transformer()
        if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
            raise SeamlineError(f"{checkpoint.name} is no encoder in the manner of BERT")
        if hasattr(self.transformer, "pooler"):
            self.transformer.pooler = None  # never read
        if layers is not None:
            _keep_lowest(self.transformer, layers)
        self.transformer.requires_grad_(False)
        if adapted_layers is None:
            adapt(self.transformer, rank)
        else:
            adapt(_highest(self.transformer, adapted_layers), rank)
        config = self.transformer.config
        self.size = 2 * config.hidden_size
        self.padding = tokenizer.pad_token_id or 0
        limit = min(tokenizer.model_max_length, config.max_position_embeddings)
        self.tokenizer = HubTokenizer(tokenizer, limit)

    def forward(
        self, ids: Tensor, owners: Tensor, marked: Tensor, mask: Tensor | None = None
    ) -> Tensor:
        """Return the sentence vectors as [passages, most sentences, size], padded with zeros.

        `ids`, `owners` and `marked` are the fields of a Passage, with a padded row for each.
        """
        states = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state
        numbers = torch.arange(marked.size(1), device=ids.device).view(-1, 1)
        # Both masks are [passages, sentences, tokens].
        in_sentence = (owners.unsqueeze(1) == numbers).to(states)
        is_marked = torch.arange(ids.size(1), device=ids.device) == marked.unsqueeze(2)
        means = in_sentence / in_sentence.sum(2, keepdim=True).clamp(min=1) @ states
        return torch.cat([means, is_marked.to(states) @ states], dim=2)

    def encode(self, passages: Sequence[Passage]) -> tuple[Tensor, Tensor]:
        """Return the passages' sentence vectors, and how many sentences each passage has."""
        ids, owners, marked = zip(*passages, strict=True)
        mask = [[1] * len(row) for row in ids]
        vectors = self(
            self._padded(ids, self.padding),
            self._padded(owners, -1),
            self._padded(marked, -1),
            self._padded(mask, 0),
        )
        return vectors, torch.tensor(list(map(len, marked)), device=self.transformer.device)

    def _padded(self, rows: Sequence[list[int]], padding: int) -> Tensor:
        """Return the rows as one tensor on the encoder's device, each padded to the longest."""
        table = np.full((len(rows), max(map(len, rows))), padding, np.int64)
        for padded, row in zip(table, rows, strict=True):
            padded[: len(row)] = row
        return torch.from_numpy(table).to(self.transformer.device)


def layer_stack(transformer: nn.Module) -> nn.ModuleList:
    """Return the list of a transformer's layers, whatever its architecture calls that."""
    stacks = [module for module in transformer.modules() if isinstance(module, nn.ModuleList)]
    return max(stacks, key=_parameter_count, default=nn.ModuleList())


def _parameter_count(module: nn.Module) -> int:
    return sum(weights.numel() for weights in module.parameters())


def _keep_lowest(transformer: Any, count: int) -> None:
    """Delete all but the transformer's lowest `count` layers."""
    stack = layer_stack(transformer)
    if count > len(stack):
        raise SeamlineError(f"`layers` is {count}, but the encoder has {len(stack)}")
    del stack[count:]
    transformer.config.num_hidden_layers = count


def _highest(transformer: nn.Module, count: int) -> nn.Module:
    """Return the transformer's highest `count` layers."""
    stack = layer_stack(transformer)
    if count > len(stack):
        raise SeamlineError(f"`adapted_layers` is {count}, but the encoder keeps {len(stack)}")
    return stack[-count:]


class OrderHeads(nn.Module):
    """The orderer's head, which turns sentence vectors into scores of pairs and of places."""

    def __init__(
        self, input_size: int, size: int, dropout: float = 0, graph: nn.Module | None = None
    ) -> None:
        super().__init__()
        self.project = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(input_size, size), nn.LayerNorm(size)
        )
        self.graph = graph
        self.roles = nn.Linear(size, 4 * size)
        self.pair = nn.Linear(size, 2, bias=False)
        self.place = nn.Sequential(nn.GELU(), nn.Linear(size, KNOTS + 2, bias=False))

    def forward(self, vectors: Tensor, lengths: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return the scores of each pair of sentences, and of each sentence's place.

        The first are [passages, i, j, 2]: that i is anywhere before j, and directly before it. The
        second are [passages, sentences, KNOTS + 2], which weigh the rows of `position_basis`.
        """
        sentences = self.project(vectors)
        if self.graph is not None:
            sentences = sentences + gelu(self.graph(sentences, lengths))
        # A sentence has two vectors as the first of a pair, and two as the second.
        first_term, second_term, first_factor, second_factor = self.roles(sentences).chunk(
            4, dim=-1
        )
        sums = first_term.unsqueeze(2) + second_term.unsqueeze(1)
        products = first_factor.unsqueeze(2) * second_factor.unsqueeze(1)
        return self.pair(gelu(sums + products)).float(), self.place(sentences).float()


class JudgeHead(nn.Conv1d):
    """The judge's head, which reads each sentence's vector with those of its two neighbours."""

    def __init__(self, input_size: int) -> None:
        super().__init__(input_size, 1 + len(Kind), 3, padding=1)
        # So that no gradient disturbs the encoder before the head has found a direction.
        nn.init.zeros_(self.weight)

    def forward(self, vectors: Tensor, lengths: Tensor | None = None) -> tuple[Tensor]:  # type: ignore[override]
        """Return for each sentence the logit of the join before it, then those of its Kind."""
        return (super().forward(vectors.transpose(1, 2)).transpose(1, 2).float(),)
