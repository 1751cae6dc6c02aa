"""ATTOrderNet."""

from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter, to_dense_batch

from seamline.config.options import ATTOrderNetOptions
from seamline.models.ordering.pointer import PointerOrderer
from seamline.models.solver import Sizes


class ATTOrderNet(PointerOrderer):
    """Cui et al. 2018: self-attention over the sentences' vectors x, with no positions.

    h_0 = c_0 = the mean of its outputs, and k_i = W x_i, as in the released code.

    Departure: word embeddings start from the encoder's unless a GloVe file is given.
    """

    def __init__(self, options: ATTOrderNetOptions, sizes: Sizes) -> None:
        super().__init__(options, sizes)
        size, hidden = self.sentences.size, options.hidden_size
        self.widen = nn.Identity() if size == hidden else nn.Linear(size, hidden)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                hidden, options.heads, options.feed_forward_size, options.dropout, batch_first=True
            )
            for _ in range(options.layers)
        )
        self.key = nn.Linear(size, hidden)

    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states, real = to_dense_batch(self.widen(x), batch.batch)
        for layer in self.layers:
            states = layer(states, src_key_padding_mask=~real)
        paragraph = scatter(states[real], batch.batch, dim_size=batch.num_graphs, reduce="mean")
        return self.key(x), paragraph, paragraph
