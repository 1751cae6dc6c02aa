"""Splitting abstracts with NLTK's Punkt (Kiss and Strunk 2006), as the InsertGNN paper does.

Punkt decides on a copy of the text in which the stops that cannot end a sentence are masked. The
copy has the same length, so its spans cut the real text.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from seamline.corpora.mathematics import FORMULA
from seamline.runtime.paths import resource
from seamline.text.splitting import split_sentences

# These may end a sentence, so Punkt judges them by the next word.
ABBREVIATIONS = """al etc inc ltd co corp jr sr ph.d a.m p.m u.s u.k u.s.a d.c b.c a.d b.c.e c.e
    resp ave blvd dept univ ft lb lbs oz jan feb aug sept oct nov dec""".split()  # noqa: SIM905

_NEVER_FINAL = re.compile(
    r"""\b(?: (?i:e\.\s?g|i\.\s?e|cf|c\.f|vs|viz|w\.r\.t|a\.k\.a|approx|incl)
            | Mr|Mrs|Ms|Dr|Prof|Rev|Gen|Gov|Sen|Rep|Capt|Lt|Col|Sgt|Mt|Phys|Lett|Nucl )\.
      | \b(?i:nos?|figs?|eqn?s?|secs?|sect|refs?|tab|thm|ch|vol|pp?|ca?|v)\.(?=[ ~][(\[]?[A-Z]?\d)
      | \bSt\.(?![ ](?:He|She|It|They|We|I|The|A|This|There|Then)\b)  # a saint, not a street
      | \b(?:Figs?|Eqn?s?|Secs?|Refs?)\.
      | (?:^|(?<=[.!?:][ ]))  # an item's number, or a heading in a structured abstract
        (?:\d{1,2}|Context|Aims?|Methods?|Results?|Conclusions?)\.(?=[ ][A-Z])""",
    re.VERBOSE,
)
# An initial in a name: after a capitalised word or another initial, and before a capital.
_INITIAL = re.compile(r"\b[A-Z](?:[a-z]+|\.) (?=([A-Z]\.) ([A-Z]\w*))")
_LINE_BREAK = re.compile(r"(?<!\s)\s*[\r\n]\s*")
_PLAIN = str.maketrans("“”‘’\xa0\u202f\u3000\t\u3002\uff0e\uff01\uff1f", "\"\"''    ..!?")
# The place after a full-width stop, which needs no space.
_UNSPACED = re.compile(r"(?<=[^\sA-Z][\u3002\uff0e\uff01\uff1f])(?=[A-Z“])")
_CLOSERS = ('"', "'", ")", "]")


def splitter_for(file_format: str) -> Callable[[str], list[str]]:
    """Return Punkt for abstracts, and Seamline's own splitter for any other format."""
    return split_abstract if file_format == "abstracts_jsonl" else split_sentences


def split_abstract(text: str) -> list[str]:
    """Return the text's sentences. Only white space is lost or changed."""
    text = _UNSPACED.sub(" ", _LINE_BREAK.sub(" ", text)).strip()
    masked = _mask_initials(mask(text))
    spans: list[tuple[int, int]] = []
    has_begun = False
    for start, end in list(_punkt().span_tokenize(masked)):
        has_words = any(map(str.isalnum, masked[start:end]))  # stray punctuation is no sentence
        if spans:
            previous_start, previous_end = spans[-1]
            goes_on = _goes_on_after_quotation(masked[previous_end - 1], masked[start])
            if goes_on or not has_begun or not has_words:
                spans.pop()
                start = previous_start
        spans.append((start, end))
        has_begun = has_begun or has_words
    return [text[start:end].strip() for start, end in spans]


def _goes_on_after_quotation(last: str, following: str) -> bool:
    """Say whether a sentence goes on between two characters, as in '"Is he back?" asked Lena.'"""
    return last in _CLOSERS and following.islower()


def mask(text: str) -> str:
    """Turn formulas into words and hide the stops of abbreviations that never end a sentence."""
    masked = FORMULA.sub(_formula_as_word, text.translate(_PLAIN))
    return _NEVER_FINAL.sub(lambda match: match[0].replace(".", "_"), masked)


def _formula_as_word(formula: re.Match[str]) -> str:
    """Return a word as long as the formula, which keeps any stop that ends it."""
    holds_the_stop = formula[0].rstrip("$\\)] ").endswith(".")
    return "M" * (len(formula[0]) - 1) + ("." if holds_the_stop else "M")


def _mask_initials(text: str) -> str:
    """Hide the stops of the initials inside names."""
    characters = list(text)
    for match in _INITIAL.finditer(text):
        if match[2].lower() not in _parameters().sent_starters:  # "Appendix B. We ..." ends
            characters[match.end(1) - 1] = "_"
    return "".join(characters)


@cache
def _parameters() -> Any:
    """Return Punkt's shipped parameters, with our abbreviations added."""
    from nltk.tokenize.punkt import PunktParameters  # NLTK takes seconds to import

    learnt = json.loads(resource("text/punkt.json").read_text(encoding="utf-8"))
    parameters = PunktParameters()
    parameters.abbrev_types = {*learnt["abbreviations"], *ABBREVIATIONS}
    parameters.sent_starters = set(learnt["sentence_starters"])
    for flags, words in learnt["orthography"].items():
        parameters.ortho_context.update(dict.fromkeys(words.split(), int(flags)))
    return parameters


@cache
def _punkt() -> Any:
    """Return NLTK's sentence tokenizer, with our parameters."""
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    return PunktSentenceTokenizer(_parameters())
