"""Scoring any systems' answers against a corpus, with no config and no workflow."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from seamline.corpora.predictions import SCORED_SPLITS
from seamline.errors import SeamlineError, listed, unknown
from seamline.evaluation.claims import Claim, claims_of, read_claims
from seamline.evaluation.comparison import compare
from seamline.evaluation.figures import Figure
from seamline.evaluation.gold import cases_of, stored_cases
from seamline.evaluation.outside import Case, misreading, predictions_from
from seamline.inputs.detection import read_records
from seamline.records.objects import record_of
from seamline.records.settings import Reading
from seamline.records.values import several

log = logging.getLogger(__name__)

Source = str | PathLike[str] | Iterable[Any]  # a file, or its records
PUZZLES, ANSWERS = "puzzles.parquet", "answers.parquet"


@dataclass(frozen=True)
class Gold:
    name: str
    cases: dict[str, Case]
    unscored: set[str]  # ids that a system may answer or not


def score_systems(
    gold: Source,
    systems: Sequence[Source],
    reference: str | None = None,
    split: str = "test",
    reading: Reading | None = None,
) -> list[Figure]:
    truth = _gold(gold, split, reading or Reading())
    names = _names(systems)
    if reference is not None and reference not in names:
        files = {Path(s): n for s, n in zip(systems, names, strict=True) if _is_a_file(s)}  # type: ignore[arg-type]
        if Path(reference) not in files:
            raise SeamlineError(unknown("reference", reference, names))
        reference = files[Path(reference)]
    runs = {}
    for name, system in zip(names, systems, strict=True):
        where = str(system) if _is_a_file(system) else name
        claims = _matching(where, _claims(name, system), truth)
        predictions = predictions_from(claims, truth.cases)
        if doubt := misreading(claims, truth.cases, predictions):
            log.warning("warning: %s may be misread: %s", where, doubt)
        runs[name] = [{each.id: each for each in predictions}]
    sure = {n for n, [run] in runs.items() if all(p.confidence is not None for p in run.values())}
    puzzles, answers = zip(*((c.puzzle, c.answer) for c in truth.cases.values()), strict=True)
    return list(compare(truth.name, runs, puzzles, answers, reference or names[0], sure))


def _is_a_file(source: Source) -> bool:
    return isinstance(source, str | PathLike)


def _gold(source: Source, split: str, reading: Reading) -> Gold:
    if not isinstance(source, str | PathLike):
        numbered = enumerate(several(source), 1)
        records = (record_of(Path("gold"), n, r, r, reading, "record") for n, r in numbered)
        return _without_single_sentences("gold", cases_of("gold", records, reading))
    path = Path(source).expanduser()
    folder = path.parent if path.name in (PUZZLES, ANSWERS) else path
    if not ((folder / PUZZLES).is_file() and (folder / ANSWERS).is_file()):
        cases = cases_of(str(path), read_records(path, reading), reading)
        return _without_single_sentences(_stem(path), cases)
    if split not in SCORED_SPLITS:
        raise SeamlineError(unknown("split", split, SCORED_SPLITS))
    held = stored_cases(folder / PUZZLES, folder / ANSWERS, SCORED_SPLITS)
    if not (cases := {key: case for key, case in held.items() if case.puzzle.split == split}):
        raise SeamlineError(f"{folder} has no {split} puzzles")
    return Gold(folder.resolve().name, cases, held.keys() - cases.keys())


def _without_single_sentences(name: str, cases: Mapping[str, Case]) -> Gold:
    single = [key for key, case in cases.items() if len(case.puzzle.parts) < 2]
    if len(single) == len(cases):
        raise SeamlineError(f"no document of {name} has two sentences to order")
    if single:
        log.warning("warning: these have one sentence, and are not scored: %s", listed(single))
    return Gold(name, {k: c for k, c in cases.items() if len(c.puzzle.parts) > 1}, set(single))


def _names(systems: Sequence[Source]) -> list[str]:
    """A file goes by as little of its path as tells it from the others."""
    if not systems:
        raise SeamlineError("there are no predictions to score")
    choices = []
    for number, system in enumerate(systems, 1):
        if not isinstance(system, str | PathLike):
            choices.append([f"system {number}"] * 3)
        elif (path := Path(system)).parent.name.startswith("seed-") and len(path.parts) > 2:
            choices.append([path.parts[-3], "/".join(path.parts[-3:-1]), str(path)])
        else:
            choices.append([_stem(path), str(path), str(path)])
    for names in zip(*choices, strict=True):
        if len(set(names)) == len(names):
            return list(names)
    raise SeamlineError(f"a file of predictions is given twice among {listed(names)}")


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem or str(path)


def _claims(name: str, source: Source) -> list[Claim]:
    if not isinstance(source, str | PathLike):
        return claims_of(Path(name), several(source))
    return read_claims(Path(source).expanduser())


def _matching(where: str, claims: Sequence[Claim], gold: Gold) -> list[Claim]:
    given = {claim.id: claim for claim in claims}
    faults = {
        "missing": [key for key in gold.cases if key not in given],
        "extra": [key for key in given if key not in gold.cases and key not in gold.unscored],
    }
    if found := [f"{kind} ids: {listed(keys)}" for kind, keys in faults.items() if keys]:
        raise SeamlineError(f"{where} does not match {gold.name}; {'; '.join(found)}")
    return [given[key] for key in gold.cases]
