# Training and prediction.

from seamline.models.registry import lookup
from seamline.training import run_files

RUN = OUT + "/runs/{row}/seed-{seed}"
PREDICTIONS = OUT + "/predictions/{row}/seed-{seed}/{corpus}.parquet"
CHECKPOINT_MINUTES = SETTINGS.checkpoint_minutes


def model_inputs(row, corpus):
    preparation = PLAN.experiments[row].preparation
    return {
        "graphs": f"{OUT}/corpora/{corpus}/graphs/{preparation.graphs.key}.pt",
        "embedding": embedding_file(corpus, preparation.embedding),
    }


def training_inputs(wildcards):
    experiment = PLAN.experiments[wildcards.row]
    features = experiment.recipe.features
    return model_inputs(wildcards.row, experiment.train) | {
        "answers": f"{OUT}/corpora/{experiment.train}/answers.parquet",
        "encoder": encoder_file(features),
        "word_vectors": (
            [os.path.expanduser(features.word_vectors)] if features.word_vectors else []
        ),
    }


def model_code(step):
    """The registry imports a model lazily, so each row adds its own model's module."""
    return lambda w: code(step, lookup(PLAN.experiments[w.row].recipe.model).module)


def model_memory(base_mb, per_input_mb):
    def of(wildcards, input, attempt):
        recipe = PLAN.experiments[wildcards.row].recipe
        fine_tunes = lookup(recipe.model).options.model_validate(recipe.options).fine_tunes
        return memory(base_mb + 1500 * fine_tunes, per_input_mb)(wildcards, input, attempt)

    return of


def one_of(names):
    return "|".join(names) or "(?!)"


rule train:
    input:
        unpack(training_inputs),
    output:
        weights=f"{RUN}/{run_files.WEIGHTS}",
        description=f"{RUN}/{run_files.DESCRIPTION}",
        history=f"{RUN}/{run_files.HISTORY}",
    log:
        LOGS + "/train/{row}/seed-{seed}.log",
    benchmark:
        BENCHMARKS + "/train/{row}/seed-{seed}.tsv"
    wildcard_constraints:
        row=one_of(PLAN.experiments),
    threads: HEAVY_THREADS
    resources:
        mem_mb=model_memory(2000, 30),
        runtime=1440,
    params:
        recipe=lambda w: PLAN.experiments[w.row].recipe.model_dump_json(),
        word_vectors=lambda w: contents(training_inputs(w)["word_vectors"]),
        code=model_code("train"),
    shell:
        "{STEP}.train --log {log:q} --name {wildcards.row} --recipe {params.recipe:q}"
        " --seed {wildcards.seed} --graphs {input.graphs:q} --answers {input.answers:q}"
        " --encoder {input.encoder:q} --word-vectors {input.word_vectors:q} --code {params.code}"
        " --checkpoint-minutes {CHECKPOINT_MINUTES} --cache-dir {CACHE_DIR:q} --device {DEVICE}"
        " --output {OUT}/runs/{wildcards.row}/seed-{wildcards.seed}"


rule predict:
    input:
        unpack(lambda w: model_inputs(w.row, w.corpus)),
        weights=rules.train.output.weights,
        description=rules.train.output.description,
    output:
        PREDICTIONS,
    log:
        LOGS + "/predict/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/predict/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(PLAN.experiments),
    threads: HEAVY_THREADS
    resources:
        mem_mb=model_memory(1500, 20),
        runtime=120,
    params:
        code=model_code("predict"),
    shell:
        "{STEP}.predict --log {log:q} --trained {OUT}/runs/{wildcards.row}/seed-{wildcards.seed}"
        " --graphs {input.graphs:q} --cache-dir {CACHE_DIR:q} --device {DEVICE} --output {output:q}"
