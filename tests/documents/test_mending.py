"""Findings are applied, shown as a patch or written as comments, and nothing else changes."""

import io
import random
import shutil
import subprocess
from collections import Counter

import docx
import pytest
import word_files as word
from check_drafts import file_at, finding_in, sentences_in
from word_files import paragraph, run, unzipped, word_file, zipped

from seamline.documents.formats import text_document
from seamline.tool.mending import commented, mended
from seamline.tool.patches import patch_of

OFFICE = shutil.which("soffice")
TEXT = "Ann came. Bob left. Cy sang.\n\nDi ran. Ed sat.\n\nFay swam.\n\nGus ate. Hal slept.\n"
MARKDOWN = [
    "{} came.",
    "{} *came* late.",
    "**{}** came.[^1]",
    "{} saw [it](a.md).",
    "{} had `x.y`.",
]
WORD = [
    lambda name: run(f"{name} came."),
    lambda name: run(name, "<w:b/>") + run(" came."),
    lambda name: run(f"{name} came.") + word.NOTE_MARK,
    lambda name: run(f"{name} saw ") + word.linked(run("it")) + run("."),
    lambda name: run(f"{name} had ") + word.equation("x") + run(" then."),
    lambda name: word.inserted(run(f"{name} came.")),
]


def random_draft(rng, suffix):
    names = (f"Name{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    sizes = [rng.randint(1, 5) for _ in range(4)]
    if suffix == ".docx":
        texts = ([rng.choice(WORD)(next(names)) for _ in range(size)] for size in sizes)
        return word_file(*(paragraph(run(" ").join(sentences)) for sentences in texts))
    patterns = MARKDOWN if suffix == ".md" else MARKDOWN[:1]
    gaps = [" ", "  ", "\n"] if suffix == ".md" else [" ", "  "]
    texts = ([rng.choice(patterns).format(next(names)) for _ in range(size)] for size in sizes)
    text = "\n\n".join(rng.choice(gaps).join(sentences) for sentences in texts)
    text += "\n\n[^1]: A note.\n" if suffix == ".md" else ""
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


@pytest.mark.parametrize("suffix", [".txt", ".md", ".docx"])
def test_any_sentence_goes_to_any_place(tmp_path, suffix):
    for seed in range(60):
        rng = random.Random(seed)
        file = file_at(tmp_path / f"a{suffix}", random_draft(rng, suffix))
        expected = sentences_in(file)
        origin, home = rng.randrange(4), rng.randrange(4)
        taken = rng.randrange(len(expected[origin]))
        sentence = expected[origin].pop(taken)
        to = rng.randint(0, len(expected[home]))
        if (origin, taken) == (home, to):
            continue
        expected[home].insert(to, sentence)
        content, applied, skipped = mended(file, [finding_in(file, origin, taken, home, to)])
        assert (len(applied), skipped) == (1, [])
        new = file_at(tmp_path / f"b{suffix}", content)
        assert sentences_in(new) == list(filter(None, expected))
        old_source, new_source = ("".join(f.documents[0].source.split()) for f in (file, new))
        assert Counter(old_source) == Counter(new_source)


def test_only_the_chosen_findings_are_applied_and_no_text_is_deleted(tmp_path):
    file = file_at(tmp_path / "a.md", TEXT)
    move, stray = finding_in(file, 0, 0, 0, 2), finding_in(file, 3, 1, 1, 0)
    homeless, clashing = finding_in(file, 1, 1), finding_in(file, 2, 0, 0, 1, probability=0.6)
    assert mended(file, []).content.decode() == TEXT
    assert mended(file, [move]).content.decode() == TEXT.replace(
        "Ann came. Bob left. Cy sang.", "Bob left. Cy sang. Ann came."
    )
    content, applied, skipped = mended(file, [clashing, move, stray, homeless])
    assert content.decode() == (
        "Bob left. Cy sang. Ann came.\n\nHal slept. Di ran. Ed sat.\n\nFay swam.\n\nGus ate.\n"
    )
    assert (applied, [finding for finding, _ in skipped]) == ([move, stray], [homeless, clashing])


def test_a_move_that_would_cut_markup_is_skipped_and_the_others_are_made(tmp_path):
    text = TEXT.replace("Ann came. Bob left.", "*Ann came. Bob left.*")
    text = text.replace("Gus ate. Hal slept.", "Gus ate. 1) Hal slept.")
    file = file_at(tmp_path / "a.md", text)
    out_of, into = finding_in(file, 0, 0, 0, 2), finding_in(file, 2, 0, 0, 1)
    makes_a_list, sound = finding_in(file, 3, 1, 3, 0), finding_in(file, 1, 1, 1, 0)
    content, applied, skipped = mended(file, [out_of, into, makes_a_list, sound])
    assert content.decode() == text.replace("Di ran. Ed sat.", "Ed sat. Di ran.")
    assert (applied, len(skipped)) == ([sound], 3)


@pytest.mark.parametrize(
    "mark", [word.DELETED_MARK, "<w:rPr><w:vanish/></w:rPr>"], ids=["deleted", "hidden"]
)
def test_a_sentence_with_an_unseen_paragraph_mark_is_not_moved_out_of_its_paragraph(tmp_path, mark):
    joined = paragraph(run("Ann came. Bob "), properties=mark) + paragraph(run("left. Cy sang."))
    others = [paragraph(run("Di ran. Ed sat.")), paragraph(run("Gus ate. Hal slept."))]
    file = file_at(tmp_path / "a.docx", word_file(joined, *others))
    out_of, sound = finding_in(file, 0, 1, 1, 1), finding_in(file, 2, 1, 2, 0)
    content, applied, skipped = mended(file, [out_of, sound])
    assert (applied, [finding for finding, _ in skipped]) == ([sound], [out_of])
    assert sentences_in(file_at(tmp_path / "b.docx", content)) == [
        ["Ann came.", "Bob left.", "Cy sang."],
        ["Di ran.", "Ed sat."],
        ["Hal slept.", "Gus ate."],
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", [TEXT, TEXT.rstrip(), TEXT.replace("\n", "\r\n")])
def test_git_applies_the_patch_and_gets_the_mended_file(tmp_path, monkeypatch, text, encoding):
    monkeypatch.chdir(tmp_path)
    content = text.replace("Gus ate", "Gus ate at the café on the façade’s side").encode(encoding)
    file = file_at(tmp_path / "my draft.md", content)
    new = mended(file, [finding_in(file, 0, 1, 3, 2)]).content
    subprocess.run(["git", "apply"], input=patch_of(file, new), check=True, capture_output=True)
    assert (tmp_path / "my draft.md").read_bytes() == new != content


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT.encode("utf-16")),
        ("a.docx", word_file(*map(paragraph, map(run, [TEXT[:28]])))),
    ],
    ids=["utf-16", "word"],
)
def test_a_patch_of_a_file_that_is_not_lines_of_bytes_can_be_read(tmp_path, name, content):
    file = file_at(tmp_path / name, content)
    patch = patch_of(file, mended(file, [finding_in(file, 0, 0, 0, 2)]).content)
    assert "Bob left. Cy sang. Ann came.\n" in patch.decode()


