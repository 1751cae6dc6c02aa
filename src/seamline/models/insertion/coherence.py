"""PAV, SSV and MSV."""

import re
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch_geometric.data import Batch

from seamline.config.options import CoherenceOptions
from seamline.models.insertion.slots import SlotScorer, gaps_of, texts_of, vectors_of
from seamline.models.solver import Inputs
from seamline.text.question import filled_order


class Coherence(SlotScorer):
    """Putra and Tokunaga 2017, as Wu and Li use it: the most coherent filled paragraph wins.

    Coherence is the mean, over sentences, of the mean weight of a sentence's edges (0 if none).
        PAV  one edge, to the nearest earlier sentence with a positive
             weight alpha * share of terms in common + (1 - alpha) * cos
        SSV  one edge, to the most similar sentence (the nearest of equals): cos / distance
        MSV  an edge to each sentence with cos > theta: cos / distance

    Wu and Li give no alpha. We did not have Putra and Tokunaga's own formulas to check against.
    """

    gives_probabilities = False

    def __init__(self, options: CoherenceOptions, inputs: Inputs) -> None:
        super().__init__()
        self.options = options

    def forward(self, batch: Batch) -> list[Tensor]:
        """Return, for each question, the coherence of the paragraph that each slot gives."""
        scores = []
        for vectors, texts, gaps in zip(
            vectors_of(batch), texts_of(batch), gaps_of(batch), strict=True
        ):
            unit = normalize(vectors.double(), dim=1).cpu().numpy()
            similarity = unit @ unit.T
            alpha = self.options.alpha
            if self.options.method == "pav" and alpha:
                similarity = alpha * _overlap(texts) + (1 - alpha) * similarity
            orders = [filled_order(len(texts), gap) for gap in gaps]
            slot_scores = [self.of(similarity[np.ix_(order, order)]) for order in orders]
            scores.append(torch.tensor(slot_scores))
        return scores

    def of(self, similarity: np.ndarray) -> float:
        """Return a text's coherence, from its sentences' similarities in reading order."""
        places = np.arange(len(similarity))
        total = 0.0
        for place, row in enumerate(similarity):
            distance = abs(places - place)
            if self.options.method == "pav":
                total += next((weight for weight in row[:place][::-1] if weight > 0), 0.0)
                continue
            others, distance = row[distance > 0], distance[distance > 0]
            if self.options.method == "msv":
                linked = others > self.options.theta
                total += (others / distance)[linked].sum() / max(1, linked.sum())
            elif len(others):
                total += others.max() / distance[others == others.max()].min()
        return total / len(similarity)


def _overlap(texts: Sequence[str]) -> np.ndarray:
    """Return the Jaccard similarity of each two texts' sets of words."""
    terms = [set(re.findall(r"\w+", text.casefold())) for text in texts]
    return np.array([[len(a & b) / max(1, len(a | b)) for b in terms] for a in terms])
