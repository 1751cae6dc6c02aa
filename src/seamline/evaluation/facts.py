"""The facts that say how a preset's figures were made. Files go by name and checksum, not path."""

import json
from functools import cache
from pathlib import Path

import yaml

from seamline.corpora.lineage import trained_on
from seamline.corpora.predictions import PREDICTIONS
from seamline.evaluation.manifest import Manifest, RowFiles
from seamline.evaluation.stage_summaries import PIPELINE, SELECTION
from seamline.models.registry import options_of
from seamline.runtime.hashing import file_sha256
from seamline.runtime.paths import resource
from seamline.runtime.pretrained import Checkpoint, read_checkpoint
from seamline.runtime.run_folder import DESCRIPTION, HISTORY, RUN, partners_of
from seamline.runtime.versioned import Row

_FILES = {
    "predictions",
    "runs",
    "graphs",
    "parser",
    "resolver",
    "outside",
    "encoder",
    "recipe",
    "stored_runs",
}


@cache
def published() -> Row:
    return yaml.safe_load(resource("published.yaml").read_text(encoding="utf-8"))


def collect_facts(manifest: Manifest) -> Row:
    corpora = {
        name: corpus.model_dump(include={"label", "task", "bundled", "unseen"})
        | {"files": SELECTION.read_json(corpus.selection)["files"]}
        for name, corpus in manifest.corpora.items()
    }
    rows: dict[str, Row] = {
        name: row.model_dump(exclude=_FILES)
        | {"outside": [f"{path.name} (SHA-256 {file_sha256(path)})" for path in row.outside]}
        | {"protocols": [target for target in row.predictions if target in manifest.protocols]}
        | {"has_tests": bool(row.predictions.keys() - manifest.protocols.keys())}
        | {"doubts": _doubts(row)}
        | {"source": published().get(name, {}).get("source")}
        | (_method(row) if row.recipe else {})
        for name, row in manifest.rows.items()
    }
    for row in rows.values():  # members come before what is made of them
        inherited = [name for member in row["members"] for name in rows[member]["named_for"]]
        row.setdefault("named_for", inherited)
        if members := [rows[name] for name in row["members"]]:
            row["corpora"] = [label for member in members for label in member.get("corpora", [])]
            sizes = {member.get("training_size") for member in members}
            row["training_size"] = sizes.pop() if len(sizes) == 1 else None
        row["trained_on"] = ", ".join(dict.fromkeys(row.get("corpora", [])))
    kept = {
        "preset",
        "departures",
        "audit",
        "skipped",
        "protocols",
        "insertion_tables",
        "references",
        "incomplete",
        "absent",
    }
    return manifest.model_dump(include=kept) | {"corpora": corpora, "rows": rows}


def _doubts(row: RowFiles) -> dict[str, str]:
    about = {name: PREDICTIONS.read_about(files[0]) for name, files in row.predictions.items()}
    return {name: each["doubt"] for name, each in about.items() if each.get("doubt")}


def _method(row: RowFiles) -> Row:
    assert row.recipe is not None
    assert row.encoder is not None
    runs = [RUN.read_json(path)["facts"] for path in row.runs]
    files = sorted({path for by_seed in row.predictions.values() for path in by_seed})
    features, options, checkpoint = (
        row.recipe.features,
        options_of(row.recipe),
        read_checkpoint(row.encoder),
    )
    encoder = f"{checkpoint.name} at {checkpoint.revision[:8]}"
    words = Path(features.word_vectors).name if features.word_vectors else None
    resolves = row.parser and features.coreference != "none"
    answering = {
        name for path in files for name in PREDICTIONS.read_about(path).get("answered_by", [])
    }
    scored_on = {PREDICTIONS.read_about(path).get("hardware") for path in files}
    links = features.edges == "nearest" and row.task == "ordering" and not options.reads_vectors
    has_words = options.reads_words and (features.entities or not options.reads_vectors)
    is_from_nothing = bool(runs and options.trains) and not runs[0].get("started_from")
    return {
        "corpora": [label for path in row.runs for label in trained_on(path.parent)],
        "named_for": [
            name.rpartition("/")[2]
            for name in sorted(answering) or _encoders(row, checkpoint.name, options.runs_encoder)
        ],
        "vectors": f"{encoder}, {features.pooling}" if options.reads_vectors else None,
        "links": f"{encoder}, {features.pooling}" if links else None,
        "fine_tunes": encoder if options.fine_tunes else None,
        "asks": encoder
        if options.runs_encoder and not options.fine_tunes and row.recipe.model != "fusion"
        else None,
        "words": (words or f"the input embeddings of {encoder}") if has_words else None,
        "parser": row.parser and PIPELINE.read_json(row.parser)["name"],
        "resolver": PIPELINE.read_json(row.resolver)["name"] if row.resolver else None,
        "coreference": features.coreference if resolves else None,
        "encoder_reads": features.encoder_reads,
        "hardware": sorted({run["hardware"] for run in runs if options.trains}),
        "scored_on": sorted(filter(None, scored_on)),
        "epochs": [[run["best_epoch"], run["epochs"]] for run in runs if options.trains],
        "curve": _curve(row.runs[0]) if runs and options.trains and not row.is_shipped else [],
        "training_size": runs[0].get("puzzles", {}).get("train") if is_from_nothing else None,
        "chosen": [run["chosen"] for run in runs if "chosen" in run],
        "sweep": runs[0].get("sweep", {}) if runs else {},
    }


def _curve(description: Path) -> list[float]:
    epochs = map(json.loads, description.with_name(HISTORY).read_text().splitlines())
    return [epoch["validation"] for epoch in epochs if epoch["validation"] is not None]


def _encoders(row: RowFiles, own: str, runs_one: bool) -> list[str]:
    """A fusion runs none but those of the rows that it uses."""
    if not (row.recipe and row.recipe.model == "fusion"):
        return [own] * runs_one
    partners = (RUN.read_json(each / DESCRIPTION) for each in partners_of(row.runs[0].parent))
    return sorted({Checkpoint(**each["inputs"]["encoder"]).name for each in partners})
