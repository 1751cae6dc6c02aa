"""Gathering the facts about a preset's figures. Files go by name and checksum, not by path."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from seamline.config.chat_options import ChatOptions
from seamline.config.schema import Recipe
from seamline.corpora.lineage import trained_on
from seamline.corpora.predictions import PREDICTIONS
from seamline.evaluation.facts import ChatFacts, CorpusFacts, Facts, Quotation, RowFacts, Usage
from seamline.evaluation.manifest import CorpusFiles, Manifest, RowFiles
from seamline.evaluation.stage_summaries import PIPELINE, SELECTION
from seamline.models.registry import options_of
from seamline.runtime.hashing import file_sha256
from seamline.runtime.paths import resource
from seamline.runtime.pretrained import Checkpoint, read_checkpoint
from seamline.runtime.run_folder import DESCRIPTION, HISTORY, RUN, partners_of
from seamline.runtime.versioned import Row


@cache
def published() -> Row:
    """Return the papers' figures that ship with Seamline, by row."""
    return yaml.safe_load(resource("published.yaml").read_text(encoding="utf-8"))


def quotation_of(row: str, manifest: Manifest) -> Row:
    """Return a row's published `figures` and their `source`: the config's, or else ours."""
    if row in manifest.published:
        return manifest.published[row].model_dump()
    return published().get(row, {})


def collect_facts(manifest: Manifest) -> Facts:
    """Return what the tables say of how a preset's corpora and rows were made."""
    rows: dict[str, RowFacts] = {}
    for name, files in manifest.rows.items():  # members come before what is made of them
        row = _row(name, files, manifest)
        rows[name] = row
        for member in files.members:
            row.named_for += rows[member].named_for
            row.corpora += rows[member].corpora
    return Facts(
        preset=manifest.preset,
        departures=manifest.departures,
        corpora={name: _corpus(files) for name, files in manifest.corpora.items()},
        rows=rows,
        audit=manifest.audit,
        protocols=manifest.protocols,
        insertion_tables=manifest.insertion_tables,
        references=manifest.references,
        references_by_corpus=manifest.references_by_corpus,
        quoted={
            name: Quotation(label=label, source=manifest.published[name].source)
            for name, label in manifest.quoted.items()
        },
        incomplete=manifest.incomplete,
        absent=manifest.absent,
        skipped=manifest.skipped,
    )


def _corpus(corpus: CorpusFiles) -> CorpusFacts:
    return CorpusFacts(
        label=corpus.label,
        task=corpus.task,
        bundled=corpus.bundled,
        unseen=corpus.unseen,
        files=SELECTION.read_json(corpus.selection)["files"],
    )


def _row(name: str, files: RowFiles, manifest: Manifest) -> RowFacts:
    """Return a row's facts, from its entry in the manifest and the files that it wrote."""
    row = RowFacts(
        label=files.label,
        tables=files.tables,
        seeds=files.seeds,
        leaks=files.leaks,
        is_fixed=files.is_fixed,
        is_shipped=files.is_shipped,
        has_tests=bool(files.predictions.keys() - manifest.protocols.keys()),
        protocols=[target for target in files.predictions if target in manifest.protocols],
        source=quotation_of(name, manifest).get("source"),
        members=files.members,
        weights=files.weights,
        decoding=files.decoding,
        uses=files.uses,
        train=files.train,
        outside=[f"{path.name} (SHA-256 {file_sha256(path)})" for path in files.outside],
    )
    for target, by_seed in files.predictions.items():
        doubt = PREDICTIONS.read_about(by_seed[0]).get("doubt")
        if doubt:
            row.doubts[target] = doubt
    if files.recipe and files.encoder:
        checkpoint = read_checkpoint(files.encoder)
        _add_features(row, files, files.recipe, checkpoint)
        _add_scoring(row, files, files.recipe, checkpoint)
        options = options_of(files.recipe)
        if isinstance(options, ChatOptions):
            row.chat = _chat(options, files, manifest)
        if files.runs:
            _add_training(row, files, files.recipe)
    return row


