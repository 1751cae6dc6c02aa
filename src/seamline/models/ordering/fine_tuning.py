"""The pretrained encoder as a trainable part of a model."""

from contextlib import nullcontext
from typing import Literal

import torch
from torch import Tensor, nn

from seamline.embedding.sbert_wk import sbert_wk
from seamline.errors import SeamlineError
from seamline.runtime import precision
from seamline.runtime.pretrained import Checkpoint

Pooling = Literal["cls", "mean", "sbert_wk"]

GROUP = 48  # texts of similar length read together, to spare padding


class TrainableEncoder(nn.Module):
    """A pretrained transformer that gives one vector for a text, or for a pair of texts."""

    def __init__(self, checkpoint: Checkpoint, max_tokens: int, pooling: Pooling = "cls") -> None:
        super().__init__()
        self.pooling = pooling
        model = checkpoint.load("cpu")
        if not hasattr(model[0], "auto_model"):
            raise SeamlineError(f"{checkpoint.name} is no transformer, so it cannot be fine-tuned")
        self.transformer = model[0].auto_model.float()
        self.tokenizer = model.tokenizer
        if hasattr(self.transformer, "pooler"):
            self.transformer.pooler = None  # never read
        if precision.is_mixed():
            # On texts this short, a CPU's fused attention takes a fifth of a step in bfloat16.
            self.transformer.set_attn_implementation("eager")
        self.size = self.transformer.config.hidden_size
        self.max_tokens = min(max_tokens, model.max_seq_length)

    def forward(self, *sides: list[str]) -> Tensor:
        """Return one pooled vector for each text or pair.

        `sides` is one list of texts, or two lists that hold the pairs' first and second texts.
        """
        tokens = self.tokenizer(
            *sides,
            truncation=True,
            max_length=self.max_tokens,
            padding=True,
            padding_side="right",
            return_tensors="pt",
        ).to(self.transformer.device)
        lengths, order = tokens["attention_mask"].sum(1).sort(stable=True)
        states = []
        is_learning = torch.is_grad_enabled()  # the training loop then chooses the arithmetic
        with nullcontext() if is_learning else precision.arithmetic(self.transformer.device):
            for rows, group_lengths in zip(order.split(GROUP), lengths.split(GROUP), strict=True):
                longest = group_lengths[-1]
                group = {name: table[rows, :longest] for name, table in tokens.items()}
                states.append(self._pooled(group).float())
        return torch.cat(states).index_select(0, order.argsort())

    def _pooled(self, tokens: dict[str, Tensor]) -> Tensor:
        """Run the transformer on a padded group of texts, and return a vector for each."""
        output = self.transformer(**tokens, output_hidden_states=self.pooling == "sbert_wk")
        mask = tokens["attention_mask"]
        if self.pooling == "sbert_wk":
            return sbert_wk(output.hidden_states, mask.sum(1))
        if self.pooling == "mean":
            sums = (output.last_hidden_state * mask.unsqueeze(2)).sum(1)
            return sums / mask.sum(1, keepdim=True)
        return output.last_hidden_state[:, 0]
