"""The parts of tables.md that say how its figures were made."""

from collections.abc import Iterator

import polars as pl

from seamline.evaluation.cells import title
from seamline.evaluation.markdown import escape, table
from seamline.runtime.versioned import Row

_PRONOUNS = {
    "sieve": "order-blind sieve (a stand-in for Stanford's tool)",
    "nearest_shuffled": "nearest antecedent in the shuffled order",
    "nearest_gold": "nearest antecedent in the true order",
}
_EPOCHS_SHOWN = 10


def methods(facts: Row) -> str:
    items = []
    for row in facts["rows"].values():
        pronouns = None
        if row.get("coreference"):
            resolver = row["resolver"] or _PRONOUNS[row["coreference"]]
            pronouns = f"{resolver}, encoder reading the {row['encoder_reads']} text"
        details = {
            "made of": "; ".join(_member(name, row, facts) for name in row["members"]),
            "decoding": row["decoding"],
            "read from": "; ".join(row["outside"]),
            "fine-tunes": row.get("fine_tunes"),
            "asks": row.get("asks"),
            "uses the row": ", ".join(row["uses"]),
            "weights": "shipped with Seamline" if row["is_shipped"] else None,
            "links by": row.get("links"),
            "sentence vectors": row.get("vectors"),
            "words start from": row.get("words"),
            "parser": row.get("parser"),
            "pronouns": pronouns,
            "seeds": None
            if row["outside"] or row["is_fixed"] or not row["has_tests"]
            else ", ".join(map(str, row["seeds"])),
            "best epoch": ", ".join(f"{best} of {last}" for best, last in row.get("epochs", [])),
            "validation after its last epochs": _curve(row),
            "sweep, with validation scores": "; ".join(
                f"{point}: {score:.3f}" for point, score in row.get("sweep", {}).items()
            ),
            "chosen": "; ".join(row.get("chosen", [])),
            "trained afresh, with the protocol's seeds, for": "; ".join(
                facts["protocols"][name]["label"]
                for name in row["protocols"]
                if not row["is_fixed"]
            ),
            "trained with": "; ".join(row.get("hardware", [])),
            "scored with": "; ".join(row.get("scored_on", [])),
        }
        trained = f" ({escape(row['trained_on'])})" if row["trained_on"] else ""
        items.append(f"- {title(row['label'], [row])}{trained}")
        items += [f"  - {name}: {escape(value)}" for name, value in details.items() if value]
    return "\n".join(items)


def _curve(row: Row) -> str:
    """It shows whether a row was still improving when its training ended."""
    scores = ", ".join(f"{score:z.3f}" for score in row.get("curve", [])[-_EPOCHS_SHOWN:])
    return f"{scores} (first seed)" if scores and len(row["seeds"]) > 1 else scores


def _member(name: str, row: Row, facts: Row) -> str:
    label = facts["rows"][name]["label"]
    return f"{label} × {row['weights'][name]:g}" if name in row["weights"] else label


def corpora(figures: pl.DataFrame, facts: Row) -> Iterator[str]:
    yield "## Corpora"
    wording = {
        "kept": "{split} {metric}",
        "dropped": "documents dropped: {metric}",
        "truncated": "texts truncated, of {n:,} ({metric})",
    }
    for name, corpus in facts["corpora"].items():
        counts = figures.filter(pl.col("kind").is_in(list(wording)), corpus=name).iter_rows(
            named=True
        )
        yield f"### {escape(corpus['label'])}"
        yield table(
            ["Count", "Of"],
            ([f"{c['value']:,.0f}", escape(wording[c["kind"]].format(**c))] for c in counts),
        )
        yield table(
            ["File", "SHA-256"], ([escape(f["name"]), f["sha256"]] for f in corpus["files"])
        )
