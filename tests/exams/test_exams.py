"""Pasted questions. All are model-written."""

import pytest
from support import DATA

from seamline.errors import SeamlineError
from seamline.exams.gapped import gapped_questions
from seamline.exams.insertion import insertion_questions
from seamline.exams.ordering import ordering_questions
from seamline.inputs.gap_requests import filling_of
from seamline.inputs.requests import insertion_of, ordering_of
from seamline.records.settings import Reading

S = ["Rain fell all night.", "The river rose.", "Roads were flooded.", "Schools were shut."]
NEW = "It burst its banks at noon."
WHERE = "Where would the sentence best fit?"
LOOK = "Look at the four squares [■] that indicate where the following sentence could be added."


def pasted(name):
    return (DATA / "pasted" / name).read_text(encoding="utf-8")


def passage(marks):
    return " ".join(f"{sentence} {mark}" for sentence, mark in zip(S, marks, strict=True))


def to_insert(text):
    return [insertion_of(0, question.fields, Reading()) for question in insertion_questions(text)]


def to_order(text):
    return [ordering_of(0, question.fields, Reading()) for question in ordering_questions(text)]


def to_fill(text):
    return [filling_of(0, question.fields, Reading()) for question in gapped_questions(text)]


def listed(labels, between="\n"):
    return between.join(f"{label} {sentence}" for label, sentence in zip(labels, S, strict=True))


SQUARES, LETTERS = passage("■■■■"), passage(["[A]", "[B]", "[C]", "[D]"])
INSERTIONS = [
    f"{SQUARES}\n\n{LOOK}\n\n{NEW}\n\n{WHERE}",
    f"{SQUARES}\n{LOOK} {NEW} {WHERE} Click on a square [■] to add the sentence.",
    f"Question 9\n{LOOK}\n**{NEW}**\n{WHERE}\n\nFloods\n\n{SQUARES}",
    f"12. Choose the best place for this sentence: “{NEW}”\n\n{LETTERS}\n\n(A) (B) (C) (D)",
    f"Insert the following sentence.\n{NEW}\n{LETTERS}\nA. [A]\nB. [B]\nC. [C]\nD. [D]",
    f"{LETTERS}\n\nSentence: {NEW}",
    f"{NEW}\n\n{passage(['( ① )', '( ② )', '( ③ )', '( ④ )'])}\n* bank: 둑 ** shut: 닫다",
    f"다음 문장이 들어갈 곳은?\n{NEW}\n{passage('①②③④')}\n① ② ③ ④",
    f"{LOOK.upper()}\n\n{NEW}\n\n"
    + LETTERS.replace("river ", "river\n").replace("[B] ", "[B]\n\n"),
    f"Directions: Read the passage.\n\n{passage(['[13A]', '[13B]', '[13C]', '[13D]'])}\n\n"
    f"13. Where does the following sentence best fit in paragraph 2?\n{NEW}\n"
    "○ Option A\n○ Option B",
]


@pytest.mark.parametrize("text", INSERTIONS)
def test_an_insertion_question_is_read_however_it_is_laid_out(text):
    for typed in (text, f"\n  {text}\n\n".replace("\n", " \r\n")):
        [request] = to_insert(typed)
        assert request.question == ([*S, ""], NEW)


@pytest.mark.parametrize("text", INSERTIONS)
def test_a_file_of_many_insertion_questions_gives_each_with_its_key(text):
    requests = to_insert("\n\n".join([text] * 3))
    assert [request.question for request in requests] == [([*S, ""], NEW)] * 3
    keyed = to_insert(f"{text}\nAnswer: second\n\n{text}\n\nKey: 4th")
    assert [request.answer for request in keyed] == [1, 3]


def test_the_examples_are_told_apart_in_one_file():
    names = ["toefl-sentence-below.txt", "toefl-sentence-above.txt", "boxed-sentence.txt"]
    alone = [request.question for name in names for request in to_insert(pasted(name))]
    assert [(question.missing[:12], question.slots) for question in alone] == [
        *[("This slowing", 4)] * 2,
        ("Printed maps", 5),
    ]
    assert alone[0] == alone[1]
    assert [request.question for request in to_insert("\n".join(map(pasted, names)))] == alone


