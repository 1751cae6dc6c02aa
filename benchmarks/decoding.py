"""Pointer decoding in batches, against beam search story by story."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.texts import Texts, puzzles_of, recipe_of
from seamline.config.schema import GraphShape
from seamline.graphs.ordering import build_ordering_graphs
from seamline.models.ordering.pointer import Encoded, PointerDecoder, PointerOrderer
from seamline.runtime.batching import batched
from seamline.runtime.pretrained import fetch
from seamline.training.runs import PREDICTION_BATCH
from seamline.training.setup import start_run


def plain_search(decoder: PointerDecoder, story: Encoded, width: int) -> list[int]:
    """Return one story's best order by beam search. Its beams go through the LSTM together."""
    size = len(story.keys)
    state = (story.hidden.view(1, 1, -1), story.cell.view(1, 1, -1))
    last = torch.zeros_like(story.inputs[:1])
    scores = torch.zeros(1)
    picks = torch.zeros(1, 0, dtype=torch.long)
    for position in range(size):
        output, (hidden, cell) = decoder.lstm(last.unsqueeze(1), state)
        logits = decoder.score(torch.tanh(decoder.query(output) + story.keys))[..., 0]
        totals = scores.unsqueeze(1) + logits.scatter(1, picks, -torch.inf).log_softmax(1)
        scores, best = totals.flatten().topk(min(width, len(scores) * (size - position)))
        parent, pick = best // size, best % size
        picks = torch.cat([picks[parent], pick.unsqueeze(1)], dim=1)
        last, state = story.inputs[pick], (hidden[:, parent], cell[:, parent])
    return picks[0].tolist()


@torch.no_grad()
def ratios(texts: Texts) -> Iterator[Ratio]:
    """Time ATTOrderNet's decoder, untrained, since its work does not depend on its weights."""
    recipe, cpu = recipe_of("attordernet"), torch.device("cpu")
    puzzles, answers = puzzles_of(texts.stories(1000), "ordering")
    shape = GraphShape(resolved_text=False, edges="all", neighbours=0, entities=False)
    graphs = build_ordering_graphs(puzzles, None, shape)
    encoder = fetch(recipe.features.encoder)
    with TemporaryDirectory() as cache_dir:
        run, data = start_run(recipe, graphs, answers, encoder, 0, Path(cache_dir), cpu)
    model = run.model.eval()
    assert isinstance(model, PointerOrderer)
    parts = batched(range(len(puzzles)), PREDICTION_BATCH)
    batches = [model.encode(data.examples.batch(part, cpu)) for part in parts]
    stories = [Encoded(*row) for batch in batches for row in zip(*batch, strict=True)]

    def story_by_story() -> list[list[int]]:
        return [plain_search(model.decoder, story, model.beam) for story in stories]

    def in_batches() -> list[list[int]]:
        orders = [model.decoder.search(batch, model.beam)[0] for batch in batches]
        return torch.cat(orders).tolist()

    timed = race(story_by_story, in_batches)
    same = sum(theirs == ours for theirs, ours in zip(timed.theirs, timed.ours, strict=True))
    # Rounding may settle a near tie either way.
    agreement = Agreement(same >= 0.995 * len(stories), f"{same:,} equal orders")
    work = f"Pointer decoding of {len(stories):,} stories"
    yield timed.ratio(work, "beam search story by story", None, agreement)
