"""Text as people bring it, through the command line and the shipped models."""

import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, jsonl, records_of, stories

import seamline
from seamline.errors import SeamlineError
from seamline.exams.gapped import gapped_questions
from seamline.exams.insertion import insertion_questions
from seamline.exams.ordering import ordering_questions
from seamline.inputs.requests import insertion_of, ordering_of
from seamline.records.settings import Reading

FAST = ["--model", "fast"]
STORY = stories(1)[0]
SAVED = [
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: ("\n" + text.replace("\n", "  \n")).encode("utf-8-sig"),
]


def pasted(name):
    return (DATA / "pasted" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("verb", "name", "answer"),
    [
        ("insert", "toefl-sentence-below.txt", "> 2 "),
        ("insert", "toefl-sentence-above.txt", "> B "),
        ("insert", "boxed-sentence.txt", "> ③ "),
        ("order", "blocks-with-options.txt", "Answer: option ④, C A B"),
        ("order", "jumble-fixed-ends.txt", "Answer: option (a), Q S P R"),
        ("order", "key-as-text.jsonl", "2 of 2 right"),
        ("fill", "gapped-text.txt", "Not used: B"),
    ],
)
def test_a_pasted_question_is_answered_in_its_own_terms(command, verb, name, answer):
    status, out, errors = command(verb, pasted(name), name=name)
    assert (status, answer in out) == (0, True), out
    assert ("set aside as instruction" in errors) == name.endswith(".txt")
    found = [command(verb, save(pasted(name)), "--json", *FAST, name=name)[1] for save in SAVED]
    assert found == [command(verb, pasted(name), "--json", *FAST, name=name)[1]] * 2


def test_the_python_interface_reads_pasted_questions_too():
    found = seamline.order(pasted("jumble-fixed-ends.txt"), model="fast", top=9)
    assert (found.labels, found.option, found.order[::5]) == (list("QSPR"), 0, [0, 5])
    assert sum(each.probability for each in found.alternatives) == pytest.approx(1)
    assert len(found.alternatives) == 4
    assert len(seamline.insert(pasted("boxed-sentence.txt"), model="fast").probabilities) == 5
    assert seamline.fill(pasted("gapped-text.txt")).chosen == [2, 3, 0]
    assert seamline.split("Dr. Lee left.He ran.") == ["Dr. Lee left.", "He ran."]


def test_fill_uses_each_candidate_once_whatever_their_order(command):
    segments, candidates = [STORY[0], STORY[2], STORY[4]], [STORY[3], "Gold is heavy.", STORY[1]]
    records = [
        {"segments": segments, "candidates": each} for each in (candidates, candidates[::-1])
    ]
    one, other = records_of(command("fill", jsonl(records), "--json"))
    assert (one["chosen"], other["chosen"], one["text"]) == ([2, 0], [0, 2], " ".join(STORY))
    assert [row[::-1] for row in other["probabilities"]] == one["probabilities"]
    few = command("fill", jsonl([{"segments": segments, "candidates": candidates[:1]}]))
    assert "2 gaps, but only 1 candidates" in few[2]


def test_flags_and_fields_constrain_the_search(command):
    text = "\n".join(STORY)
    [flagged] = records_of(
        command("order", text, "--json", "--first", 5, "--last", 1, "--top", 9, *FAST)
    )
    assert {(each["order"][0], each["order"][-1]) for each in flagged["alternatives"]} == {(4, 0)}
    assert flagged["alternatives"][0] == {
        "order": flagged["order"],
        "probability": flagged["confidence"],
    }
    records = [
        {"sentences": STORY, "first": 4, "last": 0},
        {"sentences": STORY, "options": [[4, 3, 2, 1, 0]]},
    ]
    pinned, only = records_of(command("order", jsonl(records), "--json", *FAST))
    assert (pinned["order"], "alternatives" in pinned) == (flagged["order"], False)
    assert (only["order"], only["option"], only["confidence"]) == ([4, 3, 2, 1, 0], 0, 1)


@pytest.mark.parametrize(
    "text",
    [
        pasted("citations.txt").strip(),
        "Bees gather nectar.[1] They store it.[2]",
        "Bees need (a) nectar and (b) pollen. They fly.",
    ],
)
def test_what_only_looks_like_a_mark_is_kept_and_named(command, text):
    outcome = command("insert", text, "--sentence", "It dries.", "--json", *FAST)
    filled = records_of(outcome)[0]["text"]
    assert [s for s in seamline.split(filled) if s != "It dries."] == seamline.split(text)
    assert "are kept as text" in outcome[2]


def test_a_bare_key_is_counted_as_its_file_shows_or_as_the_flag_says(command):
    content, name = pasted("key-by-square.csv"), "a.csv"
    status, out, errors = command("insert", content, *FAST, name=name)
    assert (status, out, "--keys-from 0 or --keys-from 1" in errors) == (2, "", True)
    assert "1 of 1 right" in command("insert", content, "--keys-from", 1, *FAST, name=name)[1]
    assert "the answer is 3" in command("insert", content, "--keys-from", 0, *FAST, name=name)[1]
    row = content.splitlines()[-1].removesuffix("2")
    assert "(right)" in command("insert", f"{content}{row}4\n", *FAST, name=name)[1]
    assert "the answer is 3" in command("insert", f"{content}{row}0\n", *FAST, name=name)[1]
    assert command("insert", f"{content}{row}0\n{row}4\n", *FAST, name=name)[0] == 2


