"""Telling an exam's instruction from its text. An instruction speaks of little but the task."""

import re

_TASK = """sentence paragraph passage square gap blank order sequence option question answer
    statement letter combination arrange rearrange reorder jumbled scrambled unscramble sequenced
    article extract location insert inserted"""
_AROUND = """look read choose select click pick put place placed add added fit fill complete match
    decide identify find number numbered mark marked use used write indicate drag type key enter
    following follow below above given give correct correctly right best logical logically proper
    properly coherent meaningful appropriate suitable most missing removed remove extra spare need
    needed part text label labelled labeled named split rest first last opening closing second
    third fourth sixth one two three four five six seven eight different separate sheet box going
    form make construct story event taken mixed wrong new bold word magazine newspaper once only
    provided arranged contain consist input choice black sense decided listed list go come star
    asterisk symbol placement"""
_EMPTY = """a an the and or of to in into on at for from by with as that which who what where when
    each every all any this these those their its it they them you your is are was were be been has
    have do does not no so could can should would will may might must there out up please then if
    than more after before among between"""
_TASK_WORDS, _RUBRIC_WORDS = frozenset(_TASK.split()), frozenset(f"{_TASK} {_AROUND}".split())
_EMPTY_WORDS = frozenset(_EMPTY.split())
LEAST_SHARE = 0.8  # of its words that say anything

# These are instructions whatever subject they go on to name.
_OPENING = re.compile(
    r"""\W*(?: (?:directions?|instructions?|task)\b
        (?:\s*\([^()]{1,30}\)|[^:.a-z]{0,20})\s*[:.\uff1a–-]
      | you\sare\sgoing\sto\sread\b
      | (?:please\s)?(?:(?:re-?)?(?:arrange|order)|put|unscramble|number|insert|choose)\s
        (?:the|these|this)\s(?:\w+\s){0,2}(?:sentences?|paragraphs)\b
        .{0,40}\b(?:order|sequence|to\s(?:make|form|tell)|into|gaps?|blanks?)\b
      | .{0,20}\b(?:sentences|paragraphs)\shave\sbeen\s(?:removed|taken\sout)\b )""",
    re.I | re.VERBOSE | re.S,
)


def is_rubric(text: str) -> bool:
    """Of a sentence, or a few."""
    if _OPENING.match(text):
        return True
    words = (word.lower() for word in re.findall(r"\b[^\W\d_]{2,}", text[:1000]))
    said = [
        w if w in _RUBRIC_WORDS else w.removesuffix("s") for w in words if w not in _EMPTY_WORDS
    ]
    known = [word for word in said if word in _RUBRIC_WORDS]
    is_asked = "fit" in known and "best" in known
    is_of_the_task = is_asked or not _TASK_WORDS.isdisjoint(known)
    return is_of_the_task and len(known) >= max(2, LEAST_SHARE * len(said))
