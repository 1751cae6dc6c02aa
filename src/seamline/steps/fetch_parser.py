"""Fetch spaCy's or Stanza's model, or CoreNLP, and record its name."""

from pathlib import Path

from seamline.evaluation.stage_summaries import PIPELINE
from seamline.linguistics.pipelines import fetch_pipeline
from seamline.runtime.paths import model_dir as default_model_dir
from seamline.steps.command import log, run


def main(pipeline: str, model_dir: Path | None, output: Path) -> None:
    folder = model_dir or default_model_dir(None)
    name = fetch_pipeline(pipeline, folder)
    log.info("%s is at hand; the folder for models is %s", name, folder)
    PIPELINE.write_json(output, {"name": name})


if __name__ == "__main__":
    run(main)
