"""How often the checker is right, as a tidy table."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence

from seamline.evaluation.check_cases import Case
from seamline.evaluation.intervals import share
from seamline.inference.checking.calibration import Calibration
from seamline.inference.checking.windows import FEWEST_SENTENCES

OTHER_THRESHOLDS = (0.1, 0.2, 0.5, 0.9)
_SOUND = {"published": "published", "student": "students'"}
_PLANTED = {
    "moved": "moved by two or more places",
    "transferred": "moved to another paragraph",
    "foreign": "from another document",
}


def figures_csv(cases: Sequence[Case], calibration: Calibration) -> str:
    """Return a table with each figure at the default threshold, and then at some others."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["figure", "value", "low", "high", "n"])
    table.writerow(["default threshold", calibration.threshold, "", "", ""])
    table.writerows(_rows(cases, calibration, ""))
    for threshold in OTHER_THRESHOLDS:
        changed = calibration._replace(threshold=threshold)
        table.writerows(_rows(cases, changed, f" at threshold {threshold}"))
    return text.getvalue()


def _rows(cases: Sequence[Case], calibration: Calibration, suffix: str) -> Iterator[list[object]]:
    """Yield each figure's name with `suffix`, its share of hits, its interval and its count."""
    outcomes = defaultdict(list)
    for case in cases:
        for figure, is_hit in _outcomes(case, calibration):
            outcomes[figure].append((is_hit, case.document))
    for figure, pairs in sorted(outcomes.items()):
        hits, documents = zip(*pairs, strict=True)
        estimate = share(hits, [1] * len(hits), documents)
        yield [figure + suffix, *(f"{number:.4f}" for number in estimate), len(hits)]


def _outcomes(case: Case, calibration: Calibration) -> Iterator[tuple[str, bool]]:
    """Yield the name of each figure that a case counts towards, and whether it is a hit there."""
    faults = case.faults(calibration.weights, calibration.threshold)
    if case.is_sound:
        length = "short " if case.sentences < FEWEST_SENTENCES else ""
        yield f"{_SOUND[case.kind]} {length}paragraphs with a finding", bool(faults)
        return
    right_faults = [fault for fault in faults if fault.sentence == case.faulty]
    yield f"sentences {_PLANTED[case.kind]} that are named", bool(right_faults)
    if case.kind != "foreign":
        is_placed = any(fault.spot == case.home for fault in right_faults)
        yield f"sentences {_PLANTED[case.kind]} whose place is found", is_placed
    for fault in right_faults:
        if fault.spot:
            where = "the same" if fault.spot.paragraph == case.paragraph else "another"
            yield f"places proposed in {where} paragraph that are right", fault.spot == case.home
