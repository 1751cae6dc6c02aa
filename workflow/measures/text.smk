# The sentence splitter and the pronoun resolvers; docs/text.md has the method.


rule measure_splitting:
    input:
        gum=MEASURING.gum,
        prose=MEASURING.news,
        cases=MEASURING.splitting_cases,
    output:
        MEASURES + "/splitting.csv",
    log:
        LOGS + "/measure_splitting/splitting.log",
    benchmark:
        BENCHMARKS + "/measure_splitting/splitting.tsv"
    threads: 1
    resources:
        **needs((1000, 0), 10),
    params:
        libraries=MEASURING.splitting_libraries,
        code=lambda w: step_code("measure_splitting"),
    shell:
        "{workflow.seamline.step}.measure_splitting --log {log:q} --output {output:q}"
        " --gum {input.gum:q} --prose {input.prose:q} --cases {input.cases:q}"
        " --libraries {params.libraries:q}"


rule measure_pronouns:
    input:
        gum=MEASURING.gum,
        parser=PLACES.pipeline("spacy"),
    output:
        MEASURES + "/pronouns.csv",
    log:
        LOGS + "/measure_pronouns/pronouns.log",
    benchmark:
        BENCHMARKS + "/measure_pronouns/pronouns.tsv"
    threads: 1
    resources:
        **needs((2000, 0), 10),
    params:
        code=lambda w: step_code("measure_pronouns"),
    shell:
        "{workflow.seamline.step}.measure_pronouns --log {log:q} --output {output:q}"
        " --gum {input.gum:q} --model-dir {workflow.seamline.model_dir:q}"


# A measure of its own, so that the others need no Java.
rule measure_corenlp:
    input:
        gum=MEASURING.gum,
        parser=PLACES.pipeline("spacy"),
        corenlp=PLACES.pipeline("corenlp"),
    output:
        MEASURES + "/pronouns-corenlp-{windows}.csv",
    log:
        LOGS + "/measure_corenlp/pronouns-corenlp-{windows}.log",
    benchmark:
        BENCHMARKS + "/measure_corenlp/pronouns-corenlp-{windows}.tsv"
    wildcard_constraints:
        windows=COUNT,
    threads: 1
    resources:
        **needs((3500, 0), 120),
    params:
        code=lambda w: step_code("measure_corenlp"),
    shell:
        "{workflow.seamline.step}.measure_corenlp --log {log:q} --output {output:q}"
        " --gum {input.gum:q} --most {wildcards.windows} --pipeline {input.corenlp:q}"
        " --model-dir {workflow.seamline.model_dir:q}"
        " --cache-dir {workflow.seamline.cache_dir:q}"
