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
    """Return several corpora as one, with the answers that a run may use. Ids become NAME/ID.

    An orderer does not train on a document that another of its corpora holds out.
    """
    graphs, answers = GraphSet(), []
    for name, (corpus_graphs, corpus_answers) in corpora.items():
        graphs.extend(corpus_graphs, f"{name}/")
        kept = sampled(corpus_answers, "train", settings.limit)
        kept = sampled(kept, "validation", settings.validation_limit)
        answers += [replace(answer, id=f"{name}/{answer.id}") for answer in kept]
    if len(corpora) > 1 and answers[0].order is not None:  # which only ordering's answers have
        texts = list(graphs.texts)
        sentences = [[texts[text] for text in graph.text.tolist()] for graph in graphs.graphs]
        held_out = HeldOut(sentences[index] for index in graphs.indices("validation", "test"))
        repeats = {graphs.ids[i] for i in graphs.indices("train") if sentences[i] in held_out}
        log.info("left out %d training documents that repeat a held-out one", len(repeats))
        answers = [answer for answer in answers if answer.id not in repeats]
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
    """Return an untrained run, and the data to fit it on.

    `start` is a run whose weights are to be loaded later, so its vocabulary is kept.
    """
    options = options_of(recipe)
    vectors, vocabulary = None, None
    if options.reads_vectors and graphs.ids:
        frozen = Encoder(encoder, recipe.features.pooling, cache_dir, device)
        vectors = frozen.vectors(list(graphs.texts))
    if options.reads_words:
        words = RUN.read_json(start / DESCRIPTION)["vocabulary"] if start else None
        vocabulary = Vocabulary(words) if words else Vocabulary.learn(training_words(graphs))
    inputs = Inputs(
        vector_size=0 if vectors is None else vectors.size(1),
        vocabulary_size=0 if vocabulary is None else len(vocabulary),
        encoder=encoder,
    )

    torch.manual_seed(seed)
    model = build_model(recipe, inputs)
    model.cache_dir = cache_dir
    if vocabulary is not None:
        size = model.words.embedding_dim
        glove = recipe.features.word_vectors
        if glove:
            model.words.weight.data = glove_vectors(vocabulary, size, Path(glove).expanduser())
        else:
            model.words.weight.data = encoder_vectors(vocabulary, size, encoder)

    answer_of = {answer.id: answer for answer in answers}
    train = _answers_in("train", graphs, answer_of)
    validation = _answers_in("validation", graphs, answer_of)
    data = TrainingData(
        Examples(graphs, vectors, vocabulary),
        {index: answer.value for index, answer in train.items()},
        {index: answer.value for index, answer in validation.items()},
        _weights(train, recipe.training.weights),
    )
    model.survey([(answer.group, data.examples.texts(index)) for index, answer in train.items()])
    return Run(recipe, inputs, vocabulary, model.to(device)), data


def corpus_of(key: str) -> str:
    """Return the name of the corpus in a puzzle's id, as `gather` leaves it."""
    return key.partition("/")[0]


def _answers_in(split: str, graphs: GraphSet, answer_of: Mapping[str, Answer]) -> dict[int, Answer]:
    """Return the answers to a split's puzzles, by the index of each puzzle's graph."""
    ids = {index: graphs.ids[index] for index in graphs.indices(split)}
    return {index: answer_of[key] for index, key in ids.items() if key in answer_of}


def _weights(answers: Mapping[int, Answer], weights: Mapping[str, float]) -> dict[int, float]:
    """Return each puzzle's weight, which is its corpus's times its genre's, unless that is 1."""
    puzzle_weights = {}
    unused = set(weights)
    for index, answer in answers.items():
        names = {corpus_of(answer.id), answer.genre or ""}
        unused -= names
        weight = prod(weights.get(name, 1.0) for name in names)
        if weight != 1:
            puzzle_weights[index] = weight
    if unused:
        log.info("no corpus or genre takes the weight of %s", ", ".join(sorted(unused)))
    return puzzle_weights
