import pytest
from reading import file_with, left_of, prose_of, reversed_file

from seamline.documents.markdown.document import MarkdownDocument
from seamline.errors import SeamlineError

S = ["Tides rise twice a day.", "The moon pulls the sea.", "Sailors watch the clock."]
TEXT = " ".join(S)
ENTRY = "Lee, A. (2020). Tides. Hull: Quay Press."


@pytest.mark.parametrize(
    ("source", "left"),
    [
        (f"---\nbibliography: a.bib\nx: Go. Stop.\n---\n{TEXT}", ["MARKUP"]),
        (f"\ufeff+++\ntitle = 'Go. Stop.'\n+++\n{TEXT}", ["MARKUP"]),
        (f"---\n\n{TEXT}\n\n---\n", ["MARKUP"] * 2),
        (f"import Tabs from './tabs'\nexport const a = 1\n\n{TEXT}", ["MARKUP"]),
        (
            f'<Tabs>\n    <Tab a={{x > 1}}\n b="c">\n        {TEXT}\n    </Tab>\n</Tabs>',
            ["MARKUP"] * 4,
        ),
        (f'[Tides]({{{{ "/a" | url }}}}) [rise][b] {TEXT[11:]}\n\n[b]: {{% link b %}}', ["MARKUP"]),
        (f"---\n\n# One\n\n{TEXT}\n\n---\n", ["MARKUP", "HEADING", "MARKUP"]),
        (f"<summary>Go. Stop.</summary> {S[0]}\n{S[1]} {S[2]}", ["HEADING"]),
        (f"<!-- Go.\n\nStop. --> {TEXT}", ["NOTE"]),
        (f"```{{note}}\n:class: a\n{TEXT}\n```\n\n```\nGo.\n```", [*["MARKUP"] * 3, "CODE"]),
        (f"\\begin{{center}}\n{TEXT}\n\\end{{center}}", ["MARKUP"] * 2),
        (f"{S[0]} The\n<a href='b'>\nmoon\n</a>\npulls the sea. {S[2]} ^a1", []),
        (
            f"{S[0]} {{--Go. Stop.--}} {{~~A~>The~~}} moon "
            f"{{++pulls++}} the sea.{{>>Go. Why?<<}} {S[2]}",
            [],
        ),
        (f"<Note>{TEXT}</Note>", []),
        (
            f"<details>\n<summary>Go. Stop.</summary>\n{TEXT}\n</details>",
            ["MARKUP", "HEADING", "MARKUP"],
        ),
        (f'???+ tip "Go. Stop."\n    {TEXT}\n\n        code', ["MARKUP", "CODE"]),
        (f'=== "Tab"\n\n    {TEXT}', ["MARKUP"]),
        (f":::note[Go]\n{TEXT}\n:::", ["MARKUP"] * 2),
        (f"> [!TIP]\n> {S[0]} The moon\n> pulls the sea. {S[2]}", ["MARKUP"]),
        (f"{{% if a %}}\n{TEXT}\n{{% endif %}}", ["MARKUP"] * 2),
        (f"{{{{< hint >}}}}{TEXT}{{{{< /hint >}}}}", []),
        (f"{{% highlight c %}}\nGo. Stop.\n\nRun.\n{{% endhighlight %}}\n{TEXT}", ["CODE"]),
        (f"{TEXT}\n{{: .lead}}", ["MARKUP"]),
        (f"[Tides]{{.term}} rise *twice*{{: title='A. B'}} a day. {S[1]} {S[2]}", []),
        (f"[[tide|Tides]] rise twice a day. The [[moon]] pulls the sea. {S[2]}", []),
        (f"{S[0]}\n<!-- Go.\n\nStop. -->\n{S[1]} {{/* Go. */}} {S[2]} %%Stop.%%", []),
        (f"<!-- Go. --> {TEXT}", []),
        (
            f"{S[0]}[^1] {S[1]} [see @lee, p. 3] Sailors watch the clock [@al].\n\n[^1]: Go.",
            ["NOTE"],
        ),
        (f"*{S[0]} The [moon pulls the sea. Sailors](a.html)* watch the clock&period;", []),
        (f"- Intro\n- References\n\n```\nReferences\n```\n\n{TEXT}", ["LIST", "CODE"]),
        (f"**Bibliography**\n\n{ENTRY}\n\n[2] Al.\n\n{TEXT}", ["HEADING", *["REFERENCE"] * 2]),
        (
            f"> Go. Stop.\n\n| a. B |\n|---|\n\n![A. B](c.png)\n\n{TEXT}",
            ["QUOTATION", "TABLE", "FIGURE"],
        ),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_prose_is_read_as_it_looks_and_the_rest_is_counted(source, left, end):
    document = MarkdownDocument(source.replace("\n", end))
    assert (prose_of(document), left_of(document)) == ([S], left)


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        (
            "{{ a.b }} opens. Type `<b>. Go` now. It costs $5 or $6.",
            ["X opens.", "Type <b>. Go now.", "It costs $5 or $6."],
        ),
        (
            "So $a. B$ holds. It is\n$$\nx = 1\n$$\nNow stop.",
            ["So X holds.", "It is X.", "Now stop."],
        ),
        ("It is\n\n$$x,$$\n\nwhere x is mass. Stop.", ["It is X where x is mass.", "Stop."]),
        (
            "Go. If you run:\n\n    make all\n\nit builds. Stop.",
            ["Go.", "If you run: make all it builds.", "Stop."],
        ),
    ],
)
def test_code_and_equations_are_words_of_their_sentences(source, sentences):
    [read] = prose_of(MarkdownDocument(source))
    assert read == sentences


