"""Solve a corpus's validation and test puzzles with a trained run. It reads no answers."""

from pathlib import Path

from seamline.device import choose_device
from seamline.evaluation.predictions import SCORED_SPLITS, Prediction, write_predictions
from seamline.graphs.store import load_graphs
from seamline.steps.command import run
from seamline.training.runs import load_run, predict


def main(trained: Path, graphs: Path, cache_dir: Path, device: str, output: Path) -> None:
    hardware = choose_device(device)
    loaded, corpus = load_run(trained, hardware), load_graphs(graphs)
    indices = corpus.indices(*SCORED_SPLITS)
    guesses = predict(loaded.model, loaded.examples(corpus, cache_dir, hardware), indices)
    predictions = (
        Prediction(
            corpus.ids[index],
            order=guess.answer if isinstance(guess.answer, list) else None,
            slot=guess.answer if isinstance(guess.answer, int) else None,
            confidence=guess.confidence,
            probabilities=guess.probabilities,
            precedence=guess.precedence,
        )
        for index, guess in zip(indices, guesses, strict=True)
    )
    write_predictions(output, predictions)


if __name__ == "__main__":
    run(main)
