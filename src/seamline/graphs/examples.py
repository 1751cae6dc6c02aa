"""Batches of graphs, joined with the vectors and word numbers that a model reads."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch_geometric.data import Batch

from seamline.embedding.words import UNKNOWN, Vocabulary, words_of
from seamline.graphs.store import GraphSet


class Examples:
    """Makes batches of a set of graphs. They hold nothing of the answers.

    A batch gains its nodes' `texts`. With vectors it gains `x`, and with a vocabulary `words`
    (padded), `word_counts` and `entity_words`.
    """

    def __init__(
        self, graphs: GraphSet, vectors: Tensor | None, vocabulary: Vocabulary | None
    ) -> None:
        self.graphs, self.vectors, self.vocabulary = graphs, vectors, vocabulary
        self._texts = list(graphs.texts)
        if vocabulary is not None:
            numbered = (vocabulary.numbers(words_of(text)) for text in graphs.texts)
            self._words = [torch.tensor(numbers or [UNKNOWN]) for numbers in numbered]
            self._entity_words = torch.tensor(vocabulary.numbers(graphs.entities), dtype=torch.long)

    def characters(self, index: int) -> int:
        """Return how many characters the texts of one graph's nodes have in all."""
        return sum(map(len, self.texts(index)))

    def texts(self, index: int) -> list[str]:
        """Return the text of each node of one graph."""
        return [self._texts[text] for text in self.graphs.graphs[index].text.tolist()]

    def batch(self, indices: Sequence[int], device: torch.device) -> Batch:
        """Return these graphs as one batch on the device."""
        batch = Batch.from_data_list([self.graphs.graphs[index] for index in indices])
        texts = [self._texts[text] for text in batch.text.tolist()]
        if self.vectors is not None:
            batch.x = self.vectors.index_select(0, batch.text)
        if self.vocabulary is not None:
            words = [self._words[text] for text in batch.text.tolist()]
            batch.words = pad_sequence(words, batch_first=True)
            batch.word_counts = torch.tensor([len(numbers) for numbers in words])
            batch.entity_words = self._entity_words[batch.entity]
        if device.type != "cpu":
            batch = batch.to(device)
        batch.texts = texts  # only now, or moving the batch would look at each of them
        return batch


def training_words(graphs: GraphSet) -> Iterator[str]:
    """Yield every word and entity of the training split, as often as it occurs."""
    texts, entities = list(graphs.texts), list(graphs.entities)
    for index in graphs.indices("train"):
        graph = graphs.graphs[index]
        for text in graph.text.tolist():
            yield from words_of(texts[text])
        yield from (entities[entity] for entity in graph.entity.tolist())
