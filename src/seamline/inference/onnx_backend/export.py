"""From PyTorch to one ONNX file, which holds its tokenizer too."""

import gc
import json
import warnings
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from torch import Tensor, nn

from seamline.inference.onnx_backend.attention import join_attention
from seamline.inference.onnx_backend.outliers import SmoothedLinear, SplitLinear, even_out
from seamline.inference.reader import Reader
from seamline.inference.torch_backend.networks import TorchBackend, cache_argument, chances_of
from seamline.inference.torch_backend.tokenizer import HubTokenizer
from seamline.runtime.paths import resource
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.run_folder import DESCRIPTION, RUN

Example = dict[str, tuple[Tensor, int]]  # each input, and its dimension that varies


class _Heads(nn.Module):
    """An encoder and its head as one module, which is what the exporter takes."""

    def __init__(self, encoder: nn.Module, head: nn.Module) -> None:
        super().__init__()
        self.encoder, self.head = encoder, head

    def forward(self, ids: Tensor, owners: Tensor, marked: Tensor) -> tuple[Tensor, ...]:
        return self.head(self.encoder(ids, owners, marked))


class _CausalPass(nn.Module):
    """One pass of a language model, with its key-value cache as a single tensor.

    That tensor, `memory`, is [each layer's keys and values, heads, tokens, width].
    """

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log-probability of each token but the first, and `memory` with them added."""
        from transformers import DynamicCache

        cache = DynamicCache()
        cached_tokens = memory.size(2)
        for layer in range(len(memory) // 2):
            cache.update(memory[2 * layer][None], memory[2 * layer + 1][None], layer)
        all_places = torch.arange(cached_tokens + ids.size(0))
        places = torch.arange(ids.size(0)) + cached_tokens
        logits = self.model(
            input_ids=ids[None],
            attention_mask=torch.where(all_places <= places[:, None], 0.0, -1e9)[None, None],
            position_ids=places[None],
            **{cache_argument(self.model): cache},
        ).logits
        parts = [part for layer in cache.layers for part in (layer.keys, layer.values)]
        return chances_of(ids, logits[0]), torch.cat(parts)


def export(source: Path | Checkpoint, target: Path) -> None:
    """Write a run's network, or a language model, to `target` as an optimised 8-bit ONNX file.

    Each step lets go of the last one's copy, to spare memory.
    """
    metadata = _trace(source, target)
    gc.collect()
    model = onnx.load(target, format="protobuf")
    onnx.helper.set_model_props(model, metadata)
    onnx.save(model, target, format="protobuf")
    del model
    _optimise(target)


@torch.no_grad()
def _trace(source: Path | Checkpoint, target: Path) -> dict[str, str]:
    """Write the network in 8 bits, and return what a session needs to know of its tokenizer."""
    lines = resource("text/specimen.txt").read_text(encoding="utf-8").splitlines()
    if isinstance(source, Path):
        module, tokenizer, example, pretrained = _heads(source, lines)
    else:
        module, tokenizer, example, pretrained = _causal(source, lines)
    inputs = tuple(values for values, _ in example.values())
    pretrained.set_attn_implementation("eager")  # which exports to the fewest operations
    join_attention(pretrained)
    layer_kind = SmoothedLinear if isinstance(source, Path) else SplitLinear
    even_out(pretrained, inputs[0], layer_kind)
    embeddings = pretrained.get_input_embeddings()  # a large part of the file
    embeddings.weight = nn.Parameter(embeddings.weight.half())
    embeddings.register_forward_hook(lambda layer, ids, vectors: vectors.float())
    # The rest still lies in the downloaded file's memory map, and would keep all of that in memory.
    for weights in pretrained.parameters():
        if weights is not embeddings.weight:
            weights.data = weights.data.clone()
    gc.collect()
    # The exporter gives advice that no user can act on.
    with warnings.catch_warnings(action="ignore"):
        # Tracing takes a tenth of the time of the newer exporter, and the user is waiting.
        torch.onnx.export(
            module.eval(),
            inputs,
            target,
            dynamo=False,
            opset_version=20,
            input_names=list(example),
            dynamic_axes={name: {varying: name} for name, (_, varying) in example.items()},
        )
    return {
        "tokenizer": tokenizer.wrapped.backend_tokenizer.to_str(),
        "conventions": json.dumps(tokenizer.conventions),
    }


def _optimise(file: Path) -> None:
    """Optimise the file's graph once, instead of at every start, at a level for any processor."""
    settings = onnxruntime.SessionOptions()
    settings.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    settings.optimized_model_filepath = str(file)
    settings.log_severity_level = 3  # errors only
    onnxruntime.InferenceSession(
        file.read_bytes(),
        settings,
        ["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # its kernel is slower than its two parts'
    )


def _heads(run: Path, lines: list[str]) -> tuple[nn.Module, HubTokenizer, Example, Any]:
    """Return a run's module to export, its tokenizer, example inputs and pretrained part."""
    network = TorchBackend(torch.device("cpu")).network(run)
    recipe = RUN.read_json(run / DESCRIPTION)["recipe"]
    is_running = recipe["model"] == "judge"
    reader = Reader(network, recipe["options"]["max_tokens"], is_running)
    passage = reader.passage(reader.tokenize(lines))
    example = {name: (torch.tensor([row]), 1) for name, row in passage._asdict().items()}
    module = _Heads(network.encoder, network.head)
    return module, network.tokenizer, example, network.encoder.transformer


def _causal(
    checkpoint: Checkpoint, lines: list[str]
) -> tuple[nn.Module, HubTokenizer, Example, Any]:
    """Return a language model's module to export, its tokenizer, example inputs and network."""
    language_model = TorchBackend(torch.device("cpu")).language_model(checkpoint)
    tokenizer, model = language_model.loaded
    [tokens] = tokenizer.encode(["\n" + " ".join(lines)])
    _, cache = language_model.read(tokens[:3])
    memory = torch.cat([part for layer in cache.layers for part in (layer.keys, layer.values)])
    example = {"ids": (torch.tensor(tokens), 0), "memory": (memory, 2)}
    return _CausalPass(model), tokenizer, example, model
