"""The parts of the tables that say how their figures were made."""

from collections.abc import Iterator

import polars as pl

from seamline.evaluation import cells
from seamline.evaluation.blocks import Block, Bullets, Heading, Item, Paragraph, Table
from seamline.evaluation.facts import ChatFacts, Facts, RowFacts, Usage

_PRONOUNS = {
    "sieve": "order-blind sieve (a stand-in for Stanford's tool)",
    "nearest_shuffled": "nearest antecedent in the shuffled order",
    "nearest_gold": "nearest antecedent in the true order",
}
_ORDERS = {"corenlp": " in a shuffled order", "corenlp_gold": " in the true order"}
_COUNTS = {
    "kept": "{split} {metric}",
    "dropped": "documents dropped: {metric}",
    "listed": "documents found, of the {n:,} that the published runs read ({share:.1%})",
    "truncated": "texts truncated, of {n:,} ({metric})",
}
_EPOCHS_SHOWN = 10


def chats(facts: Facts) -> Iterator[Block]:
    """Yield the section on each chat model's prompt and tokens, if any row has such a model."""
    lines = []
    for row in facts.rows.values():
        if row.chat is None:
            continue
        for corpus, usage in row.chat.usage.items():
            line = {
                "Asked": cells.title(row.label, [row]),
                "Corpus": facts.label_of(corpus),
                "Prompt": _prompt_name(row.chat),
                "Temperature": row.chat.temperature,
                "Replies": f"{usage.replies:,}",
                "Tokens read": _tokens(usage.read, usage),
                "Tokens written": _tokens(usage.written, usage),
            }
            lines.append(line)
    if lines:
        yield Heading(2, "What the chat models were asked")
        yield Paragraph("The counts cover all seeds and splits, with the replies from the cache.")
        yield cells.table_of(lines)


def _prompt_name(chat: ChatFacts) -> str:
    if isinstance(chat.prompt, int):
        name = f"Wu and Li's {chat.prompt}"
    else:
        name = "the row's own, given below" if chat.prompt else "Seamline's default"
    if chat.examples:
        name += f", with {chat.examples} {'example' if chat.examples == 1 else 'examples'}"
    return name


def _tokens(count: int, usage: Usage) -> str:
    """Return a count of tokens as text, saying so if it covers only some replies, or none."""
    if not usage.counted:
        return "unknown"
    if usage.counted < usage.replies:
        return f"{count:,} in {usage.counted:,} replies"
    return f"{count:,}"


def methods(facts: Facts) -> Iterator[Block]:
    """Yield the section that lists how each row was made."""
    items = []
    for row in facts.rows.values():
        corpora = f" ({row.trained_on})" if row.trained_on else ""
        details = [f"{name}: {value}" for name, value in _details(row, facts).items() if value]
        items.append(Item((cells.title(row.label, [row]), corpora), details))
    yield Heading(2, "How each row was made")
    yield Bullets(items)


def _details(row: RowFacts, facts: Facts) -> dict[str, str | None]:
    """Return what is said of a row, by heading. An empty value does not apply to it."""
    pronouns = None
    if row.coreference:
        resolver = row.resolver or _PRONOUNS[row.coreference]
        resolver += _ORDERS.get(row.coreference, "")
        pronouns = f"{resolver}, encoder reading the {row.encoder_reads} text"
    has_seeds = row.has_tests and not row.outside and (not row.is_fixed or len(row.seeds) > 1)
    prompt = row.chat.prompt if row.chat else None
    retrained_for = [] if row.is_fixed else [facts.label_of(name) for name in row.protocols]
    sweep = [f"{point}: {score:.3f}" for point, score in row.sweep.items()]
    return {
        "made of": "; ".join(_member(name, row, facts) for name in row.members),
        "decoding": row.decoding,
        "read from": "; ".join(row.outside),
        "fine-tunes": row.fine_tunes,
        "asks": row.asks,
        "prompt": prompt if isinstance(prompt, str) else None,
        "system message": row.chat.system if row.chat else None,
        "uses the row": ", ".join(row.uses),
        "weights": "shipped with Seamline" if row.is_shipped else None,
        "links by": row.links,
        "sentence vectors": row.vectors,
        "words start from": row.words,
        "parser": row.parser,
        "pronouns": pronouns,
        "seeds": ", ".join(map(str, row.seeds)) if has_seeds else None,
        "best epoch": ", ".join(f"{best} of {last}" for best, last in row.epochs),
        "validation after its last epochs": _curve(row),
        "sweep, with validation scores": "; ".join(sweep),
        "chosen": "; ".join(dict.fromkeys(row.chosen)),
        "trained afresh, with the protocol's seeds, for": "; ".join(retrained_for),
        "trained with": "; ".join(row.hardware),
        "scored with": "; ".join(row.scored_on),
    }


def _curve(row: RowFacts) -> str:
    """Return the last scores, which show whether a row was still improving when it stopped."""
    scores = ", ".join(f"{score:z.3f}" for score in row.curve[-_EPOCHS_SHOWN:])
    return f"{scores} (first seed)" if scores and len(row.seeds) > 1 else scores


def _member(name: str, row: RowFacts, facts: Facts) -> str:
    """Return a member's label, with its weight in the row's vote if it has one."""
    label = facts.rows[name].label
    return f"{label} × {row.weights[name]:g}" if name in row.weights else label


def corpora(figures: pl.DataFrame, facts: Facts) -> Iterator[Block]:
    """Yield the section with each corpus's counts, and its files' checksums."""
    yield Heading(2, "Corpora")
    for name, corpus in facts.corpora.items():
        counts = cells.figures_in(figures.filter(pl.col("kind").is_in(list(_COUNTS)), corpus=name))
        lines = []
        for count in counts:
            share = count.value / count.n if count.n else None
            lines.append(
                [f"{count.value:,.0f}", _COUNTS[count.kind].format(share=share, **vars(count))]
            )
        yield Heading(3, corpus.label)
        yield Table(["Count", "Of"], lines)
        yield Table(["File", "SHA-256"], [[file.name, file.sha256] for file in corpus.files])
