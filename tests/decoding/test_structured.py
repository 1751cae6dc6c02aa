from itertools import pairwise, permutations

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from seamline.decoding import structured
from seamline.decoding.structured import OrderScores, decode, log_partition


def random_scores(size, seed):
    return OrderScores(*torch.randn(3, size, size, generator=torch.Generator().manual_seed(seed)))


def plain_score(scores, order):
    pairs = sum(scores.precedence[a, b] for k, a in enumerate(order) for b in order[k + 1 :])
    links = sum(scores.adjacency[a, b] for a, b in pairwise(order))
    return float(pairs + links + sum(scores.position[a, k] for k, a in enumerate(order)))


@given(st.integers(1, 5), st.integers(0, 999))
def test_exact_search_agrees_with_listing_every_order(size, seed):
    scores, orders = random_scores(size, seed), list(permutations(range(size)))
    totals = torch.tensor([plain_score(scores, order) for order in orders])
    torch.testing.assert_close(scores.of(torch.tensor(orders)), totals)
    chances = totals.softmax(0)
    [found] = decode([scores])
    assert tuple(found.order) == orders[chances.argmax()]
    assert found.log_probability == pytest.approx(chances.max().log().item(), abs=1e-4)
    places = torch.tensor(orders).argsort(1)
    before = (places[:, :, None] < places[:, None, :]) * chances.view(-1, 1, 1)
    torch.testing.assert_close(found.precedence.float(), before.sum(0))


def test_padding_changes_no_documents_total():
    wide = OrderScores(
        *map(torch.stack, zip(*(random_scores(6, s) for s in range(3)), strict=True))
    )
    lengths = [6, 1, 4]
    together = log_partition(wide.padded(torch.tensor(lengths)))
    for index, n in enumerate(lengths):
        alone = OrderScores(*(part[None, index, :n, :n] for part in wide))
        torch.testing.assert_close(together[index], log_partition(alone)[0])


def test_the_search_by_stretches_mends_what_the_pairs_get_wrong():
    size = 30
    places = torch.arange(size)
    precedence = (places[:, None] < places).float() * 0.1
    precedence[[11, 12, 12], [10, 10, 11]] = 0.2
    adjacency = (places[:, None] + 1 == places).float()
    [found] = decode([OrderScores(precedence, adjacency, torch.zeros(size, size))])
    assert structured.best_order(precedence.numpy()) != found.order == list(range(size))
    assert -size < found.log_probability < 0
