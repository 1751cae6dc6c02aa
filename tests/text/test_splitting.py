import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases

from seamline.corpora.mathematics import mathematics_share
from seamline.corpora.punkt import split_abstract
from seamline.text.layout import plain_text
from seamline.text.lexicon import seems_english
from seamline.text.splitting import split_sentences


@pytest.mark.parametrize(
    "case",
    [*cases("splitting.jsonl"), *cases("splitting-everyday.jsonl")],
    ids=lambda case: case["text"][:30],
)
def test_cases(case):
    assert split_sentences(case["text"]) == case["sentences"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["He said no.", "She left."],
        ["It cost $5.", "He paid $10."],
        ["It costs $5.", "We saw it.", "Then $x$ is big."],
        ["St. Louis has a Main St.", "He lives there."],
        ["It spans 4$-$10 Mpc.", "The mass is $M$.", "$M$ is large."],
        ["We find $x = 1.$", "This is new."],
        ["See Appendix B.", "We prove it there."],
        ["They grow rice, wheat, etc.", "The soil is rich."],
        ["She moved to the U.S.", "Then she married."],
        ["Aims. We map the halo.", "Methods. We use lensing."],
        ["1. Mix the flour.", "2. Bake it."],
    ],
    ids=lambda sentences: sentences[0],
)
def test_kindred_cases(sentences):
    assert split_sentences(" ".join(sentences)) == split_abstract(" ".join(sentences)) == sentences


PIECES = [*'.!?"“”()$\\\n \xa0', "e.g.", " A. ", "Fig. 2", "We ", "x", "...", "Mr. ", "é", "。"]
PIECES += ["[1]", "**", "🎉", "-\n", "U.S. ", "no. ", "7", "\u200b", "\r", "Head\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text())
def test_splitting_loses_and_invents_nothing_but_white_space(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


def test_prices_are_not_mathematics():
    assert mathematics_share("$x$ is") == 0.5
    assert mathematics_share("From $5 to $10, or \\$3.") == 0


def test_a_long_run_of_stops_is_one_sentence():
    assert len(split_sentences(". " * 20_000)) == 1


def test_most_cases_that_the_splitter_was_not_developed_on_are_right():
    held_out = cases("splitting-held-out.jsonl")
    right = sum(split_sentences(case["text"]) == case["sentences"] for case in held_out)
    assert right >= 0.85 * len(held_out)


def test_a_heading_needs_no_blank_line():
    body = "The sun warms the sea, and vapour rises from it into the cold air."
    assert split_sentences(f"The Water Cycle\n{body}") == ["The Water Cycle", body]
    assert len(split_sentences("The United States\nSenate has a hundred\nmembers.")) == 1


@pytest.mark.parametrize(
    ("typed", "kept", "read"),
    [
        ("infor-\nmation", "infor-mation", "information"),
        ("well-\r\n known", "well-known", "well-known"),
        ("photo\xad\nsynthesis", "photo\xadsynthesis", "photosynthesis"),
    ],
)
def test_a_broken_word_is_kept_as_typed_and_read_whole(typed, kept, read):
    assert (split_sentences(f"It is {typed}."), plain_text(typed)) == ([f"It is {kept}."], read)


@pytest.mark.parametrize(
    ("text", "is_english"),
    [
        ("Le chat dort sur le canapé. Il rêve de souris toute la journée sans bouger.", False),
        (
            "Die Kinder spielen im Garten. Danach gehen sie gemeinsam nach Hause und essen etwas.",
            False,
        ),
        ("Дети играют в саду. Потом они идут домой и ужинают.", False),
        ("孩子们在花园里玩。然后他们回家。", False),
        ("Zoë met Siddharth in São Paulo. They ate feijoada, and then they went home.", True),
        (
            "We derive holographic renormalisation flows for anisotropic supergravity solutions.",
            True,
        ),
    ],
)
def test_other_languages_are_told_from_english(text, is_english):
    assert seems_english(text) == is_english
