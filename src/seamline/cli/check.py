"""seamline check"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seamline.cli.options import (
    AsJson,
    Column,
    Delimiter,
    Encoding,
    Format,
    Header,
    Layout,
    Where,
)
from seamline.cli.streams import remark, say, shelf_of, with_progress
from seamline.tool import models
from seamline.tool.results import Checked

if TYPE_CHECKING:
    from seamline.inputs.passages import Shelf
    from seamline.tool.output import Output


def check(
    context: typer.Context,
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Text, Markdown, Word, LaTeX, HTML, JSON Lines, a folder, or -."
        ),
    ],
    threshold: Annotated[
        float | None,
        typer.Option(help="The probability that a finding needs. Lower finds more, and errs more."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 on a finding, or if a file was not read.")
    ] = False,
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option(help="Write a report to .html, or the records to .json(l).")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="A trained run that uses an orderer and a judge.")
    ] = None,
    format: Format = "auto",
    layout: Layout = "auto",
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    header: Header = None,
    column: Column = None,
    device: Where = "auto",
) -> None:
    """Find the sentences of a draft that are out of place.

    A finding is a `move` or a `stray`. Headings, lists, code and paragraphs of under three
    sentences are left alone, and counted at the end. The draft is never changed.

    \b
    Examples:
      seamline check essay.docx --output report.html
      seamline check docs/ --strict --threshold 0.8
    """
    from seamline.tool import check_report, checking
    from seamline.tool.coverage import coverage_of, folder_lines
    from seamline.tool.output import Output

    target = Output(output, [".html"]) if output else None
    models.find_run(model, "insertion")
    shelf = shelf_of(context.params, files)
    passages = shelf.passages
    coverages = [coverage_of(file) for file in shelf.files]
    paragraphs = sum(coverage.paragraphs for coverage in coverages)
    results: Iterable[Checked] = checking.check(passages, model, device, threshold)
    results = with_progress(results, len(passages), "passages")
    if target:
        target.spare([*files, *shelf.paths])
        results = list(results)
        _save(target, shelf, results, paragraphs)

    findings = 0
    holders = [file for file in shelf.files for _ in file.passages]
    for file, passage, result in zip(holders, passages, results, strict=True):
        findings += len(result.findings)
        if as_json:
            say(json.dumps(asdict(result)))
        elif result.findings:
            say("\n".join(check_report.finding_lines(file, passage, result)))
    if not (findings or as_json):
        say(_summary(findings, paragraphs))

    for file, coverage in zip(shelf.files, coverages, strict=True):
        remark(f"{file.name}: {coverage}")
    for line in [*folder_lines(shelf), *(f"error: {error}" for error in shelf.errors)]:
        remark(line)
    is_unread = not coverages or not all(coverage.paragraphs for coverage in coverages)
    if strict and is_unread:
        remark("--strict does not pass a file or a folder in which nothing was read")
    if shelf.errors:
        raise typer.Exit(2)
    raise typer.Exit(1 if strict and (findings or is_unread) else 0)


def _save(target: "Output", shelf: "Shelf", results: list[Checked], paragraphs: int) -> None:
    from seamline.tool.check_report import report_page

    if target.is_json:
        target.write_records([asdict(result) for result in results])
    elif any(document.blocks for file in shelf.files for document in file.documents):
        summary = _summary(sum(len(result.findings) for result in results), paragraphs)
        target.write(report_page(shelf, results, summary).encode(errors="replace"))
    else:
        target.leave()


def _summary(findings: int, paragraphs: int) -> str:
    from seamline.documents.account import counted

    if not paragraphs:
        return "Nothing to check: there is no paragraph of prose with three or more sentences"
    if findings:
        return f"{counted(findings, 'finding')} in {counted(paragraphs, 'paragraph')}"
    return f"No sentence seems out of place in {counted(paragraphs, 'paragraph')}"
