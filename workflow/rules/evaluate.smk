# From predictions to metrics.parquet and the tables.

from seamline.planning.evidence import manifest_of

MANIFEST = manifest_of(PLACES)


# Written here, because it is too long for a command line.
rule manifest:
    output:
        OUT + "/manifest.json",
    localrule: True
    threads: 1
    resources:
        **needs((300, 0), 5),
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
        **needs((600, 10), 60),
    params:
        code=step_code("evaluate"),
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
        **needs((500, 10), 5),
    params:
        code=step_code("tables"),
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
        **needs((100, 0), 5),
    params:
        preset=SETTINGS.preset,
    shell:
        "cp -R {input:q} results 2>{log:q}"
