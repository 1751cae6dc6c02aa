"""The manifest: which files hold the evidence for each corpus and row of a plan."""

from pathlib import Path

from seamline.config.loading import departures
from seamline.evaluation.manifest import Manifest
from seamline.linguistics.resolver_kinds import PIPELINE_OF
from seamline.planning.places import Places
from seamline.planning.systems import Experiment, System
from seamline.runtime.run_folder import DESCRIPTION
from seamline.runtime.versioned import Row


def manifest_of(places: Places) -> Manifest:
    """Return the plan's corpora, rows and tables, with the files that evaluation will read."""
    plan = places.plan
    config = plan.config
    audit = {
        name: comparison
        for name, comparison in config.audit.items()
        if comparison.row in plan.rows and comparison.against in plan.rows
    }
    used_protocols = {name for row in plan.rows.values() for name in row.protocols}
    absent = [corpus for corpora in plan.incomplete.values() for corpus in corpora]
    folders = {corpus: config.corpora[corpus].source or corpus for corpus in absent}
    return Manifest.model_validate(
        {
            "preset": config.preset,
            "departures": departures(config),
            "corpora": {name: _corpus(places, name) for name in plan.corpora},
            "rows": {name: _row(places, name, row) for name, row in plan.rows.items()},
            "audit": audit,
            "protocols": {
                name: plan.protocols[name] for name in plan.protocols if name in used_protocols
            },
            "insertion_tables": {
                name: config.insertion_tables[name].model_copy(update={"columns": columns})
                for name, columns in plan.columns.items()
                if columns
            },
            "references": plan.references,
            "references_by_corpus": plan.references_by_corpus(),
            "published": plan.published,
            "quoted": {name: row.label or name for name, row in config.quoted.items()},
            "incomplete": plan.incomplete,
            "absent": {corpus: _remedy(folder) for corpus, folder in folders.items()},
            "skipped": plan.skipped,
        }
    )


def _remedy(folder: str) -> str:
    """Return the advice for getting an absent corpus, whose files belong in `folder`."""
    remedy = f"put its files in the folder {folder} of `data_dir`"
    return f"set `build_prose`, or {remedy}" if folder == "prose" else remedy


def _corpus(places: Places, name: str) -> Row:
    """Return a corpus's entry in the manifest, which has the fields of `CorpusFiles`."""
    plan = places.plan
    corpus = plan.config.corpora[name]
    rows = [row for row in plan.rows if row in plan.experiments and name in plan.read_by(row)]
    points = [point for row in rows for point in plan.points_of(row)]
    view_by_report = {}
    for point in points:
        embedding = plan.preparation_for(point, name).embedding
        if embedding:
            view = embedding.graphs.view if embedding.graphs else None
            view_by_report[places.embedding(name, embedding)] = view
    replaced = (old for old, new in plan.config.stand_ins.items() if new == name)
    return corpus.model_dump(include={"label", "task", "bundled"}) | {
        "stands_in_for": next(replaced, None) if corpus.bundled else None,
        "unseen": corpus.unseen or [],
        "puzzles": places.puzzles(name),
        "answers": places.answers(name),
        "selection": places.corpus(name, "selection.json"),
        "embeddings": view_by_report,
    }


def _row(places: Places, name: str, row: System) -> Row:
    """Return a row's entry in the manifest, which has the fields of `RowFiles`."""
    plan = places.plan
    config = plan.config
    seeds_by_target = dict.fromkeys(row.tests, row.seeds)
    for protocol in row.protocols:
        seeds_by_target[protocol] = row.seeds if row.is_fixed else plan.protocols[protocol].seeds
    keys = ("label", "tables", "task", "seeds", "members", "leaks", "is_fixed")
    entry = {key: getattr(row, key) for key in keys} | {
        "stored_runs": plan.stored_runs(name),
        "predictions": {
            target: sorted({places.predictions(name, seed, target) for seed in target_seeds})
            for target, target_seeds in seeds_by_target.items()
        },
    }
    if name in config.votes:
        return entry | {"weights": config.votes[name].weights}
    if name in config.decodings:
        return entry | {"decoding": config.decodings[name].method}
    if not isinstance(row, Experiment):
        files = config.outside[name].files.values()
        return entry | {"outside": [Path(file).expanduser() for file in files]}
    runs = [f"{places.run(name, seed)}/{DESCRIPTION}" for seed in row.seeds] if row.tests else []
    return (
        entry
        | _reading(places, plan.points_of(name)[0], row.tests)
        | {
            "uses": row.uses,
            "train": row.train,
            "is_shipped": bool(row.shipped),
            "runs": runs,
            "sweep": {
                words: _reading(places, key, row.tests) for key, words in row.candidates.items()
            },
        }
    )


def _reading(places: Places, name: str, corpora: list[str]) -> Row:
    """Return an experiment's recipe, and the files that follow from its features."""
    plan = places.plan
    row = plan.experiments[name]
    parser, _, coreference = (row.preparation.graphs.resolution or "").partition("-")
    resolver = PIPELINE_OF.get(coreference)
    return {
        "recipe": row.recipe,
        "encoder": places.encoder(row.recipe.features),
        "graphs": {
            corpus: places.graphs(corpus, plan.preparation_for(name, corpus).graphs)
            for corpus in corpora
        },
        "parser": places.pipeline(parser) if parser else None,
        "resolver": places.pipeline(resolver) if resolver else None,
    }
