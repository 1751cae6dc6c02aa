"""A user's corpus keeps the split that it came with, and is not cut by another language's rules."""

import json
from collections import Counter
from pathlib import Path

import pytest
from support import stories

from seamline.config.loading import load_config, load_sources
from seamline.corpora.selection import Selection
from seamline.errors import SeamlineError
from seamline.planning.files import corpus_files

STORIES = [" ".join(sentences) for sentences in stories(90)]
GERMAN = [
    "Der Töpfer brennt z. B. Schalen und Krüge, wenn das Wetter trocken bleibt.",
    "Danach müssen sie langsam abkühlen, damit nichts zerspringt.",
]


def write(folder, files):
    for name, texts in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n\n".join(texts))


def select(path, **settings):
    config = load_config({"corpora": {"mine": {"task": "ordering", "path": path} | settings}})
    files = corpus_files(config, load_sources(config), "mine")
    return Selection(config.corpora["mine"], [(split, Path(file)) for split, file in files])


def sides(selection):
    return {document.body: document.split for document in selection.documents()}


@pytest.mark.parametrize("pattern", ["", "/*.txt"])
@pytest.mark.parametrize(
    "names", ["train valid test", "Training dev TEST", "roc_train roc_val roc.test-00001"]
)
def test_files_that_are_named_by_split_keep_it(tmp_path, names, pattern):
    parts = [STORIES[:30], STORIES[30:60], STORIES[60:]]
    write(tmp_path, {f"{name}.txt": part for name, part in zip(names.split(), parts, strict=True)})
    write(tmp_path, {"README.txt": ["These are stories. They are short."]})
    splits = ["train"] * 30 + ["validation"] * 30 + ["test"] * 30
    assert sides(select(f"{tmp_path}{pattern}")) == dict(zip(STORIES, splits, strict=True))


def test_folders_that_are_named_by_split_keep_it_though_their_files_have_one_name(tmp_path):
    splits = ["train", "validation", "test"]
    write(tmp_path, {f"data/{split}/1.txt": [STORIES[n]] for n, split in enumerate(splits)})
    assert sides(select(str(tmp_path))) == dict(zip(STORIES, splits, strict=False))


def test_without_a_validation_file_some_training_documents_serve(tmp_path):
    write(tmp_path, {"train.txt": STORIES[:80], "test.txt": STORIES[80:]})
    side_of = sides(select(str(tmp_path)))
    assert {side_of[story] for story in STORIES[:80]} == {"train", "validation"}
    assert {side_of[story] for story in STORIES[80:]} == {"test"}


@pytest.mark.parametrize(
    ("names", "message"),
    [("train dev test extra", "except .*extra.txt"), ("train dev", "none test")],
)
def test_a_split_that_is_only_partly_given_is_refused(tmp_path, names, message):
    write(tmp_path, {f"{name}.txt": STORIES[:1] for name in names.split()})
    with pytest.raises(SeamlineError, match=message):
        select(str(tmp_path))


def test_a_split_seed_or_names_that_only_happen_to_hold_those_words_pool_the_files(tmp_path):
    write(tmp_path, {f"{number}.txt": [story] for number, story in enumerate(STORIES[2:])})
    write(tmp_path, {"night train.txt": STORIES[:1], "driving test.txt": STORIES[1:2]})
    assert len(sides(select(str(tmp_path)))) == 90
    for split, part in {"train": STORIES[:10], "test": STORIES[10:]}.items():
        lines = [json.dumps({"text": story}) for story in part]
        write(tmp_path, {f"given/{split}.jsonl": lines})
    assert Counter(sides(select(f"{tmp_path}/given", split_seed=1)).values())["train"] > 50


@pytest.mark.parametrize("field", ["text", "abstract"])
def test_running_text_that_is_not_english_is_refused_unless_it_is_accepted(tmp_path, field):
    texts = [*STORIES[:8], " ".join(GERMAN)]
    write(tmp_path, {"mine.jsonl": [json.dumps({field: text}) for text in texts]})
    path = {"test": str(tmp_path / "mine.jsonl")}
    with pytest.raises(SeamlineError, match=r"1 of 9 running texts .* `any_language`"):
        select(path, skip=True)
    assert len(sides(select(path, any_language=True))) == 9


@pytest.mark.parametrize(
    ("name", "content", "settings"),
    [
        ("mine.jsonl", json.dumps({"sentences": GERMAN}), {}),
        ("mine.txt", " <eos> ".join(GERMAN), {}),
        ("mine.txt", "\n".join(GERMAN), {"layout": "lines"}),
    ],
)
def test_text_that_comes_split_is_read_in_any_language(tmp_path, name, content, settings):
    write(tmp_path, {name: [content]})
    [document] = select({"test": str(tmp_path / name)}, **settings).documents()
    assert document.sentences == GERMAN


def test_one_odd_text_does_not_stop_a_large_english_corpus(tmp_path):
    write(tmp_path, {"mine.txt": [*STORIES, " ".join(GERMAN)]})
    assert len(sides(select(str(tmp_path / "mine.txt")))) == 91
