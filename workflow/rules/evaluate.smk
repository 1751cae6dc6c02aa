# From predictions to metrics.parquet and tables.md.

from seamline.evaluation.manifest import CorpusFiles, Manifest, RowFiles


def corpus_evidence(name):
    corpus = SETTINGS.corpora[name]
    rows = [row for key, row in PLAN.experiments.items() if key in PLAN.rows]
    embeddings = [row.preparation.embedding for row in rows if name in (row.train, *row.tests)]
    return CorpusFiles(
        label=corpus.label,
        task=corpus.task,
        bundled=corpus.bundled,
        stands_in_for={new: old for old, new in SETTINGS.stand_ins.items() if corpus.bundled}.get(
            name
        ),
        puzzles=rules.make_puzzles.output.puzzles.format(corpus=name),
        answers=rules.make_puzzles.output.answers.format(corpus=name),
        selection=rules.filter.output.report.format(corpus=name),
        embeddings=sorted({embedding_file(name, each) for each in embeddings if each}),
    )


def row_evidence(name, row):
    predictions = {
        test: expand(PREDICTIONS, row=name, seed=row.seeds, corpus=test) for test in row.tests
    }
    shared = {key: getattr(row, key) for key in ("label", "tables", "seeds", "members", "leaks")}
    shared["predictions"] = predictions
    if name in SETTINGS.votes:
        return RowFiles(**shared, weights=SETTINGS.votes[name].weights)
    if name in SETTINGS.decodings:
        return RowFiles(**shared, decoding=SETTINGS.decodings[name].method)
    if name in SETTINGS.outside:
        return RowFiles(
            **shared, outside=list(map(os.path.expanduser, SETTINGS.outside[name].files.values()))
        )
    parser, _, coreference = (row.preparation.graphs.resolution or "").partition("-")
    return RowFiles(
        **shared,
        train=row.train,
        runs=expand(rules.train.output.description, row=name, seed=row.seeds),
        parser=f"results/pipelines/{parser}.json" if parser else None,
        resolver="results/pipelines/stanza_coref.json" if coreference == "stanza" else None,
    )


MANIFEST = Manifest(
    preset=SETTINGS.preset,
    departures=loading.departures(SETTINGS),
    corpora={name: corpus_evidence(name) for name in PLAN.corpora},
    rows={name: row_evidence(name, row) for name, row in PLAN.rows.items()},
    audit={
        name: line
        for name, line in SETTINGS.audit.items()
        if {line.row, line.against} <= PLAN.rows.keys()
    },
    skipped=list(PLAN.skipped),
)


rule evaluate:
    input:
        MANIFEST.files(),
    output:
        OUT + "/metrics.parquet",
    log:
        LOGS + "/evaluate.log",
    benchmark:
        BENCHMARKS + "/evaluate.tsv"
    threads: 1
    resources:
        mem_mb=memory(600, 20),
        runtime=30,
    params:
        manifest=lambda w: MANIFEST.model_dump_json(),
        code=code("evaluate"),
    shell:
        "{STEP}.evaluate --log {log:q} --manifest {params.manifest:q} --output {output:q}"


rule tables:
    input:
        rules.evaluate.output,
    output:
        OUT + "/tables.md",
    log:
        LOGS + "/tables.log",
    benchmark:
        BENCHMARKS + "/tables.tsv"
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=10,
    params:
        code=code("tables"),
    shell:
        "{STEP}.tables --log {log:q} --metrics {input:q} --output {output:q}"


# The top-level copies always belong to the preset that was asked for last.
rule publish:
    input:
        tables=rules.tables.output[0],
        metrics=rules.evaluate.output[0],
    output:
        tables="results/tables.md",
        metrics="results/metrics.parquet",
    log:
        "results/logs/publish.log",
    benchmark:
        "results/benchmarks/publish.tsv"
    localrule: True
    threads: 1
    resources:
        mem_mb=100,
        runtime=5,
    params:
        preset=SETTINGS.preset,
    shell:
        "(cp {input.tables:q} {output.tables:q}; cp {input.metrics:q} {output.metrics:q}) 2>{log:q}"
