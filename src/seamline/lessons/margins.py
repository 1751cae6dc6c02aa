"""By how much the author's text must beat every other answer, for a question to be fair."""

import json

from seamline.lessons.questions import KINDS, Kind
from seamline.runtime.paths import resource

# Validation articles are always searched with these, so a new choice needs no new reading.
SURVEY: dict[Kind, float] = {"insert": 3.5, "order": 2.5, "blocks": 2.5, "fill": 2.0}


def fair_margins() -> dict[Kind, float]:
    """Return each kind's least margin, in log-odds, as it was chosen on validation articles."""
    stored = json.loads(resource("lessons.json").read_text(encoding="utf-8"))
    return {kind: stored[kind] for kind in KINDS}
