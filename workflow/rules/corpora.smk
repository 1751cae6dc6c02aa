# From raw files to puzzles and answers.

from seamline.planning.files import published_list


rule filter:
    input:
        PREPARING.filter_inputs,
        # It counts by content alone, as installing gives it a new date.
        listed=lambda w: ancient(published_list(SETTINGS, w.corpus)),
    output:
        documents=CORPUS + "/selected.parquet",
        report=CORPUS + "/selection.json",
    log:
        LOGS + "/filter/{corpus}.log",
    benchmark:
        BENCHMARKS + "/filter/{corpus}.tsv"
    group:
        "corpus"
    threads: 1
    resources:
        **needs((500, 2), needs.limit_for("filter")),
    params:
        corpus=lambda w: SETTINGS.corpora[w.corpus]
        .model_copy(update={"label": w.corpus, "questions": 1})
        .model_dump_json(),
        files=lambda w: json.dumps(PREPARING.raw_files(w)),
        contents=lambda w: contents(path for _, path in PREPARING.raw_files(w)),
        listed=lambda w: contents(published_list(SETTINGS, w.corpus)),
        code=step_code("filter"),
    shell:
        "{workflow.seamline.step}.filter --log {log:q} --corpus {params.corpus:q}"
        " --files {params.files:q} --listed {input.listed:q}"
        " --documents {output.documents:q} --report {output.report:q}"
        " --rejects {workflow.seamline.out}/corpora/{wildcards.corpus}/rejects.jsonl"


rule split_sentences:
    input:
        rules.filter.output.documents,
    output:
        CORPUS + "/documents.parquet",
    log:
        LOGS + "/split_sentences/{corpus}.log",
    benchmark:
        BENCHMARKS + "/split_sentences/{corpus}.tsv"
    group:
        "corpus"
    threads: 1
    resources:
        **needs((500, 2), needs.limit_for("split_sentences")),
    params:
        format=lambda w: SETTINGS.corpora[w.corpus].format,
        code=step_code("split_sentences"),
    shell:
        "{workflow.seamline.step}.split_sentences --log {log:q} --documents {input:q}"
        " --format {params.format} --output {output:q}"


rule make_puzzles:
    input:
        rules.split_sentences.output,
    output:
        puzzles=CORPUS + "/puzzles.parquet",
        answers=CORPUS + "/answers.parquet",
    log:
        LOGS + "/make_puzzles/{corpus}.log",
    benchmark:
        BENCHMARKS + "/make_puzzles/{corpus}.tsv"
    group:
        "corpus"
    threads: 1
    resources:
        **needs((500, 2), needs.limit_for("make_puzzles")),
    params:
        task=lambda w: SETTINGS.corpora[w.corpus].task,
        seed=f"--seed={SETTINGS.puzzle_seed}",
        questions=lambda w: SETTINGS.corpora[w.corpus].questions,
        code=step_code("make_puzzles"),
    shell:
        "{workflow.seamline.step}.make_puzzles --log {log:q} --documents {input:q}"
        " --task {params.task} {params.seed}"
        " --questions {params.questions} --puzzles {output.puzzles:q} --answers {output.answers:q}"
