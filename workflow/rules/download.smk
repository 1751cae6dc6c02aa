# Everything that needs the network: corpus files, the arXiv harvest, and pretrained models.

from seamline.linguistics.corenlp_install import jar_folder
from seamline.planning.files import DOWNLOADS, HARVEST, LISTS, PUBLISHED_ABSTRACTS


ruleorder: harvest > download
ruleorder: fetch_abstracts > download


rule download:
    output:
        DOWNLOADS + "/{corpus}/{file}",
    log:
        "results/logs/download/{corpus}/{file}.log",
    benchmark:
        "results/benchmarks/download/{corpus}/{file}.tsv"
    localrule: True
    threads: 1
    resources:
        **needs((300, 0), 30),
    params:
        source=lambda w: SOURCES.files[w.corpus][w.file].model_dump_json(),
    shell:
        "{workflow.seamline.step}.download --log {log:q} --source {params.source:q}"
        " --data-dir={workflow.seamline.data_dir:q}"
        " --output {output:q}"


# One job for all categories: arXiv allows one connection at a time.
rule harvest:
    output:
        f"{DOWNLOADS}/arxiv/{HARVEST}",
    log:
        "results/logs/harvest.log",
    benchmark:
        "results/benchmarks/harvest.tsv"
    localrule: True
    threads: 1
    resources:
        **needs((300, 0), 120),
    params:
        source=lambda w: SOURCES.arxiv.model_dump_json(),
    shell:
        "{workflow.seamline.step}.harvest --log {log:q} --source {params.source:q}"
        " --data-dir={workflow.seamline.data_dir:q}"
        " --output {output:q}"


rule fetch_abstracts:
    input:
        ancient(LISTS / "arxiv.txt.gz"),
    output:
        f"{DOWNLOADS}/arxiv/{PUBLISHED_ABSTRACTS}",
    log:
        "results/logs/fetch_abstracts.log",
    benchmark:
        "results/benchmarks/fetch_abstracts.tsv"
    localrule: True
    threads: 1
    resources:
        **needs((300, 0), 120),
    params:
        source=lambda w: SOURCES.arxiv.model_dump_json(),
        listed=lambda w: contents([str(LISTS / "arxiv.txt.gz")]),
    shell:
        "{workflow.seamline.step}.harvest --log {log:q} --source {params.source:q}"
        " --data-dir={workflow.seamline.data_dir:q} --listed {input:q} --output {output:q}"


rule fetch_parser:
    output:
        "results/pipelines/{pipeline}.json",
    log:
        "results/logs/fetch_parser/{pipeline}.log",
    benchmark:
        "results/benchmarks/fetch_parser/{pipeline}.tsv"
    wildcard_constraints:
        pipeline="spacy|stanza|stanza_coref",
    localrule: True
    threads: 1
    resources:
        **needs(lambda w: (5500 if w.pipeline == "stanza_coref" else 2000, 0), 60),
    params:
        model_dir=lambda w: MODEL_DIR,
    shell:
        "{workflow.seamline.step}.fetch_parser --log {log:q} --pipeline {wildcards.pipeline}"
        " --model-dir {params.model_dir:q} --output {output:q}"


rule fetch_corenlp:
    output:
        PLACES.pipeline("corenlp"),
    log:
        "results/logs/fetch_corenlp.log",
    benchmark:
        "results/benchmarks/fetch_corenlp.tsv"
    localrule: True
    threads: 1
    resources:
        **needs((1000, 0), 60),
    params:
        jars=lambda w: str(jar_folder(Path(MODEL_DIR))),
    shell:
        "{workflow.seamline.step}.fetch_parser --log {log:q} --pipeline corenlp"
        " --model-dir {workflow.seamline.model_dir:q} --output {output:q}"


rule fetch_encoder:
    input:
        PREPARING.encoder_folder,
    output:
        "results/encoders/{key}.json",
    log:
        "results/logs/fetch_encoder/{key}.log",
    benchmark:
        "results/benchmarks/fetch_encoder/{key}.tsv"
    localrule: True
    threads: 1
    resources:
        **needs((2000, 2), 60),
    params:
        encoder=lambda w: PREPARING.encoders[w.key],
        contents=lambda w: contents(PREPARING.encoder_folder(w)),
    shell:
        "{workflow.seamline.step}.fetch_encoder --log {log:q} --encoder={params.encoder:q}"
        " --output {output:q}"
