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


# The vectors go to the cache, which is no declared output, so a failed job keeps its shards.
rule embed:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        resolved=lambda w: resolved_file(w.corpus, EMBEDDINGS[w.key].resolution),
        graphs=lambda w: graphs_file(w.corpus, EMBEDDINGS[w.key].graphs),
        encoder=lambda w: encoder_file(EMBEDDINGS[w.key]),
    output:
        CORPUS + "/embedded/{key}.json",
    log:
        LOGS + "/embed/{corpus}/{key}.log",
    benchmark:
        BENCHMARKS + "/embed/{corpus}/{key}.tsv"
    threads: HEAVY_THREADS
    resources:
        mem_mb=memory(2000, 20),
        runtime=240,
    params:
        pooling=lambda w: EMBEDDINGS[w.key].pooling,
        code=code("embed"),
    shell:
        "{STEP}.embed --log {log:q} --puzzles {input.puzzles:q} --resolved {input.resolved:q}"
        " --encoder {input.encoder:q} --pooling {params.pooling} --cache-dir {CACHE_DIR:q}"
        " --graphs {input.graphs:q} --device {DEVICE} --output {output:q}"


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
    threads: 1
    resources:
        mem_mb=memory(1200, 100),
        runtime=30,
    params:
        shape=lambda w: json.dumps(GRAPHS[w.key].shape, default=dict),
        view=lambda w: GRAPHS[w.key].view,
        limit=lambda w: json.dumps(GRAPHS[w.key].limit),
        code=code("graphs"),
    shell:
        "{STEP}.graphs --log {log:q} --puzzles {input.puzzles:q} --shape {params.shape:q}"
        " --resolved {input.resolved:q} --embedding {input.embedding:q} --encoder {input.encoder:q}"
        " --view {params.view} --limit {params.limit} --cache-dir {CACHE_DIR:q} --output {output:q}"
