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
    """Return each figure at the default threshold, and then at some others."""
    written = io.StringIO()
    table = csv.writer(written, lineterminator="\n")
    table.writerow(["figure", "value", "low", "high", "n"])
    table.writerow(["default threshold", calibration.threshold, "", "", ""])
    thresholds = {"": calibration.threshold}
    thresholds |= {f" at threshold {threshold}": threshold for threshold in OTHER_THRESHOLDS}
    for suffix, threshold in thresholds.items():
        outcomes = defaultdict(list)
        for case in cases:
            for figure, holds in _outcomes(case, calibration._replace(threshold=threshold)):
                outcomes[figure].append((holds, case.document))
        for figure, pairs in sorted(outcomes.items()):
            hits, documents = zip(*pairs, strict=True)
            estimate = share(hits, [1] * len(hits), documents)
            table.writerow([figure + suffix, *(f"{part:.4f}" for part in estimate), len(hits)])
    return written.getvalue()


def _outcomes(case: Case, calibration: Calibration) -> Iterator[tuple[str, bool]]:
    faults = case.faults(calibration.weights, calibration.threshold)
    if case.is_sound:
        length = "short " if case.sentences < FEWEST_SENTENCES else ""
        yield f"{_SOUND[case.kind]} {length}paragraphs with a finding", bool(faults)
        return
    naming = [fault for fault in faults if fault.sentence == case.faulty]
    yield f"sentences {_PLANTED[case.kind]} that are named", bool(naming)
    if case.kind != "foreign":
        is_placed = any(fault.spot == case.home for fault in naming)
        yield f"sentences {_PLANTED[case.kind]} whose place is found", is_placed
    for fault in naming:
        if fault.spot:
            where = "the same" if fault.spot.paragraph == case.paragraph else "another"
            yield f"places proposed in {where} paragraph that are right", fault.spot == case.home
