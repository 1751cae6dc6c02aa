import gzip

import pytest
from support import SAMPLE

from seamline.corpora.readers import READERS, read_abstracts_jsonl, read_story_tsv, read_toefl
from seamline.errors import SeamlineError

CLEAN = {
    "story_tsv": 'Zoë woke.\t"She said ""hi"" twice."\tC.\tD.\tE.\n',
    "eos_lines": "zoë woke . <eos> she left .\n",
    "abstracts_jsonl": '{"id": "1", "abstract": "Zoë woke. She left."}\n',
    "toefl": "Context: [A] Zoë woke.[B] She left. [C]\nQuestion: She ate.\nAnswer: B\n",
}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n{text}\n \n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def read(tmp_path, reader, content, encoding=None):
    path = tmp_path / "my file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(reader(path, encoding))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", CLEAN)
def test_ordinary_files_read_as_clean_ones(tmp_path, name, saved):
    [clean] = read(tmp_path, READERS[name], CLEAN[name])
    assert "oë woke" in clean.body
    assert read(tmp_path, READERS[name], SAVED[saved](CLEAN[name])) == [clean]


@pytest.mark.parametrize("name", CLEAN)
def test_another_encoding_is_named_and_never_guessed(tmp_path, name):
    content = CLEAN[name].encode("cp1252")
    with pytest.raises(SeamlineError, match=r"my file, line 1: .*`encoding` setting"):
        read(tmp_path, READERS[name], content)
    assert "oë woke" in read(tmp_path, READERS[name], content, "cp1252")[0].body


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("story_tsv", "A.\tB.\tC.\tD.\n", "line 2: expected 5 sentences"),
        ("story_tsv", "A.\t\tC.\tD.\tE.\n", "line 2: expected 5 sentences"),
        ("story_tsv", '"A" b.\tB.\tC.\tD.\tE.\n', "line 2: broken CSV quoting"),
        ("abstracts_jsonl", "{nope\n", "line 2: not one JSON object"),
        ("abstracts_jsonl", '{"id": "2"}\n', "line 2: the record has no text"),
        ("abstracts_jsonl", '{"text": "A."}\n', "line 2: the record has no `id`"),
        ("abstracts_jsonl", '{"id": "2", "text": "\\ud800"}\n', "line 2: .*surrogate"),
        ("toefl", "Context: [A] a [C]\nQuestion: b\nAnswer: A\n", r"line 4: .*found \[A\] \[C\]"),
        ("toefl", "Context: [A] a [B]\nQuestion: b\nAnswer: E\n", "line 4: the answer 'E'"),
        ("toefl", "Context: [A] a [B]\nAnswer: A\n", "line 5: expected `Question:`"),
        ("toefl", "Context: [A] a [B]\nQuestion: b\n", "line 4: .* no `Answer:`"),
    ],
)
def test_a_bad_record_names_its_line_and_cause(tmp_path, name, bad, message):
    with pytest.raises(SeamlineError, match=message):
        read(tmp_path, READERS[name], CLEAN[name] + bad)


def test_a_cut_gzip_file_is_not_taken_for_a_whole_one(tmp_path):
    with pytest.raises(SeamlineError, match="cannot read"):
        read(tmp_path, read_story_tsv, gzip.compress(CLEAN["story_tsv"].encode())[:-6])


def test_stories_are_unquoted_and_a_header_gives_their_order(tmp_path):
    header = "\t".join(f"sentence{n}" for n in [1, 2, 5, 3, 4])
    [story] = read(tmp_path, read_story_tsv, f"{header}\n{CLEAN['story_tsv']}")
    assert story.sentences == ["Zoë woke.", 'She said "hi" twice.', "D.", "E.", "C."]


def test_a_question_becomes_segments_and_a_slot(tmp_path):
    [question] = read(tmp_path, read_toefl, "A title\n\n" + CLEAN["toefl"])
    assert question.sentences == ["", "Zoë woke.", "She left.", ""]
    assert question.body == "Zoë woke. She ate. She left."


def test_arxiv_ids_keep_their_zeros_and_lose_their_version(tmp_path):
    ids = ['"0704.0010"', "2401.10000", '"2401.00001v2"', '"astro-ph/0601001v1"', '"rev2"']
    content = "".join(f'{{"id": {each}, "text": "A."}}\n' for each in ids)
    found = [document.id for document in read(tmp_path, read_abstracts_jsonl, content)]
    assert found == ["0704.0010", "2401.10000", "2401.00001", "astro-ph/0601001", "rev2"]


def test_the_sample_is_large_enough_and_repeats_nothing():
    assert len({story.id for story in read_story_tsv(SAMPLE / "stories.tsv")}) >= 300
    assert len({each.text for each in read_abstracts_jsonl(SAMPLE / "paragraphs.jsonl")}) >= 60


def test_questions_that_share_a_paragraph_or_a_sentence_are_one_group(tmp_path):
    items = [("one", "x"), ("two", "y"), ("two", "X."), ("three", "z")]
    content = "".join(f"Context: [A] {a} [B]\nQuestion: {b}\nAnswer: A\n" for a, b in items)
    *twins, other = (question.group for question in read(tmp_path, read_toefl, content))
    assert set(twins) == {twins[0]} != {other}
