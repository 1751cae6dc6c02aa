# Snakemake loads this by itself, and only from this folder beside the Snakefile. Whatever stands
# here overrides the same key of a --profile.
rerun-incomplete: true
# Up to this size, an input with a new date but the same content reruns nothing.
max-checksum-file-size: 50MiB
