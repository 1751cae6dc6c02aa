"""Gathering a preset's figures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from seamline.corpora.protocols import distinct, rounds
from seamline.corpora.questions import question_of
from seamline.corpora.records import Answer, Puzzle, read_answers, read_puzzles
from seamline.evaluation.facts import published
from seamline.evaluation.figures import HUMANS, RANDOM, Figure
from seamline.evaluation.manifest import CorpusFiles, Manifest
from seamline.evaluation.predictions import SCORED_SPLITS, read_predictions
from seamline.evaluation.scoring import (
    Runs,
    calibration,
    chance,
    difference,
    p_value,
    score,
    with_repeats_in_turn,
)
from seamline.evaluation.significance import holm
from seamline.models.registry import lookup
from seamline.reports import EMBEDDING, SELECTION


def collect_figures(manifest: Manifest) -> Iterator[Figure]:
    for name, corpus in manifest.corpora.items():
        puzzles, runs = read_puzzles(corpus.puzzles), _runs(manifest, name)
        for split in SCORED_SPLITS:
            if runs and (answers := read_answers(corpus.answers, [split])):
                yield from _scores(manifest, name, runs, puzzles, answers)
        yield from _counts(name, corpus, puzzles)
        for key, protocol in manifest.protocols.items():
            if protocol.corpus == name:
                yield from _protocol(manifest, key, puzzles, read_answers(corpus.answers, ["test"]))


def _runs(manifest: Manifest, target: str) -> dict[str, Runs]:
    return {
        row: [read_predictions(path) for path in files.predictions[target]]
        for row, files in manifest.rows.items()
        if target in files.predictions
    }


def _protocol(
    manifest: Manifest, name: str, puzzles: list[Puzzle], answers: list[Answer]
) -> Iterator[Figure]:
    protocol = manifest.protocols[name]
    every = [each for seed in protocol.seeds for each in rounds(protocol, puzzles, answers, seed)]
    scored = {key for each in every for key in each.test}
    yield from _scores(
        manifest, name, _runs(manifest, name), puzzles, [a for a in answers if a.id in scored]
    )
    for split in ("train", "validation"):
        size = fmean(len(getattr(each, split)) for each in every)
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
    split, ids, count = answers[0].split, {answer.id for answer in answers}, len(answers)
    task = "insertion" if answers[0].order is None else "ordering"
    corpus = manifest.corpora.get(target)
    quoted_for = (corpus and corpus.stands_in_for) or target
    # An outside system, and so a vote, may cover one split only.
    runs = {row: seeds for row, seeds in runs.items() if not ids.isdisjoint(seeds[0])}
    if task == "ordering":
        runs, answers = with_repeats_in_turn(runs, answers, puzzles)
    results = {RANDOM: chance(task, [puzzle for puzzle in puzzles if puzzle.id in ids])}
    counts = {RANDOM: count}
    may_be_limited = (task, split) == ("insertion", "validation")  # by a row's `validation_limit`
    for row, seeds in runs.items():
        own = [answer for answer in answers if answer.id in seeds[0] or not may_be_limited]
        results[row], counts[row], recipe = score(seeds, own), len(own), manifest.rows[row].recipe
        if recipe and lookup(recipe.model).is_calibrated:
            results[row] |= calibration(seeds, own)
    for row, estimates in results.items():
        theirs = _quoted(row, quoted_for) if split == "test" else {}
        for metric, estimate in estimates.items():
            where = target, split, row, metric
            yield Figure("score", *where, *estimate, counts[row], theirs.get(metric))
    if split != "test":
        return

    for metric, value in _quoted(HUMANS, quoted_for).items():
        yield Figure("quoted", target, split, HUMANS, metric, value, published=value)
    pairs = {key: (line.row, line.against) for key, line in manifest.audit.items()}
    if task == "insertion":
        pairs = {row: (row, str(manifest.reference)) for row in runs if row != manifest.reference}
    pairs = {key: pair for key, pair in pairs.items() if set(pair) <= runs.keys()}
    kind = "paired" if task == "insertion" else "difference"
    for key, (row, against) in pairs.items():
        for metric, estimate in difference(runs[row], runs[against], answers).items():
            yield Figure(kind, target, split, key, metric, *estimate, count)
    if task == "insertion":
        plain = [p_value(runs[row], runs[against], answers) for row, against in pairs.values()]
        for key, p, adjusted in zip(pairs, plain, holm(plain), strict=True):
            yield Figure(kind, target, split, key, "p", p, n=count)
            yield Figure(kind, target, split, key, "p_holm", adjusted, n=count)


def _quoted(row: str, target: str) -> dict[str, float]:
    return published().get(row, {}).get("figures", {}).get(target, {})


def _counts(name: str, corpus: CorpusFiles, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    selection = SELECTION.read_json(corpus.selection)
    made = Counter(puzzle.split for puzzle in puzzles)
    for split, documents in selection["kept"].items():
        yield Figure("kept", name, split, None, "documents", documents)
        yield Figure("kept", name, split, None, "puzzles", made[split])
    for reason, count in selection["dropped"].items():
        yield Figure("dropped", name, None, None, reason, count)
    for path, view in corpus.embeddings.items():
        report = EMBEDDING.read_json(path)
        encoder = f"{report['encoder']}, {report['pooling']}, {view or report['reads']} text"
        yield Figure("truncated", name, None, None, encoder, report["truncated"], n=report["texts"])
    if corpus.task == "insertion":
        paragraphs = [question_of(puzzle).units()[0] for puzzle in puzzles]
        statistics = {
            "questions": len(paragraphs),
            "sentences": fmean(map(len, paragraphs)),
            "words": fmean(len(" ".join(sentences).split()) for sentences in paragraphs),
        }
        theirs = _quoted("(corpora)", corpus.stands_in_for or name)
        for metric, value in statistics.items():
            yield Figure("statistic", name, None, None, metric, value, published=theirs.get(metric))