def test_half_a_sentence_beside_a_list_is_no_sentence_to_move():
    document = MarkdownDocument(f"{TEXT} You need\n\n- a boat\n\nand a chart. {TEXT}")
    whole = [list(map(document.words, document.whole_sentences(b))) for b in document.prose]
    assert whole == [S, S]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("==Al ran. Bo hid.== Cy won.", "Cy won. ==Al ran. Bo hid.=="),
        ("**Note:** Al ran. Bo hid.", "**Note:** Bo hid. Al ran."),
        ("Al: Go on. Bo: Stop.", "Bo: Stop. Al: Go on."),
        ("Dear Tom,\nAl ran. Bo hid.", "Dear Tom,\nBo hid. Al ran."),
        ("Al met\n{{ a }}\ntoday. So $x=1.$ Bo hid.", "Bo hid. So $x=1.$ Al met\n{{ a }}\ntoday."),
        ("<p>Al ran. Bo hid.</p><p>Cy won.</p>", "<p>Bo hid. Al ran.</p><p>Cy won.</p>"),
        ("*Al ran. Bo hid.*", "*Bo hid. Al ran.*"),
        ("Al <b>ran. Bo</b> hid. Cy won.", "Cy won. Al <b>ran. Bo</b> hid."),
        ("Al ran. [@lee] Bo hid.[^1] Cy won.", "Cy won. Bo hid.[^1] Al ran. [@lee]"),
        (
            'Al ran. ![Bo](a.png){alt="Go. Up."} Bo hid.',
            '![Bo](a.png){alt="Go. Up."} Bo hid. Al ran.',
        ),
        ("Al ran. Bo hid. [@lee] Cy won.", "Cy won. Bo hid. [@lee] Al ran."),
        ("Al ran.\n<!-- ask -->\nBo hid.", "Bo hid.\n<!-- ask -->\nAl ran."),
        ("!!! note\n    Al ran.\n    Bo hid.", "!!! note\n    Bo hid.\n    Al ran."),
        (
            "<p>Al ran. Bo hid.</p>\n<p>Cy won. Di left.</p>",
            "<p>Bo hid. Al ran.</p>\n<p>Di left. Cy won.</p>",
        ),
    ],
)
def test_a_sentence_moves_with_its_markup_and_cuts_none(source, expected):
    assert reversed_file(MarkdownDocument(source)).decode() == expected


def test_a_move_that_would_make_other_markdown_is_refused_with_its_line():
    with pytest.raises(SeamlineError, match=r"line 3: .*such as a list"):
        reversed_file(MarkdownDocument("# Title\n\nAl ran. > Bo hid."))


@pytest.mark.parametrize(
    "new", ["# No heading.", "1. No list.", "A *star.", "<!-- Open.", "::: Hi."]
)
def test_a_new_sentence_never_changes_the_markdown_around_it(new):
    written = file_with(MarkdownDocument("One two.* Three -->.\n"), new, after=0)
    [read] = prose_of(MarkdownDocument(written.decode()))
    assert " ".join(read) == f"{new} One two.* Three -->."
