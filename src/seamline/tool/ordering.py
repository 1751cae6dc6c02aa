"""From checked requests to orders."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, permutations

from seamline.documents.document import Document
from seamline.documents.editing import reordering
from seamline.errors import SeamlineError, note_once
from seamline.inference.answers import Ranking, Shuffled
from seamline.inputs.requests import ToOrder
from seamline.runtime.batching import batched
from seamline.runtime.cores import usable_cores
from seamline.text import limits
from seamline.text.layout import plain_text
from seamline.tool import models
from seamline.tool.results import Alternative, Ordering, RankedOrdering

MOST_BLOCKS = 6  # whose orders are all listed; of more, each is read as one sentence


def order(
    requests: Iterable[ToOrder], model: models.Model, device: str, top: int | None = None
) -> Iterator[Ordering]:
    models.find_run(model, "ordering")
    if top is not None and not (type(top) is int and 0 < top <= limits.ORDERS):
        raise SeamlineError(f"`top` must be a whole number from 1 to {limits.ORDERS:,}")
    for batch in batched(requests, max(32, 4 * usable_cores())):
        asked = [_shuffled(request) for request in batch if len(request.sentences) > 1]
        orderer = asked and models.load(model, "ordering", device)
        found = zip(
            asked, orderer.rank([a for a, _ in asked], top or 1) if orderer else [], strict=True
        )
        for request in batch:
            ranking = Ranking([[0]], [1.0])
            if len(request.sentences) > 1:
                (_, owners), ranking = next(found)
                orders = [list(dict.fromkeys(owners[i] for i in each)) for each in ranking.orders]
                ranking = ranking._replace(orders=orders)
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


def _shuffled(request: ToOrder) -> tuple[Shuffled, list[int]]:
    """What the model is asked, and the item that each of its sentences belongs to."""
    first, last, items = request.first, request.last, range(len(request.sentences))
    has_blocks = any(len(block) > 1 for block in request.blocks or [])
    options: Iterable[list[int]] | None = request.options
    if has_blocks and not options and len({*items} - {first, last}) <= MOST_BLOCKS:
        options = map(list, permutations(items))
    if options is None:
        return Shuffled(list(map(plain_text, request.readings)), first, last), list(items)
    blocks = request.blocks or [[reading] for reading in request.readings]
    members = [range(*edges) for edges in pairwise([0, *accumulate(map(len, blocks))])]
    allowed = (each for each in options if first in (None, each[0]) and last in (None, each[-1]))
    orders = [[index for item in each for index in members[item]] for each in allowed]
    sentences = [plain_text(sentence) for block in blocks for sentence in block]
    return Shuffled(sentences, options=orders), [item for item in items for _ in members[item]]


def _result(request: ToOrder, ranking: Ranking, top: int | None) -> Ordering:
    best = ranking.orders[0]
    found = Ordering(
        request.id,
        best,
        [request.sentences[index] for index in best],
        ranking.chances[0],
        [label for index in best if (label := request.labels[index])] or None,
        request.options.index(best) if request.options else None,
    )
    alternatives = list(map(Alternative, ranking.orders, ranking.chances))
    return RankedOrdering(**vars(found), alternatives=alternatives) if top else found
