"""Make a lesson of each of some articles, and put its questions to the outside solver."""

import random
from pathlib import Path

from seamline.corpora.prose.articles import as_html, sample_articles
from seamline.errors import SeamlineError
from seamline.evaluation.lessons import Article, Trial, write_trials
from seamline.inputs.passages import passage_of
from seamline.lessons import solver
from seamline.lessons.questions import KINDS, Kind
from seamline.lessons.search import Search
from seamline.lessons.sections import articles_of
from seamline.lessons.wishes import Wishes
from seamline.records.settings import Reading
from seamline.runtime.progress import paced
from seamline.steps.command import run
from seamline.tool import models

# No validation article is of the unseen genre, so two others with short paragraphs stand in for it.
GENRES = {"validation": ["openstax", "blog18f", "speeches"], "test": ["onestop", "openstax"]}


def main(
    documents: Path,
    split: str,
    count: int,
    passed_over: int,
    kind: str,
    margins: dict[Kind, float],
    device: str,
    output: Path,
) -> None:
    """Write the questions made of `count` articles, with how the outside solver did on each.

    They follow the first `passed_over` articles, which an earlier sample has used.
    On validation articles the doubtful questions are solved too, for choosing the margins.
    """
    sample = sample_articles(documents, split, GENRES[split], count, passed_over)
    if len(sample) < count:
        raise SeamlineError(f"{documents} has only {len(sample)} such articles, not {count}")
    wishes = Wishes([name for name in KINDS if kind in (name, "mixed")], margins)
    scorers = models.load_scorers(None, device)
    outsider = solver.load()
    articles = []
    for document in paced(lambda: sample, "lessons"):
        passage = passage_of(0, {"text": as_html(document)}, Reading(format="html"))
        rng = random.Random(document.id)
        trials = []
        for _, judged in Search(articles_of([passage]), scorers, wishes).steps():
            if judged and (judged.is_fair or split == "validation"):
                right = solver.marks(outsider, rng.choice(judged.forms))
                trials.append(Trial(judged.kind, judged.sentences, judged.margins, right))
        articles.append(Article(document.id, document.genre, trials))
    write_trials(output, articles)


if __name__ == "__main__":
    run(main)
