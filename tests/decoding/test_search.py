from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from seamline.decoding.pairwise import best_order, likeliest_order
from seamline.decoding.paths import best_path
from seamline.decoding.topological import topological_order
from seamline.decoding.voting import vote
from seamline.models.ordering.pointer import Encoded, PointerDecoder

LENGTHS = [5, 2, 4, 1, 5, 3]


@pytest.fixture(params=range(3))
def decoding(request):
    torch.manual_seed(request.param)
    decoder = PointerDecoder(6, 8).requires_grad_(False)
    for weights in decoder.parameters():
        weights.normal_()  # large enough for the history to matter
    shapes = [(6, 5, 6), (6, 5, 8), (6, 8), (6, 8)]
    return decoder, Encoded(*map(torch.randn, shapes), torch.tensor(LENGTHS))


def every_order(decoder, encoded, document):
    """By teacher forcing, with the document alone and unpadded."""
    count = LENGTHS[document]
    orders, copies = (
        list(permutations(range(count))),
        [document] * len(list(permutations(range(count)))),
    )
    inputs, keys, *rest = (part[copies] for part in encoded)
    alone = Encoded(inputs[:, :count], keys[:, :count], *rest)
    return dict(
        zip(orders, decoder.log_likelihood(alone, torch.tensor(orders)).tolist(), strict=True)
    )


def test_beam_search_matches_brute_force(decoding):
    orders, scores = decoding[0].search(decoding[1], width=64)
    for document, count in enumerate(LENGTHS):
        table = every_order(*decoding, document)
        assert np.exp(list(table.values())).sum() == pytest.approx(1, abs=1e-4)
        assert tuple(orders[document, :count].tolist()) == max(table, key=table.get)
        assert scores[document] == pytest.approx(max(table.values()), abs=1e-4)


@pytest.mark.parametrize("width", [1, 3])
def test_a_narrow_beam_gives_a_whole_order_with_its_true_score(decoding, width):
    orders, scores = decoding[0].search(decoding[1], width)
    torch.testing.assert_close(
        decoding[0].log_likelihood(decoding[1], orders), scores, atol=1e-4, rtol=0
    )
    for document, count in enumerate(LENGTHS):
        order = tuple(orders[document, :count].tolist())
        assert scores[document] == pytest.approx(every_order(*decoding, document)[order], abs=1e-4)


def total(scores, order):
    return sum(scores[a, b] for a, b in combinations(order, 2))


@given(st.integers(1, 6), st.integers(0, 1000))
def test_the_best_pairwise_order_matches_brute_force(count, seed):
    scores = np.random.default_rng(seed).normal(size=(count, count))
    best = max(permutations(range(count)), key=lambda order: total(scores, order))
    assert best_order(scores) == list(best)


def test_no_single_move_improves_a_long_order():
    scores = np.random.default_rng(0).normal(size=(18, 18))
    order = best_order(scores)
    assert sorted(order) == list(range(18))
    for source, target in permutations(range(18), 2):
        moved = list(order)
        moved.insert(target, moved.pop(source))
        assert total(scores, moved) <= total(scores, order) + 1e-9


def test_majorities_decide_even_against_every_member():
    orders = [[1, 0, 2, 3, 4], [0, 2, 1, 3, 4], [0, 1, 2, 4, 3]]
    assert vote(list("abcde"), orders, [1, 0, 0]) == ([0, 1, 2, 3, 4], False)


def test_the_surest_member_breaks_an_even_cycle():
    orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    assert vote(list("abc"), orders, [0.1, 0.9, 0.2]) == ([1, 2, 0], True)


ORDERS = st.permutations(range(5))


@given(st.lists(ORDERS, min_size=2, max_size=4), ORDERS, st.sampled_from([0.0, 1.0]))
def test_a_vote_agrees_with_most_votes_however_it_is_numbered(orders, shuffle, confidence):
    def agreement(order):
        return sum(o.index(a) < o.index(b) for o in orders for a, b in combinations(order, 2))

    sentences, confidences = list("abcde"), [confidence] * len(orders)
    outcome = vote(sentences, orders, confidences)
    assert agreement(outcome.order) == max(map(agreement, permutations(range(5))))
    renumbered = [[shuffle.index(index) for index in order] for order in orders]
    other = vote([sentences[index] for index in shuffle], renumbered, confidences)
    assert [shuffle[index] for index in other.order] == outcome.order


def test_weights_count_as_so_many_votes():
    orders, sentences = [[0, 1, 2], [0, 1, 2], [2, 1, 0]], list("abc")
    assert vote(sentences, orders, [0, 0, 1], [1, 1, 1.9]).order == [0, 1, 2]
    assert vote(sentences, orders, [1, 1, 0], [1, 1, 2.1]).order == [2, 1, 0]


def along(scores, order):
    return sum(scores[a, b] for a, b in pairwise(order))


@given(st.integers(1, 6), st.integers(0, 1000))
def test_the_best_path_matches_brute_force(count, seed):
    scores = np.random.default_rng(seed).normal(size=(count, count))
    best = max(permutations(range(count)), key=lambda order: along(scores, order))
    assert best_path(scores) == list(best)


@pytest.mark.parametrize("count", [12, 40])
def test_a_planted_order_is_found_in_a_long_document(count):
    rng = np.random.default_rng(0)
    order, scores = rng.permutation(count), rng.uniform(0, 1, (count, count))
    position = order.argsort()
    assert best_order(scores + 2 * (position[:, None] < position)) == order.tolist()
    assert best_path(scores + 2 * (position[:, None] + 1 == position)) == order.tolist()


def test_numbering_decides_how_a_topological_sort_breaks_a_cycle_but_not_exact_search():
    cycle = np.array([[0, 0.9, 0.2], [0.1, 0, 0.6], [0.8, 0.4, 0]])  # 0 > 1 > 2 > 0
    for numbering in ([0, 1, 2], [1, 2, 0], [2, 0, 1]):
        assert topological_order(cycle, numbering) == numbering
        assert likeliest_order(cycle, numbering) == [2, 0, 1]


@given(ORDERS, ORDERS)
def test_a_topological_sort_finds_the_order_of_consistent_pairs(order, numbering):
    position = np.argsort(order)
    assert topological_order(position[:, None] < position, numbering) == order
