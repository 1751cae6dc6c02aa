"""Measure the pronoun resolvers on GUM's gold coreference. The parses are spaCy's."""

from pathlib import Path

from seamline.evaluation.measures import write_measure
from seamline.evaluation.pronouns import figures, read_windows
from seamline.linguistics.spacy_backend import SpacyParser
from seamline.steps.command import run


def main(gum: Path, model_dir: Path, output: Path) -> None:
    write_measure(output, figures(read_windows(gum, SpacyParser(model_dir))))


if __name__ == "__main__":
    run(main)
