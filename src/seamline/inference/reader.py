"""From sentences to the passages that an encoder reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

import numpy as np

from seamline.inference.backend import Network, Passage, Tokens

Window = Sequence[Tokens]  # sentences that are read together


@dataclass(frozen=True)
class Reader:
    """Lays out `[CLS] s1 [SEP] s2 [SEP] ...`, where a sentence's separator stands for it.

    Running text is `[CLS] s1 s2 ... [SEP]`, as in pretraining. There its first token stands for a
    sentence, and the closing separator counts as one more.
    """

    network: Network
    max_tokens: int
    is_running: bool = False
    reads_breaks: bool = False  # whether it was trained with the breaks between paragraphs

    @property
    def room(self) -> int:
        """For the sentences, with their separators."""
        return min(self.max_tokens, self.network.tokenizer.conventions.limit) - 1 - self.is_running

    def tokenize(self, sentences: Sequence[str]) -> list[Tokens]:
        """One that fills over a third of the window loses its middle."""
        tokenizer, half = self.network.tokenizer, (self.room // 3 - 1) // 2
        whole = tokenizer.encode([" " + " ".join(sentence.split()) for sentence in sentences])
        cut = (ids if len(ids) <= 2 * half else ids[:half] + ids[-half:] for ids in whole)
        separator = tokenizer.conventions.separator
        return [ids if self.is_running and ids else [*ids, separator] for ids in cut]

    def with_breaks(self, window: Window, ends_paragraph: Sequence[bool]) -> Window:
        """Return it with a line break after each paragraph, if the network reads those."""
        if not (self.reads_breaks and any(ends_paragraph)):
            return window
        [line_break] = self.network.tokenizer.encode(["\n"])
        pairs = zip(window, ends_paragraph, strict=True)
        return [[*tokens, *line_break] if ends else tokens for tokens, ends in pairs]

    def passage(self, window: Window) -> Passage:
        conventions = self.network.tokenizer.conventions
        parts = [*window, [conventions.separator]] if self.is_running else window
        sizes = list(map(len, parts))
        return Passage(
            [conventions.start, *(token for ids in parts for token in ids)],
            [-1, *(number for number, size in enumerate(sizes) for _ in range(size))],
            list(accumulate([1, *sizes[:-1]] if self.is_running else sizes)),
        )

    def read(self, documents: Sequence[Sequence[Window]]) -> list[list[Sequence[np.ndarray]]]:
        """Each window's outputs. The back end gets all at once, so that it can share them out."""
        passages = [self.passage(window) for windows in documents for window in windows]
        outputs = iter(self.network(passages) if passages else [])
        return [list(islice(outputs, len(windows))) for windows in documents]
