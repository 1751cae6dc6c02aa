import numpy as np
import pytest

from seamline.inference.belonging import belonging_features
from seamline.inference.judge import SlotVerdicts
from seamline.text.question import Question

UNSURE = SlotVerdicts(np.zeros(2), np.zeros((2, 4)))


def shared_and_new(question, slot):
    return np.expm1(belonging_features(question, slot, UNSURE)[3:]).tolist()


def test_words_are_compared_by_their_stems_and_frequent_ones_do_not_count():
    asked = Question(["Glaciers carve valleys.", "These move.", ""], "These are glacial lakes.")
    assert shared_and_new(asked, 0) == pytest.approx([1, 1])


def test_only_the_text_near_the_slot_counts():
    asked = Question(["Glaciers carve valleys.", "Bees dance. " * 200, ""], "Glaciers melt.")
    assert shared_and_new(asked, 0) == pytest.approx([1, 1])
    assert shared_and_new(asked, 1) == pytest.approx([0, 2])
