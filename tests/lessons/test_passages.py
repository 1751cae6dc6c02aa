"""Which passages and forms are proposed. No model takes part."""

import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, prose

from seamline.decoding.structured import OrderScores
from seamline.inputs.passages import passage_of
from seamline.lessons import wording
from seamline.lessons.heading import DEFAULT_TITLE, heading_of
from seamline.lessons.judged import JudgedQuestion
from seamline.lessons.printed import printed
from seamline.lessons.proposals import proposals_in
from seamline.lessons.questions import by_version
from seamline.lessons.sections import articles_of, stands_alone
from seamline.lessons.versions import on_sheets, spread_keys
from seamline.records.settings import Reading

ARTICLE = (DATA / "lessons/article.md").read_text(encoding="utf-8")


def read(*texts):
    return [passage_of(0, {"text": text}, Reading(format="markdown")) for text in texts]


def sections(*texts):
    return [section for article in articles_of(read(*texts)) for section in article]


def shown(sentences):
    return [sentence.shown for sentence in sentences]


def proposals(kind, slots=4, least_forms=1, text=ARTICLE):
    return [p for part in sections(text) for p in proposals_in(part, [kind], slots, least_forms)]


def forms_of(proposal):
    rivals = len(proposal.passage) - 1 if proposal.kind == "insert" else 1
    return proposal.forms(dict.fromkeys(range(rivals), 5.0), 4.0, random.Random(0))


def test_a_section_runs_across_paragraphs_and_pictures_but_not_a_heading_or_a_list():
    one, two = prose()[:2]
    blocks = [" ".join(one[:2]), "![](a.png)", " ".join(one[2:]), "## Next", two[0], "- Go."]
    found = sections("\n\n".join([*blocks, *two[1:]]))
    assert list(map(shown, found)) == [one, two[:1], two[1:]]


def test_no_passage_opens_with_the_sentence_that_concludes_a_paragraph():
    last = "Work has started at the selected site."
    [short] = sections(f"Chile gets a telescope. {last}")
    [long] = sections(f"Chile gets a telescope. Seven mirrors were cast. {last}")
    assert [sentence.can_open for sentence in short] == [True, True]
    assert [sentence.can_open for sentence in long] == [True, True, False]


def test_a_repeated_paragraph_a_list_and_a_sentence_with_marks_are_left_out():
    paragraph = " ".join(prose()[0])
    listed = "1. Go on.\n2. Stop.\n3. Wait.\n4. Run."
    found = sections(paragraph, paragraph.upper(), listed, "Take plan [A] first. Sign on ____.")
    assert list(map(shown, found)) == prose()[:1]


def test_long_paragraphs_on_other_subjects_are_not_joined():
    made = proposals("insert", text=(DATA / "prose.txt").read_text())
    assert made
    assert all(not s.ends_paragraph for proposal in made for s in proposal.passage[:-1])


@pytest.mark.parametrize(
    "sentence",
    [
        "These laws were repealed in 1846.",
        "However, nobody came.",
        "The king, however, stayed away.",
        "“But why should we go?” asked Tom.",
        "In 1990, she moved to Leeds.",
        "Many of those ships sank.",
        "Another reason is cost.",
        "“We are ruined,” he said.",
        "It was too heavy.",
        "I don't think you are going to do that next time.",
        "Exactly.",
        "In response, the union called a strike.",
        "As we do, the cost will fall.",
        "Yes, the vote was close.",
        "We never really measured that.",
    ],
)
def test_a_sentence_that_points_back_is_known(sentence):
    assert wording.points_back(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Bees visit flowers such as clover.",
        "It is hard to keep bees.",
        "This year, the harvest failed.",
        "Those who keep bees are often stung.",
        "When Mia planted a seed, she watered it.",
        "First aid saves lives.",
        "No bee flies at night.",
        "In response to heat, bees fan the hive.",
        "No. 10 is the prime minister's house.",
        "Farmers know that bees sting.",
    ],
)
def test_a_sentence_that_can_open_a_passage_is_known(sentence):
    assert not wording.points_back(sentence)


def test_no_passage_opens_by_pointing_back_or_ends_on_a_question_or_inside_a_quotation():
    text = (
        "These laws were harsh. Farmers hated the new tax. Bread grew dear in the towns. Riots "
        "spread across the north. What could the king do? “Nobody will starve here. Ships are on "
        "the way,” said the king. Grain arrived in the spring."
    )
    passages = [shown(proposal.passage) for proposal in proposals("insert", text=text)]
    assert {passage[0].split()[0] for passage in passages} == {"Farmers", "Bread", "Riots", "What"}
    assert {passage[-1].split()[0] for passage in passages} == {"Ships", "Grain"}


def test_a_sentence_to_move_is_of_a_middling_length_and_holds_no_half_of_a_quotation():
    unfit = ['"I lost the hook.', "So I went home.”", "(It was in May.", "Why not?", "So " * 51]
    assert not any(map(stands_alone, [*unfit, "The cell is shown in Figure 3."]))
    assert stands_alone('He said "no" (twice), and Tom’s “yes” was lost.')


