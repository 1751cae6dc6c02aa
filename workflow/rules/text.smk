# Parsing and pronoun resolution. Only the resolver that measures a leak reads answers.


rule parse:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        pipeline="results/pipelines/{parser}.json",
    output:
        CORPUS + "/parses/{parser}.parquet",
    log:
        LOGS + "/parse/{corpus}/{parser}.log",
    benchmark:
        BENCHMARKS + "/parse/{corpus}/{parser}.tsv"
    threads: lambda w: 1 if w.parser == "spacy" else HEAVY_THREADS
    resources:
        mem_mb=memory(2000, 60),
        runtime=240,
    params:
        code=code("parse"),
    shell:
        "{STEP}.parse --log {log:q} --puzzles {input.puzzles:q} --backend {wildcards.parser}"
        " --pipeline {input.pipeline:q} --model-dir {MODEL_DIR:q} --cache-dir {CACHE_DIR:q}"
        " --device {DEVICE} --output {output:q}"


rule resolve:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        answers=lambda w: [rules.make_puzzles.output.answers.format(corpus=w.corpus)]
        * (w.coreference == "nearest_gold"),
        parses=rules.parse.output[0],
        pipeline=lambda w: ["results/pipelines/stanza_coref.json"] * (w.coreference == "stanza"),
    output:
        CORPUS + "/resolved/{parser}-{coreference}.parquet",
    log:
        LOGS + "/resolve/{corpus}/{parser}-{coreference}.log",
    benchmark:
        BENCHMARKS + "/resolve/{corpus}/{parser}-{coreference}.tsv"
    threads: lambda w: HEAVY_THREADS if w.coreference == "stanza" else 1
    resources:
        mem_mb=lambda w, input, attempt: memory(5000 if input.pipeline else 600, 20)(
            w, input, attempt
        ),
        runtime=lambda w: 1440 if w.coreference == "stanza" else 30,
    params:
        code=code("resolve"),
    shell:
        "{STEP}.resolve --log {log:q} --puzzles {input.puzzles:q} --parses {input.parses:q}"
        " --coreference {wildcards.coreference} --model-dir {MODEL_DIR:q} --device {DEVICE}"
        " --answers {input.answers:q} --output {output:q}"
