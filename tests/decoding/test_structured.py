from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from seamline.decoding import structured
from seamline.decoding.assignment import assign
from seamline.decoding.leading import leading_orders
from seamline.decoding.structured import OrderScores, decode, softmax
from seamline.inference.answers import Shuffled
from seamline.inference.order_scores import averaged
from seamline.inference.shortlist import shortlist
from seamline.models.ordering.order_field import batch_scores, log_partition
from seamline.text.question import filled_order


def random_scores(size, seed):
    return OrderScores(*np.random.default_rng(seed).normal(size=(3, size, size)))


def plain_score(scores, order):
    pairs = sum(scores.precedence[a, b] for k, a in enumerate(order) for b in order[k + 1 :])
    links = sum(scores.adjacency[a, b] for a, b in pairwise(order))
    return pairs + links + sum(scores.position[a, k] for k, a in enumerate(order))


def every_order(size):
    return list(map(list, permutations(range(size))))


@given(st.integers(1, 5), st.integers(0, 999))
def test_exact_search_agrees_with_listing_every_order(size, seed):
    scores, orders = random_scores(size, seed), every_order(size)
    totals = np.array([plain_score(scores, order) for order in orders])
    assert scores.of(orders) == pytest.approx(totals)
    inserted = [filled_order(size, gap) for gap in range(size)]
    assert scores.of_insertions() == pytest.approx(scores.of(inserted))
    decoded, chances, places = decode(scores), softmax(totals), np.argsort(orders)
    assert decoded.order == orders[chances.argmax()]
    assert leading_orders(scores, 8) == [orders[k] for k in np.argsort(-totals)[:8]]
    assert np.exp(decoded.log_probability) == pytest.approx(chances.max())
    before = (places[:, :, None] < places[:, None, :]) * chances[:, None, None]
    assert decoded.precedence == pytest.approx(before.sum(0))


def test_training_and_search_share_one_distribution_whatever_the_padding():
    torch.manual_seed(0)
    pairs, places, lengths = torch.randn(3, 6, 6, 2), torch.randn(3, 6, 7), [6, 1, 4]
    together = log_partition(*batch_scores(pairs, places, lengths))
    for total, pair_head, place_head, n in zip(together, pairs, places, lengths, strict=True):
        scores = averaged(n, [range(n)], [(pair_head.numpy(), place_head.numpy())])
        assert total == pytest.approx(np.logaddexp.reduce(scores.of(every_order(n))), abs=1e-4)


def test_the_search_by_stretches_mends_what_the_pairs_get_wrong():
    size = 30
    places = np.arange(size)
    precedence = (places[:, None] < places) * 0.1
    precedence[[11, 12, 12], [10, 10, 11]] = 0.2
    adjacency = (places[:, None] + 1 == places) * 1.0
    decoded = decode(OrderScores(precedence, adjacency, np.zeros((size, size))))
    assert structured.best_order(precedence) != decoded.order == list(range(size))
    assert -size < decoded.log_probability < 0


@given(st.sampled_from([None, 1]), st.sampled_from([None, 3]), st.booleans(), st.integers(0, 99))
def test_a_constrained_search_shares_all_probability_among_the_allowed(first, last, listed, seed):
    scores = random_scores(4, seed)
    allowed = [o for o in every_order(4) if first in (None, o[0]) and last in (None, o[-1])]
    asked = Shuffled([], options=allowed) if listed else Shuffled([], first, last)
    found = shortlist(scores, asked, 99)
    assert found.orders == sorted(allowed, key=lambda order: -plain_score(scores, order))
    assert np.exp(found.log_probabilities) == pytest.approx(softmax(scores.of(found.orders)))
    chances = found.chances(np.array([0.5, -1, 0]))
    assert (sum(chances), chances) == (pytest.approx(1), sorted(chances, reverse=True))


@given(st.integers(2, 5), st.integers(0, 999), st.booleans())
def test_consensus_adds_the_pairs_that_an_order_should_get_right(size, seed, is_pinned):
    scores = OrderScores(*(table / 2 for table in random_scores(size, seed)))
    orders = [order for order in every_order(size) if not is_pinned or order[0] == 1]
    totals = np.array([plain_score(scores, order) for order in orders])
    shared = [[{*combinations(a, 2)} & {*combinations(b, 2)} for b in orders] for a in orders]
    right = np.vectorize(len)(shared) @ softmax(totals)
    asked = Shuffled([], first=1 if is_pinned else None)
    plain, found = (shortlist(scores, asked, 3, weight) for weight in (0, 2))
    assert found.orders[0] == orders[(totals + 2 * right).argmax()]
    assert np.exp(found.log_probabilities[0]) == pytest.approx(
        softmax(totals)[orders.index(found.orders[0])]
    )
    assert found.precedence == pytest.approx(plain.precedence)
    assert found.log_probabilities.tolist() == sorted(found.log_probabilities, reverse=True)
    assert np.exp(found.log_probabilities).sum() <= 1 + 1e-6


def test_a_long_document_keeps_its_given_ends():
    found = shortlist(random_scores(20, 0), Shuffled([], first=7, last=2), 3)
    assert [(order[0], order[-1], len(set(order))) for order in found.orders] == [(7, 2, 20)] * 3


@given(st.integers(1, 4), st.integers(0, 2), st.integers(0, 99))
def test_an_assignment_agrees_with_listing_them_all(gaps, spare, seed):
    scores = np.random.default_rng(seed).normal(size=(gaps, gaps + spare))
    every = np.array(list(permutations(range(gaps + spare), gaps)))
    chances = softmax(scores[np.arange(gaps), every].sum(1))
    chosen, probabilities = assign(scores)
    assert chosen == every[chances.argmax()].tolist()
    assert probabilities == pytest.approx(np.tensordot(chances, np.eye(gaps + spare)[every], 1))
