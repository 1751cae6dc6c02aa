"""Scoring any systems' answers against a corpus, with no config and no workflow."""

import logging
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from seamline.corpora.predictions import SCORED_SPLITS, Prediction
from seamline.errors import InputError, SeamlineError, listed, unknown
from seamline.evaluation.claims import Claim, claims_of, read_claims
from seamline.evaluation.comparison import compare
from seamline.evaluation.figures import Figure
from seamline.evaluation.gold import cases_of, stored_cases
from seamline.evaluation.outside import (
    Doubt,
    Invalid,
    doubt_about,
    predictions_from,
    reading_from_1,
    usual_reading,
)
from seamline.evaluation.readings import ORDER_READINGS, SLOT_READINGS, Case
from seamline.inputs.detection import read_records
from seamline.records.objects import record_of
from seamline.records.settings import Reading
from seamline.records.values import several

log = logging.getLogger(__name__)

Source = str | PathLike[str] | Iterable[Any]  # a file, or its records
PUZZLES, ANSWERS = "puzzles.parquet", "answers.parquet"
_AS_WRONG = "To count such answers as wrong, add --invalid wrong"


@dataclass(frozen=True)
class Gold:
    """The puzzles that systems are scored on, with their true answers, by id."""

    name: str
    cases: dict[str, Case]
    unscored: set[str]  # ids that a system may answer or not


def score_systems(
    gold: Source,
    systems: Sequence[Source],
    reference: str | None = None,
    split: str = "test",
    reading: Reading | None = None,
    read_as: str | Mapping[str, str] | None = None,
    invalid: Invalid = "refuse",
) -> list[Figure]:
    """Return the systems' figures. `read_as` is one reading for all, or one for each name."""
    if invalid not in get_args(Invalid):
        raise SeamlineError(unknown("value of `invalid`", invalid, get_args(Invalid)))
    truth = _gold(gold, split, reading or Reading())
    sources = dict(zip(_names(systems), systems, strict=True))
    first_name = next(iter(sources))
    reference = _system_called(reference, sources, "reference") if reference else first_name
    readings = _readings(read_as, sources, truth)
    runs, calibrated = {}, set()
    for name, source in sources.items():
        where = str(source) if isinstance(source, str | PathLike) else name
        claims = _matching(where, _claims(name, source), truth, invalid)
        flag = "--read-as " if len(sources) == 1 else f"--read-as {shlex.quote(name)}="
        if name in readings:
            predictions = predictions_from(
                claims, truth.cases, invalid=invalid, read_as=readings[name]
            )
        else:
            predictions = _read_beyond_doubt(where, flag, claims, truth.cases, invalid)
        runs[name] = [{prediction.id: prediction for prediction in predictions}]
        valid = [prediction for prediction in predictions if prediction.value is not None]
        if all(prediction.confidence is not None for prediction in valid):
            calibrated.add(name)
    puzzles = [case.puzzle for case in truth.cases.values()]
    answers = [case.answer for case in truth.cases.values()]
    return list(compare(truth.name, runs, puzzles, answers, reference, calibrated))


def _read_beyond_doubt(
    where: str, flag: str, claims: list[Claim], cases: Mapping[str, Case], invalid: Invalid
) -> list[Prediction]:
    """Return the claims' predictions, read by their fields, or raise if they may be misread.

    The error says which reading would settle it, after `flag`. `where` names the system's file.
    """
    from_1 = reading_from_1(claims, cases)
    try:
        predictions = predictions_from(claims, cases, invalid=invalid)
    except InputError as error:
        if from_1:
            raise SeamlineError(f"{error}. If the file counts from 1, add {flag}{from_1}") from None
        if invalid == "refuse" and "`confidence`" not in str(error):
            raise SeamlineError(f"{error}. {_AS_WRONG}") from None
        raise
    doubt = doubt_about(claims, cases, predictions)
    if from_1 and any(prediction.value is None for prediction in predictions):
        doubt = doubt or Doubt("more of its answers are valid if it counts from 1", from_1)
    if doubt is None:
        return predictions
    usual = usual_reading(claims, cases)
    if doubt.rival:
        remedy = f"If so, add {flag}{doubt.rival}; if not, add {flag}{usual}"
    elif all(claim.sentences is None for claim in claims):
        remedy = f"If the system is that weak, add {flag}order"
    else:  # sentences have no other reading
        log.warning("note: in %s, %s", where, doubt.cause)
        return predictions
    raise SeamlineError(f"{where} may be misread: {doubt.cause}. {remedy}")


