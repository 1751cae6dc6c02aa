# Sentence vectors and graphs.


# The vectors go to the cache, which is no declared output, so a failed job keeps what it computed.
rule embed:
    input:
        unpack(PREPARING.embedding_inputs),
        shards=PLACES.joined("embed/{corpus}/{key}"),
    output:
        CORPUS + "/embedded/{key}.json",
    log:
        LOGS + "/embed/{corpus}/{key}.log",
    benchmark:
        BENCHMARKS + "/embed/{corpus}/{key}.tsv"
    threads: lambda w: HEAVY_THREADS if PREPARING.is_worker(w) else 1
    resources:
        **needs((2000, 40), needs.limit_for("embed"), gpu=PREPARING.is_worker),
    params:
        pooling=lambda w: PREPARING.embeddings[w.key].pooling,
        precision=PRECISION,
        shard=shard_of,
        code=step_code("embed"),
    shell:
        "{workflow.seamline.step}.embed --log {log:q} --puzzles {input.puzzles:q}"
        " --resolved {input.resolved:q}"
        " --encoder {input.encoder:q} --pooling {params.pooling}"
        " --cache-dir {workflow.seamline.cache_dir:q}"
        " --graphs {input.graphs:q} --device {resources.device} --precision {params.precision}"
        " --shard {params.shard:q} --output {output:q}"


use rule embed as embed_shard with:
    input:
        unpack(PREPARING.embedding_inputs),
    output:
        PLACES.part("embed/{corpus}/{key}"),
    log:
        LOGS + "/embed/{corpus}/{key}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/embed/{corpus}/{key}.{shard}-of-{shards}.tsv"


rule graphs:
    input:
        unpack(PREPARING.graph_inputs),
    output:
        CORPUS + "/graphs/{key}.pt",
    log:
        LOGS + "/graphs/{corpus}/{key}.log",
    benchmark:
        BENCHMARKS + "/graphs/{corpus}/{key}.tsv"
    group:
        "graphs"
    threads: 1
    resources:
        **needs((1200, 100), needs.limit_for("graphs")),
    params:
        shape=lambda w: json.dumps(PREPARING.graphs[w.key].shape, default=dict),
        view=lambda w: PREPARING.graphs[w.key].view,
        limit=lambda w: json.dumps(PREPARING.graphs[w.key].limit),
        validation_limit=lambda w: json.dumps(PREPARING.graphs[w.key].validation_limit),
        precision=lambda w: PRECISION if PREPARING.graphs[w.key].embedding else "float32",
        code=step_code("graphs"),
    shell:
        "{workflow.seamline.step}.graphs --log {log:q} --puzzles {input.puzzles:q}"
        " --shape {params.shape:q}"
        " --resolved {input.resolved:q} --embedding {input.embedding:q} --encoder {input.encoder:q}"
        " --view {params.view} --limit {params.limit} --validation-limit {params.validation_limit}"
        " --cache-dir {workflow.seamline.cache_dir:q} --precision {params.precision}"
        " --output {output:q}"
