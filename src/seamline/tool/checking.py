"""From passages to findings."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from seamline.documents.blocks import Block
from seamline.errors import SeamlineError
from seamline.inference.checker import Checker, Fault
from seamline.inputs.passages import Passage
from seamline.runtime.score_cache import ScoreCache, users_cache
from seamline.tool import models
from seamline.tool.drafts import Draft, unlabelled_sentences
from seamline.tool.results import Checked, Finding, Place


def check(
    passages: Sequence[Passage],
    model: models.Model,
    device: str,
    threshold: float | None,
    cache: bool = True,
) -> Iterator[Checked]:
    """Yield each passage's result as soon as it is known. A draft's passages are its paragraphs.

    All the passages of a document must be given, together and in order.
    """
    if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
        raise SeamlineError("the threshold is a probability, from 0 to 1")
    scores = users_cache() if cache else None
    for _, run in groupby(passages, key=lambda passage: passage.document):
        yield from _Check(list(run), model, device, scores).results(threshold)


class _Check:
    """Of one document."""

    def __init__(
        self, passages: list[Passage], model: models.Model, device: str, cache: ScoreCache | None
    ) -> None:
        self._passages, self._model, self._device, self._cache = passages, model, device, cache
        self._draft = Draft(passages[0].document)
        self._holders = {block: passage for passage in passages for block in passage.paragraphs}

    def results(self, threshold: float | None) -> Iterator[Checked]:
        for passage in self._passages:
            findings = [
                self._finding(block, fault)
                for block in passage.paragraphs
                if self._draft.why_left(block) is None
                for fault in self._checker.faults(self._draft.indices[block], threshold)
            ]
            yield Checked(passage.id, passage.sentences, findings, passage.file)

    @cached_property
    def _checker(self) -> Checker:
        """The models are loaded only if there is something to check."""
        scorers = models.load_scorers(self._model, self._device)
        return Checker(scorers, self._draft.paragraphs, self._cache)

    def _finding(self, block: Block, fault: Fault) -> Finding:
        passage = self._holders[block]
        span = unlabelled_sentences(passage.document, block)[fault.sentence]
        index = passage.index_of(span)
        line, column = passage.place_of(span[0])
        if fault.spot is None:
            return Finding(index, "stray", None, fault.probability, line, column)

        home_block = self._draft.blocks[fault.spot.paragraph]
        home = self._holders[home_block]
        to = home.index_of(passage.document.sentences(home_block)[0]) + fault.spot.gap
        if home is passage and to > index:
            to -= 1  # it has left an earlier place
        if home_block is block:
            return Finding(index, "move", to, fault.probability, line, column)
        return Finding(index, "stray", None, fault.probability, line, column, Place(home.id, to))
