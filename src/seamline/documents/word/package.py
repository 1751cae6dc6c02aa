"""The zip archive that a .docx file is. Parts that do not change are copied as they are."""

import io
import posixpath
import zipfile
import zlib
from itertools import count

from lxml import etree

from seamline.documents.word.elements import Element, child, name_of, qualified
from seamline.errors import SeamlineError
from seamline.text.limits import MARKUP_BYTES, UNPACKED_BYTES

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_RELATIONS = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_NO_RELATIONS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
)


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
        self._changed = {self._main: self.root}  # the parts that are written anew
        if name_of(self.root) != "document" or child(self.root, "body") is None:
            raise _damaged("it holds no Word document")

    def parts(self, relation: str) -> list[Element]:
        """Return the parts that the document names as its styles, footnotes or the like."""
        return [self._parsed(name) for name in self._related(self._main, relation)]

    def writable_part(self, relation: str) -> Element:
        """Return the document's part of that kind, or a new one. Changes to it are saved."""
        if names := self._related(self._main, relation):
            return self._to_change(names[0])
        folder, file = posixpath.split(self._main)
        candidates = (posixpath.join(folder, f"{relation}{n or ''}.xml") for n in count())
        name = next(name for name in candidates if name.lower() not in self._names)
        main = etree.QName(self.root).namespace
        self._changed[name] = etree.Element(qualified(self.root, relation), nsmap={"w": main})

        types = self._to_change("[Content_Types].xml")
        declared = {"PartName": f"/{name}", "ContentType": f"{_CONTENT_TYPE}.{relation}+xml"}
        types[:] = [entry for entry in types if entry.get("PartName") != f"/{name}"]
        etree.SubElement(types, qualified(types, "Override"), declared)

        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing.lower() not in self._names:
            self._changed[listing] = etree.fromstring(_NO_RELATIONS)
        links = self._to_change(listing)
        links[:] = [link for link in links if not link.get("Type", "").endswith(f"/{relation}")]
        taken = {link.get("Id") for link in links}
        link_id = next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
        kind = f"{_STRICT_RELATIONS if 'purl.oclc.org' in main else _RELATIONS}/{relation}"
        link = {"Id": link_id, "Type": kind, "Target": posixpath.basename(name)}
        etree.SubElement(links, qualified(links, "Relationship"), link)
        return self._changed[name]

    def saved(self) -> bytes:
        """Return the file, with `root` and the writable parts as they are now."""
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
            new = [name for name in self._changed if name.lower() not in self._names]
            for entry in [*self._archive.infolist(), *map(zipfile.ZipInfo, new)]:
                if entry.filename in self._changed:
                    tree = self._changed[entry.filename].getroottree()
                    content = etree.tostring(
                        tree, xml_declaration=True, encoding="UTF-8", standalone=True
                    )
                else:
                    content = self._read(entry.filename)
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                archive.writestr(copy, content, entry.compress_type)
        return written.getvalue()

    def _to_change(self, name: str) -> Element:
        name = self._names.get(name.lower(), name)
        if name not in self._changed:
            self._changed[name] = self._parsed(name)
        return self._changed[name]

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