def test_a_doubt_about_the_sentence_is_an_error():
    with pytest.raises(SeamlineError, match=r"could be .* give it with --sentence"):
        to_insert(f"It was May.\n\n{NEW}\n\n{LETTERS}")


TELL = "Put the sentences in the correct order."


@pytest.mark.parametrize(
    "labels",
    [
        "A. B. C. D.",
        "(a) (b) (c) (d)",
        "P: Q: R: S:",
        "1. 2. 3. 4.",
        "(i) (ii) (iii) (iv)",
        "[C] [A] [D] [B]",
        "① ② ③ ④",
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
@pytest.mark.parametrize("opening", [f"{TELL}\n", f"7. {TELL}\n\n", f"{TELL} "])
def test_items_are_found_by_their_labels(labels, between, opening):
    text = opening + listed(labels.split(), between)
    requests = to_order(f"{text}\n\n{text}")
    for request in requests:
        assert request.readings == S
        assert request.labels == [label.strip("()[].:") for label in labels.split()]
        assert (request.first, request.last, request.options) == (None, None, None)
    assert len(requests) == 2


@pytest.mark.parametrize(
    ("instruction", "first"),
    [
        (f"{TELL} Begin with C.", 2),
        (f"{TELL} Start with sentence (b).", 1),
        ("Put the sentences in order, beginning with D", 3),
        (f"{TELL} Begin with the earliest.", None),
    ],
)
def test_an_instruction_may_name_the_first_sentence(instruction, first):
    [request] = to_order(f"{instruction}\n{listed(['A.', 'B.', 'C.', 'D.'])}")
    assert (request.readings, request.first) == (S, first)


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("(a) BDAC (b) DCBA", ["(a)", "(b)"]),
        ("A. B-D-A-C\nB. D-C-B-A", ["A", "B"]),
        ("(A) B, D, A, C   (B) D, C, B, A   (C) None of these", ["(A)", "(B)"]),
        ("Options:\n1) B → D → A → C\n2) D → C → B → A", ["1)", "2)"]),
        ("① (B) - (D) - (A) - (C)\n② (D) - (C) - (B) - (A)", ["①", "②"]),
        ("①(B)(D)(A)(C) ②(D)(C)(B)(A)", ["①", "②"]),
        ("The proper sequence should be:\na) bdac\nb) dcba", ["a)", "b)"]),
        ("B D A C\nD C B A", [None, None]),
    ],
)
def test_options_are_read_in_any_style(options, names):
    [request] = to_order(f"{listed(['A.', 'B.', 'C.', 'D.'])}\n{options}\nAnswer: DCBA")
    assert (request.options, request.option_names) == ([[1, 3, 0, 2], [3, 2, 1, 0]], names)
    assert (request.readings, request.answer) == (S, [3, 2, 1, 0])


@pytest.mark.parametrize("ends", [("S1:", "S6:"), ("S1.", "S6."), ("1.", "6."), ("S1", "S6")])
@pytest.mark.parametrize("key", ["(b)", "Option B", "SRQP", "(b) SRQP"])
def test_given_ends_stay_where_they_are(ends, key):
    items = listed(["P.", "Q.", "R.", "S."])
    text = (
        f"{ends[0]} It was May.\n{items}\n{ends[1]} Then it dried.\n(a) QSPR (b) SRQP\nAns: {key}"
    )
    [request] = to_order(text)
    assert request.readings == ["It was May.", *S, "Then it dried."]
    assert (request.first, request.last, request.answer) == (0, 5, [0, 4, 3, 2, 1, 5])


