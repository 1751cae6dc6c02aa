"""MedQuAD's answers. A document is a topic, since the sites borrow from each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from defusedxml.ElementTree import fromstring

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block, Kind
from seamline.corpora.prose.elements import name_of
from seamline.corpora.prose.quality import block_of
from seamline.corpora.prose.wording import squeezed, word_runs, words_of

ITEM_CHARACTERS = 80  # lists have lost their bullets, so a line this short is taken for an item
RUN_WORDS = 8
TEMPLATE_TOPICS = 3  # a run of words that so many topics have comes from a template
TEMPLATE_SHARE = 0.15  # of a paragraph's runs, above which it is a filled-in template
RARE_USES, COMMON_USES = 4, 10  # of a word: at most, and at least

_DAMAGE = re.compile(
    r"""^\s*(?:\S+[ ]){0,4}\S+[.?][ ]  # a heading that has run into its paragraph
      | NINDS | NIH | more[ ]information | \bvisit[ ]the | Watch[ ]the | [ ]-[ ]  # page furniture
      # Lost apostrophes
      | [a-z]s[ ]disease | \ban?[ ]\w+[nt]s[ ]\w+s?[ ](?:is|may)\b
      | \b(?:dont|doesnt|cant|isnt|arent|wont|youre|youll|theyre
            |bodys|childs|babys|womans|mans|peoples|a[ ]persons)\b""",
    re.VERBOSE,
)


class _Answer(NamedTuple):
    question: str
    paragraphs: list[str]


class _Usage:
    """Counts of words and runs of words over all topics, listed or not."""

    def __init__(self, topics: Iterable[list[_Answer]]) -> None:
        self._topics_with_run: Counter[tuple[str, ...]] = Counter()
        self._uses: Counter[str] = Counter()
        for answers in topics:
            runs: set[tuple[str, ...]] = set()
            for answer in answers:
                for paragraph in answer.paragraphs:
                    runs.update(word_runs(paragraph, RUN_WORDS))
                    self._uses.update(words_of(paragraph))
            self._topics_with_run.update(runs)

    def is_templated(self, text: str) -> bool:
        """Return whether much of a paragraph's wording is found under several topics."""
        runs = list(word_runs(text, RUN_WORDS))
        widespread = sum(self._topics_with_run[run] >= TEMPLATE_TOPICS for run in runs)
        return widespread > TEMPLATE_SHARE * len(runs)

    def has_lost_a_dash(self, text: str) -> bool:
        """Return whether a rare word is two common ones, as in "most peopleeven those"."""
        for word in words_of(text):
            if self._uses[word] > RARE_USES or not word.isalpha():
                continue
            for cut in range(3, len(word)):
                first, second = word[:cut], word[cut:]
                if second != "s" and min(self._uses[first], self._uses[second]) >= COMMON_USES:
                    return True
        return False


def read(archive: Archive, names: list[str]) -> Iterator[tuple[str, list[Block]]]:
    """Yield the name and the blocks of each listed topic."""
    topics, listed = _topics(archive), set(names)
    usage = _Usage(topics.values())
    for topic, answers in topics.items():
        if topic in listed:
            yield topic, list(_blocks(answers, usage))


def _topics(archive: Archive) -> dict[str, list[_Answer]]:
    """Return the answers of all the archive's files, by the topic that each file is about."""
    topics = defaultdict(list)
    for path in archive.paths():
        root = fromstring(archive.text(path).strip())
        focus = root.findtext("Focus") or root.findtext("doctitle-focus")
        topic = "-".join(words_of(focus or str(path.with_suffix(""))))
        # In folder 6 a wide space is a lost dash. In the others it is a paragraph break.
        paragraph_break = r"\n" if str(path).startswith("6_") else r"\n|\s{2,}"
        question = ""
        for element in root.iter():
            tag, text = name_of(element).lower(), element.text or ""
            if tag == "question":
                question = squeezed(text)
            elif tag == "answer":
                topics[topic].append(_Answer(question, re.split(paragraph_break, text)))
    return topics


def _blocks(answers: list[_Answer], usage: _Usage) -> Iterator[Block]:
    """Yield each question as a heading, and then the paragraphs of its answer."""
    for answer in answers:
        yield Block(Kind.HEADING, answer.question) if answer.question else Block(Kind.DIVIDER)
        for paragraph in answer.paragraphs:
            block = block_of(paragraph, _DAMAGE)
            if block.kind != Kind.PROSE:
                yield block
            elif len(block.text) <= ITEM_CHARACTERS:
                yield Block(Kind.OTHER, block.text)
            elif usage.is_templated(paragraph):
                yield Block(Kind.REPEAT, block.text)
            elif usage.has_lost_a_dash(paragraph):
                yield Block(Kind.DAMAGED, block.text)
            else:
                yield block
