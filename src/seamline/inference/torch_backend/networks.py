"""Running the networks in PyTorch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from seamline.inference.backend import Item, Passage, Result, Tokens
from seamline.inference.torch_backend import adapters
from seamline.inference.torch_backend.layers import JointEncoder, JudgeHead, OrderHeads
from seamline.inference.torch_backend.tokenizer import HubTokenizer
from seamline.runtime import precision
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.run_folder import DESCRIPTION, RUN, WEIGHTS
from seamline.runtime.versioned import Row

BATCH_TOKENS = {"cpu": 1024, "cuda": 32768}


@dataclass(frozen=True)
class TorchNetwork:
    encoder: JointEncoder
    head: nn.Module

    @property
    def tokenizer(self) -> HubTokenizer:
        return self.encoder.tokenizer

    @property
    def arithmetic(self) -> Row:
        return precision.identity()

    @torch.no_grad()
    def __call__(self, passages: Sequence[Passage]) -> list[Sequence[np.ndarray]]:
        """Return each passage's outputs as arrays, without gradients.

        A CPU computes in float32, unless the caller is already computing in bfloat16.
        """
        device = self.encoder.transformer.device
        may_round = device.type == "cuda" or torch.is_autocast_enabled("cpu")
        with precision.arithmetic(device, enabled=may_round):
            outputs = self.outputs(passages)
            return [[part.cpu().numpy() for part in parts] for parts in outputs]

    def outputs(self, passages: Sequence[Passage]) -> list[Sequence[Tensor]]:
        """Return each passage's outputs as tensors, with their gradients."""
        by_index: dict[int, Sequence[Tensor]] = {}
        with parametrize.cached():
            for group in self._like_sized([len(passage.ids) for passage in passages]):
                vectors, lengths = self.encoder.encode([passages[index] for index in group])
                by_passage = zip(*self.head(vectors, lengths), strict=True)
                by_index.update(zip(group, by_passage, strict=True))
        return [by_index[index] for index in range(len(passages))]

    def _like_sized(self, sizes: list[int]) -> Iterator[list[int]]:
        """Yield batches of the indices of passages of a similar length, longest first."""
        device = self.encoder.transformer.device
        waiting = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True)
        while waiting:
            longest = sizes[waiting[0]]
            group = waiting[: max(1, BATCH_TOKENS[device.type] // longest)]
            if device.type == "cpu":  # where padding costs more than another pass
                group = [index for index in group if sizes[index] >= 0.9 * longest]
            waiting = waiting[len(group) :]
            yield group


class TorchLanguageModel:
    """A causal language model, loaded at its first use. It follows `device`, which may change."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device) -> None:
        self.checkpoint = checkpoint
        self.device = device

    @cached_property
    def loaded(self) -> tuple[HubTokenizer, Any]:
        """Return the tokenizer and the model, which the first use loads."""
        tokenizer, model = self.checkpoint.load_transformer("AutoModelForCausalLM")
        limit = getattr(model.config, "max_position_embeddings", None) or 10**9
        return HubTokenizer(tokenizer, limit), model

    @property
    def tokenizer(self) -> HubTokenizer:
        return self.loaded[0]

    @property
    def arithmetic(self) -> Row:
        return precision.identity()

    @torch.no_grad()
    def read(self, tokens: Tokens, memory: Any = None, kept: int = 0) -> tuple[np.ndarray, Any]:
        """Return the log-probability of each token but the first, and the key-value cache.

        Reading goes on from the first `kept` tokens of `memory`, an earlier call's cache.
        """
        from transformers import DynamicCache

        _, model = self.loaded
        if model.device != self.device:
            model.to(self.device)
        # Made here, because a model's own may drop what lies outside a sliding window.
        memory = DynamicCache() if memory is None else deepcopy(memory)
        surplus = memory.get_seq_length() - kept
        if surplus:
            memory.crop(-surplus)
        ids = torch.tensor(tokens, device=self.device)
        with precision.arithmetic(self.device):
            logits = model(
                input_ids=ids[None], use_cache=True, **{cache_argument(model): memory}
            ).logits
        return chances_of(ids, logits[0].float()).double().cpu().numpy(), memory

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterable[Result]:
        return map(work, items)


@dataclass(frozen=True)
class TorchBackend:
    device: torch.device

    def network(self, run: Path) -> TorchNetwork:
        """Return a run's encoder and head, with its stored weights, ready to predict."""
        description = RUN.read_json(run / DESCRIPTION)
        recipe = description["recipe"]
        checkpoint = Checkpoint(**description["inputs"]["encoder"])
        options = recipe["options"]
        encoder = JointEncoder(
            checkpoint, options["rank"], options.get("layers"), options.get("adapted_layers")
        )
        head: nn.Module
        if recipe["model"] == "judge":
            head_name, head = "head", JudgeHead(encoder.size)
        else:
            head_name, head = "heads", OrderHeads(encoder.size, options["hidden_size"])
        # The parts have the names under which training stored their weights.
        whole = nn.ModuleDict({"pretrained": encoder, head_name: head})
        stored = safetensors.torch.load_file(run / WEIGHTS)
        network_weights = {
            key: values for key, values in stored.items() if key.partition(".")[0] in whole
        }
        adapters.load(adapters.own_weights(whole), network_weights)
        adapters.merge(encoder.transformer)
        whole.eval().to(self.device)
        return TorchNetwork(encoder, head)

    def language_model(self, checkpoint: Checkpoint) -> TorchLanguageModel:
        return TorchLanguageModel(checkpoint, self.device)


def cache_argument(model: Any) -> str:
    """Return the name of the model's argument for its cache, which transformers is renaming."""
    return "cache" if "cache" in signature(model.forward).parameters else "past_key_values"


def chances_of(ids: Tensor, logits: Tensor) -> Tensor:
    """Return the log-probability of each token but the first."""
    log_probs = logits.log_softmax(1)
    next_ids = ids.roll(-1, 0).unsqueeze(1)
    return log_probs.gather(1, next_ids)[:-1, 0]