def test_blocks_stay_whole_after_their_opening():
    [request] = to_order(pasted("blocks-with-options.txt").replace("only grew, ", "only grew,\n"))
    assert ([len(block) for block in request.blocks], request.first) == ([1, 2, 2, 2], 0)
    assert (request.labels, request.options[3]) == ([None, *"ABC"], [0, 3, 1, 2])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(S),
        f"{' '.join(S)}\n\n{listed(['1.', '2.', '3.', '4.'])}",
        "1. Read the passage twice.\n2. Put the sentences in order.\n3. Hand it in.",
        "Put the kettle on.\nRead the label.\nWhere did the order go?",
        "The order was given at dawn.\nThe men marched.",
        "J. Lee came by. It was late. A. Jones waved.",
    ],
)
def test_ordinary_text_is_no_exam(text):
    assert to_order(text) == []


@pytest.mark.parametrize(
    ("end", "message"),
    [
        ("(a) BDAC (b) DCB", "does not name each of A, B, C, D"),
        ("Answer: BDA", "does not name each"),
    ],
)
def test_an_option_or_a_key_that_cannot_be_read_is_an_error(end, message):
    with pytest.raises(SeamlineError, match=message):
        to_order(f"{listed(['A.', 'B.', 'C.', 'D.'])}\n{end}")


@pytest.mark.parametrize(
    "answer",
    ["CAB", "c-a-b", "(C) → (A) → (B)", "2,0,1", "3 1 2", 312, ["C", "A", "B"], [S[2], *S[:2]]],
)
def test_an_order_is_graded_in_any_spelling(answer):
    assert ordering_of(0, {"sentences": S[:3], "answer": answer}, Reading()).answer == [2, 0, 1]


@pytest.mark.parametrize("answer", ["CAA", "Paris", 2, "", {"a": 1}, True, [0, "B"], "ABCD"])
def test_any_other_key_is_refused(answer):
    with pytest.raises(SeamlineError, match="the answer"):
        ordering_of(0, {"sentences": S[:3], "answer": answer}, Reading())


@pytest.mark.parametrize(
    "gap",
    [
        *["({}) ______", "__{}__", "___({})___", "[{}]", "{} ..........", "____ ({})", "______"],
        *["{}", "({}) . . . . . ."],
    ],
)
@pytest.mark.parametrize("label", ["{}. ", "({}) ", "{} ", "{}\t"])
@pytest.mark.parametrize("is_above", [False, True])
def test_a_gapped_text_is_read_however_it_is_laid_out(gap, label, is_above):
    body = f"A storm came in 1987. {gap.format(36)} We left.\n\n{gap.format(37)} It was over."
    candidates = "\n".join(label.format(letter) + s for letter, s in zip("ABCD", S, strict=True))
    parts = [body, candidates][:: -1 if is_above else 1]
    text = "\n\n".join(
        ["Two sentences have been removed from the text.", *parts, "Answer: 36 C, 37 A"]
    )
    requests = to_fill(f"{text}\n\n{text}")
    for request in requests:
        assert request.slots.segments == ["A storm came in 1987.", "We left.", "It was over."]
        assert (request.candidates, request.answer) == (S, [2, 0])
        assert (
            request.slots.filled({0: "X.", 1: "Y."})
            == "A storm came in 1987. X. We left.\n\nY. It was over."
        )
    assert len(requests) == 2


def test_neither_a_lists_number_nor_an_answer_sheet_is_a_gap():
    body = "A storm came. ___36___\n1. We left. ___37___\n2. ___38___\nIt was over."
    [request] = to_fill(f"{body}\n{listed(['A.', 'B.', 'C.', 'D.'])}\n36.____ 37.____ 38.____")
    assert request.slots.segments == ["A storm came.", "1. We left.", "2.", "It was over."]


@pytest.mark.parametrize(
    "key",
    ["정답 ③", "정답: 3번", "Ans. (3)", "The correct answer is ③ because it names the river."],
)
def test_a_key_is_read_however_it_is_worded(key):
    [request] = to_insert(f"{WHERE}\n\n{NEW}\n\n{passage('①②③④')}\n\n{key}")
    assert request.answer == 2


