"""Measure the sentence splitter, beside Punkt and other libraries."""

import json
from pathlib import Path

from seamline.corpora.gum import written_paragraphs
from seamline.evaluation import splitting
from seamline.evaluation.measures import write_measure
from seamline.records.lines import read_lines
from seamline.steps.command import run


def main(gum: Path, prose: Path, cases: list[Path], libraries: list[str], output: Path) -> None:
    """Write each splitter's figures on the `cases`, GUM's sentences and the prose's paragraphs.

    `libraries` names the other splitters that are installed.
    """
    gold = [paragraph.sentences for paragraph in written_paragraphs(gum)]
    paragraphs = [json.loads(line)["text"] for line in read_lines(prose)]
    case_sets = {path.stem: list(map(json.loads, read_lines(path))) for path in cases}
    figures = []
    for name, split in splitting.splitters(libraries).items():
        for stem, case_set in case_sets.items():
            figures.append(splitting.cases_right(f"{name}/{stem}", split, case_set))
        figures.append(splitting.boundary_f1(f"{name}/gum_f1", split, gold))
        figures += splitting.on_joins(name, split, paragraphs)
    write_measure(output, figures)


if __name__ == "__main__":
    run(main)
