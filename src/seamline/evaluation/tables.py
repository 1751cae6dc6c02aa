"""tables.md, laid out from metrics.parquet alone."""

from collections.abc import Iterator

import polars as pl

from seamline.evaluation.figures import RANDOM
from seamline.evaluation.markdown import escape, table
from seamline.storage import Row

SAMPLE_NOTICE = """\
> **These tables show the workflow running. They are no benchmark.** They come from a small,
> model-written sample, and the published figures beside them are for the real corpora. For the real
> run, which takes about 45 minutes on 2 cores once the corpora are downloaded, use
> `snakemake --cores 8 results/tables.md --config preset=laptop`."""

READING_GUIDE = """\
Preset `{preset}`. Brackets hold 95% intervals over documents; questions on one paragraph count as
one document. With several seeds a figure is their mean. Validation data chose each run's epoch, so
its figures are a little optimistic. The random row is the exact expectation of a uniform guess."""

_METRICS = {
    "ordering": {
        "tau": "Kendall's τ",
        "pmr": "PMR (%)",
        "position_accuracy": "Position accuracy (%)",
    },
    "insertion": {"accuracy": "Accuracy (%)"},
}
_SIEVE = "order-blind sieve (a stand-in for Stanford's tool)"
_NONE = "–"


def render(figures: pl.DataFrame, facts: Row) -> str:
    blocks = ["# Seamline results"]
    if any(corpus["bundled"] for corpus in facts["corpora"].values()):
        blocks.append(SAMPLE_NOTICE)
    blocks.append(READING_GUIDE.format(preset=facts["preset"]))
    if facts["departures"]:
        blocks.append(
            f"Set otherwise than in the preset: {escape(', '.join(facts['departures']))}."
        )
    for (name,), scores in figures.filter(kind="score").group_by("corpus", maintain_order=True):
        blocks += _scores(scores, facts["corpora"][name], facts)
    if facts["skipped"]:
        reasons = ([escape(label), why] for label, why in facts["skipped"].items())
        blocks += ["## Rows that did not run", table(["System", "Why"], reasons)]
    blocks += ["## How each row was made", _methods(facts), *_corpora(figures, facts)]
    return "\n\n".join(blocks) + "\n"


def _scores(scores: pl.DataFrame, corpus: Row, facts: Row) -> Iterator[str]:
    yield f"## {corpus['task'].title()}: {escape(corpus['label'])}"
    for split in ("test", "validation"):
        if not (part := scores.filter(split=split)).is_empty():
            yield f"### {split.title()}, {part['n'][0]:,} puzzles"
            yield _score_table(part, corpus["task"], facts)
            for cycles in part.filter(metric="cycles").iter_rows(named=True):
                label = escape(facts["rows"][cycles["row"]]["label"])
                yield f"{label}: puzzles whose majorities form a cycle (%): {_estimate(cycles)}."
    quoted = scores.drop_nulls("published")["row"].unique(maintain_order=True)
    if sources := [
        f"- {escape(facts['rows'][r]['label'])}: {facts['rows'][r]['source']}" for r in quoted
    ]:
        yield "Published figures, which were not measured here:"
        yield "\n".join(sources)


def _score_table(scores: pl.DataFrame, task: str, facts: Row) -> str:
    quoted = set(scores.drop_nulls("published")["metric"])
    lines = []
    for (name,), own in scores.group_by("row", maintain_order=True):
        row = {"label": "Random"} if name == RANDOM else facts["rows"][name]
        trained = facts["corpora"][row["train"]]["label"] if row.get("train") else _NONE
        line = [("System", escape(row["label"])), ("Trained on", escape(trained))]
        for metric, heading in _METRICS[task].items():
            figure = own.filter(metric=metric).row(0, named=True)
            if metric == "accuracy":
                right = f"{round(figure['value'] * figure['n'], 1):g} of {figure['n']}"
                line.append(("Right", _NONE if name == RANDOM else right))
            line.append((heading, _estimate(figure)))
            if metric in quoted:
                line.append(("published", _number(figure["published"], metric)))
        lines.append(line)
    return table(
        [heading for heading, _ in lines[0]], ([cell for _, cell in line] for line in lines)
    )


def _number(value: float | None, metric: str) -> str:
    if value is None:
        return _NONE
    return f"{value:z.3f}" if metric == "tau" else f"{100 * value:.1f}"


def _estimate(figure: Row) -> str:
    value, low, high = (_number(figure[key], figure["metric"]) for key in ("value", "low", "high"))
    return value if figure["low"] is None else f"{value} [{low}, {high}]"


def _methods(facts: Row) -> str:
    items = []
    for row in facts["rows"].values():
        pronouns = row.get("coreference") and (
            f"{row['resolver'] or _SIEVE}, encoder reading the {row['encoder_reads']} text"
        )
        details = {
            "members": ", ".join(facts["rows"][member]["label"] for member in row["members"]),
            "sentence vectors": row.get("vectors"),
            "words start from": row.get("words"),
            "parser": row.get("parser"),
            "pronouns": pronouns,
            "seeds": ", ".join(map(str, row["seeds"])),
            "best epoch": ", ".join(f"{best} of {last}" for best, last in row.get("epochs", [])),
            "hardware": "; ".join(row.get("hardware", [])),
        }
        items.append(f"- **{escape(row['label'])}**")
        items += [f"  - {name}: {escape(value)}" for name, value in details.items() if value]
    return "\n".join(items)


def _corpora(figures: pl.DataFrame, facts: Row) -> Iterator[str]:
    yield "## Corpora"
    wording = {
        "kept": "{split} {metric}",
        "dropped": "documents dropped: {metric}",
        "truncated": "texts truncated, of {n:,} ({metric})",
    }
    for name, corpus in facts["corpora"].items():
        counts = figures.filter(pl.col("kind") != "score", corpus=name).iter_rows(named=True)
        yield f"### {escape(corpus['label'])}"
        yield table(
            ["Count", "Of"],
            ([f"{c['value']:,.0f}", escape(wording[c["kind"]].format(**c))] for c in counts),
        )
        yield table(
            ["File", "SHA-256"], ([escape(f["name"]), f["sha256"]] for f in corpus["files"])
        )