def test_the_answer_is_given_as_the_option_that_names_its_slot(command):
    text = "Rain fell all night. (1) The river rose. (2) Roads were flooded. (3) We left. (4)"
    question = f"Sentence: It burst its banks at noon.\n{text}\n"
    every = f"{question}(a) Option 3 (b) Option 4 (c) Option 2 (d) Option 1\nAnswer: (c)"
    assert "Answer: option c, slot 2\n(right)" in command("insert", every, *FAST)[1]
    [some] = records_of(command("insert", f"{question}A. Option 4\nB. Option 3", "--json", *FAST))
    assert some["option"] == {3: "A", 2: "B"}[some["slot"]]
    assert (some["probabilities"][:2], sum(some["probabilities"])) == ([0, 0], pytest.approx(1))


@pytest.mark.parametrize("column", ["Answer key", "correct_answer", "Key", "Solution"])
def test_a_key_is_graded_whatever_its_column_is_called(command, column):
    content = jsonl([{"sentences": STORY, column: "1 2 3 4 5"}])
    assert re.search(r"[01] of 1 right", command("order", content, *FAST)[1])


def test_a_cut_text_is_refused_with_its_line(command):
    status, out, errors = command("order", pasted("unquoted-comma.csv"), name="a.csv")
    assert (status, out, "line 2: a sentence is cut at the comma" in errors) == (2, "", True)


def test_marks_may_run_on_through_paragraphs_whose_breaks_stay(command):
    text = "Rain fell. [A] The river rose. [B]\n\nRoads shut. [C] It dried. [D]"
    [found] = records_of(command("insert", text, "--sentence", "It burst.", "--json", *FAST))
    assert (len(found["probabilities"]), found["text"].count("\n\n")) == (4, 1)


def test_another_language_and_control_characters_are_met_safely(command):
    text = "Le chat dort sur le canapé rouge. Il rêve \x1b[2J de souris toute la journée."
    _, out, errors = command("order", f"Put the \x1b[1m sentences in order.\n{text}", *FAST)
    assert "does not seem to be English" in errors
    assert ("\x1b" in out + errors, r"\x1b[2J" in out) == (False, True)


WORDS = [
    "Bees hum.",
    "they fly",
    "US$40",
    "A$60.",
    "[1]",
    "[2]",
    "(a)",
    "(b)",
    "Dr.",
    '"Go!"',
    "well-",
    "…",
    "é",
    "\x1b",
    "*",
    "1.",
    "B.",
]
SPACES = [" ", " ", "  ", "\n", "\n\n", "\r\n", "\xa0", ""]
TEXTS = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from(SPACES)).map("".join), min_size=1, max_size=14
).map("".join)


@given(TEXTS)
def test_the_output_differs_from_any_text_only_by_the_change_that_was_asked_for(text):
    sentences = ordering_of(0, {"text": text}, Reading()).sentences
    assert "".join("".join(sentences).split()) == "".join(text.split())
    slots = insertion_of(0, {"text": text}, Reading(marks="none"), "§").slots
    for slot, places in enumerate(slots.places):
        for side in range(len(places)):
            before, after = slots.filled({slot: "§"}, side).split("§")
            # At most one space or line break comes with it, on either side.
            cuts = [(before[: len(before) - a], after[b:]) for a in range(3) for b in range(3)]
            assert text.strip() in {(head + tail).strip() for head, tail in cuts}
            assert "".join(before.split()) == "".join("".join(slots.segments[: slot + 1]).split())


def test_no_scramble_of_an_exam_ends_in_anything_but_a_result_or_a_message():
    pieces = [
        part
        for path in sorted(DATA.glob("pasted/*.txt"))
        for part in re.split(r"(?<=[.\n)])", path.read_text(encoding="utf-8"))
    ]
    pieces += [
        "Answer: B\n",
        "\nAnswer key\n",
        "1. ",
        "\n",
        "\n\n",
        "S1: ",
        "(",
        "①",
        "---\n",
        "____",
    ]
    readers = [
        ordering_questions,
        gapped_questions,
        *(lambda t, s=s: insertion_questions(t, s) for s in ("It rained.", None)),
    ]
    rng, read = random.Random(0), 0
    for _ in range(1500):
        start = rng.randrange(len(pieces))
        chosen = pieces[start : start + rng.randrange(30)]
        for _ in range(rng.randrange(4)):
            chosen.insert(rng.randint(0, len(chosen)), rng.choice(pieces))
        for reader in readers:
            try:
                read += len(json.dumps([each.fields for each in reader("".join(chosen))])) > 2
            except SeamlineError:
                continue
    assert read > 100
