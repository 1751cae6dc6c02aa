import pytest

from seamline.errors import SeamlineError
from seamline.text.layout import sentences_of
from seamline.text.marks import find_marks


@pytest.mark.parametrize(
    ("marks", "labels"),
    [
        ("[A] [B] [C]", "ABC"),
        ("(A) (B) (C)", "ABC"),
        ("(a) (b) (c)", "abc"),
        ("\uff08\uff21\uff09 \uff08\uff22\uff09 \uff08\uff23\uff09", "ABC"),
        ("Ⓐ Ⓑ Ⓒ", "ABC"),
        ("[1] [2] [3]", "123"),
        ("① ② ③", "123"),
        ("❶ ❷ ❸", "123"),
        ("(①) (②) (③)", "123"),
        ("[1A] [1B] [1C]", "ABC"),
        ("■ ■ ■", [None] * 3),
        ("[■] [■] [■]", [None] * 3),
    ],
)
def test_each_style_of_mark_gives_the_same_segments(marks, labels):
    marked = find_marks("{}One (I) [7]. {} Two.\n{}".format(*marks.split()))
    assert (marked.segments, marked.labels) == (["", "One (I) [7].", "Two.", ""], list(labels))


def test_letters_and_symbols_outrank_numbers_unless_numbers_are_asked_for():
    text = "One [1]. [A] Two [2]. [B] Three."
    assert find_marks(text).segments == ["One [1].", "Two [2].", "Three."]
    assert find_marks(text.replace("[A]", "■").replace("[B]", "■")).labels == [None, None]
    assert find_marks(text, "numbers").labels == ["1", "2"]
    assert find_marks(text, "none") is None
    with pytest.raises(SeamlineError, match="no run of two or more symbols"):
        find_marks(text, "symbols")


@pytest.mark.parametrize(
    "text",
    [
        "A [2] b [3].",
        "A [1] b [2] c [1].",
        "Plan (A) won.",
        "A ■ b.",
        "Vitamins (C) and (D).",
        "Bees gather nectar.[1] They store it.[2]",
        "Bees hum [1]. They fly [2].",
        "They need (a) nectar and (b) pollen.",
        "They need (A) nectar and (B) pollen.",
        "Two causes matter. (1) heat and (2) light.",
        "See [A](a.html). Then [B](b.html).",
        "Squares such as ■ and ■ are black.",
    ],
)
def test_what_is_no_run_marks_nothing(text):
    assert find_marks(text) is None


@pytest.mark.parametrize(
    "text", ["[A] a [B] b [D]", "[A] a [B] b [B] c [C]", "[B] a [A] b [C]", "[1] A. [2] B. [4]"]
)
def test_a_broken_run_of_sure_marks_is_an_error(text):
    with pytest.raises(SeamlineError, match="skips or repeats"):
        find_marks(text)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("tom woke\nhe ate", ["tom woke", "he ate"]),
        ("Tom woke\nHe ate.", ["Tom woke", "He ate."]),
        ("Tom woke and\nate.", ["Tom woke and ate."]),
        ("He met Dr.\nLee there.", ["He met Dr. Lee there."]),
        ("Tom woke. He met\nAnn.", ["Tom woke.", "He met Ann."]),
        ("We went with Mary and\nJohn.", ["We went with Mary and John."]),
        (
            "J. Lee came by. It was\nlate.\nA. Jones waved.",
            ["J. Lee came by.", "It was late.", "A. Jones waved."],
        ),
        ("1) Go. Now.\n2) Stop.", ["1) Go. Now.", "2) Stop."]),
    ],
)
def test_lines_are_told_from_running_text(text, sentences):
    assert sentences_of(text) == sentences
    assert sentences_of(text, "lines") == text.splitlines()
