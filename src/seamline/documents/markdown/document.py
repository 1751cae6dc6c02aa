"""A document in Markdown."""

import re
from collections.abc import Iterable

from seamline.documents.blocks import Block
from seamline.documents.comparing import first_change
from seamline.documents.markdown.inline import inline_block
from seamline.documents.markdown.structure import markdown_blocks
from seamline.documents.typed import TypedDocument
from seamline.text.edits import Edit, edited
from seamline.text.layout import plain_text
from seamline.text.splitting import Span, unwrapped

_QUOTATION_PREFIX = re.compile(r"(?<=[\r\n])[ \t]*>")
# What would make a list, a heading or another block of a sentence: the dot of "1.", or a first #.
_BLOCK_OPENING = r"(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]|^[#>+=|:!-]"
# All the characters that Markdown could take for markup.
_SPECIAL = re.compile(rf"[\\*_~`\[\]<${{}}]|=(?==)|{_BLOCK_OPENING}")


class MarkdownDocument(TypedDocument):
    def parse(self) -> list[Block]:
        return markdown_blocks(self.source)

    def sentence_text(self, block: Block, span: Span) -> str:
        return unwrapped(_QUOTATION_PREFIX.sub("", self.typed(span)))

    def words_of_new(self, sentence: str) -> str:
        read = inline_block(sentence, (0, len(sentence)), {}).read()
        return plain_text(read.strip() or sentence)

    def saved(self, edits: Iterable[Edit]) -> bytes:
        """Return the edited file. A new sentence is escaped if it would change any formatting."""
        as_typed = list(edits)
        escaped = [_escaped(edit) for edit in as_typed]
        for attempt in (as_typed, escaped):
            text = edited(self.source, attempt)
            changed_at = first_change(self, attempt, MarkdownDocument(text))
            if changed_at is None:
                return self.encoded(text)
        raise self.error(
            changed_at or 0,
            "in its new place a sentence would be read as other Markdown, such as a list or "
            "emphasis, so nothing is written",
        )


def _escaped(edit: Edit) -> Edit:
    """Return the edit with its new text on one line, and a backslash before any markup."""
    if not isinstance(edit.by, str) or not edit.by.strip():
        return edit
    sentence = edit.by.strip()
    escaped = _SPECIAL.sub(r"\\\g<0>", " ".join(sentence.split()))
    return edit._replace(by=edit.by.replace(sentence, escaped))