def _chat(options: ChatOptions, files: RowFiles, manifest: Manifest) -> ChatFacts:
    """Return how a chat row was prompted, and the tokens that it used on each corpus."""
    usage = {}
    for corpus, by_seed in files.predictions.items():
        if corpus in manifest.corpora:  # a protocol reads the same replies again
            counts: Counter[str] = Counter()
            for path in by_seed:
                counts.update(PREDICTIONS.read_about(path).get("usage"))
            usage[corpus] = Usage(**counts)
    return ChatFacts(
        prompt=options.prompt,
        system=options.system,
        examples=len(options.examples),
        temperature=options.temperature_shown,
        usage=usage,
    )


def _add_features(row: RowFacts, files: RowFiles, recipe: Recipe, checkpoint: Checkpoint) -> None:
    """Fill in what the row reads with: its encoder, word vectors, parser and resolver."""
    features, options = recipe.features, options_of(recipe)
    encoder = f"{checkpoint.name} at {checkpoint.revision[:8]}"
    if options.reads_vectors:
        row.vectors = f"{encoder}, {features.pooling}"
    elif features.edges == "nearest" and files.task == "ordering":
        row.links = f"{encoder}, {features.pooling}"
    if options.fine_tunes:
        row.fine_tunes = encoder
    elif options.runs_encoder and recipe.model != "fusion":
        row.asks = encoder
    if options.reads_words and (features.entities or not options.reads_vectors):
        glove = features.word_vectors
        row.words = Path(glove).name if glove else f"the input embeddings of {encoder}"
    if files.parser:
        row.parser = PIPELINE.read_json(files.parser)["name"]
    if files.parser and features.coreference != "none":
        row.coreference = features.coreference
    if files.resolver:
        row.resolver = PIPELINE.read_json(files.resolver)["name"]
    row.encoder_reads = features.encoder_reads


def _add_scoring(row: RowFacts, files: RowFiles, recipe: Recipe, checkpoint: Checkpoint) -> None:
    """Fill in the hardware that the row was scored on, and the models that its title names."""
    paths = {path for by_seed in files.predictions.values() for path in by_seed}
    descriptions = list(map(PREDICTIONS.read_about, paths))
    row.scored_on = sorted({about["hardware"] for about in descriptions if about.get("hardware")})
    models = {name for about in descriptions for name in about.get("answered_by", [])}
    if recipe.model == "fusion":  # which runs no encoder but those of the rows that it uses
        folders = partners_of(files.runs[0].parent)
        partners = [RUN.read_json(folder / DESCRIPTION) for folder in folders]
        models = {Checkpoint(**partner["inputs"]["encoder"]).name for partner in partners}
    elif not models and options_of(recipe).runs_encoder:
        models = {checkpoint.name}
    row.named_for = [name.rpartition("/")[2] for name in sorted(models)]


def _add_training(row: RowFacts, files: RowFiles, recipe: Recipe) -> None:
    """Fill in how the row was trained: its corpora, choices, hardware, epochs and sizes."""
    runs = [RUN.read_json(path)["facts"] for path in files.runs]
    row.corpora = [label for path in files.runs for label in trained_on(path.parent)]
    row.chosen = [run["chosen"] for run in runs if "chosen" in run]
    row.sweep = runs[0].get("sweep", {})
    sizes = list(_stage_sizes(runs[0]))
    if options_of(recipe).trains:
        row.hardware = sorted({run["hardware"] for run in runs})
        row.epochs = [(run["best_epoch"], run["epochs"]) for run in runs]
        if not files.is_shipped:
            row.curve = _curve(files.runs[0])
            row.training_size = sizes.pop(0) or None
    for folder in partners_of(files.runs[0].parent):
        sizes += _stage_sizes(RUN.read_json(folder / DESCRIPTION)["facts"])
    row.earlier_size = max(sizes, default=0) or None


def _stage_sizes(run: Row | None) -> Iterator[int]:
    """Yield how many puzzles a run trained on, and then each run that it started from."""
    while run is not None:
        yield run.get("puzzles", {}).get("train", 0)
        run = run.get("started_from")


def _curve(description: Path) -> list[float]:
    """Return the validation score of each epoch that has one, given the path of a run.json."""
    epochs = map(json.loads, description.with_name(HISTORY).read_text().splitlines())
    return [epoch["validation"] for epoch in epochs if epoch["validation"] is not None]
