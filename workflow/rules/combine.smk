# Rows that train nothing: other decodings of stored scores, outside systems, and votes.

from seamline.planning.combining_jobs import CombiningJobs

COMBINING = CombiningJobs(PLACES)


rule decode:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        scores=COMBINING.members,
        answers=COMBINING.leaked_answers,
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
        **needs((500, 20), 20),
    params:
        method=lambda w: SETTINGS.decodings[w.row].method,
        code=step_code("decode"),
    shell:
        "{workflow.seamline.step}.decode --log {log:q} --puzzles {input.puzzles:q}"
        " --output {output:q}"
        " --scores {input.scores:q} --method {params.method} --answers {input.answers:q}"


rule import_outside:
    input:
        puzzles=rules.make_puzzles.output.puzzles,
        answers=rules.make_puzzles.output.answers,
        file=COMBINING.outside_file,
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
        **needs((500, 20), 20),
    params:
        contents=lambda w: contents([COMBINING.outside_file(w)]),
        indices=lambda w: SETTINGS.outside[w.row].indices,
        invalid=lambda w: SETTINGS.outside[w.row].invalid,
        code=step_code("import_outside"),
    shell:
        "{workflow.seamline.step}.import_outside --log {log:q} --puzzles {input.puzzles:q}"
        " --output {output:q}"
        " --answers {input.answers:q} --file {input.file:q} --indices {params.indices}"
        " --invalid {params.invalid}"


rule vote:
    input:
        puzzles=lambda w: PLACES.puzzles(w.corpus),
        members=COMBINING.members,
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
        **needs((500, 20), 20),
    params:
        weights=COMBINING.weights,
        by=lambda w: SETTINGS.votes[w.row].by,
        code=step_code("vote"),
    shell:
        "{workflow.seamline.step}.vote --log {log:q} --puzzles {input.puzzles:q}"
        " --output {output:q}"
        " --members {input.members:q} --weights {params.weights:q} --by {params.by}"
