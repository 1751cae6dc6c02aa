"""Telling an exam's instruction from its text. An instruction speaks of little but the task."""

import re

# An instruction has at least one of these, or asks what fits best.
_TASK = """sentence paragraph passage square gap blank order sequence option question answer
    statement letter combination arrange rearrange reorder jumbled scrambled unscramble sequenced
    article extract location insert inserted"""
# The other words that instructions are made of.
_OTHER = """look read choose select click pick put place placed add added fit fill complete match
    decide identify find number numbered mark marked use used write indicate drag type key enter
    following follow below above given give correct correctly right best logical logically proper
    properly coherent meaningful appropriate suitable most missing removed remove extra spare need
    needed part text label labelled labeled named split rest first last opening closing second
    third fourth sixth one two three four five six seven eight different separate sheet box going
    form make construct story event taken mixed wrong new bold word magazine newspaper once only
    provided arranged contain consist input choice black sense decided listed list go come star
    asterisk symbol placement"""
_STOP = """a an the and or of to in into on at for from by with as that which who what where when
    each every all any this these those their its it they them you your is are was were be been has
    have do does not no so could can should would will may might must there out up please then if
    than more after before among between"""
_TASK_WORDS = frozenset(_TASK.split())
_RUBRIC_WORDS = _TASK_WORDS.union(_OTHER.split())
_STOP_WORDS = frozenset(_STOP.split())
LEAST_SHARE = 0.8  # of an instruction's content words, those that are in _RUBRIC_WORDS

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
    """Return whether a sentence, or a few, are worded as an exam's instruction is."""
    if _OPENING.match(text):
        return True
    content_words = _content_words(text[:1000])
    rubric_words = [word for word in content_words if word in _RUBRIC_WORDS]
    asks_what_fits_best = "fit" in rubric_words and "best" in rubric_words
    if not asks_what_fits_best and _TASK_WORDS.isdisjoint(rubric_words):
        return False
    return len(rubric_words) >= max(2, LEAST_SHARE * len(content_words))


def _content_words(text: str) -> list[str]:
    """Return the words that are no stop words, in lower case and without a plural's "s"."""
    words = []
    for typed in re.findall(r"\b[^\W\d_]{2,}", text):
        word = typed.lower()
        if word not in _STOP_WORDS:
            words.append(word if word in _RUBRIC_WORDS else word.removesuffix("s"))
    return words
