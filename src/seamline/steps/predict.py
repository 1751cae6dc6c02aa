"""Solve a corpus's validation and test puzzles with a trained run. It reads no answers."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from seamline.corpora.predictions import (
    PREDICTIONS,
    SCORED_SPLITS,
    join_predictions,
    write_predictions,
)
from seamline.graphs.store import load_graphs
from seamline.models.preparation import graphs_for
from seamline.runtime.batching import batched
from seamline.runtime.device import choose_device, describe_device
from seamline.runtime.sharding import Shard, read_parts
from seamline.steps.command import run
from seamline.training.runs import PREDICTION_BATCH, load_run, predictions_of


def main(
    name: str,
    trained: Path,
    graphs: list[Path],
    cache_dir: Path,
    device: str,
    shard: Shard | None,
    parts: Path | None,
    output: Path,
) -> None:
    """Write the run's predictions, or only a `shard`'s share of them.

    If `parts` lists files that shards wrote, those are joined, and nothing is predicted.
    """
    written = read_parts(parts)
    if written:
        join_predictions(output, written)
        usage: Counter[str] = Counter()
        for part in written:
            usage.update(PREDICTIONS.read_about(part).get("usage"))
        _add_usage(output, usage)
        return
    hardware = choose_device(device)
    loaded = load_run(trained, hardware)
    corpus = load_graphs(graphs_for(loaded.recipe, graphs))
    indices = corpus.indices(*SCORED_SPLITS)
    if shard:  # whole batches, so that every puzzle meets the arithmetic of an undivided job
        batches = list(batched(indices, PREDICTION_BATCH))
        start = len(batches) * shard.number // shard.of
        end = len(batches) * (shard.number + 1) // shard.of
        indices = [index for batch in batches[start:end] for index in batch]
    examples = loaded.examples(corpus, cache_dir, hardware)
    predictions = predictions_of(loaded.model, examples, indices, name)
    write_predictions(output, predictions, describe_device(hardware) + loaded.model.arithmetic)
    _add_usage(output, getattr(loaded.model, "usage", {}))


def _add_usage(path: Path, usage: Mapping[str, int]) -> None:
    """Record in the file the tokens that a chat model read and wrote."""
    if usage:
        about = PREDICTIONS.read_about(path) | {"usage": usage}
        PREDICTIONS.write_tables(path, [PREDICTIONS.read_table(path)], about)


if __name__ == "__main__":
    run(main)
