# The prose corpus, from its pinned repositories. A `sources` file without them has no such rules.

from seamline.planning import prose_jobs

if SOURCES.prose:
    PROSE_LISTS = prose_jobs.lists(SOURCES.prose)

    ruleorder: download_repository > download

    rule download_repository:
        output:
            prose_jobs.REPOSITORIES + "/{repository}.zip",
        log:
            "results/logs/download_repository/{repository}.log",
        benchmark:
            "results/benchmarks/download_repository/{repository}.tsv"
        wildcard_constraints:
            repository=r"[\w-]+/[\w.-]+",
        localrule: True
        threads: 1
        resources:
            **needs((500, 0), 60),
        params:
            source=lambda w: SOURCES.prose.paths_of(w.repository).model_dump_json(),
        shell:
            "{workflow.seamline.step}.download_repository --log {log:q} --source {params.source:q}"
            " --data-dir={workflow.seamline.data_dir:q} --output {output:q}"

    rule build_prose:
        input:
            archives=prose_jobs.archives(SOURCES.prose),
            # The lists count by content alone, as installing gives them new dates.
            documents=ancient(PROSE_LISTS["documents"]),
            withheld=ancient(PROSE_LISTS["withheld"]),
        output:
            prose_jobs.built_files(SOURCES.prose),
        log:
            "results/logs/build_prose.log",
        benchmark:
            "results/benchmarks/build_prose.tsv"
        threads: 1
        resources:
            **needs((2000, 0), 60),
        params:
            sources=prose_jobs.build_settings(SOURCES.prose),
            lists=lambda w: contents(PROSE_LISTS.values()),
            folder=prose_jobs.PROSE,
            code=step_code("build_prose"),
        shell:
            "{workflow.seamline.step}.build_prose --log {log:q} --sources {params.sources:q}"
            " --archives {input.archives:q} --documents {input.documents:q}"
            " --withheld {input.withheld:q} --output {params.folder:q}"
