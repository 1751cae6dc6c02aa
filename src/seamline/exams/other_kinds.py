"""Recognising the kinds of question that Seamline does not answer, which look much like its own."""

import re

from seamline.errors import shortened
from seamline.exams.lines import ExamError, Line
from seamline.text.lists import ITEM
from seamline.text.marks import MARK
from seamline.text.splitting import split_sentences

# "sentence 4" or "sentence (B)".
_NUMBERED = r"sentence\s+[(\[]?(?:\d\d?|(?-i:[A-H]))\b[)\]]?"
_ODD_ONE_OUT = "which sentence is the odd one out"
_MOVE = "where to move one of the passage's own sentences"
_FLAGS = re.IGNORECASE | re.VERBOSE | re.DOTALL
# These say that one sentence is left over, as a gapped text's instruction does too.
_SPARE = re.compile(
    r"""\b(?: extra | spare | redundant | unnecessary | superfluous | surplus | intruder
            | not\s+(?:be\s+)?(?:need|needed|used?|required|belong|fit|part\s+of)
            | left\s+over | too\s+many )\b
        | n['’]t\s+(?:need|belong|fit)\b | \bwhich\s+(?:one\s+)?(?:does|is)\s*(?:not|n['’]t)""",
    _FLAGS,
)
# The wordings by which an instruction asks for each kind.
_CUES = {
    _ODD_ONE_OUT: re.compile(
        r"""\bodd\s+(?:one|sentence|statement|man)\b | 관계\s*없는\s*문장
        | \b(?: irrelevant | unrelated | off[- ]topic | not\s+(?:related|relevant|relate|support)
              | out[- ]of[- ](?:context|place)
              | (?:disrupt|break|interrupt|spoil|weaken)s?\s+(?:the|its)
                \s+(?:\w+['’]s\s+)?(?:flow|unity|coherence)
              | (?:should|must|could|can)\s+be\s+(?:deleted|removed|omitted|left\s+out)
              | (?:cross|leave|strike)\s+out | eliminate | discard | delete | omit )\b
        | \bsentence\s+(?:that\s+|which\s+)?does\s*(?:not|n['’]t)\s+belong\b(?!.*\bgaps?\b)
        | \b(?:three|four)\s+of\s+(?:them|these|which|the\s+(?:four|five))\b.{0,50}?
          \b(?:arranged|sequenced|put\s+together|form)\b""",
        _FLAGS,
    ),
    _MOVE: re.compile(
        rf"""{_NUMBERED}\s+(?:should|would|could|is)\s+(?:\w+\s+){{0,3}}(?:placed|moved|go|put)\b
        | \b(?:move|moving|put|place|placement|position|location)\s+(?:(?:of|for)\s+)?{_NUMBERED}
        | \bwhere\s+(?:should|would|does)\s+{_NUMBERED}
        | \bwhich\s+sentence\b.{{0,30}}\b(?:moved|misplaced|wrong\s+place|out\s+of\s+order)""",
        _FLAGS,
    ),
}
_OF_THE_TASK = re.compile(r"\b(?:sentences?|statements?|odd one out|of these can)\b", re.IGNORECASE)
LONGEST_INSTRUCTION = 600  # characters
FEWEST_LABELS = 3


def refuse_other_kinds(
    lines: list[Line], is_in_a_draft: bool = False, may_have_a_spare: bool = False
) -> None:
    """Raise an ExamError if a line asks a kind of question that no command answers.

    In a draft, only what is plainly an instruction counts, since prose may speak of exams.
    """
    item_count = sum(1 for line in lines if ITEM.match(line.text))
    mark_count = sum(len(MARK.findall(line.text)) for line in lines)
    is_surely_an_exam = item_count + mark_count >= FEWEST_LABELS and not is_in_a_draft
    for line in lines:
        if line.kind == "instruction" or (is_surely_an_exam and _speaks_of_the_task(line)):
            _refuse_if_asked(line, may_have_a_spare)


def _refuse_if_asked(line: Line, may_have_a_spare: bool) -> None:
    for sentence in split_sentences(line.text[:LONGEST_INSTRUCTION]):
        if asked := _kind_asked(sentence, may_have_a_spare):
            raise ExamError(
                line.number,
                f'"{shortened(sentence)}" asks {asked}, a kind of question that this command '
                "does not answer; to read this as ordinary text, give --layout running",
            )


def _kind_asked(sentence: str, may_have_a_spare: bool) -> str | None:
    """Return the unanswered kind of question that a sentence asks, if it asks one."""
    for kind, cue in _CUES.items():
        if cue.search(sentence):
            return kind
    if not may_have_a_spare and _SPARE.search(sentence):
        return _ODD_ONE_OUT
    return None


def _speaks_of_the_task(line: Line) -> bool:
    """Return whether it is about sentences, and is no item, passage or sentence to insert."""
    item = ITEM.match(line.text)
    is_a_lettered_item = bool(item and (item["name"] or "").isalpha())
    is_a_passage = len(MARK.findall(line.text)) > 1 or len(line.text) > LONGEST_INSTRUCTION
    words = re.sub(r"^[^:]{0,40}:", "", line.text)  # "Sentence:" is only a label
    return bool(_OF_THE_TASK.search(words)) and not (is_a_lettered_item or is_a_passage)
