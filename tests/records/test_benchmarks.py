"""Made-up stories, in the layouts of other benchmarks' repositories."""

import csv
import json

import pytest

import seamline
from seamline.corpora.readers import read_documents_from
from seamline.errors import SeamlineError
from seamline.records.settings import Reading
from seamline.text.limits import LINE_CHARACTERS

STORIES = [
    ["we met , at last .", "we left ."],
    ['" hello " , she said .', "it rained , and rained .", "we ran .", "we fell .", "we slept ."],
]
SHUFFLED = {"shuf_sents": ["Third.", "First.", "Second."], "orig_sents": ["1", "2", "0"]}


def documents(path):
    return list(read_documents_from(path, Reading(), "ordering"))


def sind(**more):
    annotations = [
        [{"story_id": str(key), "worker_arranged_photo_order": place, "original_text": sentence}]
        for key, story in enumerate(STORIES)
        for place, sentence in enumerate(story)
    ]
    for [annotation] in annotations:
        annotation["text"] = "a [male] with his name hidden ."
    return more | {"type": "story-in-sequence", "annotations": annotations[::-1]}


def test_rows_of_different_lengths_as_pythons_csv_module_writes_them(tmp_path):
    with (tmp_path / "test.tsv").open("w", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(STORIES)
    assert [document.sentences for document in documents(tmp_path / "test.tsv")] == STORIES


def test_rebarts_records_are_put_in_their_true_order(tmp_path):
    (tmp_path / "test.jsonl").write_text(json.dumps(SHUFFLED))
    [document] = documents(tmp_path / "test.jsonl")
    assert document.sentences == ["First.", "Second.", "Third."]
    figures = seamline.score(tmp_path / "test.jsonl", [{"id": 0, "order": [1, 2, 0]}])
    assert [f.value for f in figures if (f.row, f.metric) == ("system 1", "pmr")] == [1]


@pytest.mark.parametrize("indices", [None, ["1", "2", "3"], ["0", "1"], ["a", "b", "c"], "120"])
def test_shuffled_sentences_without_a_sound_order_are_refused(tmp_path, indices):
    (tmp_path / "test.jsonl").write_text(json.dumps(SHUFFLED | {"orig_sents": indices}))
    with pytest.raises(SeamlineError, match=r"line 1: .*(`orig_sents`|each index from 0 to 2)"):
        documents(tmp_path / "test.jsonl")


@pytest.mark.parametrize("indent", [None, 1])
def test_sinds_annotations_make_stories_in_a_file_larger_than_a_record(tmp_path, indent):
    images = [{"text": "x" * 1000}] * (4 * LINE_CHARACTERS // 1000)
    path = tmp_path / "test.story-in-sequence.json"
    path.write_text(json.dumps(sind(images=images, info={"version": "1"}), indent=indent))
    assert {story.id: story.sentences for story in documents(path)} == dict(
        zip("01", STORIES, strict=True)
    )


def test_a_bad_annotation_is_named(tmp_path):
    content = sind()
    del content["annotations"][2][0]["original_text"]
    (tmp_path / "test.json").write_text(json.dumps(content))
    with pytest.raises(SeamlineError, match="annotation 3: the row has no sentence"):
        documents(tmp_path / "test.json")


def test_other_json_with_sinds_keys_is_read_as_before(tmp_path):
    (tmp_path / "a.json").write_text('{"type": "x", "annotations": [1], "text": "Go on. Stop."}')
    assert documents(tmp_path / "a.json")[0].sentences == ["Go on.", "Stop."]
