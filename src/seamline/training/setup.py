"""From a recipe and a corpus to an untrained run and the data to fit it on."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import prod
from pathlib import Path

import torch

from seamline.config.schema import Recipe, Training
from seamline.corpora.overlap import HeldOut
from seamline.corpora.records import Answer
from seamline.corpora.splits import sampled
from seamline.embedding.encoder import Encoder
from seamline.embedding.words import Vocabulary, encoder_vectors, glove_vectors
from seamline.graphs.examples import Examples, training_words
from seamline.graphs.store import GraphSet
from seamline.models.registry import options_of
from seamline.models.solver import Inputs
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.run_folder import DESCRIPTION, RUN
from seamline.training.epochs import TrainingData
from seamline.training.runs import Run, build_model

log = logging.getLogger(__name__)


def gather(
    corpora: Mapping[str, tuple[GraphSet, list[Answer]]], settings: Training
) -> tuple[GraphSet, list[Answer]]:
    """Several corpora as one, with the answers that a run may learn from. Ids become NAME/ID.

    An orderer does not train on a document that another of its corpora holds out.
    """
    graphs, answers = GraphSet(), []
    for name, (own, known) in corpora.items():
        graphs.extend(own, f"{name}/")
        known = sampled(known, "train", settings.limit)
        known = sampled(known, "validation", settings.validation_limit)
        answers += [replace(answer, id=f"{name}/{answer.id}") for answer in known]
    if len(corpora) > 1 and answers[0].order is not None:
        texts = list(graphs.texts)
        sentences = [[texts[text] for text in graph.text.tolist()] for graph in graphs.graphs]
        held_out = HeldOut(sentences[index] for index in graphs.indices("validation", "test"))
        seen = {graphs.ids[i] for i in graphs.indices("train") if sentences[i] in held_out}
        log.info("left out %d training documents that repeat a held-out one", len(seen))
        answers = [answer for answer in answers if answer.id not in seen]
    return graphs, answers


def start_run(
    recipe: Recipe,
    graphs: GraphSet,
    answers: Iterable[Answer],
    encoder: Checkpoint,
    seed: int,
    cache_dir: Path,
    device: torch.device,
    start: Path | None = None,
) -> tuple[Run, TrainingData]:
    """`start` is a run whose weights are to be loaded, so its vocabulary is kept."""
    options = options_of(recipe)
    vectors, vocabulary = None, None
    if options.reads_vectors and graphs.ids:
        frozen = Encoder(encoder, recipe.features.pooling, cache_dir, device)
        vectors = frozen.vectors(list(graphs.texts))
    if options.reads_words:
        words = start and RUN.read_json(start / DESCRIPTION)["vocabulary"]
        vocabulary = Vocabulary(words) if words else Vocabulary.learn(training_words(graphs))
    inputs = Inputs(0 if vectors is None else vectors.size(1), len(vocabulary or ()), encoder)

    torch.manual_seed(seed)
    model = build_model(recipe, inputs)
    model.cache_dir = cache_dir
    if vocabulary is not None:
        size, glove = model.words.embedding_dim, recipe.features.word_vectors
        model.words.weight.data = (
            glove_vectors(vocabulary, size, Path(glove).expanduser())
            if glove
            else encoder_vectors(vocabulary, size, encoder)
        )

    answer_of = {answer.id: answer for answer in answers}
    train, validation = (
        {i: answer_of[graphs.ids[i]] for i in graphs.indices(split) if graphs.ids[i] in answer_of}
        for split in ("train", "validation")
    )
    data = TrainingData(
        Examples(graphs, vectors, vocabulary),
        {index: answer.value for index, answer in train.items()},
        {index: answer.value for index, answer in validation.items()},
        _weights(train, recipe.training.weights),
    )
    model.survey([(answer.group, data.examples.texts(index)) for index, answer in train.items()])
    return Run(recipe, inputs, vocabulary, model.to(device)), data


def corpus_of(key: str) -> str:
    """Of a puzzle's id, as `gather` leaves it."""
    return key.partition("/")[0]


def _weights(answers: Mapping[int, Answer], weights: Mapping[str, float]) -> dict[int, float]:
    """A corpus's weight times a genre's."""
    names = {i: {corpus_of(answer.id), answer.genre or ""} for i, answer in answers.items()}
    if unused := sorted(weights.keys() - {name for own in names.values() for name in own}):
        log.info("no corpus or genre takes the weight of %s", ", ".join(unused))
    found = {i: prod(weights.get(name, 1.0) for name in own) for i, own in names.items()}
    return {index: weight for index, weight in found.items() if weight != 1}
