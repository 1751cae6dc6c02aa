# `check` with the shipped models: fitting it, and measuring it. docs/check.md has the method.
#
# A sample is named SPLIT-DOCUMENTS-ESSAYS, as in results/full/measures/check-test-42-30.csv.
# DOCUMENTS such as 60after42 passes over the first 42, which an earlier sample has used.

from seamline.planning.files import corpus_files
from seamline.runtime.run_folder import SHIPPED

CHECK = OUT + "/measures/check"
CHECK_SIZE = r"{documents,\d+}{earlier,(?:after\d+)?}-{essays,\d+}"
CHECK_SAMPLE = "{split,validation|test}-" + CHECK_SIZE


def check_inputs(wildcards):
    [(_, documents)] = corpus_files(SETTINGS, SOURCES, "prose_passages")
    essays = Path(workflow.seamline.data_dir).expanduser().glob("essays/*.jsonl*")
    is_test = wildcards.split == "test"
    return {
        "documents": documents,
        "essays": sorted(map(str, essays)),
        # The documents of the tables' test sample have had no part in any choice.
        "scored": f"{OUT}/corpora/prose/selected.parquet" if is_test else [],
    }


def check_counts(wildcards):
    passed_over = wildcards.earlier.removeprefix("after") or 0
    return json.dumps([int(passed_over), int(wildcards.documents), int(wildcards.essays)])


def shipped_contents(*patterns):
    return contents(str(path) for pattern in patterns for path in sorted(SHIPPED.glob(pattern)))


rule check_read:
    input:
        unpack(check_inputs),
    output:
        f"{CHECK}/readings-{CHECK_SAMPLE}.json",
    log:
        LOGS + "/check_read/{split}-{documents}{earlier}-{essays}.log",
    benchmark:
        BENCHMARKS + "/check_read/{split}-{documents}{earlier}-{essays}.tsv"
    threads: HEAVY_THREADS
    resources:
        **needs((2500, 0), 120, gpu=True),
    params:
        counts=check_counts,
        unseen=json.dumps(list(SETTINGS.corpora["prose_passages"].unseen or [])),
        models=lambda w: shipped_contents("*/model.safetensors", "*/run.json"),
        code=step_code("check_read"),
    shell:
        "{workflow.seamline.step}.check_read --log {log:q} --documents {input.documents:q}"
        " --essays {input.essays:q} --scored {input.scored:q} --unseen {params.unseen:q}"
        " --split {wildcards.split} --counts {params.counts:q}"
        " --cache-dir={workflow.seamline.cache_dir:q} --device {resources.device}"
        " --output {output:q}"


rule check_fit:
    input:
        CHECK + "/readings-validation-{documents}{earlier}-{essays}.json",
    output:
        calibration=f"{CHECK}/fitted-{CHECK_SIZE}/check.json",
        figures=f"{CHECK}/fitted-{CHECK_SIZE}/figures.csv",
    log:
        LOGS + "/check_fit/{documents}{earlier}-{essays}.log",
    benchmark:
        BENCHMARKS + "/check_fit/{documents}{earlier}-{essays}.tsv"
    threads: 1
    resources:
        **needs((500, 0), 10),
    params:
        code=step_code("check_fit"),
    shell:
        "{workflow.seamline.step}.check_fit --log {log:q} --readings {input:q}"
        " --calibration {output.calibration:q} --figures {output.figures:q}"


rule check_measure:
    input:
        CHECK + "/readings-{split}-{documents}{earlier}-{essays}.json",
    output:
        f"{CHECK}-{CHECK_SAMPLE}.csv",
    log:
        LOGS + "/check_measure/{split}-{documents}{earlier}-{essays}.log",
    benchmark:
        BENCHMARKS + "/check_measure/{split}-{documents}{earlier}-{essays}.tsv"
    threads: 1
    resources:
        **needs((1000, 0), 10),
    params:
        calibration=lambda w: shipped_contents("*/check.json"),
        code=step_code("check_measure"),
    shell:
        "{workflow.seamline.step}.check_measure --log {log:q} --readings {input:q}"
        " --output {output:q}"
