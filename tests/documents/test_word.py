import io
import re
import shutil
import subprocess

import docx
import pytest
from reading import file_with, left_of, prose_of, reversed_file
from word_files import (
    DELETED_MARK,
    DROP_CAP,
    MAIN,
    NOTE_MARK,
    PICTURE,
    RELATIONS,
    bookmarked,
    commented,
    controlled,
    deleted,
    equation,
    field,
    field_opening,
    field_step,
    inserted,
    linked,
    paragraph,
    run,
    style,
    table,
    text_box,
    unzipped,
    word_file,
    zipped,
)

from seamline.documents.formats import open_document
from seamline.documents.word.document import WordDocument
from seamline.errors import SeamlineError
from seamline.records.settings import Reading

S = ["Tides rise twice a day.", "The moon pulls the sea.", "Sailors watch the clock."]
TEXT = " ".join(S)
WHOLE = paragraph(run(TEXT))
NEW = "Gulls wait."
STYLES = "".join(
    [
        style("heading 1", '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'),
        style("Kapitel", based_on="heading1"),
        style("Lead", '<w:pPr><w:outlineLvl w:val="9"/></w:pPr>', based_on="heading1"),
        style("Steps", '<w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr>'),
        style("Terminal", '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr>'),
        style("Secret", "<w:rPr><w:vanish/></w:rPr>", kind="character"),
        *map(style, ["Stylist", "Text After Title", "Postcode", "Protocol", "List Paragraph"]),
        *map(style, ["Intense Quote", "caption", "toc 1", "Bibliography"]),
    ]
)
MOVED_AWAY = f'<w:moveFrom w:id="7" w:author="Ed">{run("Buy milk. ")}</w:moveFrom>'
SAME_PROSE = {
    "comment": paragraph(commented(run(f"{S[0]} {S[1]}")), run(f" {S[2]}")),
    "insertion": paragraph(run(S[0][:9]), inserted(run(TEXT[9:]))),
    "deletion": paragraph(run(f"{S[0]} "), deleted("Buy milk. "), run(f"{S[1]} {S[2]}")),
    "move": paragraph(MOVED_AWAY, f'<w:moveTo w:id="8" w:author="Ed">{run(TEXT)}</w:moveTo>'),
    "join": paragraph(run(TEXT[:30]), properties=DELETED_MARK) + paragraph(run(TEXT[30:])),
    "deleted heading": paragraph(deleted("Old"), properties=DELETED_MARK, style="heading1") + WHOLE,
    "block control": controlled(controlled(WHOLE)),
    "inline control": paragraph(controlled(run(TEXT))),
    "link": paragraph(run("Tides "), linked(run(TEXT[6:40])), run(TEXT[40:])),
    "hidden": paragraph(run("Buy milk. ", "<w:vanish/>"), run(TEXT, '<w:vanish w:val="0"/>')),
    "hidden by style": paragraph(run(TEXT), run(" Buy milk.", '<w:rStyle w:val="Secret"/>')),
    "drop cap": paragraph(run("T"), properties=DROP_CAP) + paragraph(run(TEXT[1:])),
    "field": paragraph(field("REF tides", run("Tides")), run(TEXT[5:])),
    "citation": paragraph(run(f"{S[0]} "), field("CITATION Lee", run("(Lee)")), run(TEXT[23:])),
    "typed citation": paragraph(
        run(f"{S[0]}"), run("4", '<w:vertAlign w:val="superscript"/>'), run(TEXT[23:])
    ),
    "hidden join": paragraph(run(TEXT[:30]), properties="<w:rPr><w:vanish/></w:rPr>")
    + paragraph(run(TEXT[30:])),
    "typewriter": paragraph(run(TEXT), style="Terminal"),
    "text box": paragraph(text_box(WHOLE)),
    "one cell": table(WHOLE),
    **{
        f"style {name}": paragraph(run(TEXT), style=name)
        for name in ["Stylist", "TextAfterTitle", "Postcode", "Protocol", "ListParagraph", "Lead"]
    },
}


def opened(*body, **parts):
    return WordDocument(word_file(*body, styles=STYLES, **parts))


def outline(content):
    """The text of the main part, with a sign for each thing that is anchored in it."""
    xml = unzipped(content)["word/document.xml"].decode()
    signs = {
        r"<w:(?:bookmarkStart|commentRangeStart|hyperlink)\b[^>]*>|<[^>]*\"begin\"/>": "[",
        r"<w:(?:bookmarkEnd|commentRangeEnd)[^>]*>|</w:hyperlink>|<[^>]*\"end\"/>": "]",
        r"<w:footnoteReference[^>]*>": "†",
        r"<v:rect[^>]*>": "▣",
        r"<w:del [^>]*[^/]>": "{-",
        r"<w:ins [^>]*>": "{+",
        r"</w:(?:del|ins)>": "}",
        r"</w:p>": "¶",
        r"<[^>]*>\n?": "",
    }
    for pattern, sign in signs.items():
        xml = re.sub(pattern, sign, xml)
    return xml.removesuffix("¶")


