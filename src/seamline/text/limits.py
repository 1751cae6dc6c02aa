"""How much text is read. The limits lie well above real use."""

from collections.abc import Sequence

from seamline.errors import SeamlineError

SENTENCES = 500  # in a document
SENTENCE_CHARACTERS = 10_000
DOCUMENT_CHARACTERS = 200_000
DRAFT_SENTENCES = 2000  # that `insert` looks through
DRAFT_CHARACTERS = 2_000_000
EXAM_CHARACTERS = 1_000_000  # in a file of pasted questions; a longer one is read as plain text
UNPACKED_BYTES = 200_000_000  # of a Word file, pictures and all
MARKUP_BYTES = 30_000_000  # of its XML
GAPS, CANDIDATES = 12, 26  # in a gapped text
ORDERS = 1000  # that are allowed, or asked for
LINE_CHARACTERS = 1_000_000
JSON_DEPTH = 50


def check_length(characters: int) -> None:
    """Refuse a document of this many characters if it is over the limit."""
    if characters > DOCUMENT_CHARACTERS:
        raise SeamlineError(
            f"the document has over {DOCUMENT_CHARACTERS:,} characters; divide it into shorter ones"
        )


def check_sentences(sentences: Sequence[str], most: int = SENTENCES) -> None:
    """Refuse a document with too many sentences, too long a one, or too much text."""
    if len(sentences) > most:
        raise SeamlineError(
            f"the document has {len(sentences):,} sentences, and the limit is {most:,}; "
            "divide it into shorter ones"
        )
    longest = max(map(len, sentences), default=0)
    if longest > SENTENCE_CHARACTERS:
        raise SeamlineError(
            f"a sentence has {longest:,} characters, and the limit is {SENTENCE_CHARACTERS:,}"
        )
    check_length(sum(map(len, sentences)))
