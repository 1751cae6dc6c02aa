# Sentence vectors and graphs. Rows with the same settings share a key, and so share the files.

PREPARATIONS = [row.preparation for row in PLAN.experiments.values()]
EMBEDDINGS = {each.embedding.key: each.embedding for each in PREPARATIONS if each.embedding}
GRAPHS = {each.graphs.key: each.graphs for each in PREPARATIONS}


def resolved_file(corpus, resolution):
    return f"{OUT}/corpora/{corpus}/resolved/{resolution}.parquet" if resolution else []


def embedding_file(corpus, embedding):
    return f"{OUT}/corpora/{corpus}/embedded/{embedding.key}.json" if embedding else []


def graphs_file(corpus, graphs):
    return f"{OUT}/corpora/{corpus}/graphs/{graphs.key}.pt" if graphs else []


def encoder_file(settings):
    return f"results/encoders/{encoder_key(settings.encoder)}.json" if settings else []


def embedding_inputs(wildcards):
    embedding = EMBEDDINGS[wildcards.key]
    return {
        "puzzles": rules.make_puzzles.output.puzzles.format(corpus=wildcards.corpus),
        "resolved": resolved_file(wildcards.corpus, embedding.resolution),
        "graphs": graphs_file(wildcards.corpus, embedding.graphs),
        "encoder": encoder_file(embedding),
    }


# The vectors go to the cache, which is no declared output, so a failed job keeps what it computed.
rule embed:
    input:
        unpack(embedding_inputs),
        shards=joined("embed/{corpus}/{key}"),
    output:
        CORPUS + "/embedded/{key}.json",
    log:
        LOGS + "/embed/{corpus}/{key}.log",
    benchmark:
        BENCHMARKS + "/embed/{corpus}/{key}.tsv"
    threads: lambda w: HEAVY_THREADS if is_worker(w) else 1
    resources:
        **needs((2000, 40), (20, 20 / SHARDS), gpu=is_worker),
    params:
        pooling=lambda w: EMBEDDINGS[w.key].pooling,
        precision=PRECISION,
        shard=shard_of,
        code=code("embed"),
    shell:
        "{workflow.seamline.step}.embed --log {log:q} --puzzles {input.puzzles:q}"
        " --resolved {input.resolved:q}"
        " --encoder {input.encoder:q} --pooling {params.pooling}"
        " --cache-dir {workflow.seamline.cache_dir:q}"
        " --graphs {input.graphs:q} --device {resources.device} --precision {params.precision}"
        " --shard {params.shard:q} --output {output:q}"


use rule embed as embed_shard with:
    input:
        unpack(embedding_inputs),
    output:
        part_of("embed/{corpus}/{key}"),
    log:
        LOGS + "/embed/{corpus}/{key}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/embed/{corpus}/{key}.{shard}-of-{shards}.tsv"


rule graphs:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        resolved=lambda w: resolved_file(w.corpus, GRAPHS[w.key].resolution),
        embedding=lambda w: embedding_file(w.corpus, GRAPHS[w.key].embedding),
        encoder=lambda w: encoder_file(GRAPHS[w.key].embedding),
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
        **needs((1200, 100), (10, 1)),
    params:
        shape=lambda w: json.dumps(GRAPHS[w.key].shape, default=dict),
        view=lambda w: GRAPHS[w.key].view,
        limit=lambda w: json.dumps(GRAPHS[w.key].limit),
        validation_limit=lambda w: json.dumps(GRAPHS[w.key].validation_limit),
        precision=lambda w: PRECISION if GRAPHS[w.key].embedding else "float32",
        code=code("graphs"),
    shell:
        "{workflow.seamline.step}.graphs --log {log:q} --puzzles {input.puzzles:q}"
        " --shape {params.shape:q}"
        " --resolved {input.resolved:q} --embedding {input.embedding:q} --encoder {input.encoder:q}"
        " --view {params.view} --limit {params.limit} --validation-limit {params.validation_limit}"
        " --cache-dir {workflow.seamline.cache_dir:q} --precision {params.precision}"
        " --output {output:q}"
