"""A vocabulary for the models that read words, and the vectors that its words start from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor

from seamline.errors import InputError, SeamlineError
from seamline.records.lines import read_lines
from seamline.runtime.pretrained import Checkpoint

UNKNOWN = 0
MIN_COUNT = 2  # rarer words train the vector of the unknown word
MAX_WORDS = 30_000
SCALE = 0.5  # standard deviation of a starting vector's components, about GloVe's

_WORD = re.compile(r"\w+(?=n't)|n't|'\w{1,2}\b|\w+|\S")


def words_of(text: str) -> list[str]:
    """Return the text's words and punctuation in lower case, with "n't" and "'s" apart."""
    return _WORD.findall(text.lower().replace("’", "'"))


class Vocabulary:
    """Numbers the known words from 1. All others are UNKNOWN."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._numbers = {word: number for number, word in enumerate(words, UNKNOWN + 1)}

    @classmethod
    def learn(cls, words: Iterable[str]) -> "Vocabulary":
        """Return a vocabulary of the commonest of these words."""
        counts = Counter(words)
        frequent = [word for word, count in counts.items() if count >= MIN_COUNT]
        return cls(sorted(frequent, key=lambda word: (-counts[word], word))[:MAX_WORDS])

    def __len__(self) -> int:
        return len(self.words) + 1

    def numbers(self, words: Iterable[str]) -> list[int]:
        return [self._numbers.get(word, UNKNOWN) for word in words]


def glove_vectors(vocabulary: Vocabulary, size: int, path: Path) -> Tensor:
    """Return each word's vector in a GloVe file, or a random one if the file lacks it."""
    vectors = torch.randn(len(vocabulary), size) * SCALE
    for number, line in enumerate(read_lines(path), 1):
        word, _, values = line.strip().partition(" ")
        row = vocabulary.numbers([word])[0]
        if row != UNKNOWN:
            try:
                vectors[row] = torch.tensor([float(value) for value in values.split()]).view(size)
            except (ValueError, RuntimeError):
                cause = f"expected a word and {size} numbers, as the word_size option says"
                raise InputError(path, number, cause) from None
    return vectors


@torch.no_grad()
def encoder_vectors(vocabulary: Vocabulary, size: int, checkpoint: Checkpoint) -> Tensor:
    """Return [vocabulary, size] starting vectors, made from the encoder's input embeddings.

    A word's is the mean over its tokens, cut to `size` principal components and scaled to SCALE.
    The unknown word's is random.
    """
    model = checkpoint.load("cpu")
    if not hasattr(model[0], "auto_model"):
        raise SeamlineError(f"{checkpoint.name} is no transformer; set features.word_vectors")
    vectors = torch.randn(len(vocabulary), size) * SCALE
    if len(vocabulary.words) < 2:
        return vectors
    table = model[0].auto_model.get_input_embeddings().weight.float()
    pieces = model.tokenizer(vocabulary.words, add_special_tokens=False)["input_ids"]
    means = torch.stack([table[ids].sum(0) / max(len(ids), 1) for ids in pieces])
    centred = means - means.mean(0)
    reduced = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:size].T
    vectors[UNKNOWN + 1 :, : reduced.size(1)] = reduced * SCALE / reduced.std()
    return vectors
