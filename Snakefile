# snakemake --cores 8 results/tables.md [--config preset=NAME data_dir=DIR]
#
# Each preset works in results/<preset>/; downloads, models and caches are shared between them.
# The settings are in config.yaml, and docs/architecture.md lists the files.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/resources.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/prose.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/text.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/combine.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/figures.smk"
include: "workflow/measures/models.smk"
include: "workflow/measures/text.smk"
include: "workflow/measures/check.smk"
include: "workflow/measures/lessons.smk"


rule all:
    default_target: True
    input:
        "results/tables.md",
        "results/report.html",
