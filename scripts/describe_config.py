"""Write docs/config.md: keys and types from the schema, defaults and meanings from the config.

Usage: python scripts/describe_config.py > docs/config.md
"""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import yaml
from pydantic import BaseModel

from seamline.config import schema
from seamline.config.loading import CATALOGUE, DEFAULTS, read_defaults, read_yaml
from seamline.evaluation.markdown import table
from seamline.models.registry import MODELS
from seamline.records.settings import Columns
from seamline.runtime.paths import ROOT

Path = tuple[str, ...]

INTRODUCTION = """\
# Settings

`scripts/describe_config.py` writes this page from the schema, [`config.yaml`](../config.yaml) and
[the catalogue](../workflow/catalogue), and a test keeps it current.
[workflow.md](workflow.md#settings) says how to set a key."""

SECTIONS: dict[str, type[BaseModel]] = {
    "slurm": schema.Slurm,
    "corpora.NAME": schema.Corpus,
    "corpora.NAME.columns": Columns,
    "corpora.NAME.filter": schema.Filter,
    "corpora.NAME.scored": schema.Scored,
    "features": schema.Features,
    "training": schema.Training,
    "experiments.NAME": schema.ExperimentRow,
    "decodings.NAME": schema.DecodingRow,
    "outside.NAME": schema.OutsideRow,
    "quoted.NAME": schema.QuotedRow,
    "experiments.NAME.published": schema.Published,
    "votes.NAME": schema.VoteRow,
    "protocols.NAME": schema.Protocol,
    "insertion_tables.NAME": schema.InsertionTable,
    "audit.NAME": schema.Comparison,
    "models.NAME": schema.ModelDefaults,
}
SHARED_MEANINGS = read_yaml(ROOT / "scripts/config_meanings.yaml")
_WORDS = {"string": "text", "boolean": "true or false", "object": "mapping"}
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def comments(
    lines: list[str], node: yaml.Node | None, path: Path = ()
) -> Iterator[tuple[Path, str]]:
    """Each key's comment: the one on its line, or else the lines above it."""
    if isinstance(node, yaml.MappingNode) and not node.flow_style:
        for key, value in node.value:
            number = key.start_mark.line
            before = (line.strip() for line in reversed(lines[:number]))
            above = [line[2:] for line in takewhile(lambda line: line.startswith("#"), before)]
            _, _, on_its_line = lines[number].partition("  # ")
            text = on_its_line or " ".join(reversed(above))
            if text:
                yield (*path, key.value), text
            yield from comments(lines, value, (*path, key.value))


def takes(kind: dict[str, Any]) -> str:
    if "anyOf" in kind:
        return " or ".join(map(takes, kind["anyOf"]))
    if "enum" in kind or "const" in kind:
        return ", ".join(f"`{value}`" for value in kind.get("enum") or [kind["const"]])
    name = kind.get("type", "object")
    if name == "array":
        return f"list of {takes(kind.get('items') or kind['prefixItems'][0])}"
    bounds = [f"{sign} {kind[key]:,}" for key, sign in _BOUNDS.items() if key in kind]
    return " ".join([_WORDS.get(name, name), " and ".join(bounds)]).strip()


def shared_meaning(section: type[BaseModel], key: str) -> str:
    """Return what a key means in every entry. One entry's comment may be about its value alone."""
    for owner in section.__mro__:
        if key in SHARED_MEANINGS.get(owner.__name__, {}):
            return SHARED_MEANINGS[owner.__name__][key]
    return ""


def keys_of(section: type[BaseModel], path: Path, meanings: dict[Path, str]) -> str:
    given: Any = read_defaults()
    for key in path:
        given = given.get(key, {})
    lines = []
    for key, kind in section.model_json_schema()["properties"].items():
        field, value = section.model_fields[key], given.get(key, kind.get("default"))
        default = "" if isinstance(value, dict) else f"`{json.dumps(value)}`"
        if key not in given and "default" not in kind:
            default = "required" if field.is_required() else ""
        meaning = meanings.get((*path, key)) or shared_meaning(section, key)
        if ".".join([key, "NAME"]) in SECTIONS and not path:
            meaning = "see below"
        lines.append([f"`{key}`", takes(kind), default, meaning.replace("<", r"\<")])
    return table(["Key", "Takes", "Default", "Meaning"], lines)


def reference() -> str:
    meanings: dict[Path, str] = {}
    for text in (file.read_text(encoding="utf-8") for file in (*CATALOGUE, DEFAULTS)):
        meanings.update(comments(text.splitlines(), yaml.compose(text)))
    blocks = [INTRODUCTION, keys_of(schema.Config, (), meanings)]
    for name, section in SECTIONS.items():
        path = tuple(name.split("."))
        about = meanings.get(path[:1], "") if len(path) <= 2 else ""
        blocks += [f"## `{name}`", about[:1].upper() + about[1:], keys_of(section, path, meanings)]
    for name, entry in MODELS.items():
        if entry.options.model_fields:
            keys = keys_of(entry.options, ("models", name, "options"), meanings)
            blocks += [f"### `models.{name}.options`", keys]
    # Unpadded, as the meanings are long.
    text = "\n\n".join(filter(None, blocks))
    return re.sub(r"-{4,}", "---", re.sub(" +", " ", text)) + "\n"


if __name__ == "__main__":
    print(reference(), end="")
