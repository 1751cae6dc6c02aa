import json
from collections import Counter

import pytest

from seamline.config.loading import load_config
from seamline.config.schema import Corpus
from seamline.corpora.selection import Selection
from seamline.corpora.splits import split_of
from seamline.errors import SeamlineError

ARXIV = load_config({}).corpora["arxiv"]


def abstract(number, sentences=6, **fields):
    text = " ".join(
        f"We report finding {k} of study {number}, which took a long while to reach."
        for k in range(sentences)
    )
    return {"id": f"2501.{number:05}", "categories": ["astro-ph.CO"], "abstract": text} | fields


def select(tmp_path, records, **settings):
    path = tmp_path / "abstracts.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return Selection(ARXIV.model_copy(update=settings), [("all", path)])


def sides(selection):
    return {document.id: document.split for document in selection.documents()}


def test_every_drop_is_counted_under_its_reason(tmp_path):
    good = [abstract(number) for number in range(60)]
    train, test = (next(r for r in good if split_of(r["id"]) == s) for s in ("train", "test"))
    train["abstract"] = test["abstract"].upper()
    bad = [
        abstract(100, categories=["math.CO", "economics"]),
        abstract(101, abstract="Short. " * 6),
        abstract(102, abstract=abstract(102)["abstract"] + " So $" + "x+" * 40 + "1$."),
        abstract(
            103, sentences=4, abstract=abstract(103, 4)["abstract"].replace("long", "long " * 9)
        ),
        abstract(104, sentences=41),
        good[5],
    ]
    selection = select(tmp_path, good + bad, sample=50)
    reasons = ["other category", "too few characters", "too much mathematics", "too few sentences"]
    reasons += ["too many sentences", "repeated id", "duplicate across splits"]
    assert selection.dropped == dict.fromkeys(reasons, 1) | {"not sampled": 9}
    assert len(sides(selection)) == 50
    assert train["id"] not in sides(select(tmp_path, good))
    assert test["id"] in sides(select(tmp_path, good))


def test_a_document_keeps_its_side_as_the_corpus_grows_and_samples_nest(tmp_path):
    records = [abstract(number) for number in range(300)]
    whole = sides(select(tmp_path, records))
    assert sides(select(tmp_path, records[:100][::-1], task="ordering")).items() <= whole.items()
    small, large = (sides(select(tmp_path, records, sample=size)) for size in (60, 120))
    assert small.items() <= large.items() <= whole.items()


def test_no_abstract_that_any_task_holds_out_is_in_any_training_set(tmp_path):
    path = tmp_path / "abstracts.jsonl"
    # The last hundred repeat the first under other ids, which may fall on another side.
    records = [abstract(number % 300, id=f"2501.{number:05}") for number in range(400)]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    documents = [
        document
        for preset in ("laptop", "full")
        for name in ("arxiv", "arxiv_abstracts")
        for corpus in [load_config({"preset": preset}).corpora[name]]
        for document in Selection(corpus, [("all", path)]).documents()
    ]
    trained = {document.body for document in documents if document.split == "train"}
    held_out = {document.body for document in documents if document.split != "train"}
    assert len(trained) > len(held_out) > 50
    assert not trained & held_out


def test_the_split_is_80_10_10_and_never_changes():
    counts = Counter(split_of(f"2501.{number:05}") for number in range(10_000))
    assert counts == {"validation": 1016, "train": 7993, "test": 991}


def test_a_published_test_set_is_kept_whole_and_its_copies_leave_training(tmp_path):
    story, other, third = ("\t".join(f"{name} {n}." for n in range(5)) + "\n" for name in "ABC")
    contents = {"train": story.lower() + other, "validation": third, "test": story + story}
    for split, content in contents.items():
        (tmp_path / split).write_text(content)
    corpus = Corpus(label="S", task="ordering", format="story_tsv", files={s: s for s in contents})
    selection = Selection(corpus, [(split, tmp_path / split) for split in contents])
    assert Counter(sides(selection).values()) == {"train": 1, "validation": 1, "test": 2}
    assert selection.dropped == {"duplicate across splits": 1}


def test_an_empty_split_is_an_error_that_says_what_was_dropped(tmp_path):
    with pytest.raises(SeamlineError, match=r"no train documents.*other category"):
        select(tmp_path, [abstract(1, categories=[])])


def test_a_documents_paragraphs_stay_together_and_each_genre_has_its_share(tmp_path):
    records = (
        {
            "document": f"{genre} {number // 3}",
            "genre": genre,
            "sentences": [f"Part {k} of {genre} text {number}." for k in range(2 + number % 4)],
        }
        for genre, count in [("large", 1500), ("small", 450), ("new", 30)]
        for number in range(count)
    )
    (tmp_path / "all.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    scored = {"min_sentences": 4, "per_genre": {"validation": 5, "test": 7}}
    corpus = Corpus(label="x", task="ordering", path="x", unseen="new", scored=scored)
    kept = list(Selection(corpus, [("all", tmp_path / "all.jsonl")]).documents())
    assert len({(d.group, d.split) for d in kept}) == len({d.group for d in kept})
    held_out = [d for d in kept if d.split != "train"]
    assert min(len(d.sentences) for d in held_out) == 4
    assert "new" not in {d.genre for d in kept if d.split != "test"}
    assert sorted(Counter((d.split, d.genre) for d in held_out).values()) == [5, 5, 7, 7, 7]
    scored["passed_over"] = {"test": 7}
    corpus = Corpus(label="x", task="ordering", path="x", unseen="new", scored=scored)
    again = list(Selection(corpus, [("all", tmp_path / "all.jsonl")]).documents())
    fresh = {d.group for d in again if d.split == "test"}
    assert fresh.isdisjoint(d.group for d in kept)
    assert [d for d in again if d.split != "test"] == [d for d in kept if d.split != "test"]
    scored["passed_over"] = {"test": 10_000}
    corpus = Corpus(label="x", task="ordering", path="x", unseen="new", scored=scored)
    assert list(Selection(corpus, [("all", tmp_path / "all.jsonl")]).documents()) == kept
