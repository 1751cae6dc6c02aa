"""The figures of `seamline score`, laid out for people or as a file's content."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import pyarrow as pa

from seamline.evaluation import cells, plain_text, side_tables
from seamline.evaluation.blocks import Block, Paragraph
from seamline.evaluation.facts import Facts, RowFacts
from seamline.evaluation.figure_csv import as_csv
from seamline.evaluation.figures import RANDOM, Figure
from seamline.evaluation.latex import as_tabulars
from seamline.evaluation.markdown import as_markdown
from seamline.evaluation.stage_summaries import METRICS
from seamline.runtime.batching import batched

SUFFIXES = (".tex", ".md", ".txt", ".csv", ".json", ".jsonl", ".parquet")
_IN_ONE_TABLE = 3  # metrics, so that a table fits a terminal and a page


def as_plain_text(figures: Sequence[Figure]) -> str:
    return plain_text.as_plain_text(_blocks(figures))


def as_json_lines(figures: Sequence[Figure]) -> str:
    return "".join(json.dumps(asdict(figure)) + "\n" for figure in figures)


def content(suffix: str, figures: Sequence[Figure]) -> bytes:
    """Return what a file with this suffix, one of SUFFIXES in any case, holds."""
    match suffix.lower():
        case ".tex":
            text = "\n".join(as_tabulars(_blocks(figures)).values())
        case ".md":
            text = as_markdown(_blocks(figures))
        case ".txt":
            text = as_plain_text(figures) + "\n"
        case ".csv":
            text = as_csv(_frame(figures), _facts(figures))
        case ".json":
            text = json.dumps(list(map(asdict, figures)), indent=1) + "\n"
        case ".jsonl" | ".ndjson":
            text = as_json_lines(figures)
        case _:
            return _as_parquet(figures)
    return text.encode()


def _as_parquet(figures: Sequence[Figure]) -> bytes:
    with TemporaryDirectory() as folder:  # a stored format is written to a path alone
        path = Path(folder, "figures.parquet")
        METRICS.write_rows(path, map(vars, figures))
        return path.read_bytes()


def _blocks(figures: Sequence[Figure]) -> Iterator[Block]:
    """Yield the sheet's notes and tables: scores, paired tests, genres and calibration."""
    frame, facts = _frame(figures), _facts(figures)
    scores = frame.filter(kind="score")
    paired = frame.filter(kind="paired")
    metrics = [name for name in cells.HEADINGS if name in scores["metric"]]
    yield Paragraph(f"{scores['n'][0]:,} puzzles. Brackets hold 95% intervals over documents.")
    yield from side_tables.cautions(scores, facts, [])
    for names in batched(metrics, _IN_ONE_TABLE):
        yield side_tables.by_metric(scores, facts, {name: cells.HEADINGS[name] for name in names})
    if not paired.is_empty():
        [reference] = facts.rows.keys() - set(paired["row"])
        yield side_tables.paired_guide(reference, "τ" if "tau" in metrics else "accuracy", facts)
        yield side_tables.by_metric(paired, facts, cells.DIFFERENCES)
    yield from side_tables.by_genre(frame, facts)
    yield from side_tables.calibration(scores, facts)


def _frame(figures: Sequence[Figure]) -> pl.DataFrame:
    return pl.DataFrame(pa.Table.from_pylist(list(map(vars, figures)), METRICS.schema))


def _facts(figures: Sequence[Figure]) -> Facts:
    """Return the least facts that the tables need: a row for each system, labelled by its name."""
    names = dict.fromkeys(str(figure.row) for figure in figures if figure.row != RANDOM)
    return Facts(rows={name: RowFacts(label=name) for name in names})
