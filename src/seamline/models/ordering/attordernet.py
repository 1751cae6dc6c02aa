"""ATTOrderNet."""

from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from seamline.config.options import ATTOrderNetOptions
from seamline.models.ordering.pointer import PointerOrderer
from seamline.models.ordering.set_attention import SetAttention
from seamline.models.solver import Inputs


class ATTOrderNet(PointerOrderer):
    """Cui et al. 2018: self-attention over the sentences' vectors x, with no positions.

    h_0 = c_0 = the mean of its outputs, and k_i = W x_i, as in the released code.

    Departure: word embeddings start from the encoder's unless a GloVe file is given.
    """

    def __init__(self, options: ATTOrderNetOptions, inputs: Inputs) -> None:
        super().__init__(options, inputs)
        size, hidden = self.sentences.size, options.hidden_size
        self.widen = nn.Identity() if size == hidden else nn.Linear(size, hidden)
        self.attention = SetAttention(hidden, options)
        self.key = nn.Linear(size, hidden)

    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each sentence's key, and each document's mean state as both hidden and cell."""
        states = self.attention(self.widen(x), batch)
        paragraph = scatter(states, batch.batch, dim_size=batch.num_graphs, reduce="mean")
        return self.key(x), paragraph, paragraph
