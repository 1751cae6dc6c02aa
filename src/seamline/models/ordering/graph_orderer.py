"""SE-Graph and Pruned Graph."""

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from seamline.config.options import GraphOrdererOptions
from seamline.models.ordering.grn import GraphRecurrentNetwork
from seamline.models.ordering.pointer import PointerOrderer
from seamline.models.solver import Inputs


class GraphOrderer(PointerOrderer):
    """A graph recurrent network under a pointer decoder: k_i = W [x_i; s_i], h_0 = g, c_0 = 0.

    SE-Graph (Yin et al. 2019) reads words with a BiLSTM and links sentences that share an entity.
    Pruned Graph (Golestani et al.) reads SBERT-WK vectors of the text with its pronouns resolved,
    and links each sentence to its two nearest.

    Departures: the frozen vectors are standardised, and word embeddings start from the encoder's
    unless a GloVe file is given. The paper does not say how it makes links undirected, or whether
    the encoder is trained: we keep a link that either end chooses, and freeze the encoder.
    `sentence_encoder: fine_tuned` or `fine_tuned_wk` trains it through the graph network instead;
    the links still come from its frozen vectors.
    """

    def __init__(self, options: GraphOrdererOptions, inputs: Inputs) -> None:
        super().__init__(options, inputs)
        self.graph = GraphRecurrentNetwork(self.sentences.size, options)
        self.key = nn.Linear(self.sentences.size + options.hidden_size, options.hidden_size)

    def encode_documents(self, batch: Batch, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each sentence's key, each graph's global state as hidden, and a cell of zeros."""
        entity_vectors = self.dropout(self.words(batch.entity_words))
        sentence_states, global_state = self.graph(batch, x, entity_vectors)
        keys = self.key(torch.cat([x, self.dropout(sentence_states)], dim=1))
        return keys, global_state, torch.zeros_like(global_state)
