"""Recognising the "it" that refers to nothing, by patterns of words as in Lee et al. 2011."""

import re

from seamline.linguistics.agreement import noun_classes
from seamline.linguistics.tokens import Sentence, Token

# Over "lemma/TAG " for each token that follows "it".
_PATTERNS = re.compile(
    r"""(?:\S+/(?:MD|RB)\ |(?:have|do|'s)/\S+\ (?=\S+/(?:RB|VB)))*
    (?: (?:(?:be|start|begin|stop|keep|continue|go|to|about)/\S+\ |\S+/RB\ )*
        (?:rain|snow|hail|drizzle|pour|storm|thunder|sleet)(?:ing|ed)?/
      | (?:seem|appear|happen)/\S+\ (?:that|like|as|to/\S+\ \S+/PRP|\S+/PRP)
      | turn/\S+\ out/\S+\ (?:that/|\S+/(?:PRP|DT|NN))
      | (?:look|feel)/\S+\ (?:like|as)/\S+\ (?:if/|though/|\S+/PRP\ )
      | take/\S+\ (?:\S+\ ){0,4}(?:TIME/|forever/|to/TO)
      | (?:be|'s|get|become|grow|seem|feel)/\S+\ (?:\S+/(?:RB|VBG)\ |be/VBN\ )*
        (?: (?:sunny|rainy|windy|cloudy|snowy|stormy|foggy|humid|late|early|dark|noon|midnight)/
          | \S+/JJ\S*\ (?:outside|out|outdoors)/
          | \S+/JJ\S*\ (?:for/\S+\ (?:\S+\ ){1,3})?(?:to/TO|(?:that|whether)/IN)
          | \S+/VBN\ that/IN
          | (?:\S+/(?:DT|JJ|RB|CD|NNP|POS|PRP\$)\ )*TIME/ ) )""",
    re.VERBOSE,
)


def _lemma_and_tag(token: Token) -> str:
    """Return a token as the patterns read it. All nouns of time have the lemma TIME."""
    lemma = "TIME" if noun_classes().get(token.lemma) == "time" else token.lemma
    return f"{lemma}/{token.tag} "


def is_pleonastic(sentence: Sentence, index: int) -> bool:
    """Say whether the token is an "it" that refers to nothing, as in "it rained"."""
    token = sentence.tokens[index]
    if token.text.lower() != "it":
        return False
    following = "".join(map(_lemma_and_tag, sentence.tokens[index + 1 : index + 12]))
    if token.relation == "expletive" or (token.relation != "object" and _PATTERNS.match(following)):
        return True
    # "made it home", "found it hard to sleep"
    verb = sentence.tokens[index - 1].lemma if index else ""
    if verb == "make" and re.match(r"(to|home|back|through|out|across|on|in)/", following):
        return True
    return verb in ("make", "find") and bool(re.match(r"(\S+/RB )?\S+/JJ\S* (to|that)/", following))
