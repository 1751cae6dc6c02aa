"""The training loop, its checkpoints and the runs that it leaves."""
