import csv
import gzip
import io
import json
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE

from seamline.corpora.readers import read_documents_from
from seamline.errors import SeamlineError
from seamline.inputs.requests import ordering_of
from seamline.inputs.source import Source
from seamline.records.lines import read_lines
from seamline.records.settings import Reading

STORY = ["Zoë woke.", 'She said "hi", twice.', "It rained; she ran.", "She fell.", "She laughed."]
TEXT = " ".join(STORY)


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


HEADER = [f"sentence{n}" for n in range(1, 6)]
# A file's name and its text; each holds STORY.
CLEAN = {
    "lines.txt": "\n".join(STORY) + "\n",
    "wrapped.txt": TEXT.replace("said ", "said\n") + "\n",
    "official.csv": table([["storyid", "storytitle", *HEADER], ["a-1", "Rain", *STORY]]),
    "text.csv": table([["id", "text"], ["0704.0010", TEXT]]),
    "bare.tsv": table([STORY], "\t"),
    "lines.jsonl": json.dumps({"sentences": STORY}, ensure_ascii=False) + "\n",
    "array.json": json.dumps([{"text": TEXT}], ensure_ascii=False, indent=1) + "\n",
    "eos.lower": " <eos> ".join(STORY) + "\n",
}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n{text}\n \n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "markdown fence": lambda text: f"```text\n{text}```\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no-break spaces": lambda text: text.replace("She ", "She\xa0").encode(),
}
QUESTION = "Context: [A] Zoë woke.[B] She left. [C]\nQuestion: She ate.\nAnswer: B\n"


@pytest.fixture
def read(tmp_path):
    def documents(name, content, reject=None, **settings):
        path = tmp_path / f"my {name}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents_from(path, Reading(**settings), reject=reject))

    return documents


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", CLEAN)
def test_ordinary_files_read_as_clean_ones(read, name, saved):
    [document] = read(name, SAVED[saved](CLEAN[name]))
    assert document.sentences == STORY


@pytest.mark.parametrize("name", CLEAN)
def test_a_file_with_no_telling_name_is_known_by_its_content(read, name):
    assert read("input", CLEAN[name]) == read(name, CLEAN[name])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table([HEADER, STORY], ";")),
        ("a.csv", "sep=;\n" + table([HEADER, STORY], ";")),
        (
            "a.csv",
            table(
                [
                    ["Story", "", ""],
                    [],
                    [" Sentence 1", *HEADER[1:4], "SENTENCE_5 "],
                    [""] * 5,
                    STORY,
                ]
            ),
        ),
        ("a.csv", table([["My stories, 2026"], ["Text"], [TEXT.replace('hi", ', 'hi",\n')]])),
        ("a.csv", table([["Text"], [TEXT]], ";")),
        ("a.csv", table([["Aufsatz"], [TEXT]])),
        ("a.csv", table([[*HEADER[::-1]], STORY[::-1], HEADER[::-1]])),
        ("a.csv", table([[*HEADER, "sentence6"], STORY])),
        ("a.csv", table([["My stories"], STORY], ";")),
        ("a.csv", table([["", "sentences"], [0, repr(STORY)]])),
        ("a.csv", table([["student", "text", "type"], ["s1", TEXT, "essay"]])),
        ("a.csv", table([["Stories"], ["review"], [TEXT]])),
        ("a.csv", table([["review", "", ""], [TEXT, "", ""], ["", "", ""]], ";")),
        ("input", table([["No.", "text"], ["1", TEXT]])),
        ("a.tsv", "\t".join(STORY)),
        ("a.txt", "".join(f"{n} - {sentence}\n" for n, sentence in enumerate(STORY, 1))),
        ("a.txt", "".join(f"{n} {sentence}\n" for n, sentence in enumerate(STORY, 1))),
        ("a.txt", "".join(map("{}. {}\n".format, ["i", "ii", "iii", "iv", "v"], STORY))),
        ("a.txt", "".join(f"{n}. {sentence}\n" for n, sentence in enumerate(STORY, 1))),
        ("a.txt", "".join(f"• {sentence}\n" for sentence in STORY).replace("said ", "said\n  ")),
        ("a.txt", TEXT.replace('"hi"', "“hi”").replace(". ", "\u3002").replace("; ", "\uff1b")),
        ("a.json", json.dumps({"title": "Mine", "data": [{"Sentences": STORY}]})),
        ("a.json", json.dumps([STORY])),
        ("a.jsonl", CLEAN["array.json"]),
        ("a.jsonl", json.dumps({"sentences": STORY[::-1], "answer": [4, 3, 2, 1, 0]})),
    ],
)
def test_the_ways_that_people_lay_out_a_file_change_nothing(read, name, content):
    assert [document.sentences for document in read(name, content)] == [STORY]


