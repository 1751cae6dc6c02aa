"""Read a corpus, filter, split and sample it, and count what was dropped."""

import json
from pathlib import Path

from seamline.config.schema import Corpus
from seamline.corpora.published_lists import read_list
from seamline.corpora.records import write_documents
from seamline.corpora.selection import Selection
from seamline.evaluation.stage_summaries import SELECTION
from seamline.records.record import Record
from seamline.steps.command import log, run


def main(
    corpus: Corpus,
    files: list[tuple[str, Path]],
    documents: Path,
    report: Path,
    rejects: Path,
    listed: Path | None = None,
) -> None:
    """Write the kept documents, a report of the counts, and any bad records to `rejects`.

    `files` has each raw file's split and path. `listed` names the documents that the published runs
    read, if the corpus is to keep to those.
    """
    # Not a declared output, so that it is kept if too few records turn out to be good.
    rejects.parent.mkdir(parents=True, exist_ok=True)
    with rejects.open("w", encoding="utf-8") as file:

        def reject(record: Record, reason: str) -> None:
            """Write a bad record to `rejects`, with its place and the reason."""
            where = {"file": str(record.path), record.unit: record.line}
            entry = where | {"reason": reason, "record": record.raw}
            print(json.dumps(entry, default=str), file=file)

        selection = Selection(corpus, files, reject, read_list(listed) if listed else None)
    if selection.listed:
        present = len(selection.found)
        wanted = len(selection.listed)
        message = f"{present:,} of the {wanted:,} documents that the published runs read"
        log.warning("note: %s has %s (%.1f%%)", corpus.label, message, 100 * present / wanted)
    bad = selection.dropped["bad record"]
    if bad:
        log.warning("warning: %d bad records were skipped; they are in %s", bad, rejects)
    else:
        rejects.unlink()
    write_documents(documents, selection.documents())
    SELECTION.write_json(report, selection.report())
    log.info("kept %s, dropped %s", dict(selection.sizes), dict(selection.dropped))


if __name__ == "__main__":
    run(main)
