"""The stages between puzzles and graphs that a recipe needs, and the names of their files.

Each holds only the settings that affect it, so rows share whatever work they have in common.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from seamline.config.schema import GraphShape, Recipe, View
from seamline.models.registry import options_of
from seamline.runtime.choices import Task
from seamline.runtime.hashing import value_hash


@dataclass(frozen=True)
class Embedding:
    """The settings of the stage that turns texts into vectors."""

    encoder: str
    pooling: str
    resolution: str | None  # PARSER-COREFERENCE of the text to read; None for the original
    graphs: "Graphs | None" = None  # for insertion, whose texts are its graphs'

    @property
    def key(self) -> str:
        """Return the name that these settings have in the workflow's file names."""
        texts = self.resolution or "original"
        if self.graphs:
            texts = self.graphs.key
        return f"{encoder_key(self.encoder)}-{self.pooling}-{texts}"


@dataclass(frozen=True)
class Graphs:
    """The settings of the stage that turns puzzles into graphs."""

    shape: GraphShape | None  # None for insertion
    resolution: str | None
    embedding: Embedding | None
    view: View = "slots"
    # Of the training and the validation puzzles, so that no others are encoded or solved.
    limit: int | None = None
    validation_limit: int | None = None

    @property
    def key(self) -> str:
        """Return the name that these settings have in the workflow's file names."""
        if self.shape is None:
            validation = self.validation_limit and f"v{self.validation_limit}"
            parts = self.view, self.resolution, self.limit, validation
            return "-".join(str(part) for part in parts if part)
        content = [self.shape.model_dump(), self.resolution, self.embedding and self.embedding.key]
        return f"{self.shape.edges}-{value_hash(content)[:8]}"


@dataclass(frozen=True)
class Preparation:
    graphs: Graphs
    embedding: Embedding | None  # for the model's input, the graph's edges, or both


def encoder_key(encoder: str) -> str:
    """Return a short name for an encoder that is safe in a file name, and ends in a hash."""
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', Path(encoder).name)[:40]}-{value_hash(encoder)[:6]}"


def graphs_for(recipe: Recipe, files: list[Path]) -> Path:
    """Return the file of graphs that a recipe reads, out of those of its whole sweep."""
    if len(files) == 1:
        return files[0]
    keys = {preparation_of(recipe, task).graphs.key for task in get_args(Task)}
    return next(path for path in files if path.stem in keys)


def preparation_of(recipe: Recipe, task: Task) -> Preparation:
    """Return the settings of the graphs and the vectors that a recipe needs for a task."""
    options = options_of(recipe)
    features = recipe.features
    if task == "insertion":
        parsed = f"{features.parser}-{features.coreference}" if options.view == "entities" else None
        limits = recipe.training.limit, recipe.training.validation_limit
        graphs = Graphs(None, parsed, None, options.view, *limits)
        vectors = Embedding(features.encoder, features.pooling, None, graphs)
        return Preparation(graphs, vectors if options.reads_vectors else None)

    resolved_text = features.coreference != "none" and features.encoder_reads == "resolved"
    needs_parse = resolved_text or features.entities or features.edges == "shared_entity"
    resolution = f"{features.parser}-{features.coreference}" if needs_parse else None
    embedding = Embedding(features.encoder, features.pooling, resolution if resolved_text else None)
    links_nearest = features.edges == "nearest"
    shape = GraphShape(
        resolved_text=resolved_text,
        edges=features.edges,
        neighbours=features.neighbours if links_nearest else 0,
        entities=features.entities,
    )
    return Preparation(
        Graphs(shape, resolution, embedding if links_nearest else None),
        embedding if links_nearest or options.reads_vectors else None,
    )
