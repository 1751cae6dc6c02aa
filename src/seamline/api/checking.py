"""Checking a draft."""

from os import PathLike

from seamline.api.arguments import File, Model, Text, body_of, document_of, reading_of
from seamline.runtime.choices import Device, TextFormat
from seamline.tool.results import Checked


def check(
    text: Text | File,
    *,
    threshold: float | None = None,
    model: Model = None,
    device: Device = "auto",
    format: TextFormat = "auto",
    cache: bool = True,
) -> Checked:
    """Find the sentences that are out of place, in a text, a list of sentences or a file.

    A finding needs a probability above `threshold`. `format` says how a text is marked up.
    With `cache`, scores are kept on disk, so that only changed text is read again.
    """
    from seamline.inputs.passages import Passage, passage_of, within_limits
    from seamline.tool import checking, input_warnings

    reading = reading_of(format=format)
    if isinstance(text, PathLike):
        document = document_of(text, reading)
        passage = within_limits(Passage(0, document, document.prose, str(text)))
    else:
        passage = passage_of(0, body_of(text, "sentences"), reading)
    input_warnings.warn_if_not_english(passage.sentences)
    return next(checking.check([passage], model, device, threshold, cache))
