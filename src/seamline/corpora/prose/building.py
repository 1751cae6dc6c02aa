"""From the downloaded repositories to a file of paragraphs for each genre, and whole documents."""

import gzip
import json
import logging
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from seamline.config.sources import ProseSources
from seamline.corpora.prose.archive import Archive
from seamline.corpora.prose.blocks import (
    Block,
    Kind,
    WholeDocument,
    read_whole_documents,
    write_whole_documents,
)
from seamline.corpora.prose.layout import WHOLE_DOCUMENTS_FILE, paragraphs_file
from seamline.corpora.prose.paragraphs import choose_paragraphs
from seamline.corpora.prose.sources import READERS
from seamline.corpora.prose.wording import OPENING_LENGTH, fingerprint_of, opening_of
from seamline.errors import DamagedFileError, SeamlineError
from seamline.runtime.atomic import atomic

log = logging.getLogger(__name__)


@dataclass
class ProseBuilder:
    """Builds the corpus's files from the archives of its repositories."""

    sources: ProseSources
    archives: Mapping[str, Path]  # of each repository
    names: Mapping[str, list[str]]  # of each genre's documents
    withheld: set[str]  # fingerprints of paragraphs
    # For each paragraph's opening, the document that keeps it. So genres are read in a fixed order.
    _keepers: dict[str, str] = field(default_factory=dict, init=False)

    def build(self, folder: Path) -> None:
        """Write the corpus's files into the folder.

        Repeats are marked in a second pass, once every chosen paragraph has its document. A
        paragraph that is held out as a puzzle is then prose in no other document.
        """
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=folder) as temporary:
            unmarked = Path(temporary, WHOLE_DOCUMENTS_FILE)
            write_whole_documents(unmarked, self._read_and_write_paragraphs(folder))
            marked = map(self._with_marks, read_whole_documents(unmarked))
            write_whole_documents(folder / WHOLE_DOCUMENTS_FILE, marked)

    def _read_and_write_paragraphs(self, folder: Path) -> Iterator[WholeDocument]:
        """Yield every whole document, and write each genre's file of paragraphs on the way."""
        for genre in self.sources.genres:
            lines = []
            for name, blocks in self._read_genre(genre):
                document = f"{genre}/{name}"
                paragraphs = self._claim(document, choose_paragraphs(genre, name, blocks))
                for number, text in enumerate(paragraphs):
                    record = {"id": f"{document}#{number}", "document": document}
                    record |= {"genre": genre, "text": text}
                    lines.append(json.dumps(record, ensure_ascii=False) + "\n")
                yield WholeDocument(document, genre, _without_empty(blocks))
            with atomic(folder / paragraphs_file(genre)) as partial:
                partial.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
            log.info("%s has %d paragraphs", genre, len(lines))

    def _read_genre(self, genre: str) -> Iterator[tuple[str, list[Block]]]:
        """Yield each listed document's name and blocks. Raise an error if any is missing."""
        names = self.names.get(genre, [])
        unread = set(names)
        for repository, pinned in self.sources.genres[genre].items():
            path, read = self.archives[repository], READERS[pinned.reader]
            try:
                with ZipFile(path) as file:
                    for name, blocks in read(Archive(repository, file), names):
                        unread.discard(name)
                        yield name, blocks
            except BadZipFile as error:
                raise DamagedFileError(f"{path} is damaged: {error}. Delete it") from None
        if unread:
            raise SeamlineError(
                f"the repositories of {genre} lack {len(unread)} of its {len(names)} listed "
                f"documents, such as {min(unread)}; check their commits and paths in `sources`"
            )

    def _claim(self, document: str, paragraphs: Iterable[str]) -> list[str]:
        """Return the paragraphs that are new and not withheld, and make them the document's."""
        claimed = []
        for text in paragraphs:
            opening = opening_of(text)
            if fingerprint_of(text) not in self.withheld and opening not in self._keepers:
                self._keepers[opening] = document
                claimed.append(text)
        return claimed

    def _with_marks(self, document: WholeDocument) -> WholeDocument:
        """Return the document with its withheld and repeated paragraphs marked as such."""
        blocks = []
        for kind, text in document.blocks:
            if kind == Kind.PROSE and fingerprint_of(text) in self.withheld:
                kind = Kind.WITHHELD
            elif kind == Kind.PROSE and self._is_kept_elsewhere(document.id, text):
                kind = Kind.REPEAT
            blocks.append(Block(kind, text))
        return document._replace(blocks=blocks)

    def _is_kept_elsewhere(self, document: str, text: str) -> bool:
        """Return whether another document keeps the paragraph. If none does yet, this one will."""
        opening = opening_of(text)
        if len(opening) < OPENING_LENGTH:
            return False  # many a story has its own "Yes, he said."
        return self._keepers.setdefault(opening, document) != document


def _without_empty(blocks: list[Block]) -> list[Block]:
    """Return the blocks without the empty ones, except for a divider that ends some prose."""
    kept: list[Block] = []
    for block in blocks:
        divides = block.kind == Kind.DIVIDER and kept and kept[-1].kind == Kind.PROSE
        if block.text or divides:
            kept.append(block)
    return kept
