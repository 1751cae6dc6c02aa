"""Telling an exam's instruction from its text. An instruction speaks of the task's own parts."""

import re

_PART = r"(?:sentences?|paragraphs?|passage|squares?|gaps?|blanks?|statements?|options?)"
_THING = rf"(?:{_PART}|parts|events|text|order|sequence|letters?)"
_COMMAND = r"""(?: look | read | choose | select | click | pick | (?:re-?)?(?:arrange|order) | put
    | place | insert | add | fit | fill | complete | match | decide | identify | find | number
    | unscramble | sequence | mark | use | write | indicate | drag )"""
_ORDER = r"(?:correct|right|best|logical|proper|coherent)\s(?:\w+\s)?(?:order|sequence)"
_FATE = r"""(?: (?:been|were|are|is)\s(?: removed | missing | jumbled | scrambled | given
                 | labell?ed | mixed\sup | taken\sout | in\sthe\swrong\sorder | out\sof\sorder )
    | (?:could|can|should)\sbe\s(?:added|inserted|placed) | properly\ssequenced )"""

INSTRUCTION = re.compile(
    rf"""\W*(?: (?:directions?|instructions?|task)\b[^:.]{{0,30}}[:.\uff1a–-]
      | (?:please\s)?{_COMMAND}\b.{{0,60}}\b(?:{_PART}|following|{_ORDER})\b
      | (?:re-?)?arrange\b.*\b(?:[A-D],\s[A-D]|[P-S],?\s?[P-S])
      | (?:where|which|what|in\swhich|at\swhich)\b.{{0,80}}\b
        (?: best\s(?:fits?|placed?|be|go) | fits?\s(?:best|in\sthe\spassage)
          | (?:sentences?|sequence|{_ORDER})\b.*[?:]$ )
      | .{{0,60}}\b(?:{_PART}|following|below)\b.{{0,40}}\b{_FATE}
      | (?:the\s)?{_ORDER}\b.{{0,60}}(?:\bis|\bbe|:)\W*$
      | there\s(?:is|are)\s\w+\s(?:extra|spare|more)\s{_THING}
      | (?:one|two|three)\s(?:of\sthe\s)?{_THING}\s(?:is|are)\s(?:extra|spare|not\sneeded)
      | choose\sfrom\b )""",
    re.I | re.VERBOSE | re.S,
)
