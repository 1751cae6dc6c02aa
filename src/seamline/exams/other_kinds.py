"""Recognising the kinds of question that Seamline does not answer, which look much like its own."""

import re

from seamline.errors import shortened
from seamline.exams.lines import ExamError, Line, is_instruction
from seamline.text.lists import ITEM
from seamline.text.marks import MARK
from seamline.text.splitting import split_sentences

_NUMBERED = r"sentence\s+[(\[]?(?:\d\d?|(?-i:[A-H]))\b[)\]]?"
_CUES = {
    "which sentence is the odd one out": re.compile(
        r"""\bodd\s+(?:one|sentence|statement|man)\b
        | \b(?:irrelevant|unrelated|off-topic|out[- ]of[- ](?:context|place))
          \s+(?:sentence|statement)
        | \b(?:sentence|statement|one|which)\b.{0,60}?
          (?: \b(?:does\s+not|doesn['’]t)\s+(?:belong|fit|relate)\b(?!.{0,30}\b(?:gap|blank)s?\b)
            | \bis\s+(?:irrelevant|unrelated|not\s+(?:related|relevant)
                    |out\s+of\s+(?:context|place))
            | \bshould\s+be\s+(?:deleted|removed|omitted|left\s+out)\b )
        | \b(?:three|four)\s+of\s+(?:them|these|which|the\s+(?:four|five))\b.{0,50}?
          \b(?:arranged|sequenced|put\s+together|form)\b
        | 관계\s*없는\s*문장""",
        re.IGNORECASE | re.VERBOSE | re.DOTALL,
    ),
    "where to move one of the passage's own sentences": re.compile(
        rf"""{_NUMBERED}\s+(?:should|would|could|is)\s+(?:\w+\s+){{0,3}}(?:placed|moved|go|put)\b
        | \b(?:move|moving|put|place|placement|position|location)\s+(?:(?:of|for)\s+)?{_NUMBERED}
        | \bwhere\s+(?:should|would|does)\s+{_NUMBERED}""",
        re.IGNORECASE | re.VERBOSE,
    ),
}
_OF_THE_TASK = re.compile(r"\b(?:sentences?|statements?|odd one out)\b", re.IGNORECASE)
LONGEST_INSTRUCTION = 600  # characters
FEWEST_LABELS = 3


def refuse_other_kinds(lines: list[Line], is_in_a_draft: bool = False) -> None:
    """In a draft, only what is plainly an instruction counts, since prose may speak of exams."""
    labels = sum(bool(ITEM.match(line.text)) + len(MARK.findall(line.text)) for line in lines)
    for line in lines:
        is_an_instruction = line.kind == "instruction"
        if not is_an_instruction and (is_in_a_draft or labels < FEWEST_LABELS):
            continue
        for sentence in split_sentences(line.text[:LONGEST_INSTRUCTION]):
            asked = next((what for what, cue in _CUES.items() if cue.search(sentence)), None)
            if asked and (is_an_instruction or _instructs(line, sentence)):
                raise ExamError(
                    line.number,
                    f'"{shortened(sentence)}" asks {asked}, a kind of question that Seamline does '
                    "not answer; to read this as ordinary text, give --layout running",
                )


def _instructs(line: Line, sentence: str) -> bool:
    """Return whether a sentence with a cue is more than an item that happens to have one."""
    item = ITEM.match(line.text)
    is_a_lettered_item = bool(item and (item["name"] or "").isalpha())
    return is_instruction(sentence) or (
        bool(_OF_THE_TASK.search(sentence)) and not is_a_lettered_item
    )
