import pytest

from seamline.errors import SeamlineError
from seamline.inputs.detection import format_of
from seamline.inputs.folders import list_folder
from seamline.records.settings import Reading


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def names_in(folder):
    return [path.relative_to(folder).as_posix() for path in list_folder(folder).documents]


def test_a_folder_gives_its_documents_and_counts_the_rest(tmp_path):
    files = ["10.md", "2.tex", "a/b.HTML", "~$c.docx", "d.pdf", "e.PDF", "LICENSE", ".venv/f.md"]
    lay_out(tmp_path, dict.fromkeys(files, ""))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert names_in(tmp_path) == ["2.tex", "10.md", "a/b.HTML"]
    assert list_folder(tmp_path).left == {
        ".pdf file": 2,
        "Word lock file": 1,
        "other file": 1,
        "hidden folder": 1,
        "linked folder": 1,
    }


def test_gitignore_is_obeyed_from_above_and_below_but_not_for_the_named_folder(tmp_path):
    files = ["docs/a.md", "docs/b.txt", "docs/build/c.md", "docs/old/d.txt", "docs/old/e.md"]
    rules = {".gitignore": "build/\n*.txt\n!\n\\\n", "docs/old/.gitignore": "!d.txt\n/e.md\n"}
    lay_out(tmp_path, dict.fromkeys([*files, ".git/HEAD"], "") | rules)
    assert names_in(tmp_path / "docs") == ["a.md", "old/d.txt"]
    assert names_in(tmp_path / "docs/build") == ["c.md"]
    assert list_folder(tmp_path).left == {"git-ignored file": 2, "git-ignored folder": 1}


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.md", '["Go.", "Stop."]', "markdown"),
        ("a.mdx", "a,b\n1,2\n", "markdown"),
        ("a.txt", "[[Tides]]\n\nGo on.", "text"),
        ("a.txt", "<!DOCTYPE html>\n<p>Go on.", "html"),
        ("input", "% mine\n\\documentclass{article}", "latex"),
        ("a.tex", "Go on.", "latex"),
    ],
)
def test_the_suffix_decides_and_content_only_for_plain_text(tmp_path, name, content, expected):
    lay_out(tmp_path, {name: content})
    assert format_of(tmp_path / name, Reading()) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", "", "a PDF file.*save it as .docx"),
        ("input", "%PDF-1.7", "a PDF file"),
        ("a.txt", "{\\rtf1", "an RTF file"),
        ("a.odt", "", "OpenDocument"),
        ("a.rst", "Go on.", "reStructuredText.*convert it to .md"),
    ],
)
def test_a_format_that_is_not_read_is_named_with_what_to_do(tmp_path, name, content, message):
    lay_out(tmp_path, {name: content})
    with pytest.raises(SeamlineError, match=message):
        format_of(tmp_path / name, Reading())
