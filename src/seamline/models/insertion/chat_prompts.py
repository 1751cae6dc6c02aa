"""Wu and Li's three prompts (appendix C.1)."""

from seamline.text.question import Question, slot_label

COMPARES_PARAGRAPHS = 3  # the prompt that shows filled paragraphs, and no marked slots


def prompt(number: int, question: Question, lettered: bool = False) -> str:
    """The paper's wording is for four slots; the first prompt counts and names any number.

    Its third prompt gives the paragraphs no letters, which an answer by letter needs.
    """
    sentence, paragraph, slots = question.missing, question.marked, question.slots
    if number == 1:
        labels = "/".join(map(slot_label, range(slots)))
        return (
            "Please do the following sentence insertion problem, which has "
            f"{'four' if slots == 4 else slots} choices denoted as {labels}. The context paragraph "
            f'is "{paragraph}" and the sentence to be inserted is "{sentence}". What is the answer?'
        )
    if number == 2:
        return (
            f'Given a sentence "{sentence}", which place should it be inserted in the following '
            f'paragraph "{paragraph}"?'
        )
    choices = [f'"{text}"' for text in question.fillings()]
    if lettered:
        choices = [f"[{slot_label(slot)}] {choice}" for slot, choice in enumerate(choices)]
    return f"Which paragraph is the most fluent? {', '.join(choices[:-1])}, or {choices[-1]}."
