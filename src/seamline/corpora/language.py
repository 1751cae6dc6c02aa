"""Refusing running text in another language, which English rules would cut in the wrong places."""

from dataclasses import dataclass
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.text.lexicon import seems_english

# Of a file's running texts. A few of any English corpus, full of names or terms, seem foreign.
MOST_FOREIGN = 0.02


@dataclass
class LanguageCheck:
    """Is shown each running text of one file or folder, and then judges them together."""

    path: Path
    _texts: int = 0
    _foreign_texts: int = 0
    _first_foreign: str = ""

    def add(self, text: str) -> None:
        """Count a text, and note whether it seems to be in another language."""
        self._texts += 1
        if not seems_english(text):
            self._foreign_texts += 1
            self._first_foreign = self._first_foreign or text

    def refuse_other_languages(self) -> None:
        """Raise an error if too many of the texts so far do not seem to be English."""
        if self._foreign_texts > MOST_FOREIGN * self._texts:
            raise SeamlineError(
                f"{self.path}: {self._foreign_texts} of {self._texts} running texts do not seem to "
                f"be English, such as {self._first_foreign[:60]!r}, and the sentence splitter "
                "knows no other language. Give them already split (as `sentences`, or one a line "
                "with `layout: lines`), or set the corpus's `any_language` to true"
            )
