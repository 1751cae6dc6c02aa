"""The zip archive that a .docx file is. Only the part with the text is ever written anew."""

import io
import posixpath
import zipfile
import zlib

from lxml import etree

from seamline.documents.word.elements import Element, child, name_of
from seamline.errors import SeamlineError
from seamline.text.limits import MARKUP_BYTES, UNPACKED_BYTES

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class PackageError(SeamlineError):
    """The message goes on from the file's name."""


class Package:
    def __init__(self, content: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        except _FAULTS as error:
            raise _damaged(error) from None
        self._check_size()
        # Names in a package ignore case.
        self._names = {name.lower(): name for name in self._archive.namelist()}
        main = self._related("", "officeDocument")
        if not main:
            raise _damaged("it names no main document")
        self._main = main[0]
        self.root = self._parsed(self._main)
        if name_of(self.root) != "document" or child(self.root, "body") is None:
            raise _damaged("it holds no Word document")

    def parts(self, relation: str) -> list[Element]:
        """Return the parts that the document names as its styles, footnotes or the like."""
        return [self._parsed(name) for name in self._related(self._main, relation)]

    def saved(self) -> bytes:
        """Return the file, with `root` as it is now and every other part as it was."""
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry in self._archive.infolist():
                if entry.filename == self._main:
                    tree = self.root.getroottree()
                    content = etree.tostring(
                        tree, xml_declaration=True, encoding="UTF-8", standalone=True
                    )
                else:
                    content = self._read(entry.filename)
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                archive.writestr(copy, content, entry.compress_type)
        return written.getvalue()

    def _check_size(self) -> None:
        sizes = [(entry.filename, entry.file_size) for entry in self._archive.infolist()]
        markup = sum(size for name, size in sizes if name.lower().endswith((".xml", ".rels")))
        if markup > MARKUP_BYTES or sum(size for _, size in sizes) > UNPACKED_BYTES:
            raise PackageError(
                f"is too large: unpacked, a Word file may have {UNPACKED_BYTES // 10**6} MB, "
                f"of which {MARKUP_BYTES // 10**6} MB are XML"
            )

    def _related(self, source: str, relation: str) -> list[str]:
        """Return the names of the parts that are there. A link to a missing one hides no text."""
        folder, file = posixpath.split(source)
        listing = self._names.get(posixpath.join(folder, "_rels", f"{file}.rels").lower())
        names = []
        for link in [] if listing is None else self._parsed(listing):
            if link.get("Type", "").endswith(f"/{relation}"):
                target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
                names.append(self._names.get(target.lstrip("/").lower()))
        return [name for name in names if name]

    def _read(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except _FAULTS as error:
            raise _damaged(error) from None

    def _parsed(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        try:
            return etree.fromstring(self._read(name), parser)
        except etree.XMLSyntaxError as error:
            raise _damaged(error) from None


def _damaged(cause: object) -> PackageError:
    return PackageError(f"is damaged, has a password, or is no .docx file ({str(cause)[:80]})")
