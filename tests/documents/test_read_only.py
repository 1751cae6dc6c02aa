import pytest
from reading import left_of, prose_of

from seamline.documents.formats import text_document
from seamline.errors import SeamlineError

S = ["Tides rise twice a day.", "The moon pulls the sea.", "Sailors watch the clock."]
TEXT = " ".join(S)


@pytest.mark.parametrize(
    ("source", "left"),
    [
        (
            f"<head><title>Go. Stop.</title><style>p {{ a: b.c }}</style><h2>Go.</h2><p>{TEXT}",
            ["HEADING"],
        ),
        (f"<div>{S[0]}\n\n<em>The moon<!-- Go. --> pulls</em> the&#32;sea.<br>{S[2]}</div>", []),
        (
            f"<p hidden>Go.<p>{TEXT}<script>if (a<b) go();</script><span style='display: none'>Go.",
            [],
        ),
        (f'<p>{S[0]}<sup class="reference"><a>[1]</a></sup> {S[1]} <![if x]>{S[2]}</p>', []),
        (
            f"<nav><p>Go.</nav><ul><li><p>Go.<li>Stop.</ul><p>{TEXT}<pre>x</pre>",
            ["MARKUP", "LIST", "CODE"],
        ),
        (f"<table><tr><td>{TEXT}</table><table><tr><td>Go.<td>Stop.</table>", ["TABLE"]),
        (f"<p>{S[0]}<sup>4</sup> <del>Go.</del> {S[1]} {S[2]}", []),
        (f"<p>By Ann Lee<br><br>{TEXT}<blockquote>Go.</blockquote>", ["FRAGMENT", "QUOTATION"]),
    ],
)
def test_a_page_is_read_as_it_looks(source, left):
    document = text_document(source, "html", "auto")
    assert (prose_of(document), left_of(document)) == ([S], left)


@pytest.mark.parametrize(
    ("source", "left"),
    [
        (
            f"\\documentclass{{a}}\\def\\x{{$}}\n\\begin{{document}}\n{TEXT}\n\\end{{document}}\nGo.",
            ["MARKUP"],
        ),
        (
            f"\\paragraph{{Go.}} \\label{{a.b}}\n{S[0]} % Go. Stop.\n% Run.\n{S[1]}\\\\\n{S[2]}",
            ["HEADING"],
        ),
        (
            f"\\noindent \\emph{{{S[0]} The}} {{\\bf moon}} "
            f"pulls the~sea \\citep[p.~3]{{a}}. {S[2]}",
            [],
        ),
        (
            f"{S[0]}\\footnote{{Go. Stop.}} The \\myterm{{moon}} "
            f"pulls the \\href{{a%20b}}{{sea}}. {S[2]}",
            ["NOTE"],
        ),
        (f"{S[0]} {S[1]}\n\\begin{{align*}} a &= b. \\end{{align*}}\n{S[2]}", []),
        (f"\\begin{{theorem}}[Go. Stop.]\n{TEXT}\n\\end{{theorem}}", []),
        (f"\\begin{{lstlisting}}\n$ go % {{\n\\end{{lstlisting}}\n{TEXT}", ["CODE"]),
        (
            f"Go on % to the end\n\n{TEXT}\\begin{{itemize}}\\item Go.\\end{{itemize}}",
            ["FRAGMENT", "LIST"],
        ),
        (
            f"\\newcommand{{\\be}}{{\\begin{{equation}}}}"
            f"\\def\\ee{{\\end{{equation}}}}{TEXT} \\be a. B \\ee",
            [],
        ),
        (f"\\newenvironment{{x}}[1]{{\\begin{{quote}}}}\n{{\\end{{quote}}}}\n\n{TEXT}", []),
        (f"\\parindent=0pt \\iffalse Go. $ \\fi \\newtheorem{{a}}{{Go}} {TEXT}", []),
        (f"\\lstnewenvironment{{sh}}{{}}{{}}\\begin{{sh}}\n$ go\n\\end{{sh}}\n{TEXT}", ["CODE"]),
        (f"\\begin{{abstract}}{{\\bf Tides}} {TEXT[6:]}\\end{{abstract}}", []),
        (f"\\begin{{minipage}}{{5cm}}\n{{\\small {TEXT}}}\\end{{minipage}}", []),
        (f"Go on \\relax\n\n{TEXT}\n\\input{{more}}", ["FRAGMENT", "MARKUP"]),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_latex_is_read_as_it_prints(source, left, end):
    document = text_document(source.replace("\n", end), "latex", "auto")
    assert (prose_of(document), left_of(document)) == ([S], left)


def test_latex_has_a_word_for_each_equation_name_and_reference():
    source = (
        "\\citet{a} saw ``Zo\\\"e'' in Fig.~\\ref{t.1} by \\lstinline|$a|. "
        "\\model{} is 5\\% faster---if $a. B$.\n"
        "It gives \\[ x = 1. \\] We set\n\n\\[ y \\]\n\nwhere y is mass."
    )
    assert prose_of(text_document(source, "latex", "auto")) == [
        [
            'Smith saw "Zoë" in Fig. 1 by X.',
            "X is 5% faster—if X.",
            "It gives X.",
            "We set X where y is mass.",
        ]
    ]


@pytest.mark.parametrize(
    "opening", ["It is $5.", "\\begin{quote} Go.", "Go \\footnote{on.", "Go } on."]
)
def test_latex_that_is_never_closed_hides_no_text(opening):
    document = text_document(f"{TEXT}\n\n{opening}\n\n{TEXT}\n", "latex", "auto")
    try:
        read = prose_of(document)
    except SeamlineError as error:
        read = [str(error).startswith("line 3: the LaTeX cannot be read") and S]
    assert read[-1] == S
