# Rows that train nothing: other decodings of stored scores, outside systems, and votes.


def member_predictions(wildcards):
    members = PLAN.every[wildcards.row].members
    return [prediction_file(member, wildcards.seed, wildcards.corpus) for member in members]


def leaked_answers(wildcards):
    is_gold = SETTINGS.decodings[wildcards.row].method == "topological_gold"
    return rules.make_puzzles.output.answers.format(corpus=wildcards.corpus) if is_gold else []


def outside_file(wildcards):
    files = SETTINGS.outside[wildcards.row].files
    by_corpus = {PLAN.really_read(corpus): path for corpus, path in files.items()}
    return os.path.expanduser(by_corpus[wildcards.corpus])


def vote_weights(wildcards):
    vote = SETTINGS.votes[wildcards.row]
    return json.dumps([vote.weights.get(member, 1.0) for member in vote.members])


rule decode:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        scores=member_predictions,
        answers=leaked_answers,
    output:
        PREDICTIONS,
    log:
        LOGS + "/decode/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/decode/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(SETTINGS.decodings),
    group:
        "combine"
    threads: 1
    resources:
        **needs((500, 20), (10, 1)),
    params:
        method=lambda w: SETTINGS.decodings[w.row].method,
        code=code("decode"),
    shell:
        "{workflow.seamline.step}.decode --log {log:q} --puzzles {input.puzzles:q}"
        " --output {output:q}"
        " --scores {input.scores:q} --method {params.method} --answers {input.answers:q}"


rule import_outside:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        answers=rules.make_puzzles.output.answers,
        file=outside_file,
    output:
        PREDICTIONS,
    log:
        LOGS + "/import_outside/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/import_outside/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(SETTINGS.outside),
    group:
        "combine"
    threads: 1
    resources:
        **needs((500, 20), (10, 1)),
    params:
        contents=lambda w: contents([outside_file(w)]),
        indices=lambda w: SETTINGS.outside[w.row].indices,
        code=code("import_outside"),
    shell:
        "{workflow.seamline.step}.import_outside --log {log:q} --puzzles {input.puzzles:q}"
        " --output {output:q}"
        " --answers {input.answers:q} --file {input.file:q} --indices {params.indices}"


rule vote:
    input:
        puzzles=lambda w: corpus_file(w.corpus, "puzzles"),
        members=member_predictions,
    output:
        PREDICTIONS,
    log:
        LOGS + "/vote/{row}/seed-{seed}/{corpus}.log",
    benchmark:
        BENCHMARKS + "/vote/{row}/seed-{seed}/{corpus}.tsv"
    wildcard_constraints:
        row=one_of(SETTINGS.votes),
    group:
        "combine"
    threads: 1
    resources:
        **needs((500, 20), (10, 1)),
    params:
        weights=vote_weights,
        by=lambda w: SETTINGS.votes[w.row].by,
        code=code("vote"),
    shell:
        "{workflow.seamline.step}.vote --log {log:q} --puzzles {input.puzzles:q}"
        " --output {output:q}"
        " --members {input.members:q} --weights {params.weights:q} --by {params.by}"
