"""LSTM+PtrNet."""

from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import PointerOptions
from seamline.models.ordering.pointer import PointerOrderer
from seamline.models.recurrent import LSTM
from seamline.models.solver import Inputs


class LSTMPtrNet(PointerOrderer):
    """Gong et al. 2016: a second LSTM reads the sentences' vectors in their shuffled order.

    k_i = W (its output at sentence i), and its last state starts the decoder. This is the one model
    whose answer depends on the order in which the sentences arrive.

    Departures: the optimiser and sizes are those of the config, not Adagrad and the paper's.
    """

    def __init__(self, options: PointerOptions, inputs: Inputs) -> None:
        super().__init__(options, inputs)
        self.reader = LSTM(self.sentences.size, options.hidden_size, batch_first=True)
        self.key = nn.Linear(options.hidden_size, options.hidden_size)

    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each sentence's key, and the LSTM's last hidden and cell for each document."""
        arrival = batch.ptr[batch.batch] + batch.source  # each node's row in the puzzles' order
        shuffled, real = to_dense_batch(x.index_select(0, arrival.argsort()), batch.batch)
        lengths = batch.ptr.diff().cpu()
        packed = nn.utils.rnn.pack_padded_sequence(shuffled, lengths, True, enforce_sorted=False)
        outputs, (hidden, cell) = self.reader(packed)
        states = nn.utils.rnn.pad_packed_sequence(outputs, batch_first=True)[0][real]
        return self.key(states.index_select(0, arrival)), hidden[0], cell[0]
