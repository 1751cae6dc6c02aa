"""Train one run, going on from its checkpoint if it has one. Some models are only built."""

import json
from collections import Counter
from pathlib import Path

import torch

from seamline.config.schema import Recipe
from seamline.corpora import lineage
from seamline.corpora.overlap import Learnt
from seamline.corpora.questions import sentences_in
from seamline.corpora.records import read_answers, stream_puzzles
from seamline.graphs.store import load_graphs
from seamline.models.registry import options_of
from seamline.runtime import precision
from seamline.runtime.atomic import write_text
from seamline.runtime.device import choose_device, describe_device
from seamline.runtime.hashing import file_sha256, value_hash
from seamline.runtime.pretrained import read_checkpoint
from seamline.runtime.run_folder import (
    CHECKPOINT,
    DESCRIPTION,
    HISTORY,
    LEARNT,
    RUN,
    SHIPPED,
    WEIGHTS,
)
from seamline.steps.command import run
from seamline.training.checkpoints import Checkpoints, Progress
from seamline.training.epochs import epoch_batches
from seamline.training.loop import calibrate, fit
from seamline.training.runs import join, save_run, start_from
from seamline.training.setup import corpus_of, gather, start_run


def main(
    name: str,
    recipe: Recipe,
    seed: int,
    corpora: list[tuple[str, str]],
    puzzles: list[Path],
    graphs: list[Path],
    answers: list[Path],
    encoder: Path,
    word_vectors: Path | None,
    partners: list[Path],
    start: Path | None,
    code: str,
    checkpoint_minutes: float,
    cache_dir: Path,
    device: str,
    output: Path,
) -> None:
    """Train and calibrate a model, and write its run to the folder `output`.

    `corpora` has each one's name and label, in the order of `puzzles`, `graphs` and `answers`.
    `partners` are the runs that the model uses, and `start` the one that it goes on from. A
    checkpoint is resumed only if `code`, the settings and the input files are unchanged.
    """
    torch.set_flush_denormal(True)  # decayed weights otherwise slow every step on a CPU
    hardware = choose_device(device)
    labels = dict(corpora)
    data_by_corpus = {
        corpus: (load_graphs(graphs_file), read_answers(answers_file, ["train", "validation"]))
        for corpus, graphs_file, answers_file in zip(labels, graphs, answers, strict=True)
    }
    joined, known_answers = gather(data_by_corpus, recipe.training)
    trained, data = start_run(
        recipe, joined, known_answers, read_checkpoint(encoder), seed, cache_dir, hardware, start
    )
    earlier_weights = [folder / WEIGHTS for folder in (start, *partners) if folder]
    files = [*graphs, *answers, encoder, word_vectors, *earlier_weights]
    checksums = [file_sha256(path) for path in files if path]
    identity = value_hash([recipe.model_dump(), seed, code, checksums, precision.identity()])
    # Not a declared output: Snakemake deletes those when a job fails.
    checkpoints = Checkpoints(output / CHECKPOINT, identity, checkpoint_minutes)
    for partner in partners:
        join(trained.model, partner, hardware)
    if start:
        start_from(trained, start)
    progress = Progress()
    if options_of(recipe).trains and recipe.training.epochs:
        progress = fit(trained.model, data, recipe.training, seed, checkpoints, name)
    elif start and start.resolve().is_relative_to(SHIPPED):
        trained.model.read_as_shipped(start)  # which is also several times as fast on a CPU
    calibrate(trained.model, data)

    # The saved weights are the best epoch's, so only the puzzles up to that epoch count.
    epochs = (epoch_batches(data, recipe.training, seed, n + 1) for n in range(progress.best_epoch))
    trained_ids = {joined.ids[index] for batches in epochs for batch in batches for index in batch}
    sizes = Counter(map(corpus_of, trained_ids))
    sources = [start, *(partners if trained.model.keeps_partners else [])]
    inherited = [label for folder in sources if folder for label in lineage.trained_on(folder)]
    sizes_by_label = {label: sizes[corpus] for corpus, label in labels.items() if sizes[corpus]}
    started_from = None
    if start:
        before = RUN.read_json(start / DESCRIPTION)
        started_from = {"training": before["recipe"]["training"], **before["facts"]}
    facts = {
        "seed": seed,
        "hardware": describe_device(hardware),
        "epochs": len(progress.history),
        "best_epoch": progress.best_epoch,
        "puzzles": {"train": len(trained_ids), "validation": len(data.validation)},
        "trained_on": list(dict.fromkeys([*inherited, *sizes_by_label])),
        "by_corpus": sizes_by_label,
        "started_from": started_from,
    }
    save_run(output, trained, facts, partners)
    sentences = (
        sentence
        for corpus, path in zip(labels, puzzles, strict=True)
        for puzzle in stream_puzzles(path)
        if f"{corpus}/{puzzle.id}" in trained_ids
        for sentence in sentences_in(puzzle)
    )
    (Learnt.of(sentences) | lineage.learnt_alone(start)).write(output / LEARNT)
    write_text(output / HISTORY, "".join(json.dumps(epoch) + "\n" for epoch in progress.history))
    checkpoints.discard()


if __name__ == "__main__":
    run(main)