@pytest.mark.parametrize("name", SAME_PROSE)
def test_prose_is_read_as_it_looks_whatever_holds_it(name):
    assert prose_of(opened(SAME_PROSE[name])) == [S]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (paragraph(run(TEXT), style="Kapitel"), "HEADING"),
        (paragraph(run(TEXT), style="Steps"), "LIST"),
        (paragraph(run(TEXT), properties='<w:numPr><w:numId w:val="1"/></w:numPr>'), "LIST"),
        (paragraph(run("a.b(); c.d()"), style="Terminal"), "CODE"),
        (paragraph(run(TEXT), style="IntenseQuote"), "QUOTATION"),
        (paragraph(run(TEXT), style="caption"), "FIGURE"),
        (paragraph(PICTURE), "FIGURE"),
        (paragraph(f"<m:oMathPara>{equation('x=1.')}</m:oMathPara>"), "MATHS"),
        (paragraph(field("BIBLIOGRAPHY", run(TEXT))), "REFERENCE"),
        (paragraph(run("References"), style="toc1"), "LIST"),
        (table(WHOLE, WHOLE), "TABLE"),
    ],
)
def test_what_is_no_prose_is_counted_by_kind_and_hides_nothing_after_it(body, kind):
    document = opened(body, WHOLE)
    assert (left_of(document), prose_of(document)) == ([kind], [S])


def test_a_footnote_is_counted_and_an_equation_is_a_word():
    body = paragraph(run("Its pull is "), equation("m/r. Up"), run(". "), equation("r"), NOTE_MARK)
    note = f'<w:footnote w:id="2">{WHOLE}</w:footnote>'
    document = opened(body.replace("</w:p>", f"{run(' is the distance.')}</w:p>"), footnotes=note)
    assert prose_of(document) == [["Its pull is X.", "X is the distance."]]
    assert left_of(document) == ["NOTE"]
    assert outline(reversed_file(document)) == "r† is the distance. Its pull is m/r. Up."


def test_a_letter_of_the_symbol_font_is_read_as_greek():
    body = paragraph(
        run("It is 5 "), '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', run("m.")
    )
    assert prose_of(opened(body)) == [["It is 5 μm."]]


def test_strict_open_xml_and_a_dead_link_are_no_damage():
    dead = f'<Relationship Id="x" Type="{RELATIONS}/image" Target="media/gone.png"/>'
    strict = {
        name: content.replace(MAIN.encode(), b"http://purl.oclc.org/ooxml/wordprocessingml/main")
        for name, content in unzipped(word_file(WHOLE, links=dead)).items()
    }
    assert prose_of(WordDocument(reversed_file(WordDocument(zipped(strict))))) == [S[::-1]]


A, B, C = run("Al ran."), run("Bo hid."), run("Cy won.")
_ = run(" ")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ([run("1.\t"), A, _, B], "1.\tBo hid. Al ran."),
        ([run("A race"), "<w:r><w:br/></w:r>", A, _, B], "A raceBo hid. Al ran."),
        ([A, _, controlled(run("(Lee, 2020)")), _, B], "Bo hid. Al ran. (Lee, 2020)"),
        ([run("So "), equation("x=1."), _, B], "Bo hid. So x=1."),
        ([A, NOTE_MARK, _, B, _, C], "Cy won. Bo hid. Al ran.†"),
        ([A, _, NOTE_MARK, B, _, C], "Cy won. Bo hid. Al ran. †"),
        ([A, _, PICTURE, B, _, C], "Cy won. ▣Bo hid. Al ran."),
        ([A, field("XE run"), _, B, _, C], "Cy won. Bo hid. Al ran.[XE run]"),
        ([A, _, field("CITATION x", run("(Lee)")), _, B], "Bo hid. Al ran. [CITATION x(Lee)]"),
        ([A, _, deleted("Jo"), inserted(run("Bo")), run(" hid.")], "{-Jo}{+Bo} hid. Al ran."),
        ([A, deleted(" Jo."), inserted(_ + B), _, C], "Cy won. Al ran.{- Jo.}{+ Bo hid.}"),
        ([inserted(A + _ + B), _, C], "Cy won.{+ Bo hid.} {+Al ran.}"),
        ([bookmarked(A + _ + B), _, C], "Cy won. [Al ran. Bo hid.]"),
        ([bookmarked(A + _ + B + _ + C)], "[Cy won. Bo hid. Al ran.]"),
        ([A, _, commented(B + _), C], "Cy won. [Bo hid. ]Al ran."),
        ([commented(A + _), B, _, C], "Cy won. Bo hid. [Al ran. ]"),
        ([A, _, run("Bo "), linked(run("hid. Cy")), run(" won.")], "Bo [hid. Cy] won. Al ran."),
    ],
)
def test_a_sentence_moves_with_all_that_is_anchored_in_it(content, expected):
    assert outline(reversed_file(opened(paragraph(*content)))) == expected


