"""seamline run"""

import os
import sys
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from seamline.runtime.paths import ROOT

_SETTINGS = ("--config", "-C", "--resources", "--res")  # each takes any number of KEY=VALUE
_FILES = ("--configfile", "--configfiles")


class Verbatim(TyperCommand):
    """Keeps its arguments as they were typed, `--` among them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        super().parse_args(ctx, [word for word in args if word in ctx.help_option_names])
        ctx.args = args
        return args


def run(context: typer.Context) -> None:
    """Run the workflow here, from corpora to results/tables.md.

    Every argument goes to Snakemake. Without any, it runs a small sample on all cores. The profiles
    gpu, slurm and generic come with Seamline.

    \b
    Examples:
      seamline run --cores 2
      seamline run --cores 8 --config preset=laptop data_dir=data results/tables.md
      seamline run --profile slurm --profile gpu --config preset=paper
    """
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *for_snakemake(context.args)])


def for_snakemake(arguments: list[str]) -> list[str]:
    options, targets = _apart(arguments)
    given = list(map(_with_profile_found, ["", *options], options))
    choosing = sum(argument.startswith(("--profile", "--executor")) for argument in given)
    is_local = choosing == sum(argument.endswith(str(ROOT / "profiles/gpu")) for argument in given)
    # Of two values for --cores, Snakemake takes the later.
    own = [*(["--cores", "all"] if is_local else []), "--snakefile", str(ROOT / "Snakefile")]
    return [*own, *given, *(["--", *targets] if targets else [])]


def _apart(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The options and the targets. Snakemake would take a target after --config for a setting."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options: list[str] = []
    targets: list[str] = []
    flag = None
    for previous, word in zip(["", *arguments], arguments[:end], strict=False):
        flag = word if word.startswith("-") else flag
        is_further = flag not in (word, previous)
        is_target = (
            flag is None
            or (is_further and flag in _SETTINGS and "=" not in word)
            or (is_further and flag in _FILES and word.startswith("results/"))
        )
        (targets if is_target else options).append(word)
    return options, [*targets, *arguments[end + 1 :]]


def _with_profile_found(previous: str, argument: str) -> str:
    """The name of a bundled profile becomes its folder, unless the user has one of that name."""
    name = argument.removeprefix("--profile=")
    if (previous == "--profile" or name != argument) and not Path(name).exists():
        bundled = ROOT / "profiles" / name.removeprefix("profiles/")
        return argument.removesuffix(name) + str(bundled) if bundled.is_dir() else argument
    return argument
