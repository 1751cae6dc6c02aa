"""Drafts with findings that a test chooses, so that acting on them needs no model."""

from seamline import Finding, Place
from seamline.inputs.passages import read_file
from seamline.inputs.source import Source
from seamline.records.settings import Reading
from seamline.tool.findings import Located


def file_at(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_file(Source(path, str(path), Reading()))


def sentences_in(file):
    return [passage.sentences for passage in file.passages]


def finding_in(file, paragraph, sentence, home=None, to=None, probability=0.9):
    """It should have the index `to` in the paragraph `home`, if its place is known."""
    passage = file.passages[paragraph]
    place = passage.place_of(passage.spans[sentence][0])
    if home == paragraph:
        return Located(file, passage, Finding(sentence, "move", to, probability, *place))
    belongs = None if home is None else Place(file.passages[home].id, to)
    return Located(file, passage, Finding(sentence, "stray", None, probability, *place, belongs))