def reviewed(tmp_path, strict=False):
    second = word.controlled(run("Di ran. Ed ") + run("sat.", "<w:b/>") + run(" Flo hid."))
    box = word.text_box(paragraph(run("Gus ate. Hal slept.")))
    content = word_file(paragraph(run("Ann came. Bob <left>. Cy sang.")), paragraph(second, box))
    if strict:
        main = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
        parts = unzipped(content).items()
        content = zipped({name: part.replace(word.MAIN.encode(), main) for name, part in parts})
    file = file_at(tmp_path / "a.docx", content)
    findings = [finding_in(file, 0, 0, 0, 1), finding_in(file, 0, 2), finding_in(file, 1, 1, 0, 1)]
    return file, commented(file, [*findings, finding_in(file, 2, 0)])


@pytest.mark.parametrize("strict", [False, True])
def test_comments_change_no_text_and_join_those_that_are_there(tmp_path, strict):
    file, content = reviewed(tmp_path, strict)
    again = file_at(tmp_path / "b.docx", content)
    assert sentences_in(again) == sentences_in(file)
    twice = unzipped(commented(again, [finding_in(again, 0, 1)]))
    assert twice["word/comments.xml"].count(b"<w:comment ") == 5
    for number in range(5):
        assert twice["word/document.xml"].count(b'commentReference w:id="%d"' % number) == 1
    assert twice["word/styles.xml"] == unzipped(content)["word/styles.xml"]


