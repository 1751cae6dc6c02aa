# How many questions `quiz` makes of whole articles, and how fair they are; see docs/quiz.md.
#
# Only `try_lessons` runs a model. On validation articles it does not depend on the shipped margins.

from seamline.lessons.margins import SURVEY, fair_margins
from seamline.planning.files import corpus_files
from seamline.runtime.run_folder import DESCRIPTION, SHIPPED, WEIGHTS

LESSON_KINDS = "mixed|insert|order|blocks|fill"
EARLIER_SAMPLE = r"(?:after\d+)?"  # 40after36 passes over 36 articles, for an earlier sample


def lesson_documents(wildcards):
    return [path for _, path in corpus_files(SETTINGS, SOURCES, "prose_passages")]


def lesson_models(wildcards):
    paths = [path for name in (DESCRIPTION, WEIGHTS) for path in SHIPPED.glob(f"*/{name}")]
    return contents(sorted(map(str, paths)))


rule try_lessons:
    input:
        lesson_documents,
    output:
        OUT + "/measures/lesson_trials-{kind}-{split}-{articles}{earlier}.json",
    log:
        LOGS + "/try_lessons/{kind}-{split}-{articles}{earlier}.log",
    benchmark:
        BENCHMARKS + "/try_lessons/{kind}-{split}-{articles}{earlier}.tsv"
    wildcard_constraints:
        kind=LESSON_KINDS,
        split="validation|test",
        articles=r"[1-9]\d*",
        earlier=EARLIER_SAMPLE,
    threads: HEAVY_THREADS
    resources:
        **needs((3000, 0), 120, gpu=True),
    params:
        margins=lambda w: json.dumps(SURVEY if w.split == "validation" else fair_margins()),
        passed_over=lambda w: w.earlier.removeprefix("after") or 0,
        models=lesson_models,
        code=lambda w: step_code("try_lessons"),
    shell:
        "{workflow.seamline.step}.try_lessons --log {log:q} --documents {input:q}"
        " --split {wildcards.split} --count {wildcards.articles} --kind {wildcards.kind}"
        " --passed-over {params.passed_over} --margins {params.margins:q}"
        " --device {resources.device} --output {output:q}"


rule choose_lesson_margins:
    input:
        OUT + "/measures/lesson_trials-{kind}-validation-{articles}.json",
    output:
        margins=OUT + "/measures/lesson_margins-{kind}-{articles}.json",
        table=OUT + "/measures/lesson_margins-{kind}-{articles}.csv",
    log:
        LOGS + "/choose_lesson_margins/{kind}-{articles}.log",
    benchmark:
        BENCHMARKS + "/choose_lesson_margins/{kind}-{articles}.tsv"
    wildcard_constraints:
        kind=LESSON_KINDS,
        articles=r"[1-9]\d*",
    threads: 1
    resources:
        **needs((500, 0), 5),
    params:
        present=lambda w: json.dumps(fair_margins()),
        code=lambda w: step_code("choose_lesson_margins"),
    shell:
        "{workflow.seamline.step}.choose_lesson_margins --log {log:q} --trials {input:q}"
        " --present {params.present:q} --margins {output.margins:q} --table {output.table:q}"


rule measure_lessons:
    input:
        OUT + "/measures/lesson_trials-{kind}-{split}-{articles}{earlier}.json",
    output:
        OUT + "/measures/lessons-{kind}-{split}-{articles}{earlier}.csv",
    log:
        LOGS + "/measure_lessons/{kind}-{split}-{articles}{earlier}.log",
    benchmark:
        BENCHMARKS + "/measure_lessons/{kind}-{split}-{articles}{earlier}.tsv"
    wildcard_constraints:
        kind=LESSON_KINDS,
        split="validation|test",
        articles=r"[1-9]\d*",
        earlier=EARLIER_SAMPLE,
    threads: 1
    resources:
        **needs((500, 0), 5),
    params:
        margins=lambda w: json.dumps(fair_margins()),
        code=lambda w: step_code("measure_lessons"),
    shell:
        "{workflow.seamline.step}.measure_lessons --log {log:q} --trials {input:q}"
        " --margins {params.margins:q} --output {output:q}"
