"""Time each run from text to answer, with no cache. One job times them all, so they compare."""

import time
from collections.abc import Sequence
from pathlib import Path

from seamline.corpora.records import Puzzle, read_puzzles
from seamline.evaluation.manifest import read_manifest
from seamline.evaluation.stage_summaries import SPEEDS
from seamline.runtime.choices import Task
from seamline.runtime.device import choose_device, describe_device
from seamline.steps.command import log, run
from seamline.training.pipeline import Pipeline

SECONDS = 2  # that a row is timed for on a corpus, at least
LARGEST_BATCH = 32


def main(manifest: Path, model_dir: Path, device: str, output: Path) -> None:
    """Write how many test puzzles a second each row's first run solves, for each corpus."""
    evidence = read_manifest(manifest)
    speeds = []
    tests = {
        name: [puzzle for puzzle in read_puzzles(corpus.puzzles) if puzzle.split == "test"]
        for name, corpus in evidence.corpora.items()
    }
    for name, row in evidence.rows.items():
        # A leak needs the answers, and a chat model may charge for its replies.
        if not (row.runs and row.recipe) or row.leaks or row.recipe.model.startswith("chat_"):
            continue
        pipelines: dict[Task, Pipeline] = {}
        for corpus in filter(tests.get, row.predictions):
            task = evidence.corpora[corpus].task
            if task not in pipelines:
                pipelines[task] = Pipeline(row.runs[0].parent, task, device, model_dir)
            rate = _puzzles_a_second(pipelines[task], tests[corpus])
            log.info("%s on %s: %.3g puzzles a second", name, corpus, rate)
            speeds.append({"row": name, "corpus": corpus, "rate": rate})
    hardware = describe_device(choose_device(device))
    SPEEDS.write_json(output, {"hardware": hardware, "speeds": speeds})


def _puzzles_a_second(pipeline: Pipeline, puzzles: Sequence[Puzzle]) -> float:
    """Return the rate of solving ever larger batches, until the time or the puzzles run out."""
    pipeline.solve(puzzles[-1:])  # which loads what is loaded late
    done = 0
    started = time.perf_counter()
    while done < len(puzzles) and time.perf_counter() - started < SECONDS:
        batch_size = min(done + 2, LARGEST_BATCH)
        done += len(pipeline.solve(puzzles[done : done + batch_size]))
    return done / (time.perf_counter() - started)


if __name__ == "__main__":
    run(main)