def _readings(
    read_as: str | Mapping[str, str] | None, sources: Mapping[str, Source], gold: Gold
) -> dict[str, str]:
    """Return the reading that was chosen for each system, by its name."""
    chosen = dict.fromkeys(sources, read_as) if isinstance(read_as, str) else read_as or {}
    is_insertion = next(iter(gold.cases.values())).answer.order is None
    valid = SLOT_READINGS if is_insertion else ORDER_READINGS
    for reading in chosen.values():
        if reading not in valid:
            raise SeamlineError(unknown("reading", reading, valid))
    return {_system_called(key, sources, "system"): reading for key, reading in chosen.items()}


def _system_called(key: str, sources: Mapping[str, Source], role: str) -> str:
    """Return the name of the system that has this name or this file."""
    if key in sources:
        return key
    for name, source in sources.items():
        if isinstance(source, str | PathLike) and Path(source) == Path(key):
            return name
    raise SeamlineError(unknown(role, key, sources))


def _gold(source: Source, split: str, reading: Reading) -> Gold:
    """Return the gold in a file, in records, or in one split of a workflow's corpus folder."""
    if not isinstance(source, str | PathLike):
        records = (
            record_of(Path("gold"), number, value, value, reading, "record")
            for number, value in enumerate(several(source), 1)
        )
        return _without_single_sentences("gold", cases_of("gold", records, reading))
    path = Path(source).expanduser()
    folder = path.parent if path.name in (PUZZLES, ANSWERS) else path
    if not ((folder / PUZZLES).is_file() and (folder / ANSWERS).is_file()):
        cases = cases_of(str(path), read_records(path, reading), reading)
        return _without_single_sentences(_stem(path), cases)
    if split not in SCORED_SPLITS:
        raise SeamlineError(unknown("split", split, SCORED_SPLITS))
    of_all_splits = stored_cases(folder / PUZZLES, folder / ANSWERS, SCORED_SPLITS)
    cases = {key: case for key, case in of_all_splits.items() if case.puzzle.split == split}
    if not cases:
        raise SeamlineError(f"{folder} has no {split} puzzles")
    return Gold(folder.resolve().name, cases, of_all_splits.keys() - cases.keys())


def _without_single_sentences(name: str, cases: Mapping[str, Case]) -> Gold:
    """Return the cases as a Gold, in which documents of one sentence are not scored."""
    single = [key for key, case in cases.items() if len(case.puzzle.parts) < 2]
    if len(single) == len(cases):
        raise SeamlineError(f"no document of {name} has two sentences to order")
    if single:
        log.warning("warning: these have one sentence, and are not scored: %s", listed(single))
    scored = {key: case for key, case in cases.items() if len(case.puzzle.parts) > 1}
    return Gold(name, scored, unscored=set(single))


def _names(systems: Sequence[Source]) -> list[str]:
    """Return a distinct name for each system.

    A file goes by as little of its path as tells it from the others, and records by their number.
    """
    if not systems:
        raise SeamlineError("there are no predictions to score")
    choices = []  # three names for each system, from the shortest to the longest
    for number, system in enumerate(systems, 1):
        if not isinstance(system, str | PathLike):
            choices.append([f"system {number}"] * 3)
            continue
        path = Path(system)
        if path.parent.name.startswith("seed-") and len(path.parts) > 2:
            choices.append([path.parts[-3], "/".join(path.parts[-3:-1]), str(path)])
        else:
            choices.append([_stem(path), str(path), str(path)])
    for names in zip(*choices, strict=True):
        if len(set(names)) == len(names):
            return list(names)
    raise SeamlineError(f"a file of predictions is given twice among {listed(names)}")


def _stem(path: Path) -> str:
    """Return a file's name without its suffix, and without a `.gz` after that."""
    return Path(path.name.removesuffix(".gz")).stem or str(path)


def _claims(name: str, source: Source) -> list[Claim]:
    if not isinstance(source, str | PathLike):
        return claims_of(Path(name), several(source))
    return read_claims(Path(source).expanduser())


def _matching(where: str, claims: Sequence[Claim], gold: Gold, invalid: Invalid) -> list[Claim]:
    """Return a claim for each puzzle of the gold, in its order, or raise if the ids do not match.

    Where invalid answers count as wrong, a missing one gets a blank claim.
    """
    given = {claim.id: claim for claim in claims}
    missing = [key for key in gold.cases if key not in given]
    extra = [key for key in given if key not in gold.cases and key not in gold.unscored]
    answers_some = len(missing) < len(gold.cases)
    faults = []
    if missing and (invalid == "refuse" or not answers_some):
        faults.append(f"missing ids: {listed(missing)}")
    if extra:
        faults.append(f"extra ids: {listed(extra)}")
    if faults:
        remedy = f". {_AS_WRONG}" if answers_some and not extra else ""
        raise SeamlineError(f"{where} does not match {gold.name}; {'; '.join(faults)}{remedy}")
    return [given.get(key) or Claim.blank(key, where) for key in gold.cases]
