"""Putting report.html together."""

import base64
import hashlib

import polars as pl
from jinja2 import Environment, StrictUndefined

from seamline.evaluation import cells
from seamline.evaluation.facts import Facts
from seamline.evaluation.manifest import Manifest
from seamline.evaluation.plain_text import plain
from seamline.evaluation.tables import lay_out
from seamline.report import canvas, charts, drawings
from seamline.report.html_tables import as_html
from seamline.report.outcomes import FEWEST, read_outcomes
from seamline.runtime.paths import resource
from seamline.runtime.versioned import Row


def render_page(manifest: Manifest, figures: pl.DataFrame, facts: Facts, speeds: Row) -> str:
    """Return the whole HTML of report.html, with its charts and its script inside."""
    titles = {name: plain(cells.title_of(name, facts)) for name in facts.rows}
    _, *tables = lay_out(figures, facts)  # the page has a title of its own
    outcomes = list(read_outcomes(manifest))
    with canvas.style():
        pictures = {
            "published": list(charts.against_published(figures, facts, titles)),
            "speed": list(charts.against_speed(figures, facts, titles, speeds)),
            "training": list(charts.training_curves(manifest, titles)),
            "errors": [chart for corpus in outcomes for chart in charts.errors(corpus, titles)],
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
        mistakes=[corpus.mistakes(titles) for corpus in outcomes],
        tables=as_html(tables),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
