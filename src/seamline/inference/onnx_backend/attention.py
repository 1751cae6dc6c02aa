"""An encoder's self-attention as ONNX Runtime's one operation for it, in place of twenty."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from seamline.inference.onnx_backend.outliers import JoinedLinear, SmoothedLinear


class JoinedAttention(nn.Module):
    """BERT's self-attention for one unpadded passage, with its three projections as one layer."""

    def __init__(self, attention: Any) -> None:
        super().__init__()
        parts = attention.query, attention.key, attention.value
        self.heads = attention.num_attention_heads
        self.project = JoinedLinear(parts[0].in_features, 3 * parts[0].out_features)
        self.project.weight = nn.Parameter(torch.cat([part.weight for part in parts]))
        self.project.bias = nn.Parameter(torch.cat([part.bias for part in parts]))

    def forward(self, x: Tensor, *_: Any, **__: Any) -> tuple[Tensor, None]:
        """Return the attention's output, and None where transformers expects its weights."""
        layer: nn.Module = self.project
        if isinstance(layer, SmoothedLinear):
            weights = layer.rounded.integers, layer.rounded.scales, layer.bias
            return _Operation.apply(x * layer.shrink, *weights, self.heads), None
        return _attended(layer(x), self.heads), None


class _Operation(torch.autograd.Function):
    """Attention with 8-bit projections, which is exported as ONNX Runtime's QAttention."""

    @staticmethod
    def forward(
        context: Any, x: Tensor, integers: Tensor, scales: Tensor, bias: Tensor, heads: int
    ) -> Tensor:
        return _attended(x @ integers.float() * scales + bias, heads)

    @staticmethod
    def symbolic(graph: Any, x: Any, integers: Any, scales: Any, bias: Any, heads: int) -> Any:
        """Add the ONNX nodes that stand for `forward` to the exported graph."""
        rounded, scale, zero = graph.op("DynamicQuantizeLinear", x, outputs=3)
        no_mask = graph.op("prim::Constant")
        no_mask.setType(torch._C.OptionalType.ofTensor())
        inputs = rounded, integers, bias, scale, scales, no_mask, zero
        node = graph.op("com.microsoft::QAttention", *inputs, num_heads_i=heads)
        return node.setType(x.type())


def join_attention(network: nn.Module) -> None:
    """Replace each self-attention layer by a JoinedAttention. A language model stays as it is."""
    names = [name for name, layer in network.named_modules() if hasattr(layer, "query")]
    for name in names:
        network.set_submodule(name, JoinedAttention(network.get_submodule(name)))


def _attended(projected: Tensor, heads: int) -> Tensor:
    """Return the attention's output, given each token's query, key and value side by side."""
    queries, keys, values = projected.unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
    return scaled_dot_product_attention(queries, keys, values).transpose(1, 2).flatten(2)
