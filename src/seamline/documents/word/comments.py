"""Word's comments: adding them to a package, and finding those that dismiss a paragraph."""

from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from seamline.documents.dismissals import WORD
from seamline.documents.word.elements import Element, attribute, qualified, storable, text_in
from seamline.documents.word.package import Package

AUTHOR = "Seamline"


@dataclass(frozen=True)
class Anchors:
    """The elements that tie a comment to its text."""

    start: Element
    end: Element
    reference: Element  # a run


class CommentWriter:
    def __init__(self, package: Package) -> None:
        self._comments = package.writable_part("comments")
        ids = (attribute(comment, "id") or "" for comment in self._comments.iterfind("{*}comment"))
        numbers = [int(comment_id) for comment_id in ids if comment_id.isdecimal()]
        self._next_id = max(numbers, default=-1) + 1

    def add(self, text: str) -> Anchors:
        """Store a comment, and return the anchors that must be put in the text."""
        number = str(self._next_id)
        self._next_id += 1
        comment = self._element("comment", id=number, author=AUTHOR, initials=AUTHOR[0])
        words = self._element("t")
        words.text = storable(text)
        mark = self._element("r", self._element("annotationRef"))
        comment.append(self._element("p", mark, self._element("r", words)))
        self._comments.append(comment)
        return Anchors(
            self._element("commentRangeStart", id=number),
            self._element("commentRangeEnd", id=number),
            self._element("r", self._element("commentReference", id=number)),
        )

    def _element(self, name: str, *children: Element, **attributes: str) -> Element:
        named = {qualified(self._comments, key): value for key, value in attributes.items()}
        element = etree.Element(qualified(self._comments, name), named)
        element.extend(children)
        return element


def dismissing_ids(package: Package) -> Iterator[str | None]:
    """Yield the ids of the comments that tell `check` to pass over their paragraph."""
    for part in package.parts("comments"):
        for comment in part.iterfind("{*}comment"):
            text = text_in(comment).strip().lower()  # Word gives it a capital letter
            if text.startswith(WORD):
                yield attribute(comment, "id")
