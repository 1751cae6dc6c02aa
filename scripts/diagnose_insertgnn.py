"""Ask what InsertGNN can learn, by planting the answer in a corpus's vectors. No test data is read.

Each run's recipe is trained afresh for each trial. A planted mark is one fixed direction, as long
as a vector, added to the segment on one side of the true slot. For the likeness, the segment before
the true slot takes the missing sentence's own vector, so only a comparison can find it.

Usage: python scripts/diagnose_insertgnn.py results/full/corpora/arxiv results/full/runs/insertgnn
"""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor
from torch.nn.functional import normalize

from seamline.corpora.records import read_answers
from seamline.evaluation.markdown import table
from seamline.graphs.examples import Examples
from seamline.graphs.store import load_graphs
from seamline.runtime.run_folder import run_in
from seamline.training.epochs import TrainingData
from seamline.training.loop import fit
from seamline.training.runs import Run, build_model, load_run, predict
from seamline.training.setup import start_run

CPU = torch.device("cpu")
FEW, STEPS = 64, 400  # questions to learn by heart, and the steps that it is given
PLANTED_EPOCHS = 20

Planting = Callable[[Tensor, Tensor], Tensor]  # from a segment's vector and the sentence's


def planted(data: TrainingData, side: int, plant: Planting) -> TrainingData:
    """Empty segments share one vector, so a question with one beside its true slot is left out."""
    graphs, vectors = data.examples.graphs, data.examples.vectors
    assert vectors is not None
    changed = vectors.clone()

    def kept(answers: Mapping[int, int]) -> dict[int, int]:
        found = {}
        for index, slot in answers.items():
            triple = graphs.graphs[index].text[2 * slot : 2 * slot + 3]
            if vectors[triple].any(1).all():
                changed[triple[1 + side]] = plant(vectors[triple[1 + side]], vectors[triple[1]])
                found[index] = slot
        return found

    train, validation = kept(data.train), kept(data.validation)
    return TrainingData(Examples(graphs, changed, None), train, validation)


def accuracy(run: Run, examples: Examples, answers: Mapping[int, int]) -> str:
    guesses = predict(run.model, examples, list(answers))
    right = (guess.answer == slot for guess, slot in zip(guesses, answers.values(), strict=True))
    return f"{100 * fmean(right):.1f}"


def trained_afresh(run: Run, data: TrainingData, epochs: int) -> Run:
    torch.manual_seed(0)
    fresh = replace(run, model=build_model(run.recipe, run.inputs))
    settings = run.recipe.training.model_copy(update={"epochs": epochs, "patience": None})
    fit(fresh.model, replace(data, validation={}), settings, 0, None)
    return fresh


def trials(run: Run, data: TrainingData) -> dict[str, str]:
    examples = data.examples
    guesses = predict(run.model, examples, list(data.validation))
    ties = [(each.probabilities or []).count(each.confidence or 0) > 1 for each in guesses]
    found = {
        "as trained, its training questions": accuracy(run, examples, data.train),
        "as trained, validation": accuracy(run, examples, data.validation),
        "there, the best two slots tie": f"{100 * fmean(ties):.1f}",
    }
    few = replace(data, train=dict(list(data.train.items())[:FEW]))
    found[f"{FEW} questions, by heart"] = accuracy(
        trained_afresh(run, few, STEPS), examples, few.train
    )
    generator = torch.Generator().manual_seed(0)
    mark = normalize(torch.randn(run.inputs.vector_size, generator=generator), dim=0)
    plantings: dict[str, tuple[int, Planting]] = {
        "a mark before the slot": (-1, lambda own, _: own + own.norm() * mark),
        "a mark after the slot": (1, lambda own, _: own + own.norm() * mark),
        "a likeness before the slot": (-1, lambda _, sentence: sentence),
    }
    for name, (side, plant) in plantings.items():
        own = planted(data, side, plant)
        fresh = trained_afresh(run, own, PLANTED_EPOCHS)
        found[name] = accuracy(fresh, own.examples, own.validation)
    return found


def main(corpus: Path, runs: list[Path], cache_dir: Path) -> None:
    torch.set_flush_denormal(True)
    graphs = load_graphs(corpus / "graphs/slots.pt")
    answers = read_answers(corpus / "answers.parquet", ["train", "validation"])
    columns = []
    for folder in runs:
        run = load_run(run_in(folder), CPU)
        _, data = start_run(run.recipe, graphs, answers, run.inputs.encoder, 0, cache_dir, CPU)
        columns.append(trials(run, data))
    lines = ([name, *(column[name] for column in columns)] for name in columns[0])
    print(table(["Trial (%)", *(f"`{folder.name}`" for folder in runs)], lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--cache-dir", type=Path, default=Path("results/cache"))
    main(**vars(parser.parse_args()))
