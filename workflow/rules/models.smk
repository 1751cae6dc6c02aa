# Training and prediction.

from seamline.models.registry import lookup, options_of
from seamline.training import run_files

RUN = OUT + "/runs/{row}/seed-{seed}"
PREDICTIONS = OUT + "/predictions/{row}/seed-{seed}/{corpus}.parquet"
OPTIONS = {name: options_of(row.recipe) for name, row in PLAN.experiments.items()}
LIGHT = [name for name, each in OPTIONS.items() if not (each.trains or each.runs_encoder)]
ASKING = [name for name, row in PLAN.experiments.items() if row.recipe.model == "chat_endpoint"]
SWEEPS = [name for name, row in PLAN.experiments.items() if row.candidates]


def run_folder(row, seed):
    return str(PLAN.experiments[row].shipped or RUN.format(row=row, seed=seed))


def run_contents(row, seed):
    """A run's files. Shipped ones count by content alone, as installing gives them new dates."""
    files = [f"{run_folder(row, seed)}/{name}" for name in run_files.FILES]
    return [ancient(path) for path in files] if PLAN.experiments[row].shipped else files


def stored_contents(name):
    """A hash of the runs behind a row that the workflow does not make."""
    row = PLAN.experiments[name]
    folders = [PLAN.experiments[each].shipped for each in (name, *row.builds_on)]
    folders = [each for each in (*folders, row.start_from) if isinstance(each, Path)]
    return contents(str(path) for each in folders for path in sorted(each.iterdir()))


def prediction_file(row, seed, target):
    seed, target = PLAN.predicted_as(row, seed, target)
    return PREDICTIONS.format(row=row, seed=seed, corpus=target)


def corpus_file(target, name):
    return f"{OUT}/corpora/{PLAN.corpus_of(target)}/{name}.parquet"


def model_inputs(row, *corpora):
    experiment = PLAN.experiments[row]
    graphs, embedding = experiment.preparation.graphs, experiment.preparation.embedding
    readers = [experiment, *(PLAN.experiments[name] for name in experiment.uses)]
    return {
        "graphs": [graphs_file(corpus, graphs) for corpus in corpora],
        "embedding": [embedding_file(corpus, embedding) for corpus in corpora if embedding],
        "encoders": [encoder_file(each.recipe.features) for each in readers],
    }


def first_runs(names):
    return [run_folder(name, PLAN.experiments[name].seeds[0]) for name in names]


def starting_run(wildcards):
    start = PLAN.experiments[wildcards.row].start_from
    return first_runs([start]) if isinstance(start, str) else [str(start)] * bool(start)


def training_corpora(wildcards):
    names = PLAN.experiments[wildcards.row].train
    return json.dumps([[name, SETTINGS.corpora[name].label] for name in names])


def training_inputs(wildcards):
    experiment = PLAN.experiments[wildcards.row]
    earlier = [(name, PLAN.experiments[name].seeds[0]) for name in experiment.builds_on]
    glove = experiment.recipe.features.word_vectors
    return model_inputs(wildcards.row, *experiment.train) | {
        "answers": [corpus_file(corpus, "answers") for corpus in experiment.train],
        "word_vectors": [os.path.expanduser(glove)] if glove else [],
        "puzzles": [corpus_file(corpus, "puzzles") for corpus in experiment.train],
        "earlier": [path for run in earlier for path in run_contents(*run)],
    }


def chosen_run(wildcards):
    """Under a protocol, a sweep keeps the settings that its own validation data chose."""
    row = PLAN.experiments[wildcards.row]
    return [f"{run_folder(wildcards.row, row.seeds[0])}/{run_files.DESCRIPTION}"] * bool(
        row.candidates
    )


def candidate_runs(wildcards):
    return [run_folder(name, wildcards.seed) for name in PLAN.experiments[wildcards.row].candidates]


def model_code(step):
    """The registry imports a model lazily, so a row adds its model's module and its partners'."""

    def of_row(wildcards):
        names = [wildcards.row, *PLAN.experiments[wildcards.row].uses]
        return code(step, *(lookup(PLAN.experiments[name].recipe.model).module for name in names))

    return of_row


def model_memory(least_mb, per_input_mb):
    return lambda w: (least_mb + 1500 * OPTIONS[w.row].runs_encoder, per_input_mb)


def is_fitted(wildcards):
    entry = lookup(PLAN.experiments[wildcards.row].recipe.model)
    return OPTIONS[wildcards.row].trains or entry.is_calibrated


def training_memory(wildcards):
    """Fine-tuning keeps every layer's states for each puzzle of a batch."""
    least, rate = model_memory(2000, 30)(wildcards)
    batch = PLAN.experiments[wildcards.row].recipe.training.batch_size
    return least + 150 * batch * OPTIONS[wildcards.row].fine_tunes, rate


def training_minutes(wildcards):
    epochs = PLAN.experiments[wildcards.row].recipe.training.epochs
    rate = 20 if OPTIONS[wildcards.row].runs_encoder else 0.5
    return (20, rate * epochs) if is_fitted(wildcards) else (10, 0)


def is_light(wildcards):
    return wildcards.row in LIGHT


def predicts_heavily(wildcards):
    """Only a model that runs a pretrained one is worth dividing between jobs."""
    if OPTIONS[wildcards.row].runs_encoder:
        return is_worker(wildcards)
    return not is_light(wildcards)


def prediction_inputs(wildcards):
    trained = run_contents(wildcards.row, wildcards.seed)
    return model_inputs(wildcards.row, wildcards.corpus) | {"trained": trained}


def prediction_parts(wildcards):
    job = f"predict/{wildcards.row}/seed-{wildcards.seed}/{wildcards.corpus}"
    return [joined(job)] * OPTIONS[wildcards.row].runs_encoder


