"""Let the checker read held-out documents, as written and with planted faults."""

import json
from collections.abc import Iterator
from pathlib import Path

from seamline.corpora.prose.blocks import read_whole_documents
from seamline.corpora.records import read_documents
from seamline.errors import SeamlineError
from seamline.evaluation.check_cases import Case, write_cases
from seamline.evaluation.planted_faults import (
    Excerpt,
    Planted,
    essay_excerpts,
    planted_in,
    published_excerpts,
)
from seamline.inference.checking.readings import Readings
from seamline.inference.checking.suspicions import Suspector
from seamline.inference.checking.windows import Spot
from seamline.records.lines import read_lines
from seamline.runtime.progress import paced
from seamline.runtime.score_cache import ScoreCache
from seamline.steps.command import log, run
from seamline.tool.drafts import Draft, unlabelled_sentences
from seamline.tool.models import load_scorers


def main(
    documents: Path,
    essays: list[Path],
    scored: Path | None,
    unseen: list[str],
    split: str,
    counts: tuple[int, int],
    cache_dir: Path,
    device: str,
    output: Path,
) -> None:
    """`counts` are of documents and of essays. With a corpus `scored`, only its own are drawn."""
    among = {row.group for row in read_documents(scored) if row.split == split} if scored else None
    whole = read_whole_documents(documents)
    published = published_excerpts(whole, split, counts[0], unseen, among)
    if len(published) < 2:
        raise SeamlineError(f"two {split} documents are needed, and there are {len(published)}")
    records = (json.loads(line) for path in essays for line in read_lines(path) if line.strip())
    students = essay_excerpts({row["document"]: row["text"] for row in records}, split, counts[1])
    log.info("reading %d published documents and %d essays", len(published), len(students))

    model = load_scorers(None, device)
    assert model.judge
    assert model.orderer
    readings = Readings(model.judge, model.orderer, ScoreCache(cache_dir))
    cases: list[Case] = []
    for index in paced(lambda: range(len(published)), "published documents"):
        cases += _as_written(readings, published[index], "published")
        for planted in planted_in(published[index], published[index - 1]):
            cases.append(_with_fault(readings, planted))
    for essay in paced(lambda: students, "essays"):
        cases += _as_written(readings, essay, "student")
    write_cases(output, cases, model.judge.revision)


def _as_written(readings: Readings, excerpt: Excerpt, kind: str) -> Iterator[Case]:
    draft = Draft(excerpt)
    suspector = Suspector(readings, draft.paragraphs)
    for index, paragraph in enumerate(draft.paragraphs):
        if windows := suspector.suspicions(index):
            yield Case(excerpt.name, kind, index, len(paragraph.sentences), windows)


def _with_fault(readings: Readings, planted: Planted) -> Case:
    """A fault in a paragraph that is then not read counts as missed."""
    draft = Draft(planted.document)
    place = _spot_at(draft, planted.sentence[0])
    if place is None:
        return Case(planted.document.name, planted.kind, 0, 0, [])
    spans = unlabelled_sentences(draft.document, draft.blocks[place.paragraph])
    is_apart = any(end == planted.sentence[1] for _, end in spans[place.gap : place.gap + 1])
    return Case(
        planted.document.name,
        planted.kind,
        place.paragraph,
        len(spans),
        Suspector(readings, draft.paragraphs).suspicions(place.paragraph),
        place.gap if is_apart else None,
        None if planted.home is None else _spot_at(draft, planted.home),
    )


def _spot_at(draft: Draft, offset: int) -> Spot | None:
    for index, block in enumerate(draft.blocks):
        if block.span[0] <= offset <= block.span[1] + 1:
            return Spot(index, sum(end <= offset for _, end in draft.document.sentences(block)))
    return None


if __name__ == "__main__":
    run(main)
