"""Insertion questions as TOEFL and the Korean CSAT print them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from seamline.errors import shortened
from seamline.exams.keys import plain_label
from seamline.exams.lines import (
    NUMBER,
    ExamError,
    Line,
    Pasted,
    is_instruction,
    read_exam_lines,
    with_keys,
)
from seamline.exams.other_kinds import refuse_other_kinds
from seamline.exams.sheets import sheet_questions
from seamline.exams.slot_options import count_up, gap_options, is_a_row_of_labels, slot_options
from seamline.text.layout import has_stop
from seamline.text.lists import ITEM
from seamline.text.marks import MARK, ROMAN_MARKS, find_marks, label_of, star_spans
from seamline.text.splitting import sentence_spans, unwrapped

_CLOSING = re.compile(r"\W*(?:where|click|select|choose)\b", re.I)
_GIVEN = re.compile(
    r"\W*(?:(?:the )?(?:given|missing|new) )?"
    r"(?:sentence(?: to (?:insert|add))?|insert)\**\s*:\**\s*",
    re.I,
)
_QUOTED = re.compile(r"""(?::\s+["“']?|["“])([A-Z][^"“”]{15,}[.!?])["”']?\s*$""")
_WRAPPED = re.compile(
    r"""(\*{1,2}|_{1,2}|")([^*_"]+)\1|“([^“”]+)”|\[([^\[\]]+)\]|[>|│]\s*(.+?)\s*[|│]?""", re.S
)
_PASSAGE_LABEL = re.compile(r"\**(?:paragraph|passage|text)(?: \d+)?\**\s*:\**\s*", re.I)
_OF_INSERTING = re.compile(r"sentence|square|insert|best fit|문장|句", re.I)
_OPENING_MARK = ("A", "a", "I", "1", "①", "❶", "➀", "Ⓐ")


@dataclass
class _Gathered:
    lines: list[Line] = field(default_factory=list)
    marked: list[int] = field(default_factory=list)  # the lines that hold slots

    @property
    def outside(self) -> list[int]:
        """Lines of text before or after those."""
        inside = range(self.marked[0], self.marked[-1] + 1) if self.marked else range(0)
        return [n for n, line in enumerate(self.lines) if line.kind == "text" and n not in inside]

    def likeliest(self) -> list[int]:
        """For the sentence to insert."""
        padded = [None, *self.lines, None]

        def rank(n: int) -> tuple[bool, ...]:
            before, line, after = padded[n : n + 3]
            assert line
            follows, precedes = (
                bool(each and each.kind == "instruction") for each in (before, after)
            )
            is_one = len(sentence_spans(line.text)) == 1
            is_apart = line.opens_block and (not after or after.opens_block)
            return (
                bool(_GIVEN.match(line.text)),
                is_one and follows and precedes,
                is_one,
                follows,
                precedes,
                is_apart,
            )

        possible = [n for n in self.outside if has_stop(_bare(self.lines[n].text))] or self.outside
        best = max(map(rank, possible), default=None)
        return [n for n in possible if rank(n) == best]

    def is_whole(self) -> bool:
        sentences = (_bare(self.lines[n].text) for n in (self.outside if self.marked else []))
        return bool(self.marked) and any(
            has_stop(s) and len(sentence_spans(s)) < 3 for s in sentences
        )


def insertion_questions(text: str, sentence: str | None = None) -> list[Pasted]:
    """None if it is no exam. If the sentence is given apart, only its instruction makes it one."""
    if sentence is None and (questions := sheet_questions(text, "insert")):
        return questions
    lines, keys = read_exam_lines(text)
    parts = [part for line in lines for part in _parted(line)]
    refuse_other_kinds(parts, is_in_a_draft=sentence is not None)
    instructions = (line.text for line in parts if line.kind == "instruction")
    if sentence is not None and not any(map(_OF_INSERTING.search, instructions)):
        return []
    groups = _gather(parts)
    if not all(group.marked for group in groups):
        return []
    return with_keys([_question(group, sentence) for group in groups], keys)


def _parted(line: Line) -> Iterator[Line]:
    """One line may hold an instruction and the sentence, or even the passage."""
    if line.kind not in ("text", "instruction") or not re.search("[a-z]{3}", line.text):
        yield line
        return
    number = NUMBER.match(line.text) or _PASSAGE_LABEL.match(line.text)
    offset = number.end() if number else 0
    if number:
        yield line._replace(text=number[0], kind="number")
    text, parts = line.text[offset:], list[tuple[int, int, bool]]()
    first_mark = MARK.search(text)
    for start, end in sentence_spans(text):
        instructs = is_instruction(text[start:end]) or (line.kind == "instruction" and not parts)
        # Inside a passage, a sentence is the passage's own unless it speaks of the task.
        if first_mark and first_mark.start() < start and parts and not parts[-1][2]:
            instructs &= bool(re.search(r"following sentence|best fit", text[start:end], re.I))
        is_alike = parts and parts[-1][2] == instructs
        parts.append((parts.pop()[0] if is_alike else start, end, instructs))
    for start, end, instructs in parts:
        own = line._replace(text=text[start:end], opens_block=line.opens_block and not start)
        if instructs and (given := _QUOTED.search(own.text)) and not is_instruction(given[1]):
            yield own._replace(text=own.text[: given.start()], kind="instruction")
            yield own._replace(text=given[1], kind="text", opens_block=False)
        else:
            yield own._replace(kind="instruction" if instructs else "text")


def _gather(lines: list[Line]) -> list[_Gathered]:
    groups = [_Gathered()]
    for line in lines:
        marks = _marks(line.text) if line.kind in ("text", "number") else []
        is_passage = bool(marks) and not line.text.lower().startswith("question")
        if _begins_anew(groups[-1], line, marks if is_passage else []):
            groups.append(_Gathered())
        groups[-1].marked += [len(groups[-1].lines)] * is_passage
        groups[-1].lines.append(line._replace(kind="text") if is_passage else line)
    if len(groups) > 1 and not groups[-1].marked:
        groups[-2].lines += groups.pop().lines
    return groups


def _begins_anew(group: _Gathered, line: Line, marks: list[str]) -> bool:
    if marks:
        if not group.marked:
            return False
        between = {each.kind for each in group.lines[group.marked[-1] :]}
        count = sum(len(_marks(group.lines[n].text)) for n in group.marked[:4])
        is_apart = between != {"text"} or (line.opens_block and count >= 4)
        return marks[0] in _OPENING_MARK or (
            is_apart and group.is_whole() and not marks[0].isalnum()
        )
    if not group.is_whole() or line.kind in ("options", "key", "gloss"):
        return False
    previous = group.lines[-1]
    if line.kind == "instruction":
        has_ended = any(each.kind in ("options", "key", "number") for each in group.lines[-1:])
        is_below = group.likeliest()[0] > group.marked[0]
        asks_again = not is_below and any(each.kind == "instruction" for each in group.lines)
        return has_ended or not _CLOSING.match(line.text) or (asks_again and line.opens_block)
    if line.kind == "number":  # a number after the passage may head its own question
        return (
            group.likeliest()[0] > group.marked[0]
            or group.lines[0].kind != "text"
            or line.opens_block
        )
    return line.opens_block or previous.kind != "text"


def _marks(text: str) -> list[str]:
    labels = [
        label
        for label in map(label_of, MARK.finditer(text))
        if len(label) == 1 or label in ROMAN_MARKS
    ]
    return labels or ["*"] * len(star_spans(text))


def _question(group: _Gathered, sentence: str | None) -> Pasted:
    question, lines = Pasted(group.lines[0].number), group.lines
    _refuse_unread_options([lines[n] for n in group.outside])
    chosen = group.likeliest()
    if sentence is not None:  # the paste may hold it as well
        chosen = [n for n in group.outside if _bare(lines[n].text).split() == sentence.split()]
    elif len(chosen) != 1:
        seen = " or ".join(f'"{shortened(lines[n].text, 30)}"' for n in chosen[:3])
        cause = (
            f"the sentence to insert could be {seen}"
            if chosen
            else "there is no sentence to insert"
        )
        raise ExamError(question.line, f"{cause}; give it with --sentence")
    else:
        question.fields["sentence"] = unwrapped(_bare(lines[chosen[0]].text))
    parts, outside = [], set(group.outside)
    for n, line in enumerate(lines):
        is_a_title = n in outside and not has_stop(line.text)
        if n in chosen:
            continue
        if line.kind != "text" or is_a_title:
            question.take(line)
        else:
            is_same_line = n and lines[n - 1].number == line.number
            parts += ["\n\n" if line.opens_block else " " if is_same_line else "\n", line.text]
    question.fields["text"] = "".join(parts[1:])
    _read_options(question, [line for line in lines if line.kind == "options"])
    return question


def _refuse_unread_options(outside: list[Line]) -> None:
    """Lettered lines beside the passage are answers to some other question, and no sentences."""
    items = [(line, item) for line in outside if (item := ITEM.match(line.text)) and item["name"]]
    if count_up([item["name"] for _, item in items]) and items[0][1]["name"].isalpha():
        first = items[0][0]
        raise ExamError(
            first.number,
            f'the option "{shortened(first.text, 30)}" names no slot, so this is a kind of '
            "question that `insert` does not answer; `seamline fill` chooses among sentences",
        )


def _read_options(question: Pasted, lines: list[Line]) -> None:
    """Options may name the slots in another order, or lie beside numbered sentences."""
    text = " ".join(line.text for line in lines)
    if gaps := gap_options(text):
        question.fields |= _slots_beside_sentences(question.fields.pop("text"), gaps, lines[0])
    elif options := slot_options(text):
        if all(plain_label(option.label) == plain_label(option.slot) for option in options):
            return  # they only repeat the slots' labels
        question.fields["slot_options"] = options
    elif is_a_row_of_labels(text):
        return
    else:
        raise ExamError(
            lines[0].number,
            f'the options "{shortened(text, 30)}" cannot be read; write each as "A. Option 4", '
            "or delete them and give the key as a slot",
        )
    question.aside = [line for line in question.aside if line.kind != "options"]


def _slots_beside_sentences(text: str, gaps: dict[str, int], options: Line) -> dict[str, object]:
    """Here the marks number the sentences, and the options are the slots."""
    marked = find_marks(text, "numbers")
    assert marked
    opening, *sentences = marked.segments
    edges = sorted(gaps.values())
    if edges[0] < 0 or edges[-1] > len(sentences) or len(set(edges)) < len(edges):
        raise ExamError(options.number, "these options repeat a place, or name no sentence")
    segments = [" ".join(sentences[a:b]) for a, b in pairwise([0, *edges, len(sentences)])]
    segments[0] = f"{opening} {segments[0]}".strip()
    return {"segments": segments, "slot_labels": sorted(gaps, key=gaps.__getitem__)}


def _bare(text: str) -> str:
    """Without the label, quotation marks, emphasis or box that set it off."""
    text = text[given.end() :] if (given := _GIVEN.match(text)) else text
    wrapped = _WRAPPED.fullmatch(text)
    return next(filter(None, wrapped.groups()[1:])).strip() if wrapped else text
