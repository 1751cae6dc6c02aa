"""The outside solver, and the figures and margins that come of its answers."""

import csv
import json
from dataclasses import replace
from itertools import permutations

import pytest
from support import DATA, prose, stories

from seamline import BlocksQuestion, GappedQuestion, InsertionQuestion, OrderingQuestion
from seamline.corpora.prose.articles import sample_articles
from seamline.corpora.prose.blocks import Block, Kind, WholeDocument, write_whole_documents
from seamline.corpora.splits import split_of
from seamline.errors import SeamlineError
from seamline.evaluation.intervals import share
from seamline.evaluation.lessons import (
    Article,
    Figure,
    Trial,
    chosen_margin,
    figures,
    items_on_the_sheet,
    read_trials,
    solved_by_margin,
)
from seamline.lessons import solver
from seamline.lessons.margins import SURVEY
from seamline.runtime.pretrained import Checkpoint
from seamline.runtime.run_folder import SHIPPED
from seamline.steps import choose_lesson_margins, measure_lessons, try_lessons

VALIDATION = [name for name in map(str, range(99)) if split_of(name) == "validation"]
TRIALS = [
    Trial("fill", [0, 1], [2.0, 3.0, 4.0, 5.0, 6.0], [False, True, True, True, True]),
    Trial("insert", [2, 3], [2.0], [False]),
    Trial("insert", [3, 4], [5.0], [True]),
]


@pytest.fixture(autouse=True)
def smaller_solver(monkeypatch):
    """Save a download, by using the language model that the other tests have."""
    description = json.loads((SHIPPED / "likelihood/run.json").read_text(encoding="utf-8"))
    monkeypatch.setattr(solver, "CHECKPOINT", Checkpoint(**description["inputs"]["encoder"]))


def test_the_solver_answers_by_likelihood_and_never_by_the_key():
    outsider = solver.load()
    opening, first, second, last = prose()[1][:4]
    order = OrderingQuestion("0", "order", [second, last, opening, first], [2, 3, 0, 1], "easier")
    blocks = BlocksQuestion("0", "blocks", [opening, last, first, second], [0, 2, 3, 1], "easier")
    fill = GappedQuestion(
        "0", "fill", [opening, second, ""], [last, "Owls hunt.", first], [2, 0], "easier"
    )
    insert = InsertionQuestion("0", "insert", second, ["", opening, first, last], 2, "easier")
    for question in (insert, order, blocks, fill):
        assert all(solver.marks(outsider, question))
    assert solver.marks(outsider, replace(blocks, answer=[0, 3, 2, 1])) == [False]
    assert solver.marks(outsider, replace(order, answer=[2, 1, 0, 3])) == [False]
    assert solver.marks(outsider, replace(insert, answer=0)) == [False]


def test_the_solver_finds_the_order_that_reading_every_whole_text_finds():
    outsider = solver.load()
    model = outsider.model

    def log_probability(sentences):
        [tokens] = model.tokenizer.encode(["\n" + " ".join(sentences) + "\n"])
        return model.read(tokens)[0].sum()

    for story in stories(7)[4:]:
        items = sorted(story)
        found = [items[index] for index in solver.likeliest_order(outsider, items, 0)]
        likeliest = max(log_probability([items[0], *rest]) for rest in permutations(items[1:]))
        assert found[0] == items[0]
        assert log_probability(found) > likeliest - 1  # 8-bit rounding differs between readings


@pytest.mark.parametrize(
    ("insert", "fill", "right"),
    [
        (3, 2, [False, True, True, True, True, True]),
        (2, 3, [True, True, True, True, False]),  # the second insertion overlaps the first
        (3, 4, [True]),  # three gaps make no gapped text
    ],
)
def test_stored_trials_give_the_sheet_at_any_margins(insert, fill, right):
    items = items_on_the_sheet(Article("a", "news", TRIALS), {"insert": insert, "fill": fill})
    assert [item.is_right for item in items] == right


def test_an_article_without_a_question_counts():
    articles = [Article("a", "news", TRIALS), Article("b", "book", [])]
    rows = figures(articles, {"insert": 3, "fill": 2, "order": 2})
    values = {row.name: row.estimate and row.estimate.value for row in rows}
    assert (values["items an article"], values["articles with 3 or more"]) == (3, 0.5)
    assert (values["solver right, fill"], values["solver right, order"]) == (0.8, None)


def test_the_least_margin_that_is_good_enough_is_chosen_unless_items_are_too_few():
    articles = [Article(str(number), "news", TRIALS) for number in range(3)]
    articles.append(Article("hard", "news", [Trial("fill", [0], [2.0], [False])]))
    assert chosen_margin(solved_by_margin(articles, "fill"), 6.0) == 2.5
    assert chosen_margin(solved_by_margin(articles, "insert"), 4.0) == 4.0


def test_a_stricter_margin_is_not_chosen_unless_it_helps_the_solver():
    def figure(right):
        return Figure("", share([True] * right + [False] * (20 - right), [1] * 20, range(20)), 20)

    assert chosen_margin({2.0: figure(14), 3.0: figure(15), 4.0: figure(13)}, 6.0) == 3.0


def test_articles_are_of_one_split_and_a_lessons_length_and_take_genres_in_turn(tmp_path):
    def document(name, genre, words, lost=0):
        blocks = [Block(Kind.PROSE, "word " * words), Block(Kind.DAMAGED, "word " * lost)]
        return WholeDocument(name, genre, blocks)

    a, b, c, d, e, f = VALIDATION[:6]
    documents = [document(a, "x", 600), document(b, "x", 900, 100), document(c, "onestop", 600)]
    documents += [document(d, "y", 549), document(e, "y", 600, 300), document(f, "y", 1100)]
    write_whole_documents(path := tmp_path / "documents.parquet", documents)
    sample = sample_articles(path, "validation", ["x", "y", "onestop"], 9)
    assert ([d.genre for d in sample], {d.id for d in sample}) == (["x", "y", "x"], {a, b, f})
    assert [d.id for d in sample_articles(path, "test", ["x", "y", "onestop"], 9)] == [c]
    later = sample_articles(path, "validation", ["x", "y"], 2, passed_over=2)
    assert later == [sample[2], sample[1]]  # y has run out, and starts again


@pytest.mark.slow
def test_the_steps_go_from_whole_documents_to_figures_and_margins(tmp_path):
    texts = (DATA / "lessons/article.md").read_text(encoding="utf-8").split("\n\n")
    blocks = [Block(Kind.HEADING if text[0] == "#" else Kind.PROSE, text) for text in texts]
    blocks += [Block(Kind.PROSE, " ".join(sentences)) for sentences in prose()[:2]]
    documents, trials, table, margins = (tmp_path / name for name in "dtcm")
    genres = zip(VALIDATION, ["openstax", "speeches"], strict=False)
    write_whole_documents(documents, [WholeDocument(*named, blocks) for named in genres])
    with pytest.raises(SeamlineError, match="has only 2 such articles, not 3"):
        try_lessons.main(documents, "validation", 3, 0, "mixed", SURVEY, "cpu", trials)
    try_lessons.main(documents, "validation", 1, 0, "mixed", SURVEY, "cpu", trials)
    assert [article.id for article in read_trials(trials)] == [VALIDATION[0]]
    measure_lessons.main(trials, SURVEY, table)
    rows = {row["figure"]: row for row in csv.DictReader(table.read_text().splitlines())}
    assert float(rows["items an article"]["value"]) == int(rows["solver right"]["n"]) >= 6
    choose_lesson_margins.main(trials, SURVEY, margins, table)
    assert json.loads(margins.read_text()).keys() == SURVEY.keys()
