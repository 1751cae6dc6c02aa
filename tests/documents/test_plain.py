import textwrap

import pytest
from reading import left_of, prose_of
from support import prose

from seamline.documents.plain import PlainDocument

PARAGRAPHS = prose()
TEXTS = [" ".join(sentences) for sentences in PARAGRAPHS]


def wrapped(width, indent=""):
    settings = {"initial_indent": indent, "break_on_hyphens": False}
    return [textwrap.fill(text, width, **settings) for text in TEXTS]


def double_spaced(texts):
    return [text.replace("\n", "\n\n") for text in texts]


LAYOUTS = {
    "blank lines": lambda width: "\n\n".join(wrapped(width)),
    "a paragraph a line": lambda width: "\n".join(TEXTS),
    "indents": lambda width: "\n".join(wrapped(width, "   ")),
    "one space": lambda width: "\n".join(wrapped(width, "\u3000")),
    "tabs": lambda width: "\n".join(wrapped(width, "\t")),
    "indents after the first": lambda width: "\n".join(wrapped(width, "  ")).lstrip(),
    "double spacing": lambda width: "\n\n\n".join(double_spaced(wrapped(width))),
    "double spacing and indents": lambda width: "\n\n".join(double_spaced(wrapped(width, "    "))),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("width", [36, 50, 65, 80, 100])
@pytest.mark.parametrize("title", ["", "Four short pieces\nBy Ann Lee\n", "ICE\n===\n"])
def test_every_layout_gives_the_same_paragraphs_without_the_title(layout, width, title):
    title = title.replace("\n", "\n\n") if "double" in layout else title
    for end in ("\n", "\r\n"):
        document = PlainDocument((title + LAYOUTS[layout](width)).replace("\n", end))
        assert prose_of(document) == PARAGRAPHS
        assert len(left_of(document)) == (2 if title else 0)


def test_a_heading_between_short_lines_is_never_joined_to_a_sentence():
    lines = [
        "Pool reopens",
        "It opened in May. Crowds came.",
        "What comes next",
        "Prices will rise.",
    ]
    document = PlainDocument("\n".join([*lines, "Few mind. Most will pay."]))
    assert [len(sentences) for sentences in prose_of(document)] == [2, 1, 2]
    assert left_of(document) == ["HEADING"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PARAGRAPHS[0]),
        "Tom woke up late\nHe ran to school.\nHe missed the bell.",
        "tom woke up late\nhe ran to school",
        "Al ran. Bo hid. Cy won.\n  Di left.",
        "Al ran. Bo hid.\nCy won. Di left.",
        "THE GOODS ARE SOLD WITHOUT ANY\nWARRANTY AT ALL. USE THEM WITH CARE.",
        "My list\n1. Al ran.\n2. Bo hid.",
        "After the long war the small town was rebuilt by\nThomas Hale. He was paid well.",
    ],
)
def test_what_is_one_paragraph_stays_one(text):
    assert [block.span for block in PlainDocument(text).blocks] == [(0, len(text))]


def test_only_the_entries_under_references_are_left_out():
    entries = "Lee, A. Tides of the north. Hull.\n\nWorld Sea Office. 2019. Charts. Geneva."
    text = f"Contents\nTides\nReferences\n\n{TEXTS[0]}\n\nReferences\n\n{entries}\n\n{TEXTS[1]}"
    document = PlainDocument(text)
    assert prose_of(document) == PARAGRAPHS[:2]
    assert left_of(document) == ["FRAGMENT", "HEADING", "REFERENCE", "REFERENCE"]


@pytest.mark.parametrize(
    "prose",
    [
        "Smith (2020) found that moss grows in shade. Jones (2021) saw the same in Kenya.",
        "Ann Lee was born in Hull in 1935. She joined York Zoo in May 1950.",
    ],
)
def test_prose_with_names_and_dates_is_no_reference(prose):
    document = PlainDocument(f"References\n\nWorld Sea Office (2019). Charts.\n\n{prose}")
    assert [block.shown() for block in document.prose] == [prose]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"1. Ice\n{TEXTS[0]}\n2. Paper\n{TEXTS[1]}", ["HEADING"] * 2),
        (f"{TEXTS[0]}\n- a coat\n- a hat\n{TEXTS[1]}", ["FRAGMENT"]),
        (f"Chapter 1. The Ice\n{wrapped(70)[0]}\n\n{TEXTS[1]}", ["HEADING"]),
        (f"How Rivers of Ice Carve Their Valleys\n{wrapped(44)[0]}\n\n{TEXTS[1]}", ["HEADING"]),
        (
            "Ann Lee\nEnglish 101\n\n" + "\n\n\n".join(double_spaced(wrapped(70)[:2])),
            ["HEADING"] * 2,
        ),
    ],
)
def test_lists_numbered_headings_and_a_name_block_are_no_part_of_a_paragraph(text, left):
    document = PlainDocument(text)
    assert (prose_of(document), left_of(document)) == (PARAGRAPHS[:2], left)
