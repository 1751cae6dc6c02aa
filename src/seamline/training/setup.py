"""From a recipe and a corpus to an untrained run and the data to fit it on."""

from collections.abc import Iterable
from pathlib import Path

import torch

from seamline.config.schema import Recipe
from seamline.corpora.records import Answer
from seamline.embedding.checkpoint import Checkpoint
from seamline.embedding.encoder import Encoder
from seamline.embedding.words import Vocabulary, encoder_vectors, glove_vectors
from seamline.graphs.examples import Examples, training_words
from seamline.graphs.store import GraphSet
from seamline.models.registry import lookup
from seamline.models.solver import Inputs
from seamline.training.loop import TrainingData
from seamline.training.runs import Run, build_model


def start_run(
    recipe: Recipe,
    graphs: GraphSet,
    answers: Iterable[Answer],
    encoder: Checkpoint,
    seed: int,
    cache_dir: Path,
    device: torch.device,
) -> tuple[Run, TrainingData]:
    options = lookup(recipe.model).options.model_validate(recipe.options)
    vectors, vocabulary = None, None
    if options.reads_vectors:
        frozen = Encoder(encoder, recipe.features.pooling, cache_dir, device)
        vectors = frozen.vectors(list(graphs.texts))
    if options.reads_words:
        vocabulary = Vocabulary.learn(training_words(graphs))
    inputs = Inputs(0 if vectors is None else vectors.size(1), len(vocabulary or ()), encoder)

    torch.manual_seed(seed)
    model = build_model(recipe, inputs)
    if vocabulary is not None:
        size, glove = model.words.embedding_dim, recipe.features.word_vectors
        model.words.weight.data = (
            glove_vectors(vocabulary, size, Path(glove).expanduser())
            if glove
            else encoder_vectors(vocabulary, size, encoder)
        )

    answer_of = {answer.id: answer.value for answer in answers}
    train, validation = (
        {index: answer_of[graphs.ids[index]] for index in graphs.indices(split)}
        for split in ("train", "validation")
    )
    data = TrainingData(Examples(graphs, vectors, vocabulary), train, validation)
    return Run(recipe, inputs, vocabulary, model.to(device)), data
