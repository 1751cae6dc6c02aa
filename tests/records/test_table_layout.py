"""A table without a header keeps every document, however short its first rows are."""

import pytest

from seamline.corpora.readers import read_documents_from
from seamline.errors import SeamlineError
from seamline.records.settings import Reading

LONG = [f"This is sentence number {n}." for n in range(9)]
SHORT_ROWS = {
    "two sentences": [["We met.", "We left."], ["It rained.", "It stopped.", "We ran."]],
    "tokenised": [["we study cats , dogs .", "they differ ."]],
    "one sentence": [["Nothing happened."]],
    "no stops": [["tom woke up", "he ran off"]],
    "one word each": [["Go.", "No!"]],
    "a column's name": [["Abstract.", "We study cats."]],
    "a column's name without a stop": [["abstract", "we study cats ."]],
    "a wide row without stops": [["We met.", "We left."], [text[:-1] for text in LONG]],
}


def sentences(path, text, **settings):
    path.write_text(text)
    return [document.sentences for document in read_documents_from(path, Reading(**settings))]


@pytest.mark.parametrize("title", ["", "My stories\n"])
@pytest.mark.parametrize(("name", "delimiter"), [("a.tsv", "\t"), ("a.csv", ";"), ("a.csv", "|")])
@pytest.mark.parametrize("short_rows", SHORT_ROWS.values(), ids=SHORT_ROWS)
def test_short_first_rows_are_documents(tmp_path, short_rows, name, delimiter, title):
    rows = [*short_rows, LONG, LONG[:7]]
    text = title + "".join(delimiter.join(row) + "\n" for row in rows)
    assert sentences(tmp_path / name, text) == rows


def test_short_first_rows_keep_their_ids(tmp_path):
    text = "d1\tWe met.\tWe left.\nd2\t" + "\t".join(LONG)
    assert sentences(tmp_path / "a.tsv", text) == [["We met.", "We left."], LONG]


def test_a_first_text_without_its_last_stop_is_no_header(tmp_path):
    documents = sentences(tmp_path / "a.csv", "We flew home. We drove on\nI swam. It was fun.\n")
    assert documents == [["We flew home.", "We drove on"], ["I swam.", "It was fun."]]


def test_a_title_that_ends_in_a_stop_still_goes_if_a_header_follows(tmp_path):
    text = "Collected in May.\nid,sentence1,sentence2\n1,We met.,We left.\n"
    assert sentences(tmp_path / "a.csv", text) == [["We met.", "We left."]]


def test_a_row_that_may_be_either_is_refused(tmp_path):
    text = "Wow\tGreat day\n" + "\t".join(LONG)
    with pytest.raises(SeamlineError, match=r"line 1: .*title or a short document.*--no-header"):
        sentences(tmp_path / "a.tsv", text)
    assert sentences(tmp_path / "a.tsv", text, header=False) == [["Wow", "Great day"], LONG]
