"""The pointer decoder, and the base of the orderers that end in one."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, linear, one_hot, pad
from torch_geometric.data import Batch
from torch_geometric.utils import to_dense_batch

from seamline.config.options import PointerOptions
from seamline.decoding.beam import State, beam_search
from seamline.models.ordering.numbering import guesses, node_orders, order_log_likelihood
from seamline.models.ordering.sentence_encoders import sentence_encoder
from seamline.models.recurrent import LSTM
from seamline.models.solver import Guess, Inputs, Solver

# Keys that change as decoding goes on. From the last pick and the one before it (one-hot, or zeros)
# and the unplaced sentences, each [documents, states, sentences]: a key for each of those.
Rekey = Callable[[Tensor, Tensor, Tensor], Tensor]


class Encoded(NamedTuple):
    """Padded documents as the decoder reads them."""

    inputs: Tensor  # [documents, sentences, size]; fed to the LSTM once chosen
    keys: Tensor  # [documents, sentences, hidden]
    hidden: Tensor  # [documents, hidden]
    cell: Tensor  # [documents, hidden]
    lengths: Tensor  # [documents]


class PointerDecoder(nn.Module):
    """An LSTM that points at the next sentence (Vinyals et al. 2015; Gong et al. 2016).

    It reads zeros, then each chosen sentence. With state d, sentence i scores v . tanh(W d + k_i),
    and the softmax runs over the sentences not yet placed.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.lstm = LSTM(input_size, hidden_size, batch_first=True)
        self.query = nn.Linear(hidden_size, hidden_size, bias=False)
        self.score = nn.Linear(hidden_size, 1, bias=False)

    def log_likelihood(
        self, encoded: Encoded, orders: Tensor, rekey: Rekey | None = None
    ) -> Tensor:
        """Return the log-likelihood of each document's order, padded as beam_search's are."""
        documents, longest = orders.shape
        chosen = encoded.inputs[torch.arange(documents, device=orders.device).view(-1, 1), orders]
        start = (encoded.hidden.unsqueeze(0).contiguous(), encoded.cell.unsqueeze(0).contiguous())
        states, _ = self.lstm(pad(chosen[:, :-1], (0, 0, 1, 0)), start)

        keys = encoded.keys.unsqueeze(1)
        if rekey:
            history = pad(one_hot(orders, longest), (0, 0, 2, 0))
            last = history[:, 1:-1]
            unplaced = (_sentence_mask(encoded) - last.cumsum(1)).clamp(min=0)
            keys = rekey(last, history[:, :-2], unplaced)
        return order_log_likelihood(self._logits(states, keys), orders, encoded.lengths)

    @torch.no_grad()
    def search(
        self, encoded: Encoded, width: int, rekey: Rekey | None = None
    ) -> tuple[Tensor, Tensor]:
        """Return each document's best order in a beam search, and its log-probability.

        The LSTM's step is taken in two halves, as neither need be done for every beam: the input's
        once for each sentence, and the state's once for each beam that is branched from.
        """
        input_weights, state_weights, *biases = self.lstm.parameters()
        bias = biases[0] + biases[1]
        longest = encoded.keys.size(1)
        projected_inputs = linear(encoded.inputs, input_weights, bias)

        def step(state: State, picks: Tensor) -> tuple[Tensor, State]:
            """Feed each beam's last pick to the LSTM, and return the next logits and state."""
            gates, cell = state
            # In place, as with many beams the time goes on moving memory.
            if picks.size(-1):
                gates.baddbmm_(one_hot(picks[..., -1], longest).to(gates), projected_inputs)
            else:
                gates += bias
            input_gate, forget_gate, candidate, output_gate = gates.chunk(4, dim=-1)
            cell = (forget_gate.sigmoid_() * cell).addcmul_(
                input_gate.sigmoid_(), candidate.tanh_()
            )
            hidden = cell.tanh().mul_(output_gate.sigmoid_())
            goes_on = picks.size(-1) < longest - 2  # the last pick is forced
            next_state = (linear(hidden, state_weights), cell) if goes_on else ()
            if not rekey:
                return self._logits_of_unpicked(hidden, encoded.keys, picks), next_state
            history = pad(one_hot(picks, longest), (0, 0, 2, 0))
            unplaced = (_sentence_mask(encoded) - history.sum(2)).clamp(min=0)
            keys = rekey(history[:, :, -1], history[:, :, -2], unplaced)
            return self._logits(hidden, keys), next_state

        start = linear(encoded.hidden, state_weights).unsqueeze(1), encoded.cell.unsqueeze(1)
        return beam_search(step, start, encoded.lengths, width)

    def _logits(self, states: Tensor, keys: Tensor) -> Tensor:
        """Return each sentence's score at each LSTM state, as [documents, states, sentences]."""
        return self.score((self.query(states).unsqueeze(2) + keys).tanh_())[..., 0]

    def _logits_of_unpicked(self, states: Tensor, keys: Tensor, picks: Tensor) -> Tensor:
        """Return `_logits` for the sentences not yet picked, and zero for the others.

        This saves most where beams are most numerous, which is when few sentences are left.
        """
        documents, longest, _ = keys.shape
        picked = picks.new_zeros(*states.shape[:2], longest).scatter_(2, picks, 1)
        unpicked = picked.argsort(stable=True)[..., : longest - picks.size(-1)]
        offsets = longest * torch.arange(documents, device=keys.device).view(-1, 1, 1)
        sums = embedding(offsets + unpicked, keys.flatten(0, 1)).add_(
            self.query(states).unsqueeze(2)
        )
        logits = self.score(sums.tanh_())[..., 0]
        return logits.new_zeros(picked.shape).scatter_(2, unpicked, logits)


def _sentence_mask(encoded: Encoded) -> Tensor:
    """Return a [documents, 1, sentences] mask with 1 for a sentence and 0 for padding."""
    columns = torch.arange(encoded.keys.size(1), device=encoded.keys.device)
    return (columns < encoded.lengths.view(-1, 1, 1)).long()


class PointerOrderer(Solver):
    """A sentence encoder, a subclass's document encoder, and the pointer decoder."""

    def __init__(self, options: PointerOptions, inputs: Inputs) -> None:
        super().__init__()
        self.beam = options.beam
        if options.reads_words:
            self.words = nn.Embedding(inputs.vocabulary_size, options.word_size)
        self.sentences = sentence_encoder(options, inputs)
        self.dropout = nn.Dropout(options.dropout)
        self.decoder = PointerDecoder(self.sentences.size, options.hidden_size)

    @abstractmethod
    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return a key for each sentence vector, and the decoder's first hidden and cell."""

    def encode(self, batch: Batch) -> Encoded:
        """Return the batch's documents, encoded and padded for the decoder."""
        x = self.dropout(self.sentences(batch, getattr(self, "words", None)))
        keys, hidden, cell = self.encode_documents(batch, x)
        inputs, keys = (to_dense_batch(values, batch.batch)[0] for values in (x, keys))
        return Encoded(inputs, keys, hidden, cell, batch.ptr.diff())

    def loss(self, batch: Batch, answers: Sequence[list[int]]) -> Tensor:
        """Return the mean negative log-likelihood of the true orders."""
        return -self.decoder.log_likelihood(self.encode(batch), node_orders(batch, answers)).mean()

    def predict(self, batch: Batch) -> list[Guess]:
        """Return each document's best order in a beam search."""
        orders, log_probabilities = self.decoder.search(self.encode(batch), self.beam)
        return guesses(batch, orders, log_probabilities)
