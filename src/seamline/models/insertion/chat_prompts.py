"""What a chat model is asked: our default prompts, a user's, or Wu and Li's (appendix C.1)."""

from collections.abc import Mapping, Sequence

from seamline.config.chat_options import PLACEHOLDER, ChatOptions
from seamline.runtime.choices import Task
from seamline.text.question import Question, slot_label

COMPARES_PARAGRAPHS = 3  # the paper's prompt that shows filled paragraphs, and no marked slots

DEFAULT_INSERTION = """\
A sentence was taken out of this text. The marks in brackets show where it might belong.

Text: {paragraph}

Sentence: {sentence}

Where does the sentence belong? End your reply with a line that has "Answer:" and then the \
letter of one mark."""

DEFAULT_ORDERING = """\
These {count} sentences of one text were shuffled.

{sentences}

What was their original order? End your reply with a line that has "Answer:" and then the \
numbers of all {count} sentences in that order, separated by commas."""


def prompt(setting: int | str | None, question: Question, lettered: bool = False) -> str:
    """Return the prompt for an insertion question.

    `setting` is the number of one of the paper's prompts, a template, or None for the default.
    """
    if isinstance(setting, int):
        return _papers_prompt(setting, question, lettered)
    values = {"paragraph": question.marked, "sentence": question.missing}
    return _filled(setting or DEFAULT_INSERTION, values)


def ordering_prompt(setting: int | str | None, sentences: Sequence[str]) -> str:
    """Return the prompt that asks for the sentences' order. `setting` may be its template."""
    lines = [f"[{number}] {sentence}" for number, sentence in enumerate(sentences, 1)]
    template = setting if isinstance(setting, str) else DEFAULT_ORDERING
    return _filled(template, {"sentences": "\n".join(lines), "count": str(len(sentences))})


def opening_turns(options: ChatOptions, task: Task) -> list[dict[str, str]]:
    """Return the messages before each question: the system's, and the task's examples."""
    turns = []
    if options.system:
        turns.append({"role": "system", "content": options.system})
    for example in options.examples:
        if example.task != task:
            continue
        if example.sentences:
            asked = ordering_prompt(options.prompt, example.sentences)
        else:
            asked = prompt(options.prompt, Question(example.segments, str(example.sentence)))
        turns.append({"role": "user", "content": asked})
        turns.append({"role": "assistant", "content": example.reply})
    return turns


def _filled(template: str, values: Mapping[str, str]) -> str:
    """Replace the placeholders in one pass, so that braces in a puzzle's text stay text."""
    return PLACEHOLDER.sub(lambda match: values[match[1]], template)


def _papers_prompt(number: int, question: Question, lettered: bool) -> str:
    """Return Wu and Li's prompt 1, 2 or 3 for a question.

    Their wording is for four slots; here the first prompt counts and names any number. The third
    gives its paragraphs letters only if `lettered`, which an answer by letter needs.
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
