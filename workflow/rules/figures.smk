# One folder with the tables' figures and those of the `measures`, whose rules are in ../measures/.

from seamline.planning.measure_jobs import SHIPPED_MODELS, MeasureJobs

MEASURES = OUT + "/measures"
MEASURING = MeasureJobs(PLACES, SOURCES)
COUNT = r"[1-9]\d*"


rule figures:
    input:
        rules.tables.output.csv,
        [f"{MEASURES}/{name}.csv" for name in SETTINGS.measures or []],
    output:
        directory("results/figures"),
    log:
        "results/logs/figures.log",
    localrule: True
    threads: 1
    resources:
        **needs((100, 0), 5),
    shell:
        "(mkdir {output:q} && cp {input:q} {output:q}) 2>{log:q}"
