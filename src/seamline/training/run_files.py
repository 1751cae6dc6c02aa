"""The files of a run's folder, named apart from the code that needs torch."""

from seamline.storage import Format

WEIGHTS = "model.safetensors"
DESCRIPTION = "run.json"
HISTORY = "history.jsonl"
CHECKPOINT = "checkpoint.pt"

RUN = Format("run", 1)
