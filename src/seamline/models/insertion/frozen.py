"""The P-type and A-type classifiers over a frozen encoder."""

from collections.abc import Sequence

from torch import Tensor, nn
from torch_geometric.data import Batch

from seamline.config.options import FrozenOptions
from seamline.errors import SeamlineError
from seamline.models.insertion.slots import SlotScorer
from seamline.models.solver import Inputs

CLASSES = 4


class FrozenClassifier(SlotScorer):
    """Wu and Li's baselines: a network with one hidden layer, over the first token's vector.

        P-type  four logits = MLP(encoder(sentence, paragraph with its slots marked))
        A-type  slot k's logit = MLP(encoder(paragraph filled at k))

    Where the paper is silent: the loss is the cross-entropy over the slots, and the hidden layer is
    tanh, as in InsertGNN. A P-type model is tied to four slots.
    """

    def __init__(self, options: FrozenOptions, inputs: Inputs) -> None:
        super().__init__()
        self.is_paired = options.type == "P"
        self.classify = nn.Sequential(
            nn.Linear(inputs.vector_size, options.hidden_size),
            nn.Tanh(),
            nn.Dropout(options.dropout),
            nn.Linear(options.hidden_size, CLASSES if self.is_paired else 1, bias=self.is_paired),
        )

    def forward(self, batch: Batch) -> Sequence[Tensor]:
        """Return a logit for each slot of each question."""
        counts = batch.slots.tolist()
        other_counts = set(counts) - {CLASSES}
        if self.is_paired and other_counts:
            raise SeamlineError(
                f"a P-type model needs {CLASSES} slots, but a question has {min(other_counts)}"
            )
        return self.classify(batch.x).flatten().split(counts)
