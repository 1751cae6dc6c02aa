"""The graph recurrent network over sentences and entities."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from seamline.config.options import GraphOptions
from seamline.linguistics.tokens import ROLES


class GraphRecurrentNetwork(nn.Module):
    """Yin et al. 2019, as their released code has it. All states start at zero; each step is

    A_i = sum of s_j over linked sentences
    B_i = sum_e sigmoid(W1 [s_i; e; role]) * [e; role]
    C_e = sum_i sigmoid(W2 [e; s_i; role]) * [s_i; role]
    s_i <- GRU([x_i; A_i; B_i; g], s_i)      e <- GRU([u_e; C_e; g], e)
    g <- GRU([mean of the new s; sum of the new e / (entities + 1)], g)
    """

    def __init__(self, input_size: int, options: GraphOptions) -> None:
        super().__init__()
        hidden, entity, role = options.hidden_size, options.entity_size, options.role_size
        self.steps = options.steps
        self.roles = nn.Embedding(len(ROLES), role)
        self.gate_to_sentence = nn.Linear(hidden + entity + role, entity + role)
        self.gate_to_entity = nn.Linear(hidden + entity + role, hidden + role)
        self.sentence_cell = nn.GRUCell(input_size + hidden + entity + role + hidden, hidden)
        self.entity_cell = nn.GRUCell(options.word_size + hidden + role + hidden, entity)
        self.global_cell = nn.GRUCell(hidden + entity, hidden)

    def forward(
        self, batch: Batch, x: Tensor, u: Tensor, weights: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Return the sentence states s and global states g, from sentence and entity vectors.

        With `weights`, one for each link, A_i is a weighted sum.
        """
        documents = batch.num_graphs
        sender, receiver = batch.edge_index
        mentioning, mentioned = batch.mention_index
        role = self.roles(batch.role)
        # Every entity has a mention, which says whose it is.
        document_of_entity = batch.batch.new_zeros(len(u)).scatter_(
            0, mentioned, batch.batch[mentioning]
        )
        entity_counts = torch.bincount(document_of_entity, minlength=documents).unsqueeze(1)

        s = x.new_zeros(len(x), self.sentence_cell.hidden_size)
        e = x.new_zeros(len(u), self.entity_cell.hidden_size)
        g = x.new_zeros(documents, self.global_cell.hidden_size)
        # The sentence cell is most of the cost, so its input is projected part by part: x once, g
        # once a document, and nothing that is still zero.
        cell = self.sentence_cell
        hidden = s.size(1)
        widths = [x.size(1), hidden, e.size(1) + role.size(1), hidden]
        for_x, for_a, for_b, for_g = cell.weight_ih.split(widths, dim=1)
        from_x = linear(x, for_x, cell.bias_ih)
        # index_select, because plain indexing sums its gradients in no fixed order across threads.
        for step in range(self.steps):
            s_by_mention, e_by_mention = s.index_select(0, mentioning), e.index_select(0, mentioned)
            pair = torch.cat([s_by_mention, e_by_mention, role], dim=1)
            to_sentence = self.gate_to_sentence(pair).sigmoid() * torch.cat(
                [e_by_mention, role], dim=1
            )
            to_entity = self.gate_to_entity(pair).sigmoid() * torch.cat([s_by_mention, role], dim=1)
            b = scatter(to_sentence, mentioning, dim_size=len(s))
            c = scatter(to_entity, mentioned, dim_size=len(e))
            incoming = from_x + linear(b, for_b)
            recurrent = cell.bias_hh.unsqueeze(0)
            if step:
                messages = s.index_select(0, sender)
                if weights is not None:
                    messages = messages * weights[:, None]
                a = scatter(messages, receiver, dim_size=len(s))
                incoming = incoming + linear(a, for_a)
                incoming = incoming + linear(g, for_g).index_select(0, batch.batch)
                recurrent = linear(s, cell.weight_hh, cell.bias_hh)
            s = _gru(incoming, recurrent, s)
            e = self.entity_cell(torch.cat([u, c, g.index_select(0, document_of_entity)], dim=1), e)
            sentences = scatter(s, batch.batch, dim_size=documents, reduce="mean")
            entities = scatter(e, document_of_entity, dim_size=documents) / (entity_counts + 1)
            g = self.global_cell(torch.cat([sentences, entities], dim=1), g)
        return s, g


def _gru(incoming: Tensor, recurrent: Tensor, state: Tensor) -> Tensor:
    """Return nn.GRUCell's next state, given its input and its state already projected."""
    input_reset, input_update, input_new = incoming.chunk(3, -1)
    state_reset, state_update, state_new = recurrent.chunk(3, -1)
    candidate = torch.tanh(input_new + (input_reset + state_reset).sigmoid() * state_new)
    # Autocast leaves it to us to give lerp one type.
    return candidate.to(state).lerp(state, (input_update + state_update).sigmoid().to(state))
