"""seamline rows"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from seamline.cli.run import config_file
from seamline.errors import SeamlineError

if TYPE_CHECKING:
    from seamline.planning.listing import Listed


def rows(
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="As after --config.")
    ] = None,
    config: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Settings, as for `run`.")
    ] = None,
    configfile: Annotated[list[Path] | None, typer.Option(help="A file of settings.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write JSON Lines, a row a line.")
    ] = False,
) -> None:
    """List the workflow's rows, with each one's model, corpora, time and needs.

    It reads config.yaml in this folder, as `run` does. A star marks the rows that would run. A time
    is for one CPU core, without the preparation that rows share.

    \b
    Examples:
      seamline rows
      seamline rows --config preset=laptop data_dir=data
    """
    from seamline.config.loading import load_config, merge, read_yaml
    from seamline.planning.listing import list_rows
    from seamline.tool.display import printable

    layers = [read_yaml(Path(config_file(str(path)))) for path in configfile or []]
    for setting in [*(config or []), *(settings or [])]:
        layers.append(_parsed_setting(setting))
    listing = list_rows(load_config(merge(*layers), Path.cwd()))
    if as_json:
        print(*(json.dumps(asdict(row)) for row in listing), sep="\n")
    else:
        print(printable(_table(listing)))


def _parsed_setting(setting: str) -> dict[str, Any]:
    """Return KEY=VALUE as a layer of config. The value is read as YAML, or else as plain text."""
    import yaml

    key, equals, value = setting.partition("=")
    if not equals:
        raise SeamlineError(f"a setting is KEY=VALUE, such as preset=laptop, and not {key!r}")
    try:
        return {key: yaml.load(value, yaml.BaseLoader)}
    except yaml.YAMLError:
        return {key: value}


def _table(listing: list["Listed"]) -> str:
    """Return the rows as a table of plain text, with aligned columns."""
    from seamline.planning.estimates import in_words

    table = [["  row", "model", "corpora", "time", "needs"]]
    for row in listing:
        star = "*" if row.runs else " "
        time = in_words(60 * row.minutes)
        needs = "; ".join(row.needs) or "nothing more"
        table.append([f"{star} {row.name}", row.model, ", ".join(row.corpora), time, needs])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = []
    for cells in table:
        padded = [cell.ljust(width) for cell, width in zip(cells, widths, strict=True)]
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)