@pytest.mark.parametrize(
    ("name", "content", "message", "settings"),
    [
        (
            "a.csv",
            table([["Name", "Work"], ["Al", TEXT]]),
            "line 1: .*'Name', 'Work'.*`columns`",
            {"columns": {"text": "work"}},
        ),
        (
            "a.csv",
            table([["Story", "Essay"], ["Al", TEXT]]),
            "could hold the text",
            {"columns": {"text": "Essay"}},
        ),
        (
            "a.csv",
            table([["text", *HEADER], ["Al", *STORY]]),
            "both text and sentences",
            {"columns": {"sentences": HEADER}},
        ),
        (
            "a.txt",
            "Привет. Zoe woke.".encode("cp1251"),
            "line 1: .*`encoding`",
            {"encoding": "cp1251"},
        ),
        ("a.csv", "Go on now,Stop\n", "set `header` to false", {"header": False}),
    ],
)
def test_an_ambiguous_file_names_the_setting_that_settles_it(
    read, name, content, message, settings
):
    with pytest.raises(SeamlineError, match=message):
        read(name, content)
    assert len(read(name, content, **settings)) == 1


@pytest.mark.parametrize(
    ("name", "good", "bad", "message"),
    [
        ("a.csv", CLEAN["official.csv"], "b,T,A.,,C.\n", "line 3: sentence 2 is empty"),
        ("a.csv", CLEAN["text.csv"], "b,One, two.\n", "line 3: a sentence is cut at the comma"),
        ("a.csv", CLEAN["official.csv"], "b,T,I swam, and ran.\n", "line 3: a sentence is cut"),
        ("a.csv", CLEAN["text.csv"], 'b,"One. Two.\n', "line 3: broken CSV quoting"),
        ("a.csv", CLEAN["text.csv"], "Total: 2\n", "line 3: the text must be text, but is missing"),
        ("a.jsonl", CLEAN["lines.jsonl"], "{nope\n", "line 2: not one JSON object"),
        ("a.jsonl", CLEAN["lines.jsonl"], '{"id": "2"}\n', "line 2: no text or sentences"),
        ("a.jsonl", CLEAN["lines.jsonl"], '{"sentences": "A. B."}\n', "line 2: expected a list"),
        ("a.jsonl", CLEAN["lines.jsonl"], '{"text": "a", "text": "b"}\n', "line 2: .*same key"),
        ("a.jsonl", CLEAN["lines.jsonl"], '{"text": "\\ud800"}\n', "line 2: .*surrogate"),
        ("a.jsonl", CLEAN["lines.jsonl"], "[" * 9999 + "\n", "line 2: .*nested over 50"),
        ("a.txt", QUESTION, QUESTION.replace("[B]", ""), "line 4: the slot marks run A, C"),
        (
            "a.txt",
            QUESTION,
            QUESTION.replace("She left.", ""),
            "line 4: slots B and C are the same",
        ),
        ("a.txt", QUESTION, QUESTION.replace("[", ""), "line 4: the context has no slots"),
        ("a.txt", QUESTION, QUESTION.replace(": B", ": E"), "line 4: the answer 'E'"),
        ("a.txt", QUESTION, "Context: [A] a [B]\nAnswer: A\n", "line 5: expected `Question:`"),
        ("a.txt", QUESTION, "Context: [A] a [B]\nQuestion: b\n", "line 4: .* has no answer"),
        ("a.txt", "One. Two.\n\n", "Go on.\n" * 501 + "\n", "line 3: .*501 sentences"),
        ("a.txt", "One. Two.\n\n", "word " * 2001 + "\n\n", "line 3: a sentence has 10,004"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_stops_the_reading_or_is_rejected_alone(read, name, good, bad, message):
    with pytest.raises(SeamlineError, match=f"my {name}, {message}"):
        read(name, good + bad + good)
    rejects = []
    assert read(name, good + bad + good, lambda *pair: rejects.append(pair)) == read(name, good) * 2
    assert [record.raw.strip() for record, _ in rejects] == [bad.strip()]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", lambda: b"a" * 50_000_000, "line 1: the line has over"),
        ("a.txt", lambda: b"Go on.\n" * 5_000_000, "line 1: the document has over"),
        ("a.csv", lambda: b'id,text\n1,"' + b"Go on.\n" * 5_000_000, "line 2: broken CSV"),
        ("a.json", lambda: b'[{"text": "' + b"a" * 50_000_000, "a record may have"),
        ("a.json", lambda: b"[" * 50_000_000, "nested over"),
    ],
)
def test_input_past_the_limits_is_refused_in_little_memory(read, name, content, message):
    packed = gzip.compress(content(), 1)
    tracemalloc.start()
    with pytest.raises(SeamlineError, match=message):
        read(f"{name}.gz", packed)
    peak, _ = tracemalloc.get_traced_memory()[1], tracemalloc.stop()
    assert peak < 35_000_000  # less than the text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", gzip.compress(CLEAN["bare.tsv"].encode(), mtime=0)[:-6], "cannot read"),
        ("a.json", CLEAN["array.json"][:-3], "broken JSON"),
        ("a.json", '{"text": "Mine", "data": [{"text": "A."}]}', "text of its own, and a list"),
        ("a.csv", "name,genre,words\nAl,story,It fell.", "line 1: no text or sentences"),
        ("input", 'name,review\nAl,"I swam. It was fun."', "line 1: no text or sentences"),
        ("a.csv", "The first of them all,The second of them\nGo on.,Stop it.", "`header`"),
        ("a.tsv", "7\tGo on.\tStop it.\n" * 3, "column 1 holds no sentences"),
        ("a.parquet", b"PAR1 and no more", "cannot read"),
        ("a.xlsx", b"PK\x03\x04", "is no text file"),
        ("a.txt", "Zoë.\n".encode() + "Zoë.".encode("cp1252"), "line 2: this is not utf-8"),
    ],
)
def test_a_file_that_cannot_be_read_for_sure_is_refused(read, name, content, message):
    with pytest.raises(SeamlineError, match=message):
        read(name, content)


