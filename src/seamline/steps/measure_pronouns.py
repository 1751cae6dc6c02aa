"""Measure the pronoun resolvers on GUM's gold coreference. The parses are spaCy's."""

from itertools import groupby
from pathlib import Path

from seamline.corpora.gum import read_sentences
from seamline.evaluation.measures import write_measure
from seamline.evaluation.pronouns import WINDOW, Window, figures
from seamline.linguistics.spacy_backend import SpacyParser
from seamline.linguistics.tokens import Sentence
from seamline.runtime.batching import batched
from seamline.steps.command import run


def main(gum: Path, model_dir: Path, output: Path) -> None:
    parser = SpacyParser(model_dir)
    windows: list[Window] = []
    for _, document in groupby(read_sentences(gum), lambda sentence: sentence.document):
        gold = list(document)
        texts = [sentence.text for sentence in gold]
        parsed = list(map(Sentence, texts, parser.parse(texts)))
        windows += map(Window, batched(gold, WINDOW), batched(parsed, WINDOW))
    write_measure(output, figures(windows))


if __name__ == "__main__":
    run(main)