def precision_of(wildcards):
    options = OPTIONS[wildcards.row]
    return "float32" if is_light(wildcards) and not options.reads_vectors else PRECISION


rule train:
    input:
        unpack(training_inputs),
    output:
        weights=f"{RUN}/{run_files.WEIGHTS}",
        description=f"{RUN}/{run_files.DESCRIPTION}",
        history=f"{RUN}/{run_files.HISTORY}",
        learnt=f"{RUN}/{run_files.LEARNT}",
    log:
        LOGS + "/train/{row}/seed-{seed}.log",
    benchmark:
        BENCHMARKS + "/train/{row}/seed-{seed}.tsv"
    wildcard_constraints:
        row=one_of(name for name in PLAN.experiments if name not in SWEEPS),
    group:
        lambda w: "light" if is_light(w) else None
    threads: lambda w: HEAVY_THREADS if is_fitted(w) else 1
    resources:
        **needs(training_memory, training_minutes, gpu=is_fitted),
    params:
        recipe=lambda w: PLAN.experiments[w.row].recipe.model_dump_json(),
        word_vectors=lambda w: contents(training_inputs(w)["word_vectors"]),
        corpora=training_corpora,
        partners=lambda w: first_runs(PLAN.experiments[w.row].uses),
        start=starting_run,
        stored=lambda w: stored_contents(w.row),
        precision=precision_of,
        code=model_code("train"),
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
        lambda w: [f"{run}/{name}" for run in candidate_runs(w) for name in run_files.FILES],
    output:
        [f"{RUN}/{name}" for name in run_files.FILES],
    log:
        LOGS + "/choose/{row}/seed-{seed}.log",
    benchmark:
        BENCHMARKS + "/choose/{row}/seed-{seed}.tsv"
    wildcard_constraints:
        row=one_of(SWEEPS),
    localrule: True
    threads: 1
    resources:
        **needs((300, 2), (10, 0)),
    params:
        candidates=candidate_runs,
        settings=lambda w: json.dumps(list(PLAN.experiments[w.row].candidates.values())),
        code=code("choose"),
    shell:
        "{workflow.seamline.step}.choose --log {log:q} --candidates {params.candidates:q}"
        " --settings {params.settings:q}"
        " --output {workflow.seamline.out}/runs/{wildcards.row}/seed-{wildcards.seed}"


rule predict:
    input:
        unpack(prediction_inputs),
        parts=prediction_parts,
    output:
        PREDICTIONS,
    log:
        LOGS + "/predict/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/predict/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(name for name in PLAN.experiments if name not in LIGHT),
        corpus=one_of(SETTINGS.corpora),
    threads: lambda w: HEAVY_THREADS if predicts_heavily(w) else 1
    resources:
        **needs(
            model_memory(1500, 20),
            lambda w: (15, 20 / SHARDS if OPTIONS[w.row].runs_encoder else 1),
            gpu=predicts_heavily,
        ),
    params:
        stored=lambda w: stored_contents(w.row),
        precision=precision_of,
        shard=shard_of,
        code=model_code("predict"),
    shell:
        '{workflow.seamline.step}.predict --log {log:q} --trained "$(dirname {input.trained[0]:q})"'
        " --name '{wildcards.row} on {wildcards.corpus}'"
        " --graphs {input.graphs:q} --cache-dir {workflow.seamline.cache_dir:q}"
        " --device {resources.device}"
        " --precision {params.precision} --shard {params.shard:q} --parts {input.parts:q}"
        " --output {output:q}"


use rule predict as predict_shard with:
    input:
        unpack(prediction_inputs),
        parts=[],
    output:
        part_of("predict/{row}/seed-{seed}/{corpus}"),
    log:
        LOGS + "/predict/{row}/seed-{seed}/{corpus}.{shard}-of-{shards}.log",
    benchmark:
        BENCHMARKS + "/predict/{row}/seed-{seed}/{corpus}.{shard}-of-{shards}.tsv"


use rule predict as predict_lightly with:
    wildcard_constraints:
        row=one_of(name for name in LIGHT if name not in ASKING),
        corpus=one_of(SETTINGS.corpora),
    group:
        "light"


# A chat endpoint needs the network, which compute nodes may lack.
use rule predict as ask with:
    wildcard_constraints:
        row=one_of(ASKING),
        corpus=one_of(SETTINGS.corpora),
    localrule: True


rule cross_validate:
    input:
        unpack(lambda w: model_inputs(w.row, PLAN.corpus_of(w.corpus))),
        puzzles=lambda w: corpus_file(w.corpus, "puzzles"),
        answers=lambda w: corpus_file(w.corpus, "answers"),
        chosen=chosen_run,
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
        **needs(model_memory(1200, 20), (30, 10)),
    params:
        recipe=lambda w: PLAN.experiments[w.row].recipe.model_dump_json(),
        protocol=lambda w: PLAN.protocols[w.corpus]
        .model_copy(update={"label": w.corpus, "seeds": [int(w.seed)]})
        .model_dump_json(),
        precision=precision_of,
        code=model_code("cross_validate"),
    shell:
        "{workflow.seamline.step}.cross_validate --log {log:q} --recipe {params.recipe:q}"
        " --chosen {input.chosen:q}"
        " --protocol {params.protocol:q} --seed {wildcards.seed} --puzzles {input.puzzles:q}"
        " --answers {input.answers:q} --graphs {input.graphs:q} --encoder {input.encoders[0]:q}"
        " --cache-dir {workflow.seamline.cache_dir:q} --device {resources.device}"
        " --precision {params.precision}"
        " --output {output:q}"
