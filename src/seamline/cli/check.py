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
from seamline.cli.streams import remark, say, say_bytes, shelf_of, with_progress
from seamline.errors import SeamlineError
from seamline.tool import models
from seamline.tool.results import Checked

if TYPE_CHECKING:
    from seamline.inputs.passages import Shelf
    from seamline.tool.coverage import Coverage
    from seamline.tool.mending import Mended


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
    allow_empty: Annotated[
        bool, typer.Option("--allow-empty", help="Let --strict pass a file with no prose to read.")
    ] = False,
    as_json: AsJson = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print the mends as a patch.")] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Write the draft to --output with its sentences moved.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            help="Write a report to .html, the records to .json(l), or a copy of a Word file with "
            "comments to .docx."
        ),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Pass over the findings that it lists.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="List today's findings in the baseline.")
    ] = False,
    cache: Annotated[
        bool, typer.Option(help="Whether to keep scores, so that only changed text is read again.")
    ] = True,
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
    """Find the sentences of a draft that are plainly out of place, as after a wrong paste.

    A finding is a `move` or a `stray`. Headings, lists and code are left alone, and counted at the
    end. So is a paragraph after the comment <!-- seamline-ignore -->.

    \b
    Examples:
      seamline check essay.docx --output reviewed.docx
      seamline check essay.md --fix --output new.md
      seamline check docs/ --strict --baseline seamline-baseline.json
    """
    from seamline.tool import checking
    from seamline.tool.baseline import Baseline
    from seamline.tool.check_output import CheckOutput
    from seamline.tool.coverage import coverage_of, summary_of

    _refuse_conflicts(context.params)
    target = CheckOutput(output, fix) if output else None
    dismissed = Baseline(baseline, update_baseline) if baseline else None
    models.find_run(model, "insertion")
    shelf = shelf_of(context.params, files)
    if target:
        target.accept(shelf, files, baseline)
    coverages = [coverage_of(file) for file in shelf.files]
    paragraphs = sum(coverage.paragraphs for coverage in coverages)

    results: Iterable[Checked] = checking.check(shelf.passages, model, device, threshold, cache)
    results = with_progress(results, len(shelf.passages), "passages")
    if dismissed:
        if update_baseline:
            results = list(results)
            dismissed.update(shelf, results)
        results = dismissed.sifted(shelf, results)
    mended = None
    if target:  # before anything is printed, so that a closed pipe loses no file
        results = list(results)
        mended = target.save(shelf, results, paragraphs)

    findings = _print_patches(shelf, results) if diff else _print(shelf, results, as_json)
    if not findings and not as_json:
        (remark if diff else say)(summary_of(findings, paragraphs))
    if mended and not diff:
        _say_what_was_mended(mended)
    if dismissed:
        remark(dismissed.account())
    _say_what_was_read(shelf, coverages)

    is_unread = not coverages or any(coverage.is_unread for coverage in coverages)
    is_unread = is_unread and not allow_empty
    if strict and is_unread:
        remark("--strict does not pass a file or a folder in which nothing was read")
    if shelf.errors:
        raise typer.Exit(2)
    raise typer.Exit(1 if strict and (findings or is_unread) else 0)


def _refuse_conflicts(given: dict[str, object]) -> None:
    if given["fix"] and not given["output"]:
        raise SeamlineError("--fix needs --output, the file to write; --diff only shows the mends")
    if given["update_baseline"] and not given["baseline"]:
        raise SeamlineError("--update-baseline needs --baseline, the file to write")
    if given["diff"] and given["as_json"]:
        raise SeamlineError("give --diff or --json; with --diff, --output can take the records")


def _print(shelf: "Shelf", results: Iterable[Checked], as_json: bool) -> int:
    """Print each result as it comes, and return the number of findings."""
    from seamline.tool.findings import located

    findings = 0
    for (file, passage), result in zip(shelf.placed_passages, results, strict=True):
        findings += len(result.findings)
        if as_json:
            say(json.dumps(asdict(result)))
        elif result.findings:
            say("\n".join(map(str, located(file, passage, result))))
    return findings


def _print_patches(shelf: "Shelf", results: Iterable[Checked]) -> int:
    """Return the number of findings. Those that the patch lacks go to standard error."""
    from seamline.tool import mending, patches
    from seamline.tool.findings import located_in

    findings = located_in(shelf, results)
    for file in shelf.files:
        of_the_file = [finding for finding in findings if finding.file is file]
        if not of_the_file:
            continue
        if reason := mending.why_unwritable(file):
            skipped = [(finding, reason) for finding in of_the_file]
        else:
            content, _, skipped = mending.mended(file, of_the_file)
            say_bytes(patches.patch_of(file, content))
        for finding, reason in skipped:
            remark(f"{finding}\n  not in the patch: {reason}")
    return len(findings)


def _say_what_was_mended(mended: "Mended") -> None:
    from seamline.documents.account import counted

    for finding, reason in mended.skipped:
        remark(f"{finding.position}: not moved: {reason}")
    remark(f"moved {counted(len(mended.applied), 'sentence')}")


def _say_what_was_read(shelf: "Shelf", coverages: list["Coverage"]) -> None:
    from seamline.tool.coverage import folder_lines

    for file, coverage in zip(shelf.files, coverages, strict=True):
        remark(f"{file.name}: {coverage}")
    for line in [*folder_lines(shelf), *(f"error: {error}" for error in shelf.errors)]:
        remark(line)