def test_each_comment_is_on_its_sentence_and_says_where_it_goes(tmp_path):
    document = docx.Document(io.BytesIO(reviewed(tmp_path)[1]))
    assert [(comment.author, comment.text) for comment in document.comments][:2] == [
        ("Seamline", 'This sentence reads better after "Bob <left>." (90%).'),
        ("Seamline", "This sentence may not belong in this paragraph (90%)."),
    ]
    starts = document.element.body.xpath("./w:p[1]/w:commentRangeStart")
    assert [start.getnext().text for start in starts] == ["Ann came.", "Cy sang."]


@pytest.mark.slow
@pytest.mark.skipif(not OFFICE, reason="needs LibreOffice")
def test_libreoffice_shows_the_comments(tmp_path):
    (tmp_path / "b.docx").write_bytes(reviewed(tmp_path)[1])
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    arguments = [OFFICE, profile, "--headless", "--convert-to", "fodt", "b.docx"]
    subprocess.run(arguments, cwd=tmp_path, check=True, capture_output=True)
    converted = (tmp_path / "b.fodt").read_text(encoding="utf-8")
    assert converted.count("<dc:creator>Seamline</dc:creator>") == 4
    assert "Ann came.<office:annotation-end" in converted


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "A b.\n\n<!-- seamline-ignore -->\nC d.\n\nE f."),
        ("markdown", "A b.\n\n<!--seamline-ignore: it is a list -->\n\nC d.\n\nE f."),
        ("markdown", "A b.\n\n{/* seamline-ignore */}\nC d.\n\nE f."),
        ("markdown", "A b.\n\n%% seamline-ignore %%\n\nC d.\n\nE f."),
        ("html", "<p>A b.</p><!-- seamline-ignore --><p class='x'>C d.</p><p>E f.</p>"),
        ("latex", "A b.\n\n% seamline-ignore\nC d.\n\nE f."),
        ("text", "A b.\n\n# seamline-ignore\nC d.\n\nE f."),
        ("text", "A b.\n\n<!-- seamline-ignore -->\n\nC d.\n\nE f."),
    ],
)
def test_a_comment_dismisses_the_next_paragraph_alone(format, text):
    assert [block.shown() for block in text_document(text, format, "auto").dismissed] == ["C d."]


@pytest.mark.parametrize(
    "text",
    [
        "Write `<!-- seamline-ignore -->` there.\n\nC d.",
        "Write this: `<!-- seamline-ignore -->`\n\nC d.",
        "```\n<!-- seamline-ignore -->\n```\n\nC d.",
        "<!-- seamline-ignore -->\n# Title\n\nC d.",
        "<!-- seamline-ignored -->\nC d.",
        "# seamline-ignore\n\nC d.",
    ],
)
def test_text_about_the_comment_dismisses_nothing(text):
    assert not text_document(text, "markdown", "auto").dismissed


def test_a_word_comment_dismisses_its_paragraph(tmp_path):
    document = docx.Document()
    for text, comment in [("A b.", "Mend this."), ("C d.", "Seamline-ignore")]:
        document.add_comment(document.add_paragraph(text).runs, comment)
    document.save(written := io.BytesIO())
    [read] = file_at(tmp_path / "a.docx", written.getvalue()).documents
    assert [block.shown() for block in read.dismissed] == ["C d."]
