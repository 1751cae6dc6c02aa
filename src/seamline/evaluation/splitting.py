"""Sentence splitters against marked cases, GUM's gold boundaries, and joined paragraphs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import accumulate, islice
from typing import Any

from seamline.corpora.punkt import split_abstract
from seamline.evaluation.measures import Measured
from seamline.text.layout import sentences_of

Splitter = Callable[[str], Iterable[str]]

PAIRS = 1000  # of paragraphs that are joined
_ENDS_IN_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")
_LIBRARIES: dict[str, Callable[[Any], Splitter]] = {
    "yasbd": lambda module: module.BoundaryDetector(lang="en").segment,
    "pysbd": lambda module: module.Segmenter(language="en").segment,
    "sentencex": lambda module: lambda text: module.segment("en", text),
}


def splitters(libraries: Iterable[str]) -> dict[str, Splitter]:
    """Return our splitter, Punkt and those of the named libraries, by name."""
    others = {name: _LIBRARIES[name](import_module(name)) for name in libraries}
    return {"seamline": sentences_of, "punkt": split_abstract, **others}


def cases_right(figure: str, split: Splitter, cases: Sequence[dict[str, Any]]) -> Measured:
    """Return the number of cases whose every sentence is right, white space apart."""
    right = [_boundaries(split(case["text"])) == _boundaries(case["sentences"]) for case in cases]
    return Measured(figure, sum(right), n=len(cases))


def boundary_f1(figure: str, split: Splitter, paragraphs: Iterable[list[str]]) -> Measured:
    """Return the F1 of the inner boundaries, of the paragraphs whose sentences end in stops."""
    punctuated = [
        sentences for sentences in paragraphs if all(map(_ENDS_IN_STOP.search, sentences))
    ]
    shared = total = 0
    for sentences in punctuated:
        gold = _boundaries(sentences)
        predicted = _boundaries(split(" ".join(sentences)))
        shared += len(gold & predicted)
        total += len(gold) + len(predicted)
    return Measured(figure, 2 * shared / max(total, 1), n=len(punctuated))


def on_joins(name: str, split: Splitter, paragraphs: Iterable[str]) -> Iterator[Measured]:
    """Yield two counts of a splitter's faults, on paragraphs that are joined in pairs.

    One is of the joins that it does not cut, and the other of its cuts before lower case.
    """
    texts = list(islice(filter(_ENDS_IN_STOP.search, paragraphs), 2 * PAIRS))
    pairs = list(zip(texts[::2], texts[1::2], strict=False))
    missed = suspect = 0
    for pair in pairs:
        sentences = list(split(" ".join(pair)))
        if not _boundaries(pair) <= _boundaries(sentences):
            missed += 1
        suspect += sum(sentence.strip()[:1].islower() for sentence in sentences[1:])
    yield Measured(f"{name}/joins_missed", missed, n=len(pairs))
    yield Measured(f"{name}/suspect_cuts", suspect, n=len(pairs))


def _boundaries(sentences: Iterable[str]) -> set[int]:
    """Return the inner boundaries, each as the number of visible characters before it."""
    ends = list(accumulate(len("".join(sentence.split())) for sentence in sentences))
    return set(ends) - {0, *ends[-1:]}
