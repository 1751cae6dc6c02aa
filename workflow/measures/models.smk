# The shipped models beyond the tables. A measure's name holds its model and its sample, as in
# results/full/measures/fill-best-test-8.csv; docs/workflow.md lists them.


rule measure_fill:
    input:
        MEASURING.prose,
    output:
        MEASURES + "/fill-{model}-{split}-{per_genre}.csv",
    log:
        LOGS + "/measure_fill/fill-{model}-{split}-{per_genre}.log",
    benchmark:
        BENCHMARKS + "/measure_fill/fill-{model}-{split}-{per_genre}.tsv"
    wildcard_constraints:
        model=SHIPPED_MODELS,
        split="validation|test",
        per_genre=COUNT,
    threads: HEAVY_THREADS
    resources:
        **needs((3000, 0), 120, gpu=True),
    params:
        weights=MEASURING.model_contents,
        prose=lambda w: contents(MEASURING.prose(w)),
        unseen=MEASURING.unseen_genres,
        code=lambda w: step_code("measure_fill"),
    shell:
        "{workflow.seamline.step}.measure_fill --log {log:q} --output {output:q}"
        " --prose {input:q} --unseen {params.unseen:q} --model {wildcards.model}"
        " --split {wildcards.split} --per-genre {wildcards.per_genre}"
        " --device {resources.device}"


rule measure_fits:
    input:
        **MEASURING.prose_puzzles("insertion"),
    output:
        MEASURES + "/fits-{model}-{split}-{strays}.csv",
    log:
        LOGS + "/measure_fits/fits-{model}-{split}-{strays}.log",
    benchmark:
        BENCHMARKS + "/measure_fits/fits-{model}-{split}-{strays}.tsv"
    wildcard_constraints:
        model=SHIPPED_MODELS,
        split="validation|test",
        strays=COUNT,
    threads: HEAVY_THREADS
    resources:
        **needs((2500, 0), 120, gpu=True),
    params:
        weights=MEASURING.model_contents,
        code=lambda w: step_code("measure_fits"),
    shell:
        "{workflow.seamline.step}.measure_fits --log {log:q} --output {output:q}"
        " --puzzles {input.puzzles:q} --answers {input.answers:q} --model {wildcards.model}"
        " --split {wildcards.split} --strays {wildcards.strays}"
        " --cache-dir {workflow.seamline.cache_dir:q} --device {resources.device}"


rule measure_gum:
    input:
        MEASURING.gum,
    output:
        MEASURES + "/gum-{model}-{paragraphs}.csv",
    log:
        LOGS + "/measure_gum/gum-{model}-{paragraphs}.log",
    benchmark:
        BENCHMARKS + "/measure_gum/gum-{model}-{paragraphs}.tsv"
    wildcard_constraints:
        model=SHIPPED_MODELS,
        paragraphs=COUNT,
    threads: HEAVY_THREADS
    resources:
        **needs((2500, 0), 60, gpu=True),
    params:
        weights=MEASURING.model_contents,
        seed=f"--seed={SETTINGS.puzzle_seed}",
        code=lambda w: step_code("measure_gum"),
    shell:
        "{workflow.seamline.step}.measure_gum --log {log:q} --output {output:q}"
        " --gum {input:q} --model {wildcards.model} --most {wildcards.paragraphs} {params.seed}"
        " --cache-dir {workflow.seamline.cache_dir:q} --device {resources.device}"


rule measure_rounding:
    input:
        unpack(lambda w: MEASURING.prose_puzzles(w.task)),
    output:
        MEASURES + "/rounding-{model}-{task}-{puzzles}.csv",
    log:
        LOGS + "/measure_rounding/rounding-{model}-{task}-{puzzles}.log",
    benchmark:
        BENCHMARKS + "/measure_rounding/rounding-{model}-{task}-{puzzles}.tsv"
    wildcard_constraints:
        model=SHIPPED_MODELS,
        task="ordering|insertion",
        puzzles=COUNT,
    threads: HEAVY_THREADS
    resources:
        **needs((4000, 0), 180, gpu=True),
    params:
        weights=MEASURING.model_contents,
        code=lambda w: step_code("measure_rounding"),
    shell:
        "{workflow.seamline.step}.measure_rounding --log {log:q} --output {output:q}"
        " --puzzles {input.puzzles:q} --answers {input.answers:q} --model {wildcards.model}"
        " --most {wildcards.puzzles}"
        " --cache-dir {workflow.seamline.cache_dir:q} --device {resources.device}"
