"""Gathering a preset's figures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from statistics import fmean

from seamline.corpora.lineage import learnt_by
from seamline.corpora.overlap import Learnt
from seamline.corpora.predictions import SCORED_SPLITS, read_predictions
from seamline.corpora.protocols import distinct, rounds
from seamline.corpora.questions import sentences_in
from seamline.corpora.records import Answer, Puzzle, read_answers, read_puzzles
from seamline.evaluation.collect_facts import quotation_of
from seamline.evaluation.comparison import compare
from seamline.evaluation.figures import HUMANS, Figure
from seamline.evaluation.manifest import Manifest
from seamline.evaluation.scoring import Runs
from seamline.evaluation.stage_summaries import EMBEDDING, SELECTION
from seamline.models.registry import lookup
from seamline.runtime.choices import Task

MOST_MEASURED = 30_000  # questions, evenly spread, behind a corpus's mean lengths


def collect_figures(manifest: Manifest) -> Iterator[Figure]:
    """Yield every figure of a preset: each corpus's scores and counts, and its protocols'."""
    for name, corpus in manifest.corpora.items():
        puzzles = read_puzzles(corpus.puzzles)
        runs = _runs(manifest, name)
        for split in SCORED_SPLITS:
            answers = read_answers(corpus.answers, [split])
            if runs and answers:
                yield from _scores(manifest, name, runs, puzzles, answers)
        yield from _counts(manifest, name, puzzles)
        for key, protocol in manifest.protocols.items():
            if protocol.corpus == name:
                yield from _protocol(manifest, key, puzzles, read_answers(corpus.answers, ["test"]))


def _runs(manifest: Manifest, target: str) -> dict[str, Runs]:
    """Return each row's predictions on a corpus or under a protocol, one set for each seed."""
    return {
        row: [read_predictions(path) for path in files.predictions[target]]
        for row, files in manifest.rows.items()
        if target in files.predictions
    }


def _protocol(
    manifest: Manifest, name: str, puzzles: list[Puzzle], answers: list[Answer]
) -> Iterator[Figure]:
    """Yield the scores under a protocol, its rounds' mean sizes, and the questions it dropped."""
    protocol = manifest.protocols[name]
    divisions = []
    for seed in protocol.seeds:
        divisions += rounds(protocol, puzzles, answers, seed)
    tested_ids = {key for division in divisions for key in division.test}
    tested = [answer for answer in answers if answer.id in tested_ids]
    yield from _scores(manifest, name, _runs(manifest, name), puzzles, tested)
    for split in ("train", "validation"):
        size = fmean(len(getattr(division, split)) for division in divisions)
        yield Figure("kept", name, split, None, "puzzles", size)
    if protocol.folds:
        _, repeats, conflicting = distinct(puzzles, answers)
        yield Figure("dropped", name, None, None, "repeats", repeats)
        yield Figure("dropped", name, None, None, "conflicting", conflicting)


def _scores(
    manifest: Manifest,
    target: str,
    runs: Mapping[str, Runs],
    puzzles: Sequence[Puzzle],
    answers: Sequence[Answer],
) -> Iterator[Figure]:
    """Yield the rows' figures on one split, without the puzzles whose text any row trained on.

    `target` names a corpus or a protocol. The test split also gets paired tests and published
    figures.
    """
    split = answers[0].split
    ids = {answer.id for answer in answers}
    task: Task = "insertion" if answers[0].order is None else "ordering"
    # An outside system, and so a vote, may cover one split only.
    runs = {row: seeds for row, seeds in runs.items() if not ids.isdisjoint(seeds[0])}
    puzzles = [puzzle for puzzle in puzzles if puzzle.id in ids]
    learnt = already_learnt(manifest, target, runs, puzzles)
    if learnt:
        yield Figure("learnt", target, split, None, "puzzles", len(learnt), n=len(answers))
    answers = [answer for answer in answers if answer.id not in learnt]
    if not answers:
        return
    recipes = {row: manifest.rows[row].recipe for row in runs}
    calibrated = {
        row for row, recipe in recipes.items() if recipe and lookup(recipe.model).is_calibrated
    }
    if split != "test":
        yield from compare(target, runs, puzzles, answers, None, calibrated)
        return

    corpus = manifest.corpora.get(target)
    reference = manifest.references_by_corpus.get(target) or manifest.references.get(task)
    quoted_for = corpus.stands_in_for if corpus and corpus.stands_in_for else target
    audit = {key: (line.row, line.against) for key, line in manifest.audit.items()}
    for figure in compare(target, runs, puzzles, answers, reference, calibrated, audit):
        if figure.kind == "score":
            quoted = _quoted(manifest, str(figure.row), quoted_for)
            figure = replace(figure, published=quoted.get(figure.metric))
        yield figure
    for row in (HUMANS, *manifest.quoted):
        for metric, value in _quoted(manifest, row, quoted_for).items():
            yield Figure("quoted", target, split, row, metric, value, published=value)


def already_learnt(
    manifest: Manifest, target: str, rows: Iterable[str], puzzles: Iterable[Puzzle]
) -> set[str]:
    """Return the ids of the puzzles whose text any of these rows trained on.

    A row that trained here on the target itself is trusted to its split, which is the benchmark's.
    """
    folders = set()
    for row in (manifest.rows[name] for name in rows):
        folders |= set(row.stored_runs)
        if target in manifest.corpora and target not in row.train:
            folders |= {run.parent for run in row.runs}
    if not folders:
        return set()
    learnt = Learnt(learnt_by(folder).hashes for folder in folders)
    return {puzzle.id for puzzle in puzzles if sentences_in(puzzle) in learnt}


def _quoted(manifest: Manifest, row: str, target: str) -> dict[str, float]:
    """Return a row's published figures on a corpus or protocol, by metric."""
    return quotation_of(row, manifest).get("figures", {}).get(target, {})


def _counts(manifest: Manifest, name: str, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    """Yield the figures of a corpus itself: what was kept, dropped and cut, and mean lengths."""
    corpus = manifest.corpora[name]
    selection = SELECTION.read_json(corpus.selection)
    puzzle_counts = Counter(puzzle.split for puzzle in puzzles)
    for split, documents in selection["kept"].items():
        yield Figure("kept", name, split, None, "documents", documents)
        yield Figure("kept", name, split, None, "puzzles", puzzle_counts[split])
    for reason, count in selection["dropped"].items():
        yield Figure("dropped", name, None, None, reason, count)
    if "listed" in selection:
        listed = selection["listed"]
        yield Figure("listed", name, None, None, "documents", listed["found"], n=listed["of"])
    for path, view in corpus.embeddings.items():
        report = EMBEDDING.read_json(path)
        encoder = f"{report['encoder']}, {report['pooling']}, {view or report['reads']} text"
        yield Figure("truncated", name, None, None, encoder, report["truncated"], n=report["texts"])
    if corpus.task == "insertion":
        stride = ceil(len(puzzles) / MOST_MEASURED)
        paragraphs = [sentences_in(puzzle) for puzzle in puzzles[::stride]]
        statistics = {
            "questions": len(puzzles),
            "sentences": fmean(map(len, paragraphs)),
            "words": fmean(len(" ".join(sentences).split()) for sentences in paragraphs),
        }
        quoted = _quoted(manifest, "(corpora)", corpus.stands_in_for or name)
        for metric, value in statistics.items():
            yield Figure("statistic", name, None, None, metric, value, published=quoted.get(metric))