def test_a_sentence_that_starts_in_lower_case_stays_in_place_unless_a_name_is_spelt_so():
    assert not any(map(stands_alone, ["the cell then divides.", "however, it grew back."]))
    assert all(map(stands_alone, ["pH falls in the night.", "p53 stops the cycle here."]))


def test_the_source_of_a_quotation_stays_in_place():
    assert not any(map(stands_alone, ["- Chapter 2 of the handbook.", "—Mark Twain, in a letter."]))
    assert stands_alone("-40 degrees is the same on both scales.")


def test_a_sentence_that_follows_the_first_mention_of_its_subject_needs_no_reading():
    sentences = [
        "Rome had roads.",
        "It also had aqueducts.",
        "Aqueducts carry water.",
        "Few stand.",
    ]
    assert wording.follows_first_mention(sentences, 2)
    assert not wording.follows_first_mention(sentences, 3)
    assert not wording.follows_first_mention(["Aqueducts are old.", *sentences], 3)


@pytest.mark.parametrize(
    ("kind", "slots"), [("insert", 4), ("insert", 5), ("order", 4), ("blocks", 4)]
)
def test_every_form_restores_the_authors_text_and_has_a_key_of_its_own(kind, slots):
    made = proposals(kind, slots, least_forms=2)
    assert len(made) > 5
    for proposal in made[::3]:
        forms = forms_of(proposal)
        assert len({str(form.answer) for form in forms}) == len(forms) >= 2
        for form in forms:
            paragraphs = [
                " ".join("".join(run.text for run in sentence.runs) for sentence in sentences)
                for sentences in printed(1, form).restored
            ]
            assert " ".join(paragraphs) == " ".join(shown(proposal.passage))
            if kind == "insert":
                assert "\n\n".join(paragraphs) in ARTICLE  # with its breaks
                assert len(form.segments) == slots + 1
            else:
                assert form.answer != sorted(form.answer)


def test_an_order_need_only_beat_those_that_begin_with_the_sentence_that_is_named():
    rng = np.random.default_rng(0)
    for proposal in proposals("order"):
        size = len(proposal.passage)
        scores = OrderScores(*rng.normal(size=(3, size, size)))
        orders = {tuple(answer.order) for answer in proposal.wrong_answers(scores)}
        assert (len(orders), {order[0] for order in orders}) == (5, {0})
        assert tuple(range(size)) not in orders
        for form in forms_of(proposal):
            question = printed(1, form)
            named = question.instruction.removesuffix(".").split()[-1]
            assert question.items[named] == proposal.passage[0].shown


def test_the_side_of_a_paragraph_break_does_not_show_the_true_slot():
    sides = Counter()
    for proposal in proposals("insert"):
        form = forms_of(proposal)[0]
        for slot, (before, after) in enumerate(pairwise(form.segments)):
            if before.endswith("\n\n") or after.startswith("\n\n"):
                sides[slot == form.answer, before.endswith("\n\n")] += 1
    assert len(sides) == 4


@pytest.mark.parametrize("count", [2, 3, 4])
def test_versions_are_labelled_and_each_question_changes_its_key(count):
    chosen = [proposals(kind, least_forms=2)[0] for kind in ("insert", "order", "blocks")]
    found = [JudgedQuestion(p.kind, forms_of(p), [], [5.0], True) for p in chosen]
    sheets = by_version(on_sheets(found, count))
    assert list(sheets) == list("ABCD"[:count])
    for sheet, following in pairwise(sheets.values()):
        assert all(a.answer != b.answer for a, b in zip(sheet, following, strict=True))


def test_a_version_whose_keys_have_run_out_orders_its_questions_anew():
    chosen = [p for p in proposals("insert", least_forms=2) if len(forms_of(p)) == 2]
    found = [
        JudgedQuestion("insert", forms_of(p), [], [5.0], True) for p in (chosen[0], chosen[-1])
    ]
    sheets = by_version(on_sheets(found, 4)).values()
    assert len({str([(q.id, q.answer) for q in sheet]) for sheet in sheets}) == 4


@given(st.lists(st.sets(st.integers(0, 3), min_size=1).map(sorted), min_size=1, max_size=6))
def test_keys_are_spread_as_evenly_as_they_can_be(possible):
    def unevenness(keys):
        return sum(count**2 for count in Counter(keys).values())

    keys = spread_keys(possible, random.Random(0))
    assert all(key in options for key, options in zip(keys, possible, strict=True))
    assert unevenness(keys) == min(map(unevenness, product(*possible)))


def test_the_title_is_the_users_or_the_articles_and_the_source_names_no_folder():
    own = "The village that moved its river"
    assert heading_of(read(ARTICLE), "/home/ana/fen.md") == (own, "fen.md")
    assert heading_of(read(ARTICLE), "fen.md", "Week\n3") == ("Week 3", f"{own}, fen.md")
    assert heading_of(read(ARTICLE), "fen.md", source="The Post") == (own, "The Post")
    assert heading_of(read("It rained.\n\n# Later\n\nIt dried.")) == (DEFAULT_TITLE, "")