def test_a_sentence_that_is_tied_to_another_paragraph_or_a_drop_cap_stays():
    start, end = bookmarked("|").split("|")
    across = opened(paragraph(A, _, B, _, start, C), paragraph(A, end, _, B, _, C))
    assert outline(reversed_file(across)) == "Bo hid. Al ran. [Cy won.¶Al ran.] Cy won. Bo hid."
    capped = opened(SAME_PROSE["drop cap"])
    assert outline(reversed_file(capped)) == f"T¶{S[0][1:]} {S[2]} {S[1]}"
    with pytest.raises(SeamlineError, match=r"paragraph 1: .*drop cap"):
        file_with(capped, NEW, after=0)


def test_both_copies_of_a_text_box_change_and_no_other_part_does():
    old = word_file(paragraph(A, text_box(paragraph(B, _, C)), _, B))
    new = reversed_file(WordDocument(old))
    assert outline(new) == "Bo hid. Al ran.Cy won. Bo hid.¶Cy won. Bo hid.¶"
    assert unzipped(new) | {"word/document.xml": ""} == unzipped(old) | {"word/document.xml": ""}


def test_a_new_sentence_has_the_usual_formatting_and_is_nobodys_tracked_change():
    font = '<w:rFonts w:ascii="Georgia"/>'
    body = paragraph(inserted(run(f"{S[0]} The ", font) + run("moon pulls.", f"{font}<w:b/>")))
    written = file_with(opened(body), NEW, after=1)
    assert outline(written) == f"{{+{S[0]}}} {NEW}{{+ The moon pulls.}}"
    [added] = docx.Document(io.BytesIO(written)).paragraphs[0].runs
    assert (added.font.name, added.bold) == ("Georgia", None)
    ids = re.findall(r'<w:ins w:id="(\d+)"', unzipped(written)["word/document.xml"].decode())
    assert len(set(ids)) == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (paragraph(field("INCLUDETEXT a.docx", run(TEXT))), "field"),
        (controlled(WHOLE, '<w:dataBinding w:xpath="/abstract"/>'), "properties"),
    ],
)
def test_text_that_word_would_write_over_is_not_changed(body, cause):
    with pytest.raises(SeamlineError, match=f"paragraph 1: .*{cause}.*nothing is written"):
        file_with(opened(body), NEW, after=1)


def test_a_table_of_contents_ends_where_its_field_does():
    opening = paragraph(field_opening("TOC"), field_step("separate"), run("One. Two. Three."))
    document = opened(opening, WHOLE, paragraph(field_step("end")), WHOLE)
    assert (left_of(document), prose_of(document)) == (["LIST"] * 2, [S])


def test_an_exam_is_printed_from_the_same_text():
    numbered = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    first = paragraph(deleted("Old."), inserted(A), properties=numbered)
    document = opened(first, controlled(paragraph(B, properties=numbered)), table(WHOLE, WHOLE))
    assert document.printed() == f"1. Al ran.\n2. Bo hid.\n{TEXT}\n{TEXT}"


@pytest.mark.parametrize(
    ("part", "message"),
    [
        (None, "is damaged"),
        (b"<w:doc", "is damaged"),
        (b"<a/>", "is damaged"),
        (b" " * 40_000_000, "is too large"),
    ],
    ids=["cut short", "broken XML", "other XML", "oversized"],
)
def test_a_damaged_or_oversized_word_file_is_refused(tmp_path, part, message):
    content = zipped(unzipped(word_file(WHOLE)) | {"word/document.xml": part or b""})
    (tmp_path / "a.docx").write_bytes(content if part else content[:999])
    with pytest.raises(SeamlineError, match=f"a.docx {message}"):
        open_document(tmp_path / "a.docx", "docx", Reading())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_a_written_file_with_its_formatting(tmp_path):
    body = paragraph(run("Al ran. Bo ", "<w:b/>"), linked(run("hid")), run(". Cy won.", "<w:i/>"))
    (tmp_path / "a.docx").write_bytes(reversed_file(opened(body)))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    converting = ["soffice", profile, "--headless", "--convert-to", "html", "a.docx"]
    subprocess.run(converting, cwd=tmp_path, check=True)
    page = " ".join((tmp_path / "a.html").read_text().split())
    assert re.search(r'<i>Cy won.</i>.*Bo </b><a href="#top">hid</a>.*<b>Al ran.</b>', page)
