# report.html, which is made only when it is asked for.

GRAPH_FILES = sorted({str(path) for row in MANIFEST.rows.values() for path in row.graphs.values()})


rule time_rows:
    input:
        MANIFEST.files(),
        manifest=rules.manifest.output,
    output:
        OUT + "/speeds.json",
    log:
        LOGS + "/time_rows.log",
    benchmark:
        BENCHMARKS + "/time_rows.tsv"
    threads: HEAVY_THREADS
    resources:
        **needs((5000, 0), 15 + len(PLAN.experiments), gpu=True),
    params:
        precision=PRECISION,
        code=step_code("time_rows"),
    shell:
        "{workflow.seamline.step}.time_rows --log {log:q} --manifest {input.manifest:q}"
        " --model-dir {workflow.seamline.model_dir:q}"
        " --device {resources.device} --precision {params.precision} --output {output:q}"


rule report:
    input:
        GRAPH_FILES,
        manifest=rules.manifest.output,
        metrics=rules.evaluate.output,
        speeds=rules.time_rows.output,
    output:
        OUT + "/report.html",
    log:
        LOGS + "/report.log",
    benchmark:
        BENCHMARKS + "/report.tsv"
    threads: 1
    resources:
        **needs((2500, 10), 15),
    params:
        code=step_code("report"),
    shell:
        "{workflow.seamline.step}.report --log {log:q} --manifest {input.manifest:q}"
        " --metrics {input.metrics:q}"
        " --speeds {input.speeds:q} --output {output:q}"


rule publish_report:
    input:
        OUT + "/report.html",
    output:
        report("results/report.html", category="Page"),
    log:
        "results/logs/publish_report.log",
    localrule: True
    threads: 1
    resources:
        **needs((100, 0), 5),
    params:
        preset=SETTINGS.preset,
    shell:
        "cp {input:q} {output:q} 2>{log:q}"
