import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases

from seamline.corpora.mathematics import mathematics_share
from seamline.text.splitting import split_sentences


@pytest.mark.parametrize("case", cases("splitting.jsonl"), ids=lambda case: case["text"][:30])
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
    assert split_sentences(" ".join(sentences)) == sentences


PIECES = [*'.!?"“”()$\\\n \xa0', "e.g.", " A. ", "Fig. 2", "We ", "x", "...", "Mr. ", "é", "。"]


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
