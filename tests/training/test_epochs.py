from collections import Counter

import pytest
from support import experiment

from seamline.training.epochs import TrainingData, epoch_puzzles


def test_puzzles_are_met_by_weight_and_none_twice_before_its_equals():
    weights = {index: [0, 0.5, 2][index % 3] for index in range(300)}
    data = TrainingData(None, dict.fromkeys(weights), {}, weights)
    settings = experiment("han", training={"epoch_size": 125}).recipe.training
    epochs = [epoch_puzzles(data, settings, 0, epoch) for epoch in range(1, 5)]
    assert [len(puzzles) for puzzles in epochs] == [125] * 4
    first = Counter(epochs[0])
    assert {first[i] for i in weights if weights[i] == 2} in ({0, 1}, {1}, {1, 2})
    met = Counter(index for puzzles in epochs for index in puzzles)
    assert [met[index] for index in weights] == pytest.approx([2 * w for w in weights.values()])