@pytest.mark.parametrize(
    "sentence",
    ["In the following years, settlers were given land.", "Look at the square from the tower."],
)
def test_a_sentence_with_an_instructions_words_stays_in_the_passage(sentence):
    [request] = to_insert(f"{LOOK}\n\n{NEW}\n\n{sentence} {passage('■■■■')}")
    assert request.slots.segments[0].startswith(sentence)


@pytest.mark.parametrize(
    "marks",
    [
        [f"___({n})___." for n in range(1, 5)],
        [f"__{n}__" for n in range(1, 5)],
        [f"({n})_____" for n in range(1, 5)],
        [f"____ [{letter}]" for letter in "ABCD"],
        [rf"\_\_\_{letter}\_\_\_" for letter in "ABCD"],
        ["(I)", "(II)", "(III)", "(IV)"],
        [f"(Option {n})" for n in range(1, 5)],
        ["______"] * 4,
        ["*"] * 4,
        ["(*)"] * 4,
    ],
    ids=lambda marks: marks[0],
)
@pytest.mark.parametrize("label", ["", "Paragraph: ", "Passage:\n"])
def test_slots_may_be_blanks_or_stars(marks, label):
    text = f"{WHERE}\nSentence: {NEW}\n{label}{passage(marks)}"
    for typed in (text, text.replace(". *", ".*")):
        assert [request.question for request in to_insert(typed)] == [([*S, ""], NEW)]


@pytest.mark.parametrize(
    "text", ["*Go.* *Stop.* *Wait.* Run.", "It rose.* It fell.* We left.", "* Go.\n* Stop.\n* Run."]
)
def test_emphasis_footnotes_and_bullets_are_no_slots(text):
    assert "".join(insertion_of(0, {"text": text}, Reading(), NEW).slots.segments).count("*") > 1


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ("A. Option 4\nB. Option 1\nC. Option 2\nD. Option 3", "D"),
        ("a) 4, b) 1, c) 2, d) 3, e) None of these", "d"),
        ("A - Location 4\nB - Location 1\nC - Location 2\nD - Location 3", "D"),
        ("Options: 1. Option 4 2. Option 1 3. Option 2 4. Option 3", "4"),
        ("F. Point 4\nG. Point 1\nH. Point 2\nJ. Point 3", "J"),
        ("(a) 4 (b) 1 (c) 2 (d) 3", "(d)"),
        ("1. Position 4\n2. Position 1\n3. Position 2\n4. Position 3", "4"),
        ("A) the fourth square\nB) first\nC) second\nD) third", "D) third"),
    ],
)
@pytest.mark.parametrize("marks", [["(1)", "(2)", "(3)", "(4)"], "■■■■"])
def test_options_may_name_the_slots_in_another_order(options, key, marks):
    [request] = to_insert(f"{WHERE}\n{NEW}\n{passage(marks)}\n{options}\nAnswer: {key}")
    assert (request.question, request.answer) == (([*S, ""], NEW), 2)
    assert "".join(request.option_names).upper() in ("BCDA", "2341", "GHJF")


def test_options_that_cannot_be_read_are_not_passed_over():
    with pytest.raises(SeamlineError, match="cannot be read"):
        to_insert(f"{WHERE}\n{NEW}\n{LETTERS}\nD C B A\nAnswer: B")


def test_a_key_that_could_be_an_option_or_its_text_is_refused():
    options = "1. Option 4\n2. Option 1\n3. Option 2\n4. Option 3"
    with pytest.raises(SeamlineError, match="could be option 3, or the text of option 4"):
        to_insert(f"{WHERE}\n{NEW}\n{SQUARES}\n{options}\nAnswer: Option 3")


NUMBERED = listed(["[1]", "[2]", "[3]", "[4]"], " ")


def test_options_beside_numbered_sentences_are_the_slots():
    options = "A) before sentence 1.\nB) after sentence 1.\nC) after sentence 2.\n"
    options += "D) after sentence 4.\nAnswer: C"
    [request] = to_insert(f"{NUMBERED}\n\n{WHERE}\n{NEW}\n{options}")
    assert request.question == (["", S[0], S[1], f"{S[2]} {S[3]}", ""], NEW)
    assert (request.labels, request.answer) == (list("ABCD"), 2)


