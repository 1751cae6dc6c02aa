"""LSTM+Set2Seq."""

from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter, softmax

from seamline.config.options import Set2SeqOptions
from seamline.models.ordering.pointer import PointerOrderer
from seamline.models.solver import Inputs


class Set2Seq(PointerOrderer):
    """Logeswaran et al. 2018: an LSTM reads the set of sentences several times over.

        a = softmax_i x_i . (W h + b)        (h, c) <- LSTM(sum_i a_i x_i, (h, c))

    Its last state starts the decoder, and k_i = W' x_i.

    Of the paper's two scoring functions, the reader uses the bilinear one and the decoder the MLP.
    There is no released code to compare with.
    """

    def __init__(self, options: Set2SeqOptions, inputs: Inputs) -> None:
        super().__init__(options, inputs)
        self.cycles = options.read_cycles
        size = self.sentences.size
        self.reader = nn.LSTMCell(size, options.hidden_size)
        self.query = nn.Linear(options.hidden_size, size)
        self.key = nn.Linear(size, options.hidden_size)

    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each sentence's key, and the reader's hidden and cell after its last cycle."""
        hidden = cell = x.new_zeros(batch.num_graphs, self.reader.hidden_size)
        for _ in range(self.cycles):
            scores = (x * self.query(hidden).index_select(0, batch.batch)).sum(1, keepdim=True)
            attended = scatter(softmax(scores, batch.batch) * x, batch.batch, dim_size=len(hidden))
            hidden, cell = self.reader(attended, (hidden, cell))
        return self.key(x), hidden, cell
