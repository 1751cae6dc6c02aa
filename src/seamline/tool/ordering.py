"""From checked requests to orders."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from seamline.documents.document import Document
from seamline.documents.editing import reordering
from seamline.errors import SeamlineError, note_once
from seamline.inference.answers import Ranking, Shuffled
from seamline.inputs.requests import ToOrder, has_ends
from seamline.runtime.batching import batched
from seamline.runtime.cores import usable_cores
from seamline.text import limits
from seamline.text.layout import plain_text
from seamline.tool import models
from seamline.tool.results import Alternative, Ordering, RankedOrdering

MOST_BLOCKS = 6  # whose orders are all listed; of more, each is read as one sentence


class _ModelQuestion(NamedTuple):
    """What the model is asked about a request. An item of a request may have several sentences."""

    shuffled: Shuffled
    items: list[int]  # the item that each of its sentences belongs to


def order(
    requests: Iterable[ToOrder], model: models.Model, device: str, top: int | None = None
) -> Iterator[Ordering]:
    """Yield each request's likeliest order. With `top`, a result lists that many orders."""
    models.find_run(model, "ordering")
    if top is not None and not (type(top) is int and 0 < top <= limits.ORDERS):
        raise SeamlineError(f"`top` must be a whole number from 1 to {limits.ORDERS:,}")
    for batch in batched(requests, max(32, 4 * usable_cores())):
        to_rank = [request for request in batch if len(request.sentences) > 1]
        rankings = iter(_rankings(to_rank, model, device, top or 1))
        for request in batch:
            ranking = next(rankings) if len(request.sentences) > 1 else Ranking([[0]], [1.0])
            yield _result(request, ranking, top)


def reordered(
    document: Document, answered: Iterable[tuple[ToOrder, Ordering]], least_confidence: float
) -> bytes:
    """Return the draft with its paragraphs in order, except those of which the model is unsure."""
    edits = []
    for request, result in answered:
        assert request.paragraph
        changes = reordering(request.paragraph, request.spans, result.order)
        if changes and result.confidence is not None and result.confidence < least_confidence:
            note_once(
                f"{document.name_of(request.paragraph.span[0])}: the paragraph is left as it was, "
                f"since its new order has a confidence of only {result.confidence:.0%}; "
                "--min-confidence 0 reorders it all the same"
            )
        else:
            edits += changes
    return document.saved(edits)


def _rankings(requests: list[ToOrder], model: models.Model, device: str, top: int) -> list[Ranking]:
    """Return the likeliest orders of each request's items. With no request, no model is loaded."""
    if not requests:
        return []
    questions = [_model_question(request) for request in requests]
    orderer = models.load(model, "ordering", device)
    sentence_rankings = orderer.rank([question.shuffled for question in questions], top)
    rankings = []
    for question, ranking in zip(questions, sentence_rankings, strict=True):
        item_orders = []
        for sentence_order in ranking.orders:
            items = [question.items[sentence] for sentence in sentence_order]
            item_orders.append(list(dict.fromkeys(items)))
        rankings.append(ranking._replace(orders=item_orders))
    return rankings


def _model_question(request: ToOrder) -> _ModelQuestion:
    """Return the request's sentences with its constraints, as the model takes them."""
    item_orders = _allowed_orders(request)
    if item_orders is None:
        sentences = [plain_text(reading) for reading in request.readings]
        items = list(range(len(request.sentences)))
        return _ModelQuestion(Shuffled(sentences, request.first, request.last), items)

    sentences, items = [], []
    indices_by_item = []
    for item, block in enumerate(request.blocks or [[reading] for reading in request.readings]):
        indices_by_item.append(range(len(sentences), len(sentences) + len(block)))
        sentences += [plain_text(sentence) for sentence in block]
        items += [item] * len(block)
    sentence_orders = []
    for item_order in item_orders:
        sentence_orders.append([index for item in item_order for index in indices_by_item[item]])
    return _ModelQuestion(Shuffled(sentences, options=sentence_orders), items)


def _allowed_orders(request: ToOrder) -> list[list[int]] | None:
    """Return the orders of the items that the model chooses among, or None for a free search.

    They are the request's options. A few blocks of several sentences have all their orders listed,
    so that the model reads single sentences and still keeps each block together.
    """
    items = range(len(request.sentences))
    free_items = set(items) - {request.first, request.last}
    has_blocks = any(len(block) > 1 for block in request.blocks or [])
    orders = request.options
    if not orders and has_blocks and len(free_items) <= MOST_BLOCKS:
        orders = [list(permutation) for permutation in permutations(items)]
    if orders is None:
        return None
    return [order for order in orders if has_ends(order, request.first, request.last)]


def _result(request: ToOrder, ranking: Ranking, top: int | None) -> Ordering:
    """Return the ranking's best order as a result, which with `top` also lists the others."""
    best = ranking.orders[0]
    labels = [request.labels[index] for index in best]
    result = Ordering(
        id=request.id,
        order=best,
        sentences=[request.sentences[index] for index in best],
        confidence=ranking.chances[0],
        labels=[label for label in labels if label] or None,
        option=request.options.index(best) if request.options else None,
    )
    if not top:
        return result
    alternatives = list(map(Alternative, ranking.orders, ranking.chances))
    return RankedOrdering(**vars(result), alternatives=alternatives)
