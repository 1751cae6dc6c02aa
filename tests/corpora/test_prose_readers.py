"""Each source's reader, on a few model-written lines in that source's layout."""

import io
from zipfile import ZipFile

import pytest

from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import Block, Kind
from seamline.corpora.prose.paragraphs import choose_paragraphs
from seamline.corpora.prose.quality import block_of, stands_alone
from seamline.corpora.prose.sources import READERS

KILN = "The potter lit the kiln at dawn, and she kept the fire low until the clay had dried out."
GLAZE = (
    "By the evening the glaze had melted, so she closed the vents and went home to get some sleep."
)
LONG = f"{KILN} {GLAZE} Nobody opened the door for three days."


def read(reader, files, name, repository="owner/name"):
    """Return the one listed document's blocks that have text."""
    with ZipFile(io.BytesIO(), "w") as file:
        for path, text in files.items():
            file.writestr(path, text)
        [(read_name, blocks)] = READERS[reader](Archive(repository, file), [name])
    assert read_name == name
    return [block for block in blocks if block.text]


def kinds(blocks):
    return " ".join(block.kind for block in blocks)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("She went home.", Kind.PROSE),
        ("“Is it cool yet?” he asked.", Kind.PROSE),
        ("She waited ... and the kiln cooled by .5 of a degree.", Kind.PROSE),
        ("Firing the kiln", Kind.HEADING),
        ("She needed three things:", Kind.OTHER),
        ("Ana Ruiz, Ben Okafor, Chen Wei and Dara Quinn.", Kind.OTHER),
        ("The kiln (an old one was hot.", Kind.DAMAGED),
        ("The kiln reached , and then it cooled.", Kind.DAMAGED),
        ("The kiln reached . Then it cooled.", Kind.DAMAGED),
        ("The kiln was hot.Then it cooled.", Kind.DAMAGED),
        ("The kiln was hot.12 Then it cooled.", Kind.DAMAGED),
        ("The kiln was hot.. Then it cooled.", Kind.DAMAGED),
        ("The kiln was <b>very</b> hot.", Kind.DAMAGED),
        ("The kiln is drawn in Figure 3 of this chapter.", Kind.DAMAGED),
    ],
)
def test_a_paragraph_of_any_length_is_told_from_what_is_not_sound_prose(text, kind):
    assert block_of(text) == Block(kind, text)


def test_only_a_paragraph_of_some_length_and_three_sentences_stands_alone():
    assert stands_alone(block_of(LONG))
    assert not stands_alone(block_of("It was cold. She lit it. It grew hot."))
    assert not stands_alone(block_of(f"{KILN} {GLAZE[:-1]} at the house of Mr. Okafor."))


def test_a_long_article_gives_eight_neighbouring_paragraphs_from_a_place_of_its_own():
    texts = [f"{LONG} That was firing {number} of the year." for number in range(40)]
    blocks = list(map(block_of, texts))
    starts = set()
    for name in ("11", "12", "13"):
        chosen = choose_paragraphs("wikipedia", name, blocks)
        start = texts.index(chosen[0])
        assert chosen == texts[start : start + 8]
        starts.add(start)
    assert len(starts) > 1
    assert choose_paragraphs("openstax", "11", blocks) == texts


def test_wikipedia_has_headings_with_a_stop_and_lost_measurements():
    lost = (
        "The largest of the kilns in the valley is about long, and it was built by the monks there."
    )
    articles = (
        f'<doc id="7" url="u" title="Kiln">\nKiln\n\n{KILN}\nEarly history.\n{lost}\n</doc>\n'
        f'<doc id="8" url="u" title="Unlisted">\n{GLAZE}\n</doc>\n'
    )
    assert read("wikipedia", {"text/AA/wiki_00": articles}, "7") == [
        (Kind.HEADING, "Kiln"),
        (Kind.PROSE, KILN),
        (Kind.HEADING, "Early history"),
        (Kind.DAMAGED, lost),
    ]


