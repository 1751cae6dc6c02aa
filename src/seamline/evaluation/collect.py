"""Gathering a preset's figures, and the facts that say how they were made."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from seamline.config.schema import Recipe
from seamline.corpora.records import read_answers, read_puzzles
from seamline.embedding.checkpoint import Checkpoint
from seamline.evaluation.figures import RANDOM, Figure
from seamline.evaluation.manifest import CorpusFiles, Manifest, RowFiles
from seamline.evaluation.predictions import SCORED_SPLITS, read_predictions
from seamline.evaluation.scoring import chance, difference, score
from seamline.hashing import file_sha256
from seamline.models.registry import lookup
from seamline.paths import resource
from seamline.reports import EMBEDDING, PIPELINE, SELECTION
from seamline.storage import Row
from seamline.training.run_files import RUN


def collect_figures(manifest: Manifest) -> Iterator[Figure]:
    for name, corpus in manifest.corpora.items():
        yield from _scores(manifest, name, corpus)
        yield from _counts(name, corpus)


def collect_facts(manifest: Manifest) -> Row:
    """Free of local paths: files go by name and checksum."""
    corpora = {
        name: corpus.model_dump(include={"label", "task", "bundled"})
        | {"files": SELECTION.read_json(corpus.selection)["files"]}
        for name, corpus in manifest.corpora.items()
    }
    rows = {
        name: row.model_dump(exclude={"predictions", "runs", "parser", "resolver", "outside"})
        | {"outside": [f"{path.name} (SHA-256 {file_sha256(path)})" for path in row.outside]}
        | {"source": _published().get(name, {}).get("source")}
        | (_method(row) if row.runs else {})
        for name, row in manifest.rows.items()
    }
    for row in rows.values():  # members come before what is made of them
        inherited = [name for member in row["members"] for name in rows[member]["tuned_encoders"]]
        row.setdefault("tuned_encoders", inherited)
    return {
        "preset": manifest.preset,
        "departures": manifest.departures,
        "corpora": corpora,
        "rows": rows,
        "audit": {name: line.model_dump() for name, line in manifest.audit.items()},
        "skipped": manifest.skipped,
    }


@cache
def _published() -> Row:
    return yaml.safe_load(resource("published.yaml").read_text(encoding="utf-8"))


def _scores(manifest: Manifest, name: str, corpus: CorpusFiles) -> Iterator[Figure]:
    runs = {
        row: [read_predictions(path) for path in files.predictions[name]]
        for row, files in manifest.rows.items()
        if name in files.predictions
    }
    puzzles = read_puzzles(corpus.puzzles)
    for split in SCORED_SPLITS:
        if not runs or not (answers := read_answers(corpus.answers, [split])):
            continue
        results = {RANDOM: chance(corpus.task, [p for p in puzzles if p.split == split])}
        # An outside system, and so a vote, may cover one split only.
        covering = {row: seeds for row, seeds in runs.items() if answers[0].id in seeds[0]}
        results |= {row: score(seeds, answers) for row, seeds in covering.items()}
        for key, line in manifest.audit.items():
            if split == "test" and {line.row, line.against} <= covering.keys():
                for metric, estimate in difference(
                    runs[line.row], runs[line.against], answers
                ).items():
                    yield Figure("difference", name, split, key, metric, *estimate, len(answers))
        for row, estimates in results.items():
            figures = _published().get(row, {}).get("figures", {}) if split == "test" else {}
            theirs = figures.get(corpus.stands_in_for or name, {})
            for metric, (value, low, high) in estimates.items():
                yield Figure(
                    "score",
                    name,
                    split,
                    row,
                    metric,
                    value,
                    low,
                    high,
                    len(answers),
                    theirs.get(metric),
                )


def _counts(name: str, corpus: CorpusFiles) -> Iterator[Figure]:
    selection = SELECTION.read_json(corpus.selection)
    puzzles = Counter(puzzle.split for puzzle in read_puzzles(corpus.puzzles))
    for split, documents in selection["kept"].items():
        yield Figure("kept", name, split, None, "documents", documents)
        yield Figure("kept", name, split, None, "puzzles", puzzles[split])
    for reason, count in selection["dropped"].items():
        yield Figure("dropped", name, None, None, reason, count)
    for report in map(EMBEDDING.read_json, corpus.embeddings):
        encoder = f"{report['encoder']}, {report['pooling']}, {report['reads']} text"
        yield Figure("truncated", name, None, None, encoder, report["truncated"], n=report["texts"])


def _method(row: RowFiles) -> Row:
    runs = [RUN.read_json(path) for path in row.runs]
    recipe, inputs = Recipe.model_validate(runs[0]["recipe"]), runs[0]["inputs"]
    features, checkpoint = recipe.features, Checkpoint(**inputs["encoder"])
    fine_tunes = lookup(recipe.model).options.model_validate(recipe.options).fine_tunes
    encoder = f"{checkpoint.name} at {checkpoint.revision[:8]}"
    words = Path(features.word_vectors).name if features.word_vectors else None
    resolves = row.parser and features.coreference != "none"
    return {
        "tuned_encoders": [checkpoint.name.rpartition("/")[2]] * fine_tunes,
        "vectors": f"{encoder}, {features.pooling}" if inputs["vector_size"] else None,
        "links": f"{encoder}, {features.pooling}"
        if features.edges == "nearest" and not inputs["vector_size"]
        else None,
        "fine_tunes": encoder if fine_tunes else None,
        "words": (words or f"the input embeddings of {encoder}")
        if inputs["vocabulary_size"] and (features.entities or not inputs["vector_size"])
        else None,
        "parser": row.parser and PIPELINE.read_json(row.parser)["name"],
        "resolver": PIPELINE.read_json(row.resolver)["name"] if row.resolver else None,
        "coreference": features.coreference if resolves else None,
        "encoder_reads": features.encoder_reads,
        "hardware": sorted({run["facts"]["hardware"] for run in runs}),
        "epochs": [[run["facts"]["best_epoch"], run["facts"]["epochs"]] for run in runs],
    }
