# Parsing and pronoun resolution. Only the resolver that measures a leak reads answers.


def parsing_inputs(wildcards):
    return {
        "puzzles": rules.make_puzzles.output.puzzles.format(corpus=wildcards.corpus),
        "pipeline": f"results/pipelines/{wildcards.parser}.json",
    }


def runs_stanzas_parser(wildcards):
    return wildcards.parser == "stanza" and is_worker(wildcards)


rule parse:
    input:
        unpack(parsing_inputs),
        shards=joined("parse/{corpus}/{parser}"),
    output:
        CORPUS + "/parses/{parser}.parquet",
    log:
        LOGS + "/parse/{corpus}/{parser}.log",
    benchmark:
        BENCHMARKS + "/parse/{corpus}/{parser}.tsv"
    threads: lambda w: HEAVY_THREADS if runs_stanzas_parser(w) else 1
    resources:
        **needs(
            (2000, 60),
            lambda w: (15, (40 if w.parser == "stanza" else 4) / SHARDS),
            gpu=runs_stanzas_parser,
        ),
    params:
        precision=lambda w: PRECISION if w.parser == "stanza" else "float32",
        shard=shard_of,
        code=code("parse"),
    shell:
        "{workflow.seamline.step}.parse --log {log:q} --puzzles {input.puzzles:q}"
        " --backend {wildcards.parser}"
        " --pipeline {input.pipeline:q} --model-dir {workflow.seamline.model_dir:q}"
        " --cache-dir {workflow.seamline.cache_dir:q}"
        " --device {resources.device} --precision {params.precision} --shard {params.shard:q}"
        " --output {output:q}"


use rule parse as parse_shard with:
    input:
        unpack(parsing_inputs),
    output:
        part_of("parse/{corpus}/{parser}"),
    log:
        LOGS + "/parse/{corpus}/{parser}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/parse/{corpus}/{parser}.{shard}-of-{shards}.tsv"


def resolving_inputs(wildcards):
    puzzles, answers = (path.format(**wildcards) for path in rules.make_puzzles.output)
    return {
        "puzzles": puzzles,
        "answers": [answers] * (wildcards.coreference == "nearest_gold"),
        "parses": rules.parse.output[0].format(**wildcards),
        "pipeline": ["results/pipelines/stanza_coref.json"] * (wildcards.coreference == "stanza"),
    }


def runs_stanzas_resolver(wildcards):
    return wildcards.coreference == "stanza" and is_worker(wildcards)


rule resolve:
    input:
        unpack(resolving_inputs),
        shards=lambda w: [joined(f"resolve/{w.corpus}/{w.parser}-stanza")]
        * (w.coreference == "stanza"),
    output:
        CORPUS + "/resolved/{parser}-{coreference}.parquet",
    log:
        LOGS + "/resolve/{corpus}/{parser}-{coreference}.log",
    benchmark:
        BENCHMARKS + "/resolve/{corpus}/{parser}-{coreference}.tsv"
    threads: lambda w: HEAVY_THREADS if runs_stanzas_resolver(w) else 1
    resources:
        **needs(
            lambda w: (5000 if runs_stanzas_resolver(w) else 600, 20),
            lambda w: (15, 40 / SHARDS if runs_stanzas_resolver(w) else 0.5),
            gpu=runs_stanzas_resolver,
        ),
    params:
        precision=lambda w: PRECISION if w.coreference == "stanza" else "float32",
        shard=shard_of,
        code=code("resolve"),
    shell:
        "{workflow.seamline.step}.resolve --log {log:q} --puzzles {input.puzzles:q}"
        " --parses {input.parses:q}"
        " --coreference {wildcards.coreference} --pipeline {input.pipeline:q}"
        " --model-dir {workflow.seamline.model_dir:q}"
        " --cache-dir {workflow.seamline.cache_dir:q} --device {resources.device}"
        " --precision {params.precision} --shard {params.shard:q} --answers {input.answers:q}"
        " --output {output:q}"


use rule resolve as resolve_shard with:
    input:
        unpack(resolving_inputs),
    output:
        part_of("resolve/{corpus}/{parser}-{coreference}"),
    log:
        LOGS + "/resolve/{corpus}/{parser}-{coreference}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/resolve/{corpus}/{parser}-{coreference}.{shard}-of-{shards}.tsv"