def test_openstax_loses_citations_and_notes_and_marks_what_is_no_exposition():
    module = """<document xmlns="http://cnx.rice.edu/cnxml"><title>Kilns</title>
        <metadata>Not shown</metadata><content>
        <para>By the end of this section, you will know a kiln.</para>
        <para>A <term>kiln</term> is hot<footnote>Very.</footnote> (Ruiz 2004).</para>
        <figure><media/></figure>
        <para>It is drawn in <link target-id="f1"/> as well.</para>
        <para>Its floor is one m<sup>2</sup> in size.</para>
        <para><title>Age</title>It dates from the 9<sup>th</sup> century.</para>
        <section class="review-questions"><para>Why is it hot?</para></section>
        </content></document>"""
    files = {"modules/m1/index.cnxml": module}
    blocks = read("openstax", files, "pottery/m1", "openstax/osbooks-pottery-bundle")
    assert kinds(blocks) == "heading other prose other damaged damaged heading prose other"
    prose = [text for kind, text in blocks if kind == Kind.PROSE]
    assert prose == ["A kiln is hot.", "It dates from the 9th century."]


def test_a_blog_post_loses_its_markup_and_keeps_a_mark_for_code_and_lists():
    post = (
        "---\ntitle: Kilns\n---\n## Our *kiln*\n"
        "We [built](http://a.b/(c)) a _small_ one &amp; lit it.[^1]\n\n"
        "```\nfire()\n\nwait()\n```\n\nIt worked.\n\n"
        "<!-- unseen -->\n\n- Clay is cheap.\n\n{{ picture }}\n"
    )
    blocks = read("blog18f", {"content/posts/kilns.md": post}, "kilns")
    assert kinds(blocks) == "heading prose other prose other other"
    assert [block.text for block in blocks[:2]] == ["Our kiln", "We built a small one & lit it."]


def test_biology_marks_a_task_box_and_ends_before_the_review_questions():
    box = '<div data-type="note" class="interactive">\n\nPlay with the clay.\n\n</div>'
    page = f"{KILN}\n\n{box}\n\n{GLAZE}\n\n### Review Questions\n\nWhy is it hot?\n"
    assert kinds(read("biology", {"contents/m4.md": page}, "biology/m4")) == "prose other prose"


def test_a_speech_loses_its_applause_and_other_voices_are_no_prose():
    speech = (
        "We will build kilns -- many of them. (Applause.)\r\nQ. Who is going to pay for it?\r\n"
    )
    assert read("speeches", {"data/1901-kilns.txt": speech}, "1901-kilns") == [
        (Kind.PROSE, "We will build kilns—many of them."),
        (Kind.OTHER, "Q. Who is going to pay for it?"),
    ]


def test_medquad_joins_a_topics_answers_and_marks_templates_items_and_lost_apostrophes():
    def page(focus, answer):
        pair = f"<QAPair><Question>What is it?</Question><Answer>{answer}</Answer></QAPair>"
        return f"<Document><Focus>{focus}</Focus>{pair}</Document>"

    lost = (
        "A cough of this kind doesnt last for long, and most of those who have it get well again."
    )
    files = {
        "1_A/1.xml": page("Potter's Cough", f"{KILN}   Rest in bed.\n{lost}"),
        "3_B/1.xml": page("potter's cough", GLAZE),
        "3_B/2.xml": page("Unlisted", GLAZE),
        "3_B/3.xml": page("Also unlisted", GLAZE),
    }
    blocks = read("medquad", files, "potter-s-cough")
    assert kinds(blocks) == "heading prose other damaged heading repeat"


def test_a_fairy_tale_runs_on_across_its_rows():
    table = (
        '\ufeffsection,text\n1,"The kiln\nspoke--softly.\n\nShe ran."\n2,It was hot-and she knew.\n'
    )
    assert read("fairytales", {"a/b/kiln-story.csv": table}, "kiln") == [
        (Kind.PROSE, "The kiln spoke—softly."),
        (Kind.PROSE, "She ran."),
        (Kind.DAMAGED, "It was hot-and she knew."),
    ]


def test_a_chapter_loses_its_note_marks_and_verse_is_no_prose():
    chapter = """<html xmlns="http://www.w3.org/1999/xhtml"><head><title>I</title></head><body>
        <section><h2>I</h2><p>She lit <i>the</i> kiln.<a href="n" type="noteref">1</a></p>
        <blockquote><p>Burn, little fire.</p></blockquote><p>It was hot,<br/> and it was red.</p>
        </section></body></html>"""
    blocks = read("standardebooks", {"text/chapter-1.xhtml": chapter}, "name/chapter-1")
    assert kinds(blocks) == "heading prose other damaged"
    assert blocks[1].text == "She lit the kiln."


def test_a_news_article_has_its_ligatures_mended():
    files = {"Adv/Old kilns-adv.txt": "\ufeffThe \ufb01 re had a low \ufb02ame. \n"}
    assert read("onestop", files, "old-kilns") == [(Kind.PROSE, "The fire had a low flame.")]
