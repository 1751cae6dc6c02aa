"""What the Snakefile needs to know to lay out its jobs. Nothing here imports torch."""
