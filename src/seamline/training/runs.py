"""A trained run: a folder that holds all that is needed to rebuild its model."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors
import safetensors.torch
import torch

from seamline.config.schema import Recipe
from seamline.corpora.predictions import Prediction
from seamline.embedding.encoder import Encoder
from seamline.embedding.words import Vocabulary
from seamline.errors import DamagedFileError, SeamlineError
from seamline.graphs.examples import Examples
from seamline.graphs.store import GraphSet
from seamline.models.registry import model_class, options_of
from seamline.models.solver import Guess, Inputs, Solver, device_of
from seamline.runtime import precision
from seamline.runtime.atomic import atomic
from seamline.runtime.batching import batched
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.progress import Pace
from seamline.runtime.run_folder import (
    DESCRIPTION,
    PARTNER,
    RUN,
    SHIPPED,
    WEIGHTS,
    copy_partner,
    partners_of,
    revision_of,
)
from seamline.runtime.versioned import Row

# Beam search holds beams x sentences x hidden numbers for each puzzle.
PREDICTION_BATCH = 32


@dataclass
class Run:
    """A model, with the recipe, the sizes and the vocabulary that it was built from."""

    recipe: Recipe
    inputs: Inputs
    vocabulary: Vocabulary | None
    model: Solver

    def examples(self, graphs: GraphSet, cache_dir: Path | None, device: torch.device) -> Examples:
        """Return the model's inputs for these graphs, and give the model the cache folder."""
        self.model.cache_dir = cache_dir
        vectors = None
        if options_of(self.recipe).reads_vectors:
            encoder = Encoder(self.inputs.encoder, self.recipe.features.pooling, cache_dir, device)
            vectors = encoder.vectors(list(graphs.texts))
        return Examples(graphs, vectors, self.vocabulary)


def build_model(recipe: Recipe, inputs: Inputs) -> Solver:
    """Return a new, untrained model of the recipe's class and options."""
    build: Callable[..., Solver] = model_class(recipe.model)
    return build(options_of(recipe), inputs)


@torch.no_grad()
def predict(
    model: Solver, examples: Examples, indices: Sequence[int], name: str | None = None
) -> list[Guess]:
    """Return the model's guess for each of these puzzles. With a `name`, show the progress."""
    model.eval()
    device = device_of(model)
    pace = Pace(name, len(indices)) if name else None
    guesses: list[Guess] = []
    with precision.arithmetic(device, enabled=device.type == "cuda"):
        for part in batched(indices, PREDICTION_BATCH):
            guesses += model.predict(examples.batch(part, device))
            if pace:
                pace.report(len(guesses), f"{len(guesses):,} of {len(indices):,} puzzles")
    return guesses


def predictions_of(
    model: Solver, examples: Examples, indices: Sequence[int], name: str | None = None
) -> list[Prediction]:
    """Return the model's guesses as the records that the workflow stores."""
    predictions = []
    for index, guess in zip(indices, predict(model, examples, indices, name), strict=True):
        fields = {key: value for key, value in vars(guess).items() if key != "fits"}
        answer_field = "order" if isinstance(guess.answer, list) else "slot"
        fields[answer_field] = fields.pop("answer")
        predictions.append(Prediction(examples.graphs.ids[index], **fields))
    return predictions


def save_run(folder: Path, run: Run, facts: Row, partners: Sequence[Path] = ()) -> None:
    """Write a run to `folder`.

    `facts` say how it was trained, for the tables. `partners` are the runs that it joined.
    """
    kept = partners if run.model.keeps_partners else []
    # The partners' folders: the first has no number, and the others count from 2.
    names = [f"{PARTNER}-{number + 1}" if number else PARTNER for number in range(len(kept))]
    for partner, name in zip(kept, names, strict=True):
        copy_partner(partner, folder / name)
    weights = {name: value.cpu().contiguous() for name, value in run.model.stored_weights().items()}
    with atomic(folder / WEIGHTS) as partial:
        partial.write_bytes(safetensors.torch.save(weights))
    description = {
        "recipe": run.recipe.model_dump(mode="json"),
        "inputs": asdict(run.inputs),
        "facts": facts,
        "partners": names,
        "vocabulary": run.vocabulary.words if run.vocabulary else None,
    }
    RUN.write_json(folder / DESCRIPTION, description)


def join(model: Solver, partner: Path, device: torch.device) -> None:
    """Load the run in the folder `partner`, and hand its model to `model`."""
    model.join(load_run(partner, device, alone=True).model, revision_of(partner))


def load_weights(model: Solver, folder: Path) -> None:
    try:
        model.load_weights(safetensors.torch.load_file(folder / WEIGHTS))
    except (safetensors.SafetensorError, RuntimeError) as error:
        raise DamagedFileError(f"{folder / WEIGHTS} is damaged: {error}") from error


def start_from(run: Run, folder: Path) -> None:
    """Load the weights in `folder` into a run that is about to be trained.

    Stored weights are differences from their encoder's, so its revision must be the same.
    """
    revision = RUN.read_json(folder / DESCRIPTION)["inputs"]["encoder"]["revision"]
    if revision != run.inputs.encoder.revision:
        raise SeamlineError(
            f"{folder} was trained over revision {revision} of its encoder, and this row reads "
            f"{run.inputs.encoder.revision}; name that revision in `features.encoder`"
        )
    try:
        load_weights(run.model, folder)
    except DamagedFileError as error:
        raise SeamlineError(
            f"cannot start from {folder}: this row's `options` give other sizes, or {error}"
        ) from error


def load_run(folder: Path, device: torch.device, alone: bool = False) -> Run:
    """Return the run in `folder`, ready to predict. `alone` leaves out the runs that it uses."""
    description = RUN.read_json(folder / DESCRIPTION)
    recipe = Recipe.model_validate(description["recipe"])
    encoder = Checkpoint(**description["inputs"]["encoder"])
    inputs = Inputs(**description["inputs"] | {"encoder": encoder})
    if folder.resolve().is_relative_to(SHIPPED):
        shipped = model_class(recipe.model).shipped(folder, device, alone)
        return Run(recipe, inputs, None, shipped.to(device))
    model = build_model(recipe, inputs)
    if not alone:
        for partner in partners_of(folder):
            join(model, partner, device)
    load_weights(model, folder)
    model.settle()
    words = description["vocabulary"]
    vocabulary = None if words is None else Vocabulary(words)
    return Run(recipe, inputs, vocabulary, model.to(device))
