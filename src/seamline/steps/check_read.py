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
from seamline.inference.checking.calibration import Revisions
from seamline.inference.checking.candidates import CandidateFinder
from seamline.inference.checking.scorer import CachedScorer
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
    counts: tuple[int, int, int],
    cache_dir: Path,
    device: str,
    output: Path,
) -> None:
    """Write the cases of a split's published documents and essays to `output`.

    `counts` says how many documents to pass over, and how many documents and essays to read. With
    a corpus `scored`, only its documents are drawn.
    """
    passed_over, document_count, essay_count = counts
    among = None
    if scored:
        among = {row.group for row in read_documents(scored) if row.split == split}
    whole_documents = read_whole_documents(documents)
    drawn = published_excerpts(whole_documents, split, passed_over + document_count, unseen, among)
    published = drawn[passed_over:]
    if len(published) < 2:
        raise SeamlineError(f"two {split} documents are needed, and there are {len(published)}")
    students = essay_excerpts(_read_essays(essays), split, essay_count)
    log.info("reading %d published documents and %d essays", len(published), len(students))

    model = load_scorers(None, device)
    assert model.judge
    assert model.orderer
    scorer = CachedScorer(model.judge, model.orderer, ScoreCache(cache_dir))
    cases: list[Case] = []
    for index in paced(lambda: range(len(published)), "published documents"):
        cases += _as_written(scorer, published[index], "published")
        for planted in planted_in(published[index], published[index - 1]):
            cases.append(_with_fault(scorer, planted))
    for essay in paced(lambda: students, "essays"):
        cases += _as_written(scorer, essay, "student")
    write_cases(output, cases, Revisions(model.judge.revision, model.orderer.revision))


def _read_essays(paths: list[Path]) -> dict[str, str]:
    """Return each essay's text by its name, from files of JSON Lines."""
    essays = {}
    for path in paths:
        for line in read_lines(path):
            if line.strip():
                record = json.loads(line)
                essays[record["document"]] = record["text"]
    return essays


def _as_written(scorer: CachedScorer, excerpt: Excerpt, kind: str) -> Iterator[Case]:
    """Yield a sound case for each paragraph of the excerpt that the checker reads."""
    draft = Draft(excerpt)
    finder = CandidateFinder(scorer, draft.paragraphs)
    for index, paragraph in enumerate(draft.paragraphs):
        windows = finder.candidates(index)
        if windows:
            yield Case(excerpt.name, kind, index, len(paragraph.sentences), windows)


def _with_fault(scorer: CachedScorer, planted: Planted) -> Case:
    """Return the case of the paragraph with the fault. If that is not read, the fault is missed."""
    draft = Draft(planted.document)
    start, end = planted.sentence
    spot = _spot_at(draft, start)
    if spot is None:
        return Case(planted.document.name, planted.kind, paragraph=0, sentences=0, windows=[])
    spans = unlabelled_sentences(draft.document, draft.blocks[spot.paragraph])
    is_split_off = spot.gap < len(spans) and spans[spot.gap][1] == end
    return Case(
        document=planted.document.name,
        kind=planted.kind,
        paragraph=spot.paragraph,
        sentences=len(spans),
        windows=CandidateFinder(scorer, draft.paragraphs).candidates(spot.paragraph),
        faulty=spot.gap if is_split_off else None,
        home=None if planted.home is None else _spot_at(draft, planted.home),
    )


def _spot_at(draft: Draft, offset: int) -> Spot | None:
    """Return the gap before the sentence at an offset, or None if that is not in running prose."""
    for index, block in enumerate(draft.blocks):
        start, end = block.span
        if start <= offset <= end + 1:
            earlier = [span for span in draft.document.sentences(block) if span[1] <= offset]
            return Spot(index, len(earlier))
    return None


if __name__ == "__main__":
    run(main)
