"""Measure CoreNLP on windows of the `pronouns` measure, shuffled and in their true order."""

from pathlib import Path

from seamline.evaluation.measures import write_measure
from seamline.evaluation.pronouns import figures_in_both_orders, read_windows, sample_of
from seamline.evaluation.stage_summaries import PIPELINE
from seamline.linguistics.resolvers import CachedCoreNlp
from seamline.linguistics.spacy_backend import SpacyParser
from seamline.steps.command import run


def main(
    gum: Path, most: int, pipeline: Path, model_dir: Path, cache_dir: Path, output: Path
) -> None:
    """Write CoreNLP's precision and recall on up to `most` windows of each GUM document."""
    windows = sample_of(read_windows(gum, SpacyParser(model_dir)), most)
    shuffled = [window.shuffled() for window in windows]
    corenlp = CachedCoreNlp(PIPELINE.read_json(pipeline)["name"], model_dir, cache_dir)
    corenlp.read(window.parsed for window in [*windows, *shuffled])
    write_measure(output, figures_in_both_orders(windows, corenlp))


if __name__ == "__main__":
    run(main)
