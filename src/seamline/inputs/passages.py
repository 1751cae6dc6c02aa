"""Passages of prose, for `check` and `quiz`: from a draft, a folder of them, or records."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from seamline.documents.opening import kind_by_name
from seamline.documents.plain import Draft
from seamline.errors import InputError, SeamlineError
from seamline.inputs.detection import read_records
from seamline.inputs.source import Source
from seamline.records.settings import Reading
from seamline.records.values import Fields, id_of, several, text_of
from seamline.runtime.paths import visible_files
from seamline.text import limits
from seamline.text.layout import has_stop
from seamline.text.lists import are_listed
from seamline.text.splitting import Span, unwrapped


@dataclass(frozen=True)
class Passage:
    id: str | int
    draft: Draft
    paragraphs: list[list[Span]]  # the sentences of each
    file: str = ""
    line: int | None = None  # of its record; None in a draft, whose own lines count

    def typed(self, spans: list[Span]) -> list[str]:
        return [self.draft.text[start:end] for start, end in spans]

    @property
    def sentences(self) -> list[str]:
        return [unwrapped(each) for spans in self.paragraphs for each in self.typed(spans)]

    def is_prose(self, spans: list[Span]) -> bool:
        """And no heading, list or code, which plain text does not mark."""
        typed = list(map(self.draft.visible, self.typed(spans)))
        first = spans[0][0]
        is_code = self.draft.text[max(0, first - 4) : first + 3].endswith(("```", "~~~"))
        is_ended = 2 * sum(map(has_stop, typed)) > len(typed) or "".join(typed).islower()
        return is_ended and not (is_code or are_listed(typed))

    def place_of(self, span: Span) -> tuple[int, int]:
        return self.draft.place_of(span[0]) if self.line is None else (self.line, 1)


def passages_in(source: Source) -> Iterator[Passage]:
    """Each paragraph of a draft is one."""
    if source.kind == "folder":
        for path in filter(kind_by_name, visible_files(source.path)):
            name = path.relative_to(source.path).as_posix()
            for each in passages_in(Source(path, str(path), source.reading)):
                yield replace(each, id=f"{name}#{each.id}")
    elif source.is_formatted or source.kind == "text":
        for number, span in enumerate(source.draft.prose):
            try:
                spans = source.draft.sentences_in(span)
                yield _checked(Passage(number, source.draft, [spans], source.name))
            except SeamlineError as error:
                raise InputError(
                    source.path, source.draft.place_of(span[0])[0], str(error)
                ) from None
    else:
        for index, record in enumerate(read_records(source.path, source.reading)):
            try:
                if record.fault:
                    raise SeamlineError(record.fault)
                passage = passage_of(id_of(record.fields, index), record.fields, source.reading)
                yield replace(passage, file=source.name, line=record.line)
            except SeamlineError as error:
                raise record.error(str(error)) from None


def passage_of(key: str | int, fields: Fields, reading: Reading) -> Passage:
    if "sentences" not in fields:
        draft = Draft(text_of(fields.get("text"), "the text"), reading.layout)
        return _checked(Passage(key, draft, draft.paragraphs))
    text, spans = "", []
    for number, sentence in enumerate(several(fields["sentences"]), 1):
        start = len(text := text + " " * bool(text))
        spans.append((start, len(text := text + text_of(sentence, f"sentence {number}"))))
    if not spans:
        raise SeamlineError("there are no sentences")
    return _checked(Passage(key, Draft(text), [spans]))


def _checked(passage: Passage) -> Passage:
    for spans in passage.paragraphs:
        limits.check_sentences(passage.typed(spans))
    return passage
