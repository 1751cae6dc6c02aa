"""What the tests of every format ask of a document."""

from seamline.documents.blocks import Kind
from seamline.documents.editing import addition, reordering
from seamline.documents.sentences import movable_groups


def prose_of(document):
    """What a model reads of each sentence of each paragraph."""
    return [[document.words(span) for span in document.sentences(b)] for b in document.prose]


def left_of(document):
    return [block.kind.name for block in document.blocks if block.kind is not Kind.PROSE]


def units_of(document, block):
    groups = movable_groups(block, document.whole_sentences(block))
    return [(group[0][0], group[-1][1]) for group in groups]


def reversed_file(document):
    """The file with every paragraph's movable sentences in reverse."""
    edits = []
    for block in document.prose:
        units = units_of(document, block)
        edits += reordering(block, units, range(len(units))[::-1])
    return document.saved(edits)


def file_with(document, sentence, after):
    """The file with `sentence` after so many of the first paragraph's."""
    spans = document.sentences(document.prose[0])
    offset = spans[after - 1][1] if after else spans[0][0]
    return document.saved([addition(document, offset, sentence)])
