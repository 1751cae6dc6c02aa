"""Writing results to the file that `--output` names, in the format that its name says."""

import io
import json
from collections.abc import Sequence
from pathlib import Path

from seamline.documents.opening import kind_by_name
from seamline.errors import SeamlineError
from seamline.inputs.source import Source
from seamline.runtime.atomic import write_over
from seamline.runtime.versioned import Row

JSON = (".json", ".jsonl", ".ndjson")


def check_output(path: Path, others: Sequence[str]) -> str:
    """Its suffix. `others` are those that the command writes beside JSON."""
    suffix = ".md" if kind_by_name(path) == "markdown" else path.suffix.lower()
    if suffix not in (*others, *JSON):
        raise SeamlineError(
            f"the name of {path} must end in one of {', '.join([*others, *JSON[:2]])}"
        )
    if path.is_dir():
        raise SeamlineError(f"{path} is a folder")
    return suffix


def keeps_the_draft(source: Source, path: Path | None) -> bool:
    """Whether the output is the input's own text, with one change."""
    if not path or check_output(path, (".txt", ".md", ".docx")) in JSON:
        return False
    wanted = kind_by_name(path)
    if source.is_formatted and (wanted == "docx") != (source.kind == "docx"):
        own = ".docx" if source.kind == "docx" else ".md"
        raise SeamlineError(f"a draft is written back in its own format; name a {own} file")
    return source.is_formatted or (source.kind == "text" and wanted != "docx")


def refuse_to_replace(source: Source, path: Path | None) -> None:
    """For an output that would not hold all of the input."""
    if path and path.exists() and source.path.exists() and path.samefile(source.path):
        raise SeamlineError(f"{path} is the input, and would lose some of it; name another file")


def write_results(path: Path, records: Sequence[Row], texts: Sequence[str]) -> None:
    if path.suffix.lower() in JSON:
        write_records(path, records)
    elif kind_by_name(path) == "docx":
        import docx

        from seamline.documents.word import storable

        document = docx.Document()
        for paragraph in (part for text in texts for part in text.split("\n\n")):
            document.add_paragraph(storable(paragraph))
        document.save(written := io.BytesIO())
        write_over(path, written.getvalue())
    else:
        write_over(path, ("\n\n".join(texts) + "\n").encode())


def write_records(path: Path, records: Sequence[Row]) -> None:
    lines = [json.dumps(record) for record in records]
    is_an_array = path.suffix.lower() == ".json"
    text = "[\n" + ",\n".join(lines) + "\n]" if is_an_array else "\n".join(lines)
    write_over(path, f"{text}\n".encode())
