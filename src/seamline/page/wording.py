"""The commands' errors and notes, for someone who has no command line."""

import re

_REWORDED = {
    r"give it with --sentence": "choose the kind “Insert a sentence”, and type it in the box",
    r"give the sentence to insert once: with --sentence.*": (
        "give the sentence to insert once: in the question, or in the box “Sentence to insert”"
    ),
    r"say which with --keys-from.*": "write the key as a letter, or delete it",
    r"if this is no answer key, set .*": "if this is no answer key, delete it",
    r"name its columns with .*": "head the column that holds the text “text”",
    r"name it, as in `columns: \{document.*": "head that column “document”",
    r"that this command does not answer": "that Seamline does not answer",
    r"`(\w+)` questions are left for `seamline \w+`": "questions of another kind are left out",
    r"this sheet has questions only for `.*": "this sheet has no question of the chosen kind",
    r"; (?:if they mark slots, )?set marks to `\w+`.*": "",
    r"; (?:marks `none`|`header: false`) keeps (?:it|them)": "",
    r"; `encoding` names another": "",
    r", or set (?:marks|`header`|`delimiter`).*": "",
    r"\. If this row is no header, set .*": "",
    r"for one record a line, set `format` to jsonl": "for one record a line, name the file .jsonl",
    r"that `insert` does not answer; `seamline fill` .*": "that needs the kind “Fill the gaps”",
}
_FLAGS = "column|delimiter|encoding|format|(?:no-)?header|keys-from|layout|marks|sentence"
# Advice that names a flag is a last clause, or the last of a clause's alternatives.
_ADVICE = re.compile(rf"(?:, or |; )(?:(?!, or )[^;\"])*(?<!\S)--(?:{_FLAGS})\b[^;\"]*(?=;|$)")


def for_the_page(message: str) -> str:
    """Return a command's error or note as a sentence that names no flag."""
    for pattern, words in _REWORDED.items():
        message = re.sub(pattern, words, message)
    message = _ADVICE.sub("", message)
    if re.match(r"[a-z]+[ ,]", message):  # a file's name keeps its case
        message = message[0].upper() + message[1:]
    return message if message.endswith((".", '"')) else f"{message}."
