"""Train one run, going on from its checkpoint if it has one. Some models are only built."""

import json
from pathlib import Path

import torch

from seamline import precision
from seamline.config.schema import Recipe
from seamline.corpora.records import read_answers
from seamline.device import choose_device, describe_device
from seamline.embedding.checkpoint import read_checkpoint
from seamline.graphs.store import load_graphs
from seamline.hashing import file_sha256, value_hash
from seamline.models.registry import options_of
from seamline.steps.command import run
from seamline.storage import write_text
from seamline.training.checkpoints import Checkpoints, Progress
from seamline.training.loop import calibrate, fit
from seamline.training.run_files import CHECKPOINT, HISTORY
from seamline.training.runs import join, save_run
from seamline.training.setup import gather, start_run


def main(
    name: str,
    recipe: Recipe,
    seed: int,
    graphs: list[Path],
    answers: list[Path],
    encoder: Path,
    word_vectors: Path | None,
    partner: Path | None,
    code: str,
    checkpoint_minutes: float,
    cache_dir: Path,
    device: str,
    output: Path,
) -> None:
    torch.set_flush_denormal(True)  # decayed weights otherwise slow every step on a CPU
    hardware = choose_device(device)
    corpora = [
        (load_graphs(own), read_answers(known, ["train", "validation"]))
        for own, known in zip(graphs, answers, strict=True)
    ]
    trained, data = start_run(
        recipe,
        *gather(corpora, recipe.training),
        read_checkpoint(encoder),
        seed,
        cache_dir,
        hardware,
    )
    inputs = [file_sha256(path) for path in (*graphs, *answers, encoder, word_vectors) if path]
    identity = value_hash([recipe.model_dump(), seed, code, inputs, precision.identity()])
    # Not a declared output: Snakemake deletes those when a job fails.
    checkpoints = Checkpoints(output / CHECKPOINT, identity, checkpoint_minutes)
    if partner:
        join(trained.model, partner, hardware)
    progress = Progress()
    if options_of(recipe).trains:
        progress = fit(trained.model, data, recipe.training, seed, checkpoints, name)
    calibrate(trained.model, data)

    facts = {
        "seed": seed,
        "hardware": describe_device(hardware),
        "epochs": len(progress.history),
        "best_epoch": progress.best_epoch,
        "puzzles": {"train": len(data.train), "validation": len(data.validation)},
    }
    save_run(output, trained, facts, partner)
    write_text(output / HISTORY, "".join(json.dumps(epoch) + "\n" for epoch in progress.history))
    checkpoints.discard()


if __name__ == "__main__":
    run(main)
