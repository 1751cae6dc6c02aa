"""From passages to findings."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from seamline.documents.blocks import Block
from seamline.errors import SeamlineError
from seamline.inference import checker
from seamline.inputs.passages import Passage, sentences_at
from seamline.tool import models
from seamline.tool.coverage import why_left
from seamline.tool.homes import Homes
from seamline.tool.results import Checked, Finding


def check(
    passages: Sequence[Passage], model: models.Model, device: str, threshold: float | None
) -> Iterator[Checked]:
    if threshold is not None and not (isinstance(threshold, int | float) and 0 <= threshold <= 1):
        raise SeamlineError("the threshold is a probability, from 0 to 1")
    least = checker.fitted()[1] if threshold is None else threshold
    for document, run in groupby(passages, key=lambda passage: passage.document):
        of_the_document = list(run)
        homes = Homes(of_the_document)
        for passage in of_the_document:
            findings: list[Finding] = []
            for block in passage.paragraphs:
                if why_left(document, block) is None:
                    findings += _findings(passage, block, homes, model, device, least)
            yield Checked(passage.id, passage.sentences, findings, passage.file)


def _findings(
    passage: Passage, block: Block, homes: Homes, model: models.Model, device: str, least: float
) -> Iterator[Finding]:
    scorers = models.load_scorers(model, device)
    document = passage.document
    sentences = sentences_at(block, document.sentences(block))
    ends = {end for _, end in document.whole_sentences(block)}
    halves = [index for index, sentence in enumerate(sentences) if sentence.span[1] not in ends]
    for fault in checker.faults(scorers, [sentence.words for sentence in sentences], least, halves):
        sentence = sentences[fault.sentence]
        index = passage.index_of(sentence.span)
        line, column = passage.place_of(sentence.span[0])
        if fault.to is None:
            belongs = homes.find(scorers, passage, block, sentence)
            yield Finding(index, "stray", None, fault.probability, line, column, belongs)
        else:
            to = passage.index_of(sentences[fault.to].span)
            yield Finding(index, "move", to, fault.probability, line, column)
