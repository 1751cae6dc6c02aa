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
from seamline.cli.streams import (
    read_file_set,
    remark,
    say,
    say_bytes,
    say_what_was_not_read,
    with_progress,
)
from seamline.errors import SeamlineError
from seamline.tool import models
from seamline.tool.results import Checked

if TYPE_CHECKING:
    from seamline.inputs.passages import FileSet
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
    writer = CheckOutput(output, fix) if output else None
    dismissed = Baseline(baseline, update_baseline) if baseline else None
    models.find_run(model, "insertion")
    file_set = read_file_set(context.params, files)
    if writer:
        writer.validate(file_set, files, baseline)
    coverages = [coverage_of(file) for file in file_set.files]
    paragraph_count = sum(coverage.paragraphs for coverage in coverages)

    results: Iterable[Checked] = checking.check(file_set.passages, model, device, threshold, cache)
    results = with_progress(results, len(file_set.passages), "passages")
    if dismissed:
        if update_baseline:
            results = list(results)
            dismissed.update(file_set, results)
        results = dismissed.without_dismissed(file_set, results)
    mended = None
    if writer:  # before anything is printed, so that a closed pipe loses no file
        results = list(results)
        mended = writer.save(file_set, results, paragraph_count)

    if diff:
        finding_count = _print_patches(file_set, results)
        if not finding_count:
            remark(summary_of(0, paragraph_count))
    else:
        finding_count = _print_results(file_set, results, as_json)
        if not finding_count and not as_json:
            say(summary_of(0, paragraph_count))
    if mended:
        _say_what_was_mended(mended)
    if dismissed:
        remark(dismissed.summary())
    _say_what_was_read(file_set, coverages)

    has_unread = not coverages or any(coverage.is_unread for coverage in coverages)
    fails = strict and finding_count > 0
    if strict and has_unread and not allow_empty:
        remark("--strict does not pass a file or a folder in which nothing was read")
        fails = True
    if file_set.errors:
        raise typer.Exit(2)
    raise typer.Exit(1 if fails else 0)


def _refuse_conflicts(parameters: dict[str, object]) -> None:
    """Raise an error for a flag that lacks one that it needs, or that excludes another."""
    if parameters["fix"] and not parameters["output"]:
        raise SeamlineError("--fix needs --output, the file to write; --diff only shows the mends")
    if parameters["update_baseline"] and not parameters["baseline"]:
        raise SeamlineError("--update-baseline needs --baseline, the file to write")
    if parameters["diff"] and parameters["as_json"]:
        raise SeamlineError("give --diff or --json; with --diff, --output can take the records")


def _print_results(file_set: "FileSet", results: Iterable[Checked], as_json: bool) -> int:
    """Print each result as it comes, and return the number of findings."""
    from seamline.tool.findings import located

    finding_count = 0
    for (file, passage), result in zip(file_set.passages_with_files, results, strict=True):
        finding_count += len(result.findings)
        if as_json:
            say(json.dumps(asdict(result)))
        elif result.findings:
            say("\n".join(map(str, located(file, passage, result))))
    return finding_count


def _print_patches(file_set: "FileSet", results: Iterable[Checked]) -> int:
    """Print a patch for each file, and return the number of findings.

    A finding that no patch can apply goes to standard error.
    """
    from seamline.tool import mending, patches
    from seamline.tool.findings import located_in

    findings = located_in(file_set, results)
    for file in file_set.files:
        file_findings = [finding for finding in findings if finding.file is file]
        if not file_findings:
            continue
        reason = mending.why_unwritable(file)
        if reason:
            skipped = [(finding, reason) for finding in file_findings]
        else:
            content, _, skipped = mending.mended(file, file_findings)
            say_bytes(patches.patch_of(file, content))
        for finding, reason in skipped:
            remark(f"{finding}\n  not in the patch: {reason}")
    return len(findings)


def _say_what_was_mended(mended: "Mended") -> None:
    from seamline.documents.account import counted

    for finding, reason in mended.skipped:
        remark(f"{finding.position}: not moved: {reason}")
    remark(f"moved {counted(len(mended.applied), 'sentence')}")


def _say_what_was_read(file_set: "FileSet", coverages: list["Coverage"]) -> None:
    for file, coverage in zip(file_set.files, coverages, strict=True):
        remark(f"{file.name}: {coverage}")
    say_what_was_not_read(file_set)
