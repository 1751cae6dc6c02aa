"""The words by which an English sentence leans on its neighbours."""

import re

_WORD = re.compile(r"[^\W\d_][\w-]*")
_EMPTY = """the and for are but not you all any can had her was one our out has him his how its may
    new now old see two way who did get got let put say she too use used using about above after
    again against along already also although always among another around because become becomes
    been before being below between both came come comes could does doing done down during each
    either else even ever every few from further going have having here however into itself just
    last least less like made make makes making many might more most much must near need never next
    off often once only other others over own per perhaps quite rather really said same says several
    shall should since some something still such take takes than that their them themselves then
    there therefore these they thing things this those though three through thus time times under
    until upon very want well went were what when where whether which while whom whose why will with
    within without would yet your first second third example called known include includes including
    don doesn didn isn aren wasn won year years"""
_EMPTY_WORDS = frozenset(_EMPTY.split())
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|(?<![su])s|e|y)$")

# These join sentences only where they open one.
_OPENERS = r"""but|and|or|nor|so|yet|still|then|next|now|later|soon|afterwards?|after that|after all
    |first(?:ly)?(?=,)|second(?:ly)?(?=,)|third(?:ly)?(?=,)|fourth(?=,)|finally|lastly|at last
    |eventually|again|besides|indeed|in fact|otherwise|rather|plus|further(?=,)|overall|that is(?=,)
    |specifically|in particular|even so|since then|by then|in the end|in short|in summary|here
    |in conclusion|at the same time|conversely|alternatively|accordingly|hence|because of this
    |as such|unfortunately|fortunately|of course|ultimately|subsequently|in the meantime
    |in (?:response|return|reply)(?=,)|as (?:I|we|you|they) (?:do|did)(?=,)
    |(?:yes|no|exactly|absolutely|sure|right)(?=[,!]|\.$)"""
_LINKS = """however|therefore|thus|moreover|furthermore|nevertheless|nonetheless|consequently|also
    |instead(?! of)|meanwhile|likewise|similarly|additionally|for example|for instance|in turn
    |in addition(?! to)|as a result(?! of)|on the other hand|(?:in|by) contrast(?! to| with)
    |in other words|too(?=[,.])|though(?=[,.])"""
_QUOTES = "\"'“‘(["
_WRAP = re.compile(r"\n *")
_OPENER = re.compile(rf"[{re.escape(_QUOTES)}]*({_WRAP.sub('', _OPENERS)})\b", re.IGNORECASE)
_LINK = re.compile(rf"\b({_WRAP.sub('', _LINKS)})\b", re.IGNORECASE)
# "This year" and "this chapter" point out of the text, and not back in it.
_OUTWARD = "year|month|week|morning|summer|winter|days|article|chapter|section|post|book|country"
_DEMONSTRATIVE = re.compile(
    rf"""\b( (?:this|these)(?!\ (?:{_OUTWARD})\b) | those(?!\ (?:who|with|that|of)\b)
           | such(?!\ (?:as|that)\b) | the\ (?:latter|former(?=[,.]|\ is|\ was)|same|others?)
           | another | that(?=[.!?])
           | (?:^|(?<=[{re.escape(_QUOTES)}]))(?:that|both|others?|neither|additional) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PRONOUN = re.compile(r"\b(he|she|they|it|his|her|their|its|him|them)\b", re.IGNORECASE)
_EMPTY_IT = re.compile(
    r"it(?:['’]s| is| was| (?:may|might|can|would|will) (?:be|seem)| seems| takes)"
    r"(?: \w+){0,3}? (?:to|that|when)\b",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"[\"”’'],? (?:he|she|they) (?:sa(?:id|ys?)|add(?:s|ed)|\w+ed|\w+s)\b")
_DOES_SO = re.compile(r"\b(?:do|does|did|doing|done) (?:so|that|this)\b", re.IGNORECASE)
_ANNOUNCES = re.compile(r"\b(?:the following|as follows|below)\b|^first(?:ly)?,", re.IGNORECASE)
_ORDINAL = re.compile(r"(?:the )?(?:first|second|third|fourth)(?:ly)?\b", re.IGNORECASE)
_ASKS = re.compile(r"\?[\"'”’)\]]*$")
OPENING_WORDS = 8  # a word that comes later may well point into its own sentence

Span = tuple[int, int]


def terms_in(text: str) -> list[tuple[str, Span]]:
    """Return the stem and the place of each word that names something."""
    terms = []
    for match in _WORD.finditer(text):
        word = match[0].lower()
        if len(word) > 2 and word not in _EMPTY_WORDS:
            terms.append((_ENDING.sub("", word), match.span()))
    return terms


def stems_of(text: str) -> set[str]:
    return {stem for stem, _ in terms_in(text)}


def connectives_in(sentence: str) -> list[Span]:
    """Return the spans of the words, such as "However", that join a sentence to the one before."""
    opener = _OPENER.match(sentence)
    # Late in a sentence, most of them join its own clauses.
    links = [
        link.span(1)
        for link in _LINK.finditer(sentence)
        if link.start() < _opening_end(sentence) or sentence.endswith(", ", 0, link.start())
    ]
    return [opener.span(1), *links] if opener else links


def pointing_words_in(sentence: str) -> list[Span]:
    """Return the demonstratives and pronouns that probably refer to an earlier sentence."""
    words = _DEMONSTRATIVE.finditer(sentence)
    spans = [word.span(1) for word in words if word.start() < _opening_end(sentence)]
    pronoun = _PRONOUN.search(sentence)
    if pronoun and not _EMPTY_IT.match(sentence, pronoun.start()):
        # After a term or two, its own sentence may hold what it stands for.
        terms_before = len(terms_in(sentence[: pronoun.start()]))
        is_subject = pronoun[1].lower() in ("he", "she", "they", "it")
        has_no_name = sentence[1 : pronoun.start()].lower() == sentence[1 : pronoun.start()]
        if terms_before == 0 or (terms_before == 1 and is_subject and has_no_name):
            spans.append(pronoun.span(1))
    return spans


def points_back(sentence: str) -> bool:
    """Return whether a sentence cannot be understood without the one before it."""
    if sentence[:1].islower() or _SPEAKER.search(sentence):
        return True
    does_so = _DOES_SO.search(sentence)
    if does_so and "," not in sentence[: does_so.start()]:
        return True
    return bool(connectives_in(sentence) or pointing_words_in(sentence))


def points_ahead(sentence: str) -> bool:
    """Return whether a sentence asks or announces something, which the next must then give."""
    return bool(_ASKS.search(sentence) or _ANNOUNCES.search(sentence))


def counts_off(sentence: str) -> bool:
    """Return whether a sentence opens with an ordinal, such as "Second" or "The third"."""
    return bool(_ORDINAL.match(sentence))


def follows_first_mention(sentences: list[str], taken: int) -> bool:
    """Return whether sentence `taken` comes right after the first other one to name its subject.

    A pupil then finds its place by looking for that word, without any reading.
    """
    subject = " ".join(sentences[taken].split()[:OPENING_WORDS])
    others = [stems_of(text) for index, text in enumerate(sentences) if index != taken]
    for stem, _ in terms_in(subject):
        mentions = [index for index, stems in enumerate(others) if stem in stems]
        if mentions:
            return mentions[0] == taken - 1
    return False


def _opening_end(sentence: str) -> int:
    """Return the offset at which a sentence's first OPENING_WORDS words end."""
    return len(" ".join(sentence.split(" ")[:OPENING_WORDS]))
