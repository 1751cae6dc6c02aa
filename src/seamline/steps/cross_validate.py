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
    """Write one prediction for each question that a round of the protocol tests.

    `chosen` is the description of the run that a sweep chose, whose recipe replaces `recipe`.
    """
    torch.set_flush_denormal(True)
    hardware = choose_device(device)
    if chosen:
        recipe = read_recipe(chosen)
    [encoder] = {path for path in encoders if path.stem == encoder_key(recipe.features.encoder)}
    training = Training.model_validate(recipe.training.model_dump() | protocol.training)
    corpus = load_graphs(graphs_for(recipe, graphs))
    all_answers = read_answers(answers, ["test"])
    predictions = []
    divisions = rounds(protocol, read_puzzles(puzzles), all_answers, seed)
    for number, ids_by_split in enumerate(divisions, 1):
        sizes = [len(ids) for ids in ids_by_split]
        log.info("round %d: %s questions to train, validate and test", number, sizes)
        split_of = {
            key: split for split, ids in zip(SPLITS, ids_by_split, strict=True) for key in ids
        }
        corpus.splits = [split_of.get(key, "") for key in corpus.ids]
        known = [answer for answer in all_answers if split_of.get(answer.id, "test") != "test"]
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
