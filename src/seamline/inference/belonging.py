"""The evidence for `fits`: whether a sentence belongs in a text at all."""

import re

import numpy as np

from seamline.decoding.structured import softmax
from seamline.inference.judge import Kind, SlotVerdicts
from seamline.text.lexicon import lexicon
from seamline.text.question import Question

NEAR = 1000  # characters on each side of the slot; a whole book would share any sentence's words
STEM = 5  # letters, by which words are compared


def signs_of_belonging(question: Question, slot: int, verdicts: SlotVerdicts) -> np.ndarray:
    """logit p(foreign), logit p(foreign or stray), 1, log(1 + shared words), log(1 + new words)."""
    chances = softmax(verdicts.scores) @ softmax(verdicts.kinds)
    strayed = np.cumsum(chances[[Kind.FOREIGN, Kind.STRAY]]).clip(1e-9, 1 - 1e-9)
    before, after = question.among([slot]).segments
    own, near = stems_of(question.missing), stems_of(f"{before[-NEAR:]} {after[:NEAR]}")
    counts = len(own & near), len(own - near)
    return np.concatenate([np.log(strayed / (1 - strayed)), [1], np.log1p(counts)])


def stems_of(text: str) -> set[str]:
    """Without the short and the most frequent words."""
    classes = lexicon().classes
    return {w[:STEM] for w in re.findall(r"[^\W\d_]{4,}", text.lower()) if classes.get(w) != w}
