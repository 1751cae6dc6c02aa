"""From sentences to the passages that an encoder reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from seamline.inference.backend import Network, Passage, Tokens

Window = Sequence[Tokens]  # sentences that are read together


@dataclass(frozen=True)
class Reader:
    """Turns sentences into an encoder's input, and runs the encoder on it.

    The layout is `[CLS] s1 [SEP] s2 [SEP] ...`, where a sentence's separator stands for it.

    Running text is `[CLS] s1 s2 ... [SEP]`, as in pretraining. There its first token stands for a
    sentence, and the closing separator counts as one more.
    """

    network: Network
    max_tokens: int
    is_running: bool = False
    reads_breaks: bool = False  # whether it was trained with the breaks between paragraphs

    @property
    def room(self) -> int:
        """Return how many tokens a window has for its sentences, with their separators."""
        limit = min(self.max_tokens, self.network.tokenizer.conventions.limit)
        reserved = 2 if self.is_running else 1  # [CLS], and the [SEP] that closes running text
        return limit - reserved

    def tokenize(self, sentences: Sequence[str]) -> list[Tokens]:
        """Return each sentence's tokens. One longer than a third of a window loses its middle."""
        tokenizer = self.network.tokenizer
        kept_at_each_end = (self.room // 3 - 1) // 2
        texts = [" " + " ".join(sentence.split()) for sentence in sentences]
        tokenized = []
        for ids in tokenizer.encode(texts):
            if len(ids) > 2 * kept_at_each_end:
                ids = ids[:kept_at_each_end] + ids[-kept_at_each_end:]
            # Even in running text, an empty sentence needs a token to stand for it.
            if not self.is_running or not ids:
                ids = [*ids, tokenizer.conventions.separator]
            tokenized.append(ids)
        return tokenized

    def with_breaks(self, window: Window, ends_paragraph: Sequence[bool]) -> Window:
        """Return the window with a line break after each paragraph, if the network reads those."""
        if not (self.reads_breaks and any(ends_paragraph)):
            return window
        [line_break] = self.network.tokenizer.encode(["\n"])
        pairs = zip(window, ends_paragraph, strict=True)
        return [[*tokens, *line_break] if ends else tokens for tokens, ends in pairs]

    def passage(self, window: Window) -> Passage:
        """Return the encoder's input for a window."""
        conventions = self.network.tokenizer.conventions
        parts = [*window, [conventions.separator]] if self.is_running else window
        ids, owners, marked = [conventions.start], [-1], []
        for number, tokens in enumerate(parts):
            first = len(ids)
            ids += tokens
            owners += [number] * len(tokens)
            last = len(ids) - 1
            marked.append(first if self.is_running else last)
        return Passage(ids, owners, marked)

    def read(self, documents: Sequence[Sequence[Window]]) -> list[list[Sequence[np.ndarray]]]:
        """Return the outputs for each window of each document.

        The back end gets all the windows at once, so that it can batch them or share them out.
        """
        passages = [self.passage(window) for windows in documents for window in windows]
        outputs = iter(self.network(passages) if passages else [])
        return [list(islice(outputs, len(windows))) for windows in documents]
