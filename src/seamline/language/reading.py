"""One pass of a causal language model: the log-probability of each token that it reads."""

from inspect import signature
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from seamline import onednn, precision

SCORED_ROWS = 8  # at a time, so that no second table of tokens by vocabulary is made
SCORED_WORDS = 2048  # of the vocabulary at a time, so that their logits stay in the CPU's cache
_PLAIN_HEAD = ("llama",)  # whose logits are a product of the last states, and nothing more


def speed_up(model: Any) -> None:
    onednn.speed_up(model)
    if not onednn.is_faster():
        # MKL multiplies a few rows, as those of a late slot, faster by weights stored by columns.
        for layer in model.base_model.modules():
            if isinstance(layer, nn.Linear):
                layer.weight.data = layer.weight.data.T.contiguous().T


def read(model: Any, tokens: list[int], memory: Any = None) -> tuple[Tensor, Any]:
    """The log-probability of each token but the first, and the keys and values so far."""
    from transformers import DynamicCache

    ids = torch.tensor(tokens, device=model.device)
    # Made here, because a model's own may drop what lies outside a sliding window.
    memory = DynamicCache() if memory is None else memory
    # transformers is renaming this argument, model by model.
    name = "cache" if "cache" in signature(model.forward).parameters else "past_key_values"
    given = {"input_ids": ids[None], "use_cache": True, name: memory}
    if model.config.model_type in _PLAIN_HEAD and ids.is_cpu and not precision.is_mixed():
        states = model.base_model(**given).last_hidden_state[0, :-1]
        return _by_parts(states, model.lm_head.weight, ids[1:]).double(), memory
    with precision.arithmetic(model.device):
        logits = model(**given).logits[0, :-1]
    rows = SCORED_ROWS if ids.is_cpu else len(tokens)
    parts = zip(logits.split(rows), ids[1:].split(rows), strict=True)
    losses = [cross_entropy(part.float(), truth, reduction="none") for part, truth in parts]
    return -torch.cat(losses).double(), memory


def _by_parts(states: Tensor, head: Tensor, truths: Tensor) -> Tensor:
    totals = []
    for words in head.split(SCORED_WORDS):
        [logits] = onednn.linears(states, [words])
        peak = logits.amax(1)
        totals.append(logits.sub_(peak[:, None]).exp_().sum(1).log_() + peak)
    return (states * head[truths]).sum(1) - torch.stack(totals).logsumexp(0)
