# Parsing and pronoun resolution. Only the resolvers that measure a leak read answers.


rule parse:
    input:
        unpack(PREPARING.parsing_inputs),
        shards=PLACES.joined("parse/{corpus}/{parser}"),
    output:
        CORPUS + "/parses/{parser}.parquet",
    log:
        LOGS + "/parse/{corpus}/{parser}.log",
    benchmark:
        BENCHMARKS + "/parse/{corpus}/{parser}.tsv"
    threads: lambda w: HEAVY_THREADS if PREPARING.runs_stanzas_parser(w) else 1
    resources:
        **needs(
            (2000, 60),
            needs.limit_for("parse"),
            gpu=PREPARING.runs_stanzas_parser,
        ),
    params:
        precision=lambda w: PRECISION if w.parser == "stanza" else "float32",
        shard=shard_of,
        code=step_code("parse"),
    shell:
        "{workflow.seamline.step}.parse --log {log:q} --puzzles {input.puzzles:q}"
        " --backend {wildcards.parser}"
        " --pipeline {input.pipeline:q} --model-dir {workflow.seamline.model_dir:q}"
        " --cache-dir {workflow.seamline.cache_dir:q}"
        " --device {resources.device} --precision {params.precision} --shard {params.shard:q}"
        " --output {output:q}"


use rule parse as parse_shard with:
    input:
        unpack(PREPARING.parsing_inputs),
    output:
        PLACES.part("parse/{corpus}/{parser}"),
    log:
        LOGS + "/parse/{corpus}/{parser}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/parse/{corpus}/{parser}.{shard}-of-{shards}.tsv"


rule resolve:
    input:
        unpack(PREPARING.resolving_inputs),
        shards=PREPARING.resolving_shards,
    output:
        CORPUS + "/resolved/{parser}-{coreference}.parquet",
    log:
        LOGS + "/resolve/{corpus}/{parser}-{coreference}.log",
    benchmark:
        BENCHMARKS + "/resolve/{corpus}/{parser}-{coreference}.tsv"
    threads: lambda w: HEAVY_THREADS if PREPARING.runs_stanzas_resolver(w) else 1
    resources:
        **needs(
            PREPARING.resolving_memory,
            needs.limit_for("resolve"),
            gpu=PREPARING.runs_stanzas_resolver,
        ),
    params:
        precision=lambda w: PRECISION if w.coreference == "stanza" else "float32",
        shard=shard_of,
        code=step_code("resolve"),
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
        unpack(PREPARING.resolving_inputs),
    output:
        PLACES.part("resolve/{corpus}/{parser}-{coreference}"),
    log:
        LOGS + "/resolve/{corpus}/{parser}-{coreference}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/resolve/{corpus}/{parser}-{coreference}.{shard}-of-{shards}.tsv"
