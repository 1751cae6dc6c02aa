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
    is_a_probability = isinstance(threshold, int | float) and 0 <= threshold <= 1
    if threshold is not None and not is_a_probability:
        raise SeamlineError("the threshold is a probability, from 0 to 1")
    score_cache = users_cache() if cache else None
    for _, of_one_document in groupby(passages, key=lambda passage: passage.document):
        document_check = _DocumentCheck(list(of_one_document), model, device, score_cache)
        yield from document_check.results(threshold)


class _DocumentCheck:
    """Runs the checker on one document, and turns its faults into the passages' findings."""

    def __init__(
        self, passages: list[Passage], model: models.Model, device: str, cache: ScoreCache | None
    ) -> None:
        self._passages = passages
        self._model = model
        self._device = device
        self._cache = cache
        self._draft = Draft(passages[0].document)
        self._passage_of = {block: passage for passage in passages for block in passage.paragraphs}

    def results(self, threshold: float | None) -> Iterator[Checked]:
        """Yield the result of each passage in turn."""
        for passage in self._passages:
            findings = []
            for block in passage.paragraphs:
                if self._draft.why_left(block) is None:
                    faults = self._checker.faults(self._draft.indices[block], threshold)
                    findings += [self._finding(block, fault) for fault in faults]
            yield Checked(passage.id, passage.sentences, findings, passage.file)

    @cached_property
    def _checker(self) -> Checker:
        """Return the checker. Its models are loaded only once there is something to check."""
        scorers = models.load_scorers(self._model, self._device)
        return Checker(scorers, self._draft.paragraphs, self._cache)

    def _finding(self, block: Block, fault: Fault) -> Finding:
        """Return a fault of a paragraph as a finding, whose indices count through its passage."""
        passage = self._passage_of[block]
        span = unlabelled_sentences(passage.document, block)[fault.sentence]
        index = passage.index_of(span)
        line, column = passage.place_of(span[0])
        if fault.spot is None:
            return Finding(index, "stray", None, fault.probability, line, column)

        home_block = self._draft.blocks[fault.spot.paragraph]
        home = self._passage_of[home_block]
        first_sentence = passage.document.sentences(home_block)[0]
        to = home.index_of(first_sentence) + fault.spot.gap
        if home is passage and to > index:
            to -= 1  # the sentence has left an earlier place
        if home_block is block:
            return Finding(index, "move", to, fault.probability, line, column)
        return Finding(index, "stray", None, fault.probability, line, column, Place(home.id, to))
