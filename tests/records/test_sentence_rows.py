import csv
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from seamline.corpora.readers import read_documents_from
from seamline.errors import SeamlineError
from seamline.inputs.detection import read_records
from seamline.records.settings import Reading

DOCUMENTS = {f"d{n}": [f"Story {n} has a part {k}." for k in range(11)] for n in range(40)}
ROWS = [
    (key, k + 1, text) for key, sentences in DOCUMENTS.items() for k, text in enumerate(sentences)
]


def saved(path, names, rows):
    records = [dict(zip(names, row, strict=True)) for row in rows]
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(records), path)
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([names, *rows])
    return path


def read(path, task="ordering", **settings):
    return {d.id: d.sentences for d in read_documents_from(path, Reading(**settings), task)}


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
@pytest.mark.parametrize(
    "arranged", [list, reversed, lambda rows: sorted(rows, key=lambda r: r[1])]
)
@pytest.mark.parametrize(
    "names",
    [
        "document position sentence",
        "doc_id sent_id text",
        "Story Order Sentence",
        "document sentence text",
        "paper line text",
        "essay_id rank sentence",
    ],
)
def test_rows_become_documents_in_any_order(tmp_path, suffix, arranged, names):
    path = saved(tmp_path / f"rows{suffix}", names.split(), list(arranged(ROWS)))
    assert read(path) == read(path, "insertion") == DOCUMENTS


@pytest.mark.parametrize(
    "names", ["document sentence", "id sentence", "document text", "essay_id text"]
)
def test_without_positions_the_files_order_holds(tmp_path, names):
    assert read(saved(tmp_path / "rows.csv", names.split(), [r[::2] for r in ROWS])) == DOCUMENTS


def test_unusual_names_are_asked_for_and_then_read(tmp_path):
    path = saved(tmp_path / "rows.csv", ["tale", "position", "text"], ROWS)
    with pytest.raises(SeamlineError, match="no column says which rows make a document"):
        read(path)
    assert read(path, columns={"document": "tale"}) == DOCUMENTS


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("d0", 2, "Again."), "line 5: the document 'd0' has two sentences at position 2"),
        (("d0", "last", "Again."), "line 5: the position must be a whole number"),
        (("", 4, "Again."), "line 5: the row has no document"),
        (("d0", 4, ""), "line 5: the row has no sentence"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(SeamlineError, match=message):
        read(saved(tmp_path / "rows.csv", ["document", "position", "sentence"], [*ROWS[:3], row]))


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ("document position text", [("a", k, "It rained. We left.") for k in range(3)]),
        ("document sentence", [("It rained. We left.", f"It was day {k}.") for k in range(3)]),
        ("id index text", [(k, k, "It rained.") for k in range(3)]),
    ],
)
def test_other_tables_keep_a_record_for_each_row(tmp_path, names, rows):
    records = read_records(saved(tmp_path / "rows.csv", names.split(), rows), Reading())
    assert [record.fields["text"][:10] for record in records] == ["It rained."] * 3


@pytest.mark.parametrize("arranged", [list, reversed])
def test_an_id_that_starts_anew_in_each_document_is_the_sentences_position(tmp_path, arranged):
    path = saved(tmp_path / "rows.csv", ["document", "id", "sentence"], list(arranged(ROWS)))
    assert read(path) == DOCUMENTS
