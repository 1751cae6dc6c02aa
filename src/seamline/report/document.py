"""Putting report.html together."""

import base64
import hashlib

import polars as pl
from jinja2 import Environment, StrictUndefined

from seamline.evaluation import cells
from seamline.evaluation.exports import as_html
from seamline.evaluation.manifest import Manifest
from seamline.report import canvas, charts, drawings
from seamline.report.outcomes import FEWEST, read_outcomes
from seamline.runtime.paths import resource
from seamline.runtime.versioned import Row


def render_page(
    manifest: Manifest, figures: pl.DataFrame, facts: Row, tables: str, speeds: Row
) -> str:
    titles = {name: cells.plain_title(row["label"], [row]) for name, row in facts["rows"].items()}
    outcomes = list(read_outcomes(manifest))
    with canvas.style():
        pictures = {
            "published": list(charts.against_published(figures, facts, titles)),
            "speed": list(charts.against_speed(figures, facts, titles, speeds)),
            "training": list(charts.training_curves(manifest, titles)),
            "errors": [chart for each in outcomes for chart in charts.errors(each, titles)],
            "graphs": list(drawings.graphs(manifest, titles)),
        }
    script = resource("page/mistakes.js").read_text(encoding="utf-8")
    template = resource("page/report.html.j2").read_text(encoding="utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    return page.render(
        preset=manifest.preset,
        is_sample=any(corpus.bundled for corpus in manifest.corpora.values()),
        pictures=pictures,
        fewest=FEWEST,
        mistakes=[each.mistakes(titles) for each in outcomes],
        tables=as_html(tables.partition("\n")[2]),  # the page has a title of its own
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
