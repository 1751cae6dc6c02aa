"""A mixed lesson of a 900-word article, against a check of the same text."""

from collections.abc import Iterator

import seamline
from benchmarks.harness import Agreement, Ratio, race
from benchmarks.texts import Texts
from seamline.corpora.prose.articles import as_html, sample_articles
from seamline.corpora.prose.blocks import Block, Kind, WholeDocument
from seamline.corpora.prose.layout import WHOLE_DOCUMENTS_FILE
from seamline.lessons.questions import points_of

WORDS = 900
TARGET = 0.1  # a lesson may take ten times as long


def ratios(texts: Texts) -> Iterator[Ratio]:
    """Time a mixed lesson of one article against a check of that article."""
    article = _article(texts)
    text = as_html(article)
    seamline.check("Tom ran. He fell. He cried.")  # which loads the models
    timed = race(
        lambda: seamline.check(text, format="html"),
        lambda: seamline.quiz(text, kind="mixed", format="html"),
        rounds=1,
    )
    items = sum(map(points_of, timed.ours))
    work = f"A mixed lesson of {_words(article.blocks)} words"
    yield timed.ratio(work, "`check` of them", TARGET, Agreement(items > 0, f"{items} items"))


def _article(texts: Texts) -> WholeDocument:
    """Return the validation textbook section nearest in length, or else abstracts in a row."""
    path = texts.data_dir and texts.data_dir / "prose" / WHOLE_DOCUMENTS_FILE
    if path and path.is_file():
        articles = sample_articles(path, "validation", ["openstax"], 100)
        return min(articles, key=lambda article: abs(_words(article.blocks) - WORDS))
    blocks: list[Block] = []
    for sentences in texts.abstracts(WORDS // 50):
        if _words(blocks) < WORDS:
            blocks.append(Block(Kind.PROSE, " ".join(sentences)))
    return WholeDocument("abstracts", "abstracts", blocks)


def _words(blocks: list[Block]) -> int:
    return sum(len(block.text.split()) for block in blocks if block.kind == Kind.PROSE)
