"""From passages to findings."""

from collections.abc import Iterable, Iterator

from seamline.errors import SeamlineError
from seamline.inference import checker
from seamline.inputs.passages import Passage
from seamline.tool import models
from seamline.tool.results import Checked, Finding


def check(
    passages: Iterable[Passage], model: models.Model, device: str, threshold: float | None
) -> Iterator[Checked]:
    if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
        raise SeamlineError("the threshold is a probability, from 0 to 1")
    least = checker.fitted()[1] if threshold is None else threshold
    for passage in passages:
        findings: list[Finding] = []
        offset = 0
        for spans in passage.paragraphs:
            if is_checked(passage, spans):
                words = list(map(passage.draft.words, passage.typed(spans)))
                scorers = models.load_scorers(model, device)
                findings += (
                    Finding(offset + i, "stray", None, p)
                    if to is None
                    else Finding(offset + i, "move", offset + to, p)
                    for i, to, p in checker.faults(scorers, words, least)
                )
            offset += len(spans)
        yield Checked(passage.id, passage.sentences, findings)


def is_checked(passage: Passage, spans: list[tuple[int, int]]) -> bool:
    return len(spans) >= checker.FEWEST_SENTENCES and passage.is_prose(spans)
