"""The figures of `seamline score`, laid out for people or written to a file."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import polars as pl
import pyarrow as pa

from seamline.errors import SeamlineError
from seamline.evaluation import cells, exports, side_tables
from seamline.evaluation.figures import RANDOM, Figure
from seamline.evaluation.stage_summaries import METRICS
from seamline.runtime.atomic import write_text
from seamline.runtime.versioned import Row

SUFFIXES = (".tex", ".md", ".txt", ".csv", ".json", ".jsonl", ".parquet")
_IN_ONE_TABLE = 3  # metrics, so that a table fits a terminal and a page


def check_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise SeamlineError(f"the name of {path} must end in one of {', '.join(SUFFIXES)}")


def as_markdown(figures: Sequence[Figure]) -> str:
    frame, facts = _frame(figures), _facts(figures)
    scores, paired = frame.filter(kind="score"), frame.filter(kind="paired")
    metrics = [name for name in cells.HEADINGS if name in scores["metric"]]
    blocks = [f"{scores['n'][0]:,} puzzles. Brackets hold 95% intervals over documents."]
    for start in range(0, len(metrics), _IN_ONE_TABLE):
        headings = {name: cells.HEADINGS[name] for name in metrics[start : start + _IN_ONE_TABLE]}
        blocks.append(side_tables.by_metric(scores, facts, headings))
    if not paired.is_empty():
        [reference] = facts["rows"].keys() - set(paired["row"])
        measure = "τ" if "tau" in metrics else "accuracy"
        blocks += [
            side_tables.PAIRED.format(reference=cells.title_of(reference, facts), measure=measure),
            side_tables.by_metric(paired, facts, cells.DIFFERENCES),
        ]
    blocks += [*side_tables.by_genre(frame, facts), *cells.calibration_table(scores, facts)]
    return "\n\n".join(blocks) + "\n"


def as_json_lines(figures: Sequence[Figure]) -> str:
    return "".join(json.dumps(asdict(figure)) + "\n" for figure in figures)


def write(path: Path, figures: Sequence[Figure]) -> None:
    match path.suffix.lower():
        case ".tex":
            write_text(path, "\n".join(exports.as_tabulars(as_markdown(figures)).values()))
        case ".md":
            write_text(path, as_markdown(figures))
        case ".txt":
            write_text(path, exports.as_plain_text(as_markdown(figures)) + "\n")
        case ".csv":
            write_text(path, exports.as_csv(_frame(figures), _facts(figures)))
        case ".json":
            write_text(path, json.dumps(list(map(asdict, figures)), indent=1) + "\n")
        case ".jsonl":
            write_text(path, as_json_lines(figures))
        case _:
            METRICS.write_rows(path, map(vars, figures))


def _frame(figures: Sequence[Figure]) -> pl.DataFrame:
    return pl.DataFrame(pa.Table.from_pylist(list(map(vars, figures)), METRICS.schema))


def _facts(figures: Sequence[Figure]) -> Row:
    names = dict.fromkeys(str(figure.row) for figure in figures if figure.row != RANDOM)
    rows: Row = {name: {"label": name, "named_for": [], "leaks": False} for name in names}
    return {"rows": rows, "audit": {}, "corpora": {}}
