"""Warnings about input that can be answered, but is probably not what was meant."""

from collections.abc import Sequence

from seamline.errors import warn_once
from seamline.inputs.requests import ToOrder
from seamline.text.lexicon import seems_english


def warn_if_not_english(texts: Sequence[str]) -> None:
    """Warn if the texts do not seem to be English."""
    if not seems_english(" ".join(texts)):
        warn_once("some text does not seem to be English, and the models know no other language")


def warn_about_ordering(request: ToOrder) -> None:
    """Warn if a document to order does not seem to be English, or has only one sentence."""
    warn_if_not_english(request.readings)
    if len(request.sentences) == 1:
        warn_once(
            "a document has only one sentence, so there is nothing to order; in plain text, a "
            "blank line separates documents"
        )