@pytest.mark.parametrize("name", [*CLEAN, "a.gz"])
def test_an_empty_file_holds_no_documents(read, name):
    assert read(name, "") == read(name, " \n") == []


WORDS = st.text(st.sampled_from("abé\"',;|\t\\<>{}[]*-“ \n"), max_size=12)
SENTENCES = st.lists(WORDS.map(lambda words: f"Yes {words} no."), min_size=2, max_size=4)


@pytest.mark.parametrize("kind", [",", ";", "\t", "jsonl", "json", "parquet"])
@given(documents=st.lists(SENTENCES, min_size=1, max_size=4))
def test_sentences_and_ids_come_back_exactly_as_they_were_written(
    tmp_path_factory, kind, documents
):
    records = [{"id": f"0704.00{n}0", "sentences": texts} for n, texts in enumerate(documents)]
    path = tmp_path_factory.getbasetemp() / f"round trip.{kind if kind.isalpha() else 'csv'}"
    if kind == "parquet":
        pq.write_table(pa.Table.from_pylist(records), path)
    elif kind.isalpha():
        path.write_text(
            json.dumps(records) if kind == "json" else "\n".join(map(json.dumps, records))
        )
    else:
        path.write_text(
            table([["id", *HEADER], *([r["id"], *r["sentences"]] for r in records)], kind)
        )
    requests = Source(path, path.name, Reading()).requests(ordering_of)
    assert [{"id": request.id, "sentences": request.sentences} for request in requests] == records


def test_a_folders_documents_are_named_and_grouped_by_their_files(tmp_path, caplog):
    files = {
        "b/10.txt": TEXT,
        "b/2.txt": "One. Two.\n\nThree. Four.",
        ".hidden.txt": TEXT,
        "a.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    identities = [
        (document.id, document.group) for document in read_documents_from(tmp_path, Reading())
    ]
    assert identities == [
        ("b/2.txt", "b/2.txt"),
        ("b/2.txt#2", "b/2.txt"),
        ("b/10.txt", "b/10.txt"),
    ]
    assert "a.png is passed over" in caplog.text


def test_a_question_becomes_segments_and_a_slot_in_any_format(read):
    [question] = read("a.txt", "A title\n\n" + QUESTION)
    assert question.sentences == ["", "Zoë woke.", "She left.", ""]
    assert question.body == "Zoë woke. She ate. She left."
    rows = [["Context", "Question", "Answer"], ["■ Zoë woke. ■ She left. ■", "She ate.", "b"]]
    record = {"segments": question.sentences, "sentence": "She ate.", "answer": 1}
    assert read("a.csv", table(rows)) == read("a.jsonl", json.dumps(record)) == [question]


def test_arxiv_ids_keep_their_zeros_and_lose_their_version(read):
    ids = ['"0704.0010"', "2401.10000", '"2401.00001v2"', '"astro-ph/0601001v1"', '"rev2"']
    content = "".join(f'{{"id": {key}, "abstract": "A."}}\n' for key in ids)
    read_ids = [document.id for document in read("snapshot.json", content)]
    assert read_ids == ["0704.0010", "2401.10000", "2401.00001", "astro-ph/0601001", "rev2"]


