"""Solve a corpus's validation and test puzzles with a trained run. It reads no answers."""

from pathlib import Path

from seamline.device import choose_device, describe_device
from seamline.evaluation.predictions import SCORED_SPLITS, write_predictions
from seamline.graphs.store import load_graphs
from seamline.steps.command import run
from seamline.training.runs import load_run, predictions_of


def main(trained: Path, graphs: Path, cache_dir: Path, device: str, output: Path) -> None:
    hardware = choose_device(device)
    loaded, corpus = load_run(trained, hardware), load_graphs(graphs)
    examples = loaded.examples(corpus, cache_dir, hardware)
    predictions = predictions_of(loaded.model, examples, corpus.indices(*SCORED_SPLITS))
    write_predictions(output, predictions, describe_device(hardware))


if __name__ == "__main__":
    run(main)
