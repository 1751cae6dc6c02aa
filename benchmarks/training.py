"""An epoch of InsertGNN, against PyG's stock layers fed by PyG's DataLoader."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import nn
from torch.nn.utils import parameters_to_vector
from torch_geometric.data import Data
from torch_geometric.loader import DataLoader

from benchmarks.harness import Agreement, Ratio, race
from benchmarks.plain_insertgnn import with_stock_layers
from benchmarks.texts import Texts, puzzles_of, recipe_of
from seamline.embedding.checkpoint import fetch
from seamline.graphs.insertion import build_insertion_graphs
from seamline.models.solver import Solver
from seamline.training.loop import epoch_batches, fit
from seamline.training.setup import start_run

REPEATS = 32  # of each question, so that an epoch has its real size without minutes of embedding
ROUNDS = 21  # an epoch takes about a second, so each round is easily disturbed


def ratios(texts: Texts) -> Iterator[Ratio]:
    recipe, cpu = recipe_of("insertgnn"), torch.device("cpu")
    settings = recipe.training.model_copy(update={"epochs": 1, "averaging": 0})
    once = list(zip(*puzzles_of(texts.abstracts(150), "insertion"), strict=True))
    puzzles = [replace(puzzle, id=str(n)) for n, (puzzle, _) in enumerate(once * REPEATS)]
    answers = [replace(answer, id=str(n)) for n, (_, answer) in enumerate(once * REPEATS)]
    graphs, encoder = build_insertion_graphs(puzzles), fetch(recipe.features.encoder)
    with TemporaryDirectory() as cache_dir:
        run, data = start_run(recipe, graphs, answers, encoder, 0, Path(cache_dir), cpu)
    vectors = data.examples.vectors
    assert vectors is not None
    dataset = [
        Data(vectors[graph.text], graph.edge_index, is_slot=graph.is_slot, y=answer.slot)
        for graph, answer in zip(graphs.graphs, answers, strict=True)
    ]

    def plainly(model: Solver) -> torch.Tensor:
        batches = iter(DataLoader(dataset, batch_sampler=epoch_batches(data, settings, 0, 1)))
        rate, decay = settings.learning_rate, settings.weight_decay
        optimizer = torch.optim.Adam(model.parameters(), rate, weight_decay=decay)
        torch.manual_seed(0)
        for batch in batches:
            optimizer.zero_grad()
            model.loss(batch, batch.y.tolist()).backward()
            optimizer.step()
        return parameters_to_vector(model.parameters()).detach()

    def ours(model: Solver) -> torch.Tensor:
        torch.manual_seed(0)
        fit(model, data, settings, 0, None)
        return parameters_to_vector(model.parameters()).detach()

    stock = [with_stock_layers(run.model).train() for _ in range(ROUNDS)]
    own = [deepcopy(run.model) for _ in range(ROUNDS)]
    timed = race(lambda: plainly(stock.pop()), lambda: ours(own.pop()), ROUNDS)
    # The two draw their masks differently, so their weights can agree only without dropout.
    # Adam makes a whole step of a gradient that is mere rounding, so they need float64 too.
    data.examples.vectors = vectors.double()
    for graph in dataset:
        graph.x = graph.x.double()
    for layer in run.model.double().modules():
        if isinstance(layer, nn.Dropout):
            layer.p = 0
    theirs = plainly(with_stock_layers(run.model).train())
    holds, evidence = replace(timed, theirs=theirs, ours=ours(run.model)).within(1e-7)
    agreement = Agreement(holds, f"{evidence}, in float64 without dropout")
    work = f"A training epoch of InsertGNN, {len(puzzles):,} questions"
    yield timed.ratio(work, "PyG's `DataLoader` and stock layers", 1.5, agreement)