@pytest.mark.parametrize("read", [to_insert, to_order, to_fill])
@pytest.mark.parametrize(
    ("instruction", "kind"),
    [
        ("To make this paragraph most logical, sentence 3 should be placed", "where to move"),
        ("Where should Sentence (2) go?", "where to move"),
        ("What is the best placement for sentence 4?", "where to move"),
        ("Which sentence should be moved to improve the paragraph?", "where to move"),
        ("Cross out the sentence that is off topic.", "odd one out"),
        ("Find the sentence that disrupts the unity of the paragraph.", "odd one out"),
        ("Pick the odd one out.", "odd one out"),
        ("Which sentence doesn't belong in the story?", "odd one out"),
        ("Find the irrelevant sentence in the text below.", "odd one out"),
        ("Three of these can be put together to form a paragraph.", "odd one out"),
        ("다음 글에서 전체 흐름과 관계 없는 문장은?", "odd one out"),
    ],
)
def test_a_kind_that_is_not_answered_is_refused_by_name(read, instruction, kind):
    for text in (f"{NUMBERED}\n\n{instruction}", f"{instruction}\n{listed('①②③④')}"):
        with pytest.raises(SeamlineError, match=f"{kind}.* does not answer"):
            read(text)


@pytest.mark.parametrize(
    "instruction",
    [
        "Pick the sentence that is not part of the paragraph.",
        "One of the sentences below is extra. Put the others in order.",
        f"{TELL} There is one sentence you do not need.",
        "Four sentences form a coherent paragraph. Which one does not?",
    ],
)
def test_no_order_is_given_of_sentences_of_which_one_is_spare(instruction):
    with pytest.raises(SeamlineError, match="odd one out"):
        to_order(f"{instruction}\n{listed(['1.', '2.', '3.', '4.'])}")


def test_an_option_is_never_taken_for_the_sentence_to_insert():
    with pytest.raises(SeamlineError, match="names no slot"):
        to_insert(f"{NUMBERED}\n\nWhat should the writer do?\nA) Leave it.\nB) Swap the two.")


def test_a_story_about_an_odd_one_out_is_no_such_question():
    items = "1. Ben was the odd one in his class.\n2. He did not mind.\n3. He had a dog."
    assert len(to_order(f"{TELL}\n{items}")[0].sentences) == 3


@pytest.mark.parametrize("opening", ["● ", "* ", "•", "- ", "①", "1. ", "2) "])
@pytest.mark.parametrize("space", [" ", "   ", "\u3000\u3000"])
def test_numbered_gaps_are_found_after_bullets_and_beside_lists(opening, space):
    body = f"Pack early.{space}41{space}It took 12 days.\n{opening}{space}42{space}\n"
    body += f"Lists help.\n②Roll your socks.{space}43\nyou save room."
    [request] = to_fill(f"{body}\n{listed(['A.', 'B.', 'C.', 'D.'])}")
    assert request.slots.labels == ["41", "42", "43"]
    assert all(kept in " ".join(request.slots.segments) for kept in (opening.strip(), "②", "12"))


def test_gaps_whose_numbers_skip_one_are_refused():
    body = "①Pack early.  41  Lists help.\n②Roll your socks.  43  You save room."
    with pytest.raises(SeamlineError, match="numbered 41, 43, which skips"):
        to_fill(f"{body}\n{listed(['A.', 'B.', 'C.', 'D.'])}")


@pytest.mark.parametrize("fields", [{"first": "Z"}, {"last": "Rain fel."}, {"options": ["ABX"]}])
def test_a_mistyped_constraint_is_an_error(fields):
    with pytest.raises(SeamlineError, match=r"`first` must|`last` must|the option"):
        ordering_of(0, {"sentences": S[:3], **fields}, Reading())
