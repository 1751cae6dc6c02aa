import io
import random
from collections import Counter
from itertools import product

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, jsonl, prose, records_of

import seamline
from seamline.inputs.passages import passage_of
from seamline.records.settings import Reading
from seamline.text.question import Question
from seamline.tool import quiz_making
from seamline.tool.quiz_sheets import as_worksheet
from seamline.tool.quiz_text import as_text, reads_back

TEXT = (DATA / "prose.txt").read_text()


@pytest.fixture(scope="module", params=["insert", "order"])
def made(request):
    return seamline.quiz(TEXT, kind=request.param, seed=1)


def test_the_key_is_the_authors_text_and_no_two_questions_share_one(made):
    wholes = [
        Question(each.segments, each.sentence).filled(each.answer)
        if each.kind == "insert"
        else " ".join(each.sentences[index] for index in each.answer)
        for each in made
    ]
    sources = [
        next(n for n, own in enumerate(prose()) if " ".join(own).startswith(w)) for w in wholes
    ]
    assert len(set(sources)) == len(made) > 1
    assert all(each.kind == "insert" or each.answer != sorted(each.answer) for each in made)


def test_what_it_writes_is_read_back_and_solved(command, made):
    for content in (as_text(made), jsonl(map(vars, made))):
        model = ["--model", "judge"] * (made[0].kind == "insert")
        assert command(made[0].kind, content, *model)[1].endswith(
            f"{len(made)} of {len(made)} right\n"
        )


def test_the_worksheet_has_its_key_on_a_page_of_its_own(made):
    paragraphs = docx.Document(io.BytesIO(as_worksheet(made))).paragraphs
    [key] = [n for n, each in enumerate(paragraphs) if each.paragraph_format.page_break_before]
    assert (paragraphs[key].text, len(paragraphs[key + 1 :])) == ("Answer key", len(made))


def test_a_seed_repeats_a_quiz_and_a_count_is_never_padded(command):
    one, again = (command("quiz", TEXT, "--json", "--count", 1, "--seed", 3) for _ in range(2))
    assert (one, len(records_of(one))) == (again, 1)
    shopping = "Apples are red. Trains are long. Rice is white. Socks are warm.\n\nToo short."
    status, out, errors = command("quiz", shopping, "--count", 5)
    assert (status, out, 'no fair question in "Apples are red."' in errors) == (0, "", True)


def test_a_repeated_paragraph_and_a_list_give_no_question():
    paragraph = " ".join(prose()[0])
    texts = [paragraph, paragraph.upper(), "1. Go on.\n2. Stop.\n3. Wait.\n4. Run."]
    passages = [passage_of(0, {"text": t}, Reading()) for t in texts]
    assert [piece.sentences for piece in quiz_making.pieces_of(passages)] == prose()[:1]


def test_short_paragraphs_are_joined_but_never_across_a_heading_or_a_list():
    one, two = prose()[:2]
    text = "\n\n".join([" ".join(one[:2]), " ".join(one[2:]), "## Next", two[0], "- Go.", *two[1:]])
    passage = passage_of(0, {"text": text}, Reading(format="markdown"))
    assert [piece.sentences for piece in quiz_making.pieces_of([passage])] == [one, two[1:]]


def test_the_sentence_to_insert_is_short_and_holds_no_half_of_a_quotation():
    halves = ['"I lost the hook.', "So I went home.”", "(It was May.", "It was " + "so " * 50]
    assert not any(map(quiz_making.stands_alone, halves))
    assert quiz_making.stands_alone('He said "no" (twice), and Tom’s “yes” was lost.')
    quoted = '"' + prose()[0][0] + '" ' + " ".join(f'"{each}' for each in prose()[0][1:])
    assert seamline.quiz(quoted) == []


def test_an_ordering_question_holds_no_half_of_a_quotation():
    story = ["Nora overslept on Monday.", "She ran to the stop without breakfast."]
    story += ["The bus was already pulling out.", "She waved it down just in time."]
    assert len(seamline.quiz([story], kind="order")) == 1
    assert seamline.quiz([["“" + story[0], *story[1:3], story[3] + "”"]], kind="order") == []


def test_a_question_whose_own_words_look_like_marks_is_dropped():
    segments = ["Take plan [A] first.", "Two.", "Three.", "Four.", ""]
    assert not reads_back(
        seamline.InsertionQuestion("0", "insert", "It rained.", segments, 1, "easier")
    )


@given(st.lists(st.sets(st.integers(0, 3), min_size=1).map(sorted), min_size=1, max_size=6))
def test_keys_are_spread_as_evenly_as_they_can_be(possible):
    def unevenness(keys):
        return sum(count**2 for count in Counter(keys).values())

    keys = quiz_making.spread_keys(possible, random.Random(0))
    assert all(key in own for key, own in zip(keys, possible, strict=True))
    assert unevenness(keys) == min(map(unevenness, product(*possible)))
