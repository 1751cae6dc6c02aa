"""A pretrained encoder that reads several sentences in one pass."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from seamline.embedding.checkpoint import Checkpoint
from seamline.errors import SeamlineError
from seamline.models.adapters import adapt

Tokens = list[int]
BATCH_TOKENS = {"cpu": 1024, "cuda": 32768}


class JointEncoder(nn.Module):
    """Reads `[CLS] s1 [SEP] s2 [SEP] ...`. A sentence is its tokens' mean and its separator."""

    def __init__(self, checkpoint: Checkpoint, max_tokens: int, rank: int | None) -> None:
        super().__init__()
        self.tokenizer, self.transformer = checkpoint.load_transformer()
        self.start, self.separator = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        if self.start is None or self.separator is None:
            raise SeamlineError(f"{checkpoint.name} is no encoder in the manner of BERT")
        if hasattr(self.transformer, "pooler"):
            self.transformer.pooler = None  # never read
        adapt(self.transformer, rank)
        config = self.transformer.config
        self.size = 2 * config.hidden_size
        limits = max_tokens, self.tokenizer.model_max_length, config.max_position_embeddings
        self._known: dict[str, Tokens] = {}
        self.room = min(limits) - 1  # for sentences and their separators

    def tokenize(self, sentences: Sequence[str]) -> list[Tokens]:
        """Each with its separator. One that fills over a third of the window loses its middle."""
        known = self._known if self.training else {}  # every epoch meets the same ones
        if new := [sentence for sentence in sentences if sentence not in known]:
            known.update(zip(new, self._tokens(new), strict=True))
        return [known[sentence] for sentence in sentences]

    def like_sized(self, windows: Sequence[Sequence[Tokens]]) -> Iterator[list[int]]:
        """The windows' indices, in groups that are worth reading together."""
        device, sizes = self.transformer.device, [sum(map(len, window)) for window in windows]
        waiting = sorted(range(len(windows)), key=sizes.__getitem__, reverse=True)
        while waiting:
            longest = sizes[waiting[0]]
            group = waiting[: max(1, BATCH_TOKENS[device.type] // longest)]
            # On a CPU, padding costs more than another pass.
            group = [i for i in group if device.type != "cpu" or sizes[i] >= 0.9 * longest]
            waiting = waiting[len(group) :]
            yield group

    def _marked(self, sizes: list[int]) -> np.ndarray:
        """The place of the token that stands for each sentence."""
        return np.cumsum(sizes)

    def _tokens(self, sentences: Sequence[str]) -> list[Tokens]:
        texts = [" " + " ".join(sentence.split()) for sentence in sentences]
        # A user's "[SEP]" is text, not a separator.
        pieces = self.tokenizer(
            texts, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        half = (self.room // 3 - 1) // 2
        return [
            [*(ids if len(ids) <= 2 * half else ids[:half] + ids[-half:]), self.separator]
            for ids in pieces["input_ids"]
        ]

    def forward(self, windows: Sequence[Sequence[Tokens]]) -> Tensor:
        """[windows, most sentences, size]; zeros past a window's last sentence."""
        longest = 1 + max(sum(map(len, window)) for window in windows)
        # A token's id, its sentence counted from 1, whether it stands for one, and if it is real.
        table = np.zeros((4, len(windows), longest), dtype=np.int64)
        table[0] = self.tokenizer.pad_token_id or 0
        for row, window in enumerate(windows):
            sizes = list(map(len, window))
            end = 1 + sum(sizes)
            table[0, row, :end] = [self.start, *(token for ids in window for token in ids)]
            table[1, row, 1:end] = np.repeat(np.arange(1, len(window) + 1), sizes)
            table[2, row, self._marked(sizes)] = table[3, row, :end] = 1
        ids, sentence, is_marked, mask = torch.from_numpy(table).to(self.transformer.device)
        states = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state
        owns = one_hot(sentence, 1 + max(map(len, windows)))[..., 1:].transpose(1, 2).to(states)
        means = owns / owns.sum(2, keepdim=True).clamp(min=1) @ states
        return torch.cat([means, owns * is_marked.unsqueeze(1) @ states], dim=2)


class RunningEncoder(JointEncoder):
    """Reads `[CLS] s1 s2 ... [SEP]`, as in pretraining. A sentence is its mean and its first token.

    The closing separator counts as one more sentence.
    """

    def __init__(self, checkpoint: Checkpoint, max_tokens: int, rank: int | None) -> None:
        super().__init__(checkpoint, max_tokens, rank)
        self.room -= 1

    def forward(self, windows: Sequence[Sequence[Tokens]]) -> Tensor:
        return super().forward([[*window, [self.separator]] for window in windows])

    def _marked(self, sizes: list[int]) -> np.ndarray:
        return np.cumsum([1, *sizes[:-1]])

    def _tokens(self, sentences: Sequence[str]) -> list[Tokens]:
        """A sentence of which the tokenizer leaves nothing keeps its separator."""
        return [ids[:-1] or ids for ids in super()._tokens(sentences)]
