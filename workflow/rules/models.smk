# Training and prediction.

from seamline.planning.model_jobs import ModelJobs
from seamline.runtime import run_folder

RUN = OUT + "/runs/{row}/seed-{seed}"
PREDICTIONS = OUT + "/predictions/{row}/seed-{seed}/{corpus}.parquet"
MODELS = ModelJobs(PLACES)


rule train:
    input:
        unpack(MODELS.training_inputs),
    output:
        weights=f"{RUN}/{run_folder.WEIGHTS}",
        description=f"{RUN}/{run_folder.DESCRIPTION}",
        history=f"{RUN}/{run_folder.HISTORY}",
        learnt=f"{RUN}/{run_folder.LEARNT}",
    log:
        LOGS + "/train/{row}/seed-{seed}.log",
    benchmark:
        BENCHMARKS + "/train/{row}/seed-{seed}.tsv"
    wildcard_constraints:
        row=one_of(PLAN.experiments.keys() - MODELS.sweeps),
    group:
        lambda w: "light" if w.row in MODELS.light else None
    threads: lambda w: HEAVY_THREADS if MODELS.is_fitted(w) else 1
    resources:
        **needs(MODELS.training_memory, needs.limit_for("train"), gpu=MODELS.is_fitted),
    params:
        recipe=MODELS.recipe,
        word_vectors=lambda w: contents(MODELS.training_inputs(w)["word_vectors"]),
        corpora=MODELS.training_corpora,
        partners=MODELS.partners,
        start=MODELS.starting_run,
        stored=MODELS.stored_contents,
        precision=MODELS.precision,
        code=lambda w: MODELS.code("train", w),
    shell:
        "{workflow.seamline.step}.train --log {log:q} --name {wildcards.row}"
        " --recipe {params.recipe:q}"
        " --seed {wildcards.seed} --graphs {input.graphs:q} --answers {input.answers:q}"
        " --encoder {input.encoders[0]:q} --word-vectors {input.word_vectors:q} --code {params.code}"
        " --checkpoint-minutes {workflow.seamline.checkpoint_minutes}"
        " --cache-dir {workflow.seamline.cache_dir:q}"
        " --device {resources.device} --precision {params.precision}"
        " --corpora {params.corpora:q} --puzzles {input.puzzles:q} --start {params.start:q}"
        " --partners {params.partners:q}"
        " --output {workflow.seamline.out}/runs/{wildcards.row}/seed-{wildcards.seed}"


rule choose:
    input:
        MODELS.choosing_inputs,
    output:
        [f"{RUN}/{name}" for name in run_folder.FILES],
    log:
        LOGS + "/choose/{row}/seed-{seed}.log",
    benchmark:
        BENCHMARKS + "/choose/{row}/seed-{seed}.tsv"
    wildcard_constraints:
        row=one_of(MODELS.sweeps),
    localrule: True
    threads: 1
    resources:
        **needs((300, 2), 10),
    params:
        runs=lambda w: json.dumps(MODELS.sweep_runs(w)),
        candidates=lambda w: json.dumps(MODELS.candidate_runs(w)),
        code=step_code("choose"),
    shell:
        "{workflow.seamline.step}.choose --log {log:q} --candidates {params.candidates:q}"
        " --runs {params.runs:q}"
        " --output {workflow.seamline.out}/runs/{wildcards.row}/seed-{wildcards.seed}"


rule predict:
    input:
        unpack(MODELS.prediction_inputs),
        parts=MODELS.prediction_parts,
    output:
        PREDICTIONS,
    log:
        LOGS + "/predict/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/predict/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(PLAN.experiments.keys() - MODELS.light),
        corpus=one_of(SETTINGS.corpora),
    threads: lambda w: HEAVY_THREADS if MODELS.predicts_heavily(w) else 1
    resources:
        **needs(
            lambda w: MODELS.memory(w, 1500),
            needs.limit_for("predict"),
            gpu=MODELS.predicts_heavily,
        ),
    params:
        stored=MODELS.stored_contents,
        precision=MODELS.precision,
        shard=shard_of,
        code=lambda w: MODELS.code("predict", w),
    shell:
        '{workflow.seamline.step}.predict --log {log:q} --trained "$(dirname {input.trained[0]:q})"'
        " --name '{wildcards.row} on {wildcards.corpus}'"
        " --graphs {input.graphs:q} --cache-dir {workflow.seamline.cache_dir:q}"
        " --device {resources.device}"
        " --precision {params.precision} --shard {params.shard:q} --parts {input.parts:q}"
        " --output {output:q}"


use rule predict as predict_shard with:
    input:
        unpack(MODELS.prediction_inputs),
        parts=[],
    output:
        PLACES.part("predict/{row}/seed-{seed}/{corpus}"),
    log:
        LOGS + "/predict/{row}/seed-{seed}/{corpus}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/predict/{row}/seed-{seed}/{corpus}.{shard}-of-{shards}.tsv"


use rule predict as predict_lightly with:
    wildcard_constraints:
        row=one_of(MODELS.light - MODELS.asking),
        corpus=one_of(SETTINGS.corpora),
    group:
        "light"


# A chat endpoint needs the network, which compute nodes may lack.
use rule predict as ask with:
    wildcard_constraints:
        row=one_of(MODELS.asking),
        corpus=one_of(SETTINGS.corpora),
    localrule: True


rule cross_validate:
    input:
        unpack(MODELS.protocol_inputs),
    output:
        PREDICTIONS,
    log:
        LOGS + "/cross_validate/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/cross_validate/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(PLAN.experiments),
        corpus=one_of(PLAN.protocols),
    group:
        "rounds"
    threads: 1
    resources:
        **needs(lambda w: MODELS.memory(w, 1200), needs.limit_for("cross_validate")),
    params:
        recipe=MODELS.recipe,
        protocol=MODELS.protocol,
        precision=MODELS.precision,
        code=lambda w: MODELS.code("cross_validate", w),
    shell:
        "{workflow.seamline.step}.cross_validate --log {log:q} --recipe {params.recipe:q}"
        " --chosen {input.chosen:q}"
        " --protocol {params.protocol:q} --seed {wildcards.seed} --puzzles {input.puzzles:q}"
        " --answers {input.answers:q} --graphs {input.graphs:q} --encoders {input.encoders:q}"
        " --cache-dir {workflow.seamline.cache_dir:q} --device {resources.device}"
        " --precision {params.precision}"
        " --output {output:q}"
