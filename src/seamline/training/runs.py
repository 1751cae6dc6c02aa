"""A trained run: a folder that holds all that is needed to rebuild its model."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib import import_module
from pathlib import Path

import safetensors
import safetensors.torch
import torch

from seamline import precision
from seamline.config.schema import Recipe
from seamline.embedding.checkpoint import Checkpoint
from seamline.embedding.encoder import Encoder
from seamline.embedding.words import Vocabulary
from seamline.errors import DamagedFileError, SeamlineError
from seamline.evaluation.predictions import Prediction
from seamline.graphs.examples import Examples
from seamline.graphs.store import GraphSet
from seamline.hashing import file_sha256, value_hash
from seamline.models.registry import lookup, options_of
from seamline.models.solver import Guess, Inputs, Solver, device_of
from seamline.storage import Row, atomic, batched
from seamline.training.run_files import DESCRIPTION, PARTNER, RUN, WEIGHTS, copy_run

# Beam search holds beams x sentences x hidden numbers for each puzzle.
PREDICTION_BATCH = 32


@dataclass
class Run:
    recipe: Recipe
    inputs: Inputs
    vocabulary: Vocabulary | None
    model: Solver

    def examples(self, graphs: GraphSet, cache_dir: Path | None, device: torch.device) -> Examples:
        vectors, self.model.cache_dir = None, cache_dir
        if options_of(self.recipe).reads_vectors:
            encoder = Encoder(self.inputs.encoder, self.recipe.features.pooling, cache_dir, device)
            vectors = encoder.vectors(list(graphs.texts))
        return Examples(graphs, vectors, self.vocabulary)


def build_model(recipe: Recipe, inputs: Inputs) -> Solver:
    entry = lookup(recipe.model)
    model_class = getattr(import_module(entry.module), entry.path.partition(":")[2], None)
    if not (isinstance(model_class, type) and Solver in model_class.__mro__):
        raise SeamlineError(f"{entry.path} is no subclass of seamline.models.solver.Solver")
    return model_class(options_of(recipe), inputs)


@torch.no_grad()
def predict(model: Solver, examples: Examples, indices: Sequence[int]) -> list[Guess]:
    model.eval()
    device = device_of(model)
    batches = (examples.batch(part, device) for part in batched(indices, PREDICTION_BATCH))
    with precision.arithmetic(device, enabled=device.type == "cuda"):
        return [guess for batch in batches for guess in model.predict(batch)]


def predictions_of(model: Solver, examples: Examples, indices: Sequence[int]) -> list[Prediction]:
    predictions = []
    for index, guess in zip(indices, predict(model, examples, indices), strict=True):
        fields = dict(vars(guess))
        fields["order" if isinstance(guess.answer, list) else "slot"] = fields.pop("answer")
        predictions.append(Prediction(examples.graphs.ids[index], **fields))
    return predictions


def save_run(folder: Path, run: Run, facts: Row, partner: Path | None = None) -> None:
    """`facts` say how it was trained, for the tables. `partner` is the run that it has joined."""
    if partner:
        copy_run(partner, folder / PARTNER, [WEIGHTS, DESCRIPTION])
    weights = {name: value.cpu().contiguous() for name, value in run.model.stored_weights().items()}
    with atomic(folder / WEIGHTS) as partial:
        partial.write_bytes(safetensors.torch.save(weights))
    description = {
        "recipe": run.recipe.model_dump(mode="json"),
        "inputs": asdict(run.inputs),
        "facts": facts,
        "partner": PARTNER if partner else None,
        "vocabulary": run.vocabulary.words if run.vocabulary else None,
    }
    RUN.write_json(folder / DESCRIPTION, description)


def revision_of(folder: Path) -> str:
    """A hash of all that decides a stored run's answers."""
    description = RUN.read_json(folder / DESCRIPTION)
    encoder, options = description["inputs"]["encoder"], description["recipe"]["options"]
    return value_hash([file_sha256(folder / WEIGHTS), options, encoder["revision"]])


def join(model: Solver, partner: Path, device: torch.device) -> None:
    model.join(load_run(partner, device).model, revision_of(partner))


def load_run(folder: Path, device: torch.device) -> Run:
    description = RUN.read_json(folder / DESCRIPTION)
    recipe, stored = Recipe.model_validate(description["recipe"]), description["inputs"]
    inputs = Inputs(**stored | {"encoder": Checkpoint(**stored["encoder"])})
    model = build_model(recipe, inputs)
    if partner := description.get("partner"):
        join(model, folder / partner, device)
    try:
        model.load_weights(safetensors.torch.load_file(folder / WEIGHTS))
    except (safetensors.SafetensorError, RuntimeError) as error:
        raise DamagedFileError(f"{folder / WEIGHTS} is damaged: {error}") from error
    model.settle()
    words = description["vocabulary"]
    vocabulary = None if words is None else Vocabulary(words)
    return Run(recipe, inputs, vocabulary, model.to(device))
