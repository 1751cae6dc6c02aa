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
    """A file is no Word document that can be read. The message goes on from the file's name."""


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
        name = self._unused_name(relation)
        namespace = etree.QName(self.root).namespace
        part = etree.Element(qualified(self.root, relation), nsmap={"w": namespace})
        self._changed[name] = part
        self._declare_content_type(name, relation)
        self._link_from_the_document(name, relation)
        return part

    def saved(self) -> bytes:
        """Return the file, with `root` and the writable parts as they are now."""
        new_names = [name for name in self._changed if name.lower() not in self._names]
        entries = self._archive.infolist() + [zipfile.ZipInfo(name) for name in new_names]
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry in entries:
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                archive.writestr(copy, self._current_content(entry.filename), entry.compress_type)
        return written.getvalue()

    def _current_content(self, name: str) -> bytes:
        if name not in self._changed:
            return self._read(name)
        tree = self._changed[name].getroottree()
        return etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)

    def _unused_name(self, stem: str) -> str:
        """Return a name for a new part beside the document, such as word/comments.xml."""
        folder = posixpath.dirname(self._main)
        name = posixpath.join(folder, f"{stem}.xml")
        number = 0
        while name.lower() in self._names:
            number += 1
            name = posixpath.join(folder, f"{stem}{number}.xml")
        return name

    def _declare_content_type(self, name: str, relation: str) -> None:
        types = self._to_change("[Content_Types].xml")
        types[:] = [entry for entry in types if entry.get("PartName") != f"/{name}"]
        declaration = {"PartName": f"/{name}", "ContentType": f"{_CONTENT_TYPE}.{relation}+xml"}
        etree.SubElement(types, qualified(types, "Override"), declaration)

    def _link_from_the_document(self, name: str, relation: str) -> None:
        """Make the part the document's only one of that kind, in place of any dead link."""
        listing = _listing_of(self._main)
        if listing.lower() not in self._names:
            self._changed[listing] = etree.fromstring(_NO_RELATIONS)
        links = self._to_change(listing)
        links[:] = [link for link in links if not _is_of_type(link, relation)]
        used_ids = {link.get("Id") for link in links}
        link_id = next(f"rId{number}" for number in count(1) if f"rId{number}" not in used_ids)
        is_strict = "purl.oclc.org" in etree.QName(self.root).namespace
        types = _STRICT_RELATIONS if is_strict else _RELATIONS
        link = {"Id": link_id, "Type": f"{types}/{relation}", "Target": posixpath.basename(name)}
        etree.SubElement(links, qualified(links, "Relationship"), link)

    def _to_change(self, name: str) -> Element:
        """Return a part's XML, and note that the part must be written anew."""
        name = self._names.get(name.lower(), name)
        if name not in self._changed:
            self._changed[name] = self._parsed(name)
        return self._changed[name]

    def _check_size(self) -> None:
        sizes = [(entry.filename, entry.file_size) for entry in self._archive.infolist()]
        markup = sum(size for name, size in sizes if name.lower().endswith((".xml", ".rels")))
        total = sum(size for _, size in sizes)
        if markup > MARKUP_BYTES or total > UNPACKED_BYTES:
            raise PackageError(
                f"is too large: unpacked, a Word file may have {UNPACKED_BYTES // 10**6} MB, "
                f"of which {MARKUP_BYTES // 10**6} MB are XML"
            )

    def _related(self, source: str, relation: str) -> list[str]:
        """Return the names of the parts of that kind which `source` links to.

        A link to a missing part hides no text, so it is passed over.
        """
        listing = self._names.get(_listing_of(source).lower())
        if listing is None:
            return []
        folder = posixpath.dirname(source)
        names = []
        for link in self._parsed(listing):
            if _is_of_type(link, relation):
                target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
                if name := self._names.get(target.lstrip("/").lower()):
                    names.append(name)
        return names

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


def _listing_of(name: str) -> str:
    """Return the name of the part that lists a part's links."""
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _is_of_type(link: Element, relation: str) -> bool:
    return link.get("Type", "").endswith(f"/{relation}")


def _damaged(cause: object) -> PackageError:
    return PackageError(f"is damaged, has a password, or is no .docx file ({str(cause)[:80]})")
