"""The formats that people type as text, and that are written back as text."""

from seamline.documents.blocks import Block
from seamline.documents.document import Document
from seamline.errors import SeamlineError
from seamline.runtime.choices import Layout
from seamline.text.splitting import Span, unwrapped


class TypedDocument(Document):
    """A document whose results hold the source's own characters, markup and all."""

    def __init__(self, source: str, layout: Layout = "auto", encoding: str = "utf-8") -> None:
        super().__init__(source, layout)
        self.encoding = encoding

    def typed(self, span: Span) -> str:
        return self.source[span[0] : span[1]]

    def sentence_text(self, block: Block, span: Span) -> str:
        return unwrapped(self.typed(span))

    def printed(self) -> str:
        return self.source

    def encoded(self, text: str) -> bytes:
        """Return a text in the encoding that the document's file had."""
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise SeamlineError(
                f"the draft's encoding, {self.encoding}, has no {error.object[error.start]!r}; "
                "save the draft as UTF-8 first"
            ) from None
