"""Train a row afresh for each round of a protocol, and predict the questions that it held out."""

from pathlib import Path

import torch

from seamline.config.loading import read_recipe
from seamline.config.schema import Protocol, Recipe, Training
from seamline.corpora.predictions import write_predictions
from seamline.corpora.protocols import rounds
from seamline.corpora.records import read_answers, read_puzzles
from seamline.corpora.splits import SPLITS
from seamline.graphs.store import load_graphs
from seamline.models.preparation import encoder_key, graphs_for
from seamline.runtime.device import choose_device, describe_device
from seamline.runtime.pretrained import read_checkpoint
from seamline.steps.command import log, run
from seamline.training.loop import calibrate, fit
from seamline.training.runs import predictions_of
from seamline.training.setup import start_run


def main(
    recipe: Recipe,
    chosen: Path | None,
    protocol: Protocol,
    seed: int,
    puzzles: Path,
    answers: Path,
    graphs: list[Path],
    encoders: list[Path],
    cache_dir: Path,
    device: str,
    output: Path,
) -> None:
    torch.set_flush_denormal(True)
    hardware = choose_device(device)
    if chosen:
        recipe = read_recipe(chosen)
    [encoder] = {path for path in encoders if path.stem == encoder_key(recipe.features.encoder)}
    training = Training.model_validate(recipe.training.model_dump() | protocol.training)
    corpus = load_graphs(graphs_for(recipe, graphs))
    every = read_answers(answers, ["test"])
    predictions = []
    for number, parts in enumerate(rounds(protocol, read_puzzles(puzzles), every, seed), 1):
        log.info(
            "round %d: %s questions to train, validate and test", number, list(map(len, parts))
        )
        split_of = {key: split for split, part in zip(SPLITS, parts, strict=True) for key in part}
        corpus.splits = [split_of.get(key, "") for key in corpus.ids]
        known = [answer for answer in every if split_of.get(answer.id, "test") != "test"]
        trained, data = start_run(
            recipe, corpus, known, read_checkpoint(encoder), seed, cache_dir, hardware
        )
        name = f"{output.parent.parent.name} on {output.stem}, round {number}"
        fit(trained.model, data, training, seed, None, name)
        calibrate(trained.model, data)
        predictions += predictions_of(trained.model, data.examples, corpus.indices("test"))
    write_predictions(output, predictions, describe_device(hardware))


if __name__ == "__main__":
    run(main)
