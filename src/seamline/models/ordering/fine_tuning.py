"""The pretrained encoder as a trainable part of a model."""

import torch
from torch import Tensor, nn

from seamline.errors import SeamlineError
from seamline.runtime.pretrained import Checkpoint

GROUP = 48  # texts of similar length read together, to spare padding


class TrainableEncoder(nn.Module):
    """A pretrained transformer that gives one vector for a text, or for a pair of texts."""

    def __init__(self, checkpoint: Checkpoint, max_tokens: int, by_mean: bool = False) -> None:
        super().__init__()
        self.by_mean = by_mean
        model = checkpoint.load("cpu")
        if not hasattr(model[0], "auto_model"):
            raise SeamlineError(f"{checkpoint.name} is no transformer, so it cannot be fine-tuned")
        self.transformer = model[0].auto_model.float()
        self.tokenizer = model.tokenizer
        if hasattr(self.transformer, "pooler"):
            self.transformer.pooler = None  # never read
        self.size = self.transformer.config.hidden_size
        self.max_tokens = min(max_tokens, model.max_seq_length)

    def forward(self, *sides: list[str]) -> Tensor:
        """Return the first token's last state, or the mean of all, for each text or pair.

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
        for rows, group_lengths in zip(order.split(GROUP), lengths.split(GROUP), strict=True):
            longest = group_lengths[-1]
            group = {name: table[rows, :longest] for name, table in tokens.items()}
            states.append(self._pooled(group))
        return torch.cat(states).index_select(0, order.argsort())

    def _pooled(self, tokens: dict[str, Tensor]) -> Tensor:
        """Run the transformer on a padded group of texts, and return a vector for each."""
        states = self.transformer(**tokens).last_hidden_state
        mask = tokens["attention_mask"].unsqueeze(2)
        return (states * mask).sum(1) / mask.sum(1) if self.by_mean else states[:, 0]
