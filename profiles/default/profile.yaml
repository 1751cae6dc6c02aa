# Snakemake loads this by itself, and only from this folder beside the Snakefile. Whatever stands
# here overrides the same key of a --profile.
rerun-incomplete: true