def test_the_sample_is_large_enough_and_repeats_nothing():
    stories, paragraphs = (
        read_documents_from(SAMPLE / n, Reading()) for n in ("stories.tsv", "paragraphs.jsonl")
    )
    assert len({story.id for story in stories}) >= 300
    assert len({paragraph.body for paragraph in paragraphs}) >= 60


def test_questions_that_share_a_paragraph_or_a_sentence_are_one_group(read):
    items = [("one", "x"), ("two", "y"), ("two", "X."), ("three", "z")]
    content = "".join(f"Context: [A] {a} [B]\nQuestion: {b}\nAnswer: A\n" for a, b in items)
    *twins, other = (question.group for question in read("a.txt", content))
    assert set(twins) == {twins[0]} != {other}


@pytest.mark.parametrize(
    ("name", "content", "settings", "expected"),
    [
        ("a.csv", "Wow,It was big.\nGo on.,Stop it.,Wait.", {}, [2, 3]),
        ("a.csv", "Great day\nI swam. It was fun.", {"header": False}, [1, 2]),
        ("a.tsv", 'id\ttext\n1\t"Stop.\n2\tShe ran.\n3\tIt was 5"', {}, [1, 1, 1]),
        ("a.txt", "Tom woke.\nHe ran.\n\nContext: the war.\nQuestion: why?", {}, [2, 2]),
        ("a.txt", f"1.\n{QUESTION}\n2.\n{QUESTION}", {}, [4, 4]),
        ("a.csv", "question,text\nWhy?,Go on. Stop.", {"columns": {"sentence": ""}}, [2]),
    ],
)
def test_no_row_is_lost(read, name, content, settings, expected):
    assert [len(document.sentences) for document in read(name, content, **settings)] == expected


def test_a_row_that_is_passed_over_on_a_guess_is_named(read, caplog):
    read("guessed.csv", "Week 3\nGreat day\nI swam. It was fun.")
    assert "line 1, is passed over as a title" in caplog.text
    assert "line 2, is taken as a header" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@given(words=st.lists(st.sampled_from([*"é’…£½■①🎉한\u200b\x1b", "the", "wind"]), max_size=6))
def test_a_file_is_never_taken_for_another_encoding(tmp_path_factory, encoding, words):
    text = f"Public {' '.join(words)} opinion is a force in every country that holds elections.\n"
    path = tmp_path_factory.mktemp("encodings") / "a.txt"
    path.write_bytes(text.encode(encoding))
    assert list(read_lines(path)) == [text]


@pytest.mark.parametrize("padding", [b"", b" "])
@pytest.mark.parametrize("sound", ["“Go,” she said.", "It’s late.", "The café shut."])
def test_one_odd_byte_in_utf_8_is_refused_with_its_line(read, sound, padding):
    content = f"{sound}\nWe left.\n".encode() + b"Zo\xeb ran." + padding
    with pytest.raises(SeamlineError, match=r"line 3: this is not utf-8 text.*--encoding"):
        read("a.txt", content)


def test_an_encoding_is_found_however_late_the_first_accent_comes(read, caplog):
    content = "Go on. Stop it.\n\n" * 40_000 + "Zoë woke. She’s here."
    assert read("late.txt", content.encode("cp1252"))[-1].sentences == ["Zoë woke.", "She's here."]
    assert "read as Windows-1252" in caplog.text
    assert read("b.txt", TEXT.encode("mac-roman"), encoding="mac-roman")[0].sentences == STORY


@pytest.mark.parametrize(
    "content",
    [
        "id,text,author\n1,We flew to Lyon. We drove to Turin, Italy. It rained.",
        "text,author\nWe flew. We met Ann, Tom and Al.",
        "text,author\nWe flew. It cost 1,200 pounds in all.",
        "text,author\nWe flew to the U.S., where it rained.",
    ],
)
def test_an_unquoted_comma_never_shortens_a_text_in_silence(read, content):
    with pytest.raises(SeamlineError, match=r"line \d: .*(cut at the comma|in quotes)"):
        read("a.csv", content)


@pytest.mark.parametrize("header", ["", "text\n"])
def test_a_single_column_keeps_its_commas(read, header):
    [document] = read("a.csv", f"{header}We flew. We drove to Turin, Italy.")
    assert document.sentences == ["We flew.", "We drove to Turin, Italy."]


@pytest.mark.parametrize("key", ["7", "k-01", "0704.0010", "1."])
@pytest.mark.parametrize("sentences", [STORY, ["tom woke up late", "he ran to school"]])
def test_ids_in_a_table_without_a_header_are_no_sentences(read, key, sentences):
    [document] = read("a.csv", table([[key, *sentences]]))
    assert (document.id, document.sentences) == (key, sentences)
