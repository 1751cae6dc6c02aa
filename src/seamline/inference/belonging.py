"""The evidence for `fits`: whether a sentence belongs in a text at all."""

import re

import numpy as np

from seamline.decoding.structured import softmax
from seamline.inference.judge import Kind, SlotVerdicts
from seamline.text.lexicon import lexicon
from seamline.text.question import Question

NEAR = 1000  # characters on each side of the slot; a whole book would share any sentence's words
STEM = 5  # letters, by which words are compared


def belonging_features(question: Question, slot: int, verdicts: SlotVerdicts) -> np.ndarray:
    """Return the five features from which `fits` is computed.

    They are logit p(foreign), logit p(foreign or stray), 1, log(1 + the sentence's words that occur
    near the slot), and log(1 + its other words).
    """
    kind_probabilities = softmax(verdicts.scores) @ softmax(verdicts.kinds)
    from_elsewhere = np.cumsum(kind_probabilities[[Kind.FOREIGN, Kind.STRAY]]).clip(1e-9, 1 - 1e-9)
    logits = np.log(from_elsewhere / (1 - from_elsewhere))

    before, after = question.among([slot]).segments
    sentence_stems = stems_of(question.missing)
    nearby_stems = stems_of(f"{before[-NEAR:]} {after[:NEAR]}")
    counts = len(sentence_stems & nearby_stems), len(sentence_stems - nearby_stems)
    return np.concatenate([logits, [1], np.log1p(counts)])


def stems_of(text: str) -> set[str]:
    """Return the stems of a text's words, without the short and the most frequent ones."""
    classes = lexicon().classes  # in which a frequent word is its own class
    long_words = re.findall(r"[^\W\d_]{4,}", text.lower())
    return {word[:STEM] for word in long_words if classes.get(word) != word}
