"""A BERT-like encoder in PyTorch's own layers, which a CPU runs as one fused operation each."""

from typing import Any

from torch import Tensor, cat, float32, nn

LONGEST = 64  # tokens; past it nothing is gained, as these layers write out every attention weight
_LIKE_BERT = ("bert", "roberta", "xlm-roberta")


def can_fuse(transformer: Any) -> bool:
    config = transformer.config
    return (
        config.model_type in _LIKE_BERT
        and config.hidden_act == "gelu"
        and not config.is_decoder
        and transformer.dtype == float32
    )


class FusedEncoder:
    """For unpadded texts, without gradients. It shares most of the transformer's weights."""

    def __init__(self, transformer: Any) -> None:
        self.embeddings = transformer.embeddings
        self.layers = [_fused(layer, transformer.config) for layer in transformer.encoder.layer]

    def __call__(self, tokens: dict[str, Tensor]) -> list[Tensor]:
        """The embeddings, and each layer's states."""
        states = [self.embeddings(**tokens)]
        for layer in self.layers:
            states.append(layer(states[-1]))
        return states


def _fused(layer: Any, config: Any) -> nn.Module:
    fused = nn.TransformerEncoderLayer(
        config.hidden_size,
        config.num_attention_heads,
        config.intermediate_size,
        activation="gelu",
        batch_first=True,
        device="meta",  # every weight is replaced
    )
    attention, reading = fused.self_attn, layer.attention.self
    maps = reading.query, reading.key, reading.value
    attention.in_proj_weight = nn.Parameter(cat([each.weight for each in maps]))
    attention.in_proj_bias = nn.Parameter(cat([each.bias for each in maps]))
    attention.out_proj = layer.attention.output.dense
    fused.norm1, fused.norm2 = layer.attention.output.LayerNorm, layer.output.LayerNorm
    fused.linear1, fused.linear2 = layer.intermediate.dense, layer.output.dense
    return fused.eval()
