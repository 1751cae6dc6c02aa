"""Telling sound prose from what is damaged or no prose, by rules that hold for every source."""

import re

from seamline.corpora.prose.blocks import Block, Kind
from seamline.corpora.prose.wording import squeezed

HEADING_WORDS = 12  # at most, in a line that is taken for a heading
# Names, titles and references have few words in lower case.
PROSE_LOWER_CASE = 0.5
PARAGRAPH_LOWER_CASE = 0.65
PARAGRAPH_CHARACTERS = range(200, 1801)
PARAGRAPH_SENTENCES = range(3, 13)

_WHOLE_SENTENCES = re.compile(r"""["“‘']?[A-Z].*[^.][.?!]["”’')]*""")
_HEADING = re.compile(r"[A-Z].*[^\W_]")
_SENTENCE_END = re.compile(r"""(\w*)[.?!]["”’')]* (?=["“‘'(]?[A-Z0-9])""")
_ABBREVIATION = re.compile(
    "[A-Za-z]|Mrs?|Ms|Dr|St|Mt|Jr|Sr|No|vs|Gen|Col|Capt|Lt|Rev|Prof|Sen|Rep|Gov|Inc|Co|ca"
)
_DAMAGE = [
    re.compile(pattern)
    for pattern in (
        # Markup, mathematics and undecoded bytes
        r"[\ufffd\x00-\x1f\x7f-\x9f<>{}\[\]|\\*_=#^~`@•·→×÷±≈≤≥†Ã]",
        r"&\w+;",
        "â€",
        # Addresses and references
        "https?:",
        r"www\.",
        r"\b(?:pp?\. ?\d|ISBN\b|et al\b)",
        # Punctuation around words that are gone
        r" (?:[,;:)?!”]|(?<=[^.] )\.(?!\d| ?\.))",
        r"\([ ,;:)]",
        r"[,;:][,;:)]|[,;]\.",
        r"\.(?::|(?<!\.\.)\.(?!\.))",
        '""',
        "“[ ”]",
        # A flattened list
        " - .* - .* - ",
        # A lost space, and a footnote's number
        r"""[.?!](?<=[a-z]{2}.)["”)]?[A-Z]""",
        r"""[.,](?<=[a-z]{2}.)["”)]?:?\d""",
    )
]
_POINTER = re.compile(
    r"""\b(?: (?:Figure|Fig\.|Table|Exhibit|Equation|Appendix)[ ]?[\dA-Z]\b
            | (?:Figure|Table|Exhibit)[ ]\d
            | (?:[Ss]ee|shown|pictured|listed|illustrated)
              [ ](?:above|below|here|at[ ]right|at[ ]left)
            | (?:figure|table|diagram|image|picture|photo|graph|chart|map|list|video|screenshot)s?
              [ ](?:above|below)
            | (?:[Tt]his|following|above|accompanying)
              [ ](?:figure|table|diagram|graph|chart|video|link|website)\b
            | [Ii]n[ ]the[ ](?:figure|diagram|graph)\b
            | [Cc]lick[ ](?:here|on) )
      | \([Ss]ee[ ]""",
    re.VERBOSE,
)


def block_of(raw_text: str, source_damage: re.Pattern[str] | None = None) -> Block:
    """Return a source's paragraph as a block of prose, damaged prose, a heading or other text.

    `source_damage` finds the faults of one source, in the text as that source spaces it.
    """
    text = squeezed(raw_text)
    if not _WHOLE_SENTENCES.fullmatch(text):
        is_heading = _HEADING.fullmatch(text) and len(text.split()) <= HEADING_WORDS
        return Block(Kind.HEADING if is_heading else Kind.OTHER, text)
    if _lower_case_share(text) < PROSE_LOWER_CASE:
        return Block(Kind.OTHER, text)
    if _is_damaged(text) or (source_damage and source_damage.search(raw_text)):
        return Block(Kind.DAMAGED, text)
    return Block(Kind.PROSE, text)


def stands_alone(block: Block) -> bool:
    """Return whether a block is prose of the length and kind that makes a puzzle by itself."""
    text = block.text
    if block.kind != Kind.PROSE or len(text) not in PARAGRAPH_CHARACTERS:
        return False
    sentences = _sentence_count(text)
    is_questionnaire = text.count("?") > max(2, sentences / 2)
    if sentences not in PARAGRAPH_SENTENCES or is_questionnaire:
        return False
    return _lower_case_share(text) >= PARAGRAPH_LOWER_CASE


def _is_damaged(text: str) -> bool:
    """Return whether the text has unpaired marks, signs of lost text or a pointer to a figure."""
    if text.count("(") != text.count(")") or text.count("“") != text.count("”"):
        return True
    if text.count('"') % 2 == 1:
        return True
    return any(pattern.search(text) for pattern in (*_DAMAGE, _POINTER))


def _lower_case_share(text: str) -> float:
    words = text.split()
    return sum(word[0].islower() for word in words) / len(words)


def _sentence_count(text: str) -> int:
    """Return the count by a fixed rule, so that the corpus does not change with the splitter."""
    last_words = _SENTENCE_END.findall(text)
    return 1 + sum(not _ABBREVIATION.fullmatch(word) for word in last_words)
