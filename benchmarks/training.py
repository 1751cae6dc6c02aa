"""Training the judge's adapters with 8-bit products, against float32."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import count

import torch
from torch.nn.utils import parameters_to_vector

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.texts import Texts, recipe_of
from seamline.inference.reader import Reader
from seamline.inference.torch_backend.layers import JointEncoder, JudgeHead
from seamline.inference.torch_backend.networks import TorchNetwork
from seamline.runtime.pretrained import fetch
from seamline.training.eight_bits import RoundedProducts

STEP, ROUNDS = 4, 5  # paragraphs in a step; each round has others, as in training


def ratios(texts: Texts) -> Iterator[Ratio]:
    recipe = recipe_of("judge")
    sizes = [recipe.options[name] for name in ("rank", "layers", "adapted_layers")]
    encoder = JointEncoder(fetch(recipe.features.encoder), *sizes).eval()
    head = JudgeHead(encoder.size)
    torch.nn.init.normal_(head.weight, std=0.02)
    network = TorchNetwork(encoder, head)
    reader = Reader(network, recipe.options["max_tokens"], is_running=True)
    abstracts = texts.abstracts(STEP * ROUNDS)
    passages = [reader.passage(reader.tokenize(sentences[:5])) for sentences in abstracts]
    trained = [weights for weights in encoder.parameters() if weights.requires_grad]

    def gradient(products: AbstractContextManager[None], step: int) -> torch.Tensor:
        with products:
            outputs = network.outputs(passages[step::ROUNDS])
        loss = torch.stack([logits.sigmoid().sum() for (logits,) in outputs]).sum()
        return parameters_to_vector(torch.autograd.grad(loss, trained))

    rounded = RoundedProducts(encoder)
    their_steps, our_steps = count(), count()
    timed = race(
        lambda: gradient(nullcontext(), next(their_steps)),
        lambda: gradient(rounded, next(our_steps)),
        ROUNDS,
    )
    cosine = float(torch.cosine_similarity(timed.theirs, timed.ours, dim=0))
    agreement = Agreement(cosine > 0.98, f"cosine {cosine:.3f} between the gradients")
    yield timed.ratio(
        "A step of the judge's adapters with `eight_bits`", "float32", None, agreement
    )
