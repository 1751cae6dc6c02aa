"""seamline check"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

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
from seamline.cli.streams import say, source_of, with_progress
from seamline.tool import models


def check(
    context: typer.Context,
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Text, Markdown, Word, JSON Lines, a folder, or -."),
    ],
    threshold: Annotated[
        float | None,
        typer.Option(help="The probability that a finding needs. Lower finds more, and errs more."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 on a finding.")] = False,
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
    sentences are left alone, and the draft is never changed.

    \b
    Examples:
      seamline check essay.docx --output report.html
      seamline check docs/ --strict --threshold 0.8
    """
    from seamline.inputs.passages import Passage, passages_in
    from seamline.runtime.atomic import write_over
    from seamline.tool import check_report, checking, doubts
    from seamline.tool.output import check_output, refuse_to_replace, write_records

    suffix = output and check_output(output, [".html"])
    models.find_run(model, "insertion")
    passages: list[Passage] = []
    for file in files:
        with source_of({**context.params, "file": file}) as source:
            refuse_to_replace(source, output)
            passages += passages_in(source)
    for passage in passages:
        doubts.doubt_language(passage.sentences)
    results = checking.check(passages, model, device, threshold)
    checked = []
    for passage, result in zip(
        passages, with_progress(results, len(passages), "passages"), strict=True
    ):
        checked.append((passage, result))
        for line in (
            [json.dumps(asdict(result))] if as_json else check_report.finding_lines(passage, result)
        ):
            say(line)
    found = sum(len(result.findings) for _, result in checked)
    read = sum(checking.is_checked(each, spans) for each in passages for spans in each.paragraphs)
    summary = _summary(found, read)
    if not (found or as_json):
        say(summary)
    if output and suffix == ".html":
        write_over(output, check_report.report_page(checked, summary).encode())
    elif output:
        write_records(output, [asdict(result) for _, result in checked])
    raise typer.Exit(int(strict and found > 0))


def _summary(findings: int, paragraphs: int) -> str:
    if not paragraphs:
        return "Nothing to check: there is no paragraph of prose with three or more sentences"
    place = f"in {paragraphs} paragraph{'s' * (paragraphs > 1)}"
    return (
        f"{findings} finding{'s' * (findings > 1)} {place}"
        if findings
        else f"No sentence seems out of place {place}"
    )
