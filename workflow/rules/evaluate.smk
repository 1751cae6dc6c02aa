# From predictions to metrics.parquet and the tables.

from seamline.evaluation.manifest import CorpusFiles, Manifest, RowFiles


def corpus_evidence(name):
    corpus = SETTINGS.corpora[name]
    rows = [row for row in PLAN.rows if row in PLAN.experiments and name in PLAN.read_by(row)]
    embeddings = filter(None, (PLAN.experiments[row].preparation.embedding for row in rows))
    replaced = (old for old, new in SETTINGS.stand_ins.items() if new == name)
    return CorpusFiles(
        label=corpus.label,
        task=corpus.task,
        bundled=corpus.bundled,
        stands_in_for=next(replaced, None) if corpus.bundled else None,
        unseen=corpus.unseen or [],
        puzzles=rules.make_puzzles.output.puzzles.format(corpus=name),
        answers=rules.make_puzzles.output.answers.format(corpus=name),
        selection=rules.filter.output.report.format(corpus=name),
        embeddings={embedding_file(name, e): e.graphs and e.graphs.view for e in embeddings},
    )


def row_evidence(name, row):
    seeds = dict.fromkeys(row.tests, row.seeds)
    seeds |= {protocol: PLAN.protocols[protocol].seeds for protocol in row.protocols}
    predictions = {
        target: sorted({prediction_file(name, seed, target) for seed in own})
        for target, own in seeds.items()
    }
    keys = ("label", "tables", "task", "seeds", "members", "leaks", "is_fixed")
    shared = {key: getattr(row, key) for key in keys}
    shared |= {"predictions": predictions, "stored_runs": PLAN.stored_runs(name)}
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
        recipe=row.recipe,
        encoder=encoder_file(row.recipe.features),
        uses=row.uses,
        train=row.train,
        is_shipped=bool(row.shipped),
        runs=[f"{run_folder(name, s)}/{run_files.DESCRIPTION}" for s in row.seeds if row.tests],
        graphs={corpus: graphs_file(corpus, row.preparation.graphs) for corpus in row.tests},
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
    protocols={
        name: protocol
        for name, protocol in PLAN.protocols.items()
        if any(name in row.protocols for row in PLAN.rows.values())
    },
    insertion_tables={
        name: {"label": SETTINGS.insertion_tables[name].label, "columns": columns}
        for name, columns in PLAN.columns.items()
        if columns
    },
    references=PLAN.references,
    incomplete=PLAN.incomplete,
    absent={
        name: f"put its files in the folder {SETTINGS.corpora[name].source or name} of `data_dir`"
        for lacking in PLAN.incomplete.values()
        for name in lacking
    },
    skipped=PLAN.skipped,
)


# Written here, because it is too long for a command line.
rule manifest:
    output:
        OUT + "/manifest.json",
    localrule: True
    threads: 1
    resources:
        **needs((300, 0), (5, 0)),
    params:
        manifest=lambda w: MANIFEST.model_dump_json(),
    run:
        Path(output[0]).write_text(params.manifest, encoding="utf-8")


rule evaluate:
    input:
        MANIFEST.files(),
        manifest=rules.manifest.output,
    output:
        OUT + "/metrics.parquet",
    log:
        LOGS + "/evaluate.log",
    benchmark:
        BENCHMARKS + "/evaluate.tsv"
    group:
        "report"
    threads: 1
    resources:
        **needs((600, 10), (15, 0.5)),
    params:
        code=code("evaluate"),
    shell:
        "{workflow.seamline.step}.evaluate --log {log:q} --manifest {input.manifest:q}"
        " --output {output:q}"


rule tables:
    input:
        rules.evaluate.output,
    output:
        markdown=OUT + "/tables.md",
        latex=OUT + "/tables.tex",
        csv=OUT + "/tables.csv",
        tabular=directory(OUT + "/tabular"),
    log:
        LOGS + "/tables.log",
    benchmark:
        BENCHMARKS + "/tables.tsv"
    group:
        "report"
    threads: 1
    resources:
        **needs((500, 10), (5, 1)),
    params:
        code=code("tables"),
    shell:
        "{workflow.seamline.step}.tables --log {log:q} --metrics {input:q}"
        " --markdown {output.markdown:q}"
        " --latex {output.latex:q} --csv {output.csv:q} --tabular {output.tabular:q}"


# The top-level copies always belong to the preset that was asked for last.
rule publish:
    input:
        rules.tables.output,
        rules.evaluate.output,
    output:
        [
            report(f"results/{name}", category="Tables")
            for name in ("tables.md", "tables.tex", "tables.csv")
        ],
        directory("results/tabular"),
        "results/metrics.parquet",
    log:
        "results/logs/publish.log",
    benchmark:
        "results/benchmarks/publish.tsv"
    localrule: True
    threads: 1
    resources:
        **needs((100, 0), (5, 0)),
    params:
        preset=SETTINGS.preset,
    shell:
        "cp -R {input:q} results 2>{log:q}"
