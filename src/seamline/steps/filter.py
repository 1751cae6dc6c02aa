"""Read a corpus, filter, split and sample it, and count what was dropped."""

from pathlib import Path

from seamline.config.schema import Corpus
from seamline.corpora.records import write_documents
from seamline.corpora.selection import Selection
from seamline.reports import SELECTION
from seamline.steps.command import log, run


def main(corpus: Corpus, files: list[tuple[str, Path]], documents: Path, report: Path) -> None:
    selection = Selection(corpus, files)
    write_documents(documents, selection.documents())
    SELECTION.write_json(report, selection.report())
    log.info("kept %s, dropped %s", dict(selection.sizes), dict(selection.dropped))


if __name__ == "__main__":
    run(main)
