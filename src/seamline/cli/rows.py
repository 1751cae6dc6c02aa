"""seamline rows"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from seamline.cli.run import config_file
from seamline.errors import SeamlineError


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
    import yaml

    from seamline.config.loading import load_config, merge, read_yaml
    from seamline.planning.estimates import in_words
    from seamline.planning.listing import list_rows
    from seamline.tool.display import printable

    layers = [read_yaml(Path(config_file(str(path)))) for path in configfile or []]
    for setting in [*(config or []), *(settings or [])]:
        key, equals, value = setting.partition("=")
        if not equals:
            raise SeamlineError(f"a setting is KEY=VALUE, such as preset=laptop, and not {key!r}")
        try:
            layers.append({key: yaml.load(value, yaml.BaseLoader)})
        except yaml.YAMLError:
            layers.append({key: value})
    listing = list_rows(load_config(merge(*layers), Path.cwd()))
    if as_json:
        print(*(json.dumps(asdict(row)) for row in listing), sep="\n")
        return
    lines = [("  row", "model", "corpora", "time", "needs")] + [
        (
            f"{'*' if row.runs else ' '} {row.name}",
            row.model,
            ", ".join(row.corpora),
            in_words(60 * row.minutes),
            "; ".join(row.needs) or "nothing more",
        )
        for row in listing
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print(printable("  ".join(map(str.ljust, line, widths)).rstrip()))
