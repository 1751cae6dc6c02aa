"""Seamline's own models in the workflow. They answer through the core that the tool calls."""

from abc import abstractmethod
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Batch

from seamline.inference.answers import Shuffled
from seamline.inference.backend import Pretrained
from seamline.inference.inserter import Inserter, as_inserter
from seamline.inference.judge import Judge
from seamline.inference.loading import Core, load_on
from seamline.inference.orderer import Orderer
from seamline.models.insertion.slots import questions_of, texts_of
from seamline.models.ordering.numbering import sources
from seamline.models.remembered import remembering
from seamline.models.solver import Guess, Solver


class CoreSolver(Solver):
    """A solver that predicts through its core: an Orderer, a Judge or an Inserter."""

    @property
    @abstractmethod
    def core(self) -> Core:
        """Return the orderer, judge or inserter that answers with the present weights."""

    @classmethod
    def shipped(cls, folder: Path, device: torch.device, alone: bool) -> Solver:
        return Shipped(load_on(folder, device.type, alone))

    def predict(self, batch: Batch) -> list[Guess]:
        """Return the core's best order or slot for each puzzle, using the cache of scores."""
        core = self.core
        if isinstance(core, Orderer) and not holds_questions(batch):
            rankings = remembering(core, self.cache_dir).rank(shuffled_in(batch))
            return [
                Guess(ranking.orders[0], ranking.chances[0], precedence=ranking.precedence)
                for ranking in rankings
            ]
        placements = remembering(as_inserter(core), self.cache_dir).place(questions_of(batch))
        guesses = []
        for slot, chances, fits in placements:
            confidence = chances[slot] if chances else None
            guesses.append(Guess(slot, confidence, chances, fits=fits))
        return guesses


class Shipped(CoreSolver):
    """A shipped model, which only predicts, on the back end that the tool would choose."""

    def __init__(self, core: Core) -> None:
        super().__init__()
        self._core = core
        parts = (core.orderer, core.judge) if isinstance(core, Inserter) else (core,)
        networks: list[Pretrained] = [part.reader.network for part in parts if part]
        if isinstance(core, Inserter) and core.likelihood:
            networks.append(core.likelihood.model)
        if "onnx" in networks[0].arithmetic:
            self.arithmetic = ", ONNX Runtime in 8 bits"

    @property
    def core(self) -> Core:
        return self._core


def core_of(partner: Solver, revision: str) -> Orderer | Judge:
    """Return a trained partner's orderer or judge, with the revision by which it is cached."""
    assert isinstance(partner, CoreSolver)
    core = partner.eval().core
    assert not isinstance(core, Inserter)
    return replace(core, revision=revision)


def holds_questions(batch: Batch) -> bool:
    """Say whether its puzzles are for insertion. Only those for ordering number their sentences."""
    return "source" not in batch


def shuffled_in(batch: Batch) -> list[Shuffled]:
    """Return each puzzle's sentences in the puzzle's order, which is not that of its nodes."""
    documents = []
    for texts, puzzle_index in zip(texts_of(batch), sources(batch), strict=True):
        nodes_in_puzzle_order = np.argsort(puzzle_index)
        documents.append(Shuffled([texts[node] for node in nodes_in_puzzle_order]))
    return documents


def as_array(weights: Tensor) -> np.ndarray:
    return weights.detach().cpu().double().numpy()
