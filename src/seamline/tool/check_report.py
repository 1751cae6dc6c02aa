"""Findings for people: a linter's lines, and a page that shows each in its draft."""

from collections.abc import Iterator, Sequence
from typing import Any

from seamline.errors import shortened
from seamline.inference.checker import moved
from seamline.inputs.passages import Passage
from seamline.text.splitting import Span
from seamline.tool.pages import render
from seamline.tool.results import Checked, Finding


def finding_lines(passage: Passage, result: Checked) -> Iterator[str]:
    spans = [span for own in passage.paragraphs for span in own]
    for finding in result.findings:
        line, column = passage.place_of(spans[finding.sentence])
        said = f'"{result.sentences[finding.sentence]}" {_advice(passage, result, finding)}'
        yield f"{passage.file}:{line}:{column}: {finding.kind}: {said} ({finding.probability:.0%})"


def report_page(checked: Sequence[tuple[Passage, Checked]], summary: str) -> str:
    blocks: list[dict[str, Any]] = []
    for number, (passage, result) in enumerate(checked):
        text, previous = passage.draft.text, checked[number - 1][0] if number else None
        if not previous or previous.file != passage.file:
            blocks.append({"file": passage.file})
        at = previous.paragraphs[-1][-1][1] if previous and previous.draft is passage.draft else 0
        offset = 0
        for spans in passage.paragraphs:
            blocks.append({"other": text[at : spans[0][0]].strip("\r\n\ufeff ")})
            blocks.append(_paragraph(passage, result, spans, offset))
            at, offset = spans[-1][1], offset + len(spans)
        if number + 1 == len(checked) or checked[number + 1][0].draft is not passage.draft:
            blocks.append({"other": text[at:].strip()})
    return render("check.html.j2", blocks=blocks, summary=summary)


def _paragraph(passage: Passage, result: Checked, spans: list[Span], offset: int) -> dict[str, Any]:
    shown = dict(enumerate(map(passage.draft.visible, passage.typed(spans)), offset))
    findings = [each for each in result.findings if each.sentence in shown]
    named = {each.sentence for each in findings}
    return {
        "sentences": [(text, index in named) for index, text in shown.items()],
        "findings": [
            {
                "kind": each.kind,
                "advice": _advice(passage, result, each),
                "probability": f"{each.probability:.0%}",
                "line": passage.place_of(spans[each.sentence - offset])[0],
                "after": [(shown[i], i == each.sentence) for i in _mended(list(shown), each)],
            }
            for each in findings
        ],
    }


def _mended(indices: list[int], finding: Finding) -> list[int]:
    if finding.to is None:
        return [index for index in indices if index != finding.sentence]
    return moved(indices, finding.sentence, finding.to - indices[0])


def _advice(passage: Passage, result: Checked, finding: Finding) -> str:
    if finding.to is None:
        return "may not belong in this paragraph"
    neighbour = shortened(passage.draft.visible(result.sentences[finding.to]))
    return f'reads better {"after" if finding.to > finding.sentence else "before"} "{neighbour}"'
