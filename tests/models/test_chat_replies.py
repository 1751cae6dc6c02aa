"""The replies here are model-written, in the ways that chat models answer."""

import pytest

from seamline.models.insertion.chat_replies import CUT, read_slot
from seamline.text.question import Question

QUESTION = Question(
    ["", "Bees live in hives.", "They make honey.", "We eat it.", ""], "It is sweet."
)


@pytest.mark.parametrize(
    ("number", "reply", "slot"),
    [
        (1, "B", 1),
        (1, "**C.** They make honey", 2),
        (1, "The answer is:\n\nD", 3),
        (1, "The answer is A because it opens the paragraph.", 0),
        (1, "The best insertion point for the given sentence is before sentence [C]. [A] Bees", 2),
        (2, 'The sentence "It is sweet." fits best after the sentence [C] in the paragraph.', 2),
        (2, "I would choose (B), since bees come first.", 1),
        (2, "A sentence like that could go anywhere.", None),
        (2, "The answer is A/B/C/D.", None),
        (2, "The answer is E.", None),
        (2, "Either [B] or [C].", None),
        (2, "[A] Bees live in hives. [B] They make honey.", None),
        (2, "Here it is: Bees live in hives. [B] They make", None),
        (2, "", None),
        (1, 'The answer is "C".', 2),
        (1, "C is the correct answer.", 2),
        (1, "Option A is wrong. The answer is option C.", 2),
        (2, "The best way to insert the sentence is C.", 2),
        (2, "Bees live in hives. It is sweet. They make honey.", 1),
        (2, "Bees live in hives. They make honey. We eat it.", None),
        (3, "The most fluent paragraph is the second.", 1),
        (3, "The most fluent paragraph is the third one: Bees live in hives.", 2),
        (3, "Paragraph 2", 1),
        (3, "The fifth one.", None),
        (3, "Bees live in hives. They make honey. It is sweet. We eat it.", 2),
        (3, "The first thing to say is that bees live in hives.", None),
    ],
)
def test_a_slot_is_read_only_from_a_reply_that_names_one(number, reply, slot):
    assert read_slot(number, QUESTION, reply) == slot


@pytest.mark.parametrize(
    "reply",
    [
        "<think>The answer is [A]. No, that fails.</think> C",
        "<thinking>Answer: A</thinking>\n\n**Answer: C**",
        "The answer is A, I think.\n</think>\n\n[C]",
        "[THINK]The answer is B.[/THINK]It goes at C.",
        "<|channel|>analysis<|message|>Answer: A<|end|><|channel|>final<|message|>C",
        "<answer>C</answer><reasoning>The answer is A only for a careless reader.</reasoning>",
        "Position [A] is tempting, but the sentence belongs at [C]",
        "At [A], the pronoun has no antecedent. At [B], it breaks the flow. [C] links both.",
        "The answer is [A]. No, that fails. [C] keeps the thread.",
        "The answer is A. Wait, that is wrong. The answer is C.",
        "The answer is B. Actually, on reflection, it belongs at [C].",
        "The answer is B. No wait, C.",
        "At first I thought the answer is A, but the answer is C.",
        "One might say the answer is D. I would go with C.",
        "The answer is not A; it is C.",
        "Not [A], not [B], but [C].",
        "The answer is C, not B.",
        "C rather than D.",
        "It fits better at [C] than at [B].",
        "[C] is better than [B].",
        "The answer is C. Option A is wrong, and position [D] comes too late.",
        "The answer is C. If it named the bees, the answer would be B.",
        "The answer is C. So it comes after the sentence that follows [B].",
        "C. At [A] there is nothing for the pronoun to refer to.",
        "C, because at [B] it would not follow.",
        "A) too early\nB) no\nC) fits well\nD) too late\n\nFinal answer: C",
        "A. Nothing precedes it.\nB. Hives are no food.\nC. Honey is.\nD. Late.\n\nC",
        "Options A, B and D do not work, which leaves C.",
        "Is the answer A? No. Is it B? No. It must be C.",
        "Let me check [A] first. Then [B]. Therefore, the sentence should be inserted at [C].",
        "While [B] is plausible, [C] is the best fit.",
        "Although position A might work, the most logical place is C.",
        "Unlike [A], [C] gives the pronoun an antecedent.",
        "The correct position is **[C]**, as it does not interrupt the description.",
        "The final answer is $\\boxed{\\text{C}}$",
        '{"reason": "[A] has no antecedent", "answer": "C"}',
        "### Answer\n(c)",
        "answer: c",
        "I'd put it at [C]. [A] would leave the pronoun dangling.",
        "My first guess was B, but I now think C.",
        "Many would pick B; the correct option is C.",
        "Position [A] is a natural start, but [C] is where it should go.",
        "A good place for it is C.",
        "The answer is [C] We eat it.",
    ],
)
def test_the_conclusion_is_read_and_not_what_was_weighed_before_or_after_it(reply):
    assert read_slot(1, QUESTION, reply) == 2


@pytest.mark.parametrize(
    "reply",
    [
        "<think>The answer is [A]. Let me check",
        "<think>The answer is [A].</think>",
        f"The answer is B.{CUT}",
        f"B <think>Or is it?</think>{CUT}",
        "The answer is A. However, the",
        "The answer is B or C.",
        "The answer is [B], or maybe [C].",
        "The answer is B. Or C.",
        "Both B and C are correct.",
        "It goes between [B] and [C].",
        "It could go at [B]. It could also go at [D].",
        "The answer is B. The answer is C.",
        "The answer is B. [C] is equally good.",
        "The answer is not B.",
        "Position [A] is tempting.",
        "It does not belong at [A].",
        "The answer is [A]. No, that fails.",
        "I looked at [A] and the rest, and I cannot decide.",
        "[A] is one place. The answer is E.",
        "A, B, C, D",
        "Anything but A.",
        "[B] fits well. [C] fits well too.",
        "Let me look at option A: the paragraph begins with bees living in",
    ],
)
def test_a_cut_or_ambiguous_reply_is_unreadable(reply):
    assert read_slot(1, QUESTION, reply) is None


@pytest.mark.parametrize(
    ("reply", "slot"),
    [
        ("<think>The first one? No.</think>The third one.", 2),
        ("The first paragraph is awkward, but the third is the most fluent.", 2),
        ("Paragraph 1 starts abruptly. Paragraph 2 is odd. The best is paragraph 3.", 2),
        ("The last one reads better than the first one.", 3),
        ("Answer: 3", 2),
        ("The first or the second one.", None),
        ("Paragraphs 2 and 3 are equally fluent.", None),
        (" or ".join(f'"{text}"' for text in QUESTION.fillings()), None),
        (f'"{QUESTION.filled(0)}" is awkward. The most fluent is "{QUESTION.filled(2)}"', 2),
    ],
)
def test_a_choice_among_paragraphs_is_read_by_the_same_rules(reply, slot):
    assert read_slot(3, QUESTION, reply) == slot


def test_the_questions_own_words_name_and_reject_nothing():
    question = Question(["", "Limes hold vitamin C.", "Sailors ate them.", ""], "It is not rare.")
    assert read_slot(2, question, '"It is not rare." can stand at [B], near vitamin C.') == 1
    assert read_slot(2, question, "The paragraph is about vitamin C.") is None
