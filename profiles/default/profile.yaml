# Snakemake loads this by itself, and only from this folder beside the Snakefile.
resources:
  mem_mb: 8000  # for all running jobs together; raise it with --resources mem_mb=N
rerun-incomplete: true
