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
    """A command that keeps its arguments as they were typed, `--` among them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        super().parse_args(ctx, [word for word in args if word in ctx.help_option_names])
        ctx.args = args
        return args


def run(context: typer.Context) -> None:
    """Run the workflow here, from corpora to results/tables.md.

    Every argument goes to Snakemake. Without any, it runs a small sample on all cores. The profiles
    gpu, slurm and generic come with Seamline, and so do the config files in workflow/stages/.

    \b
    Examples:
      seamline run --cores 2
      seamline run --cores 8 --config preset=laptop data_dir=data results/tables.md
      seamline run --configfile workflow/stages/shipped.yaml results/figures
      seamline run --profile slurm --profile gpu --config preset=paper
    """
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *for_snakemake(context.args)])


def for_snakemake(arguments: list[str]) -> list[str]:
    """Return Snakemake's arguments: our Snakefile, all cores for a local run, and the user's."""
    options, targets = _options_and_targets(arguments)
    options = _with_bundled_files(options)
    command = ["--snakefile", str(ROOT / "Snakefile"), *options]
    if _runs_locally(options):
        command = ["--cores", "all", *command]  # of two values, Snakemake takes the later
    if targets:
        command += ["--", *targets]
    return command


def _runs_locally(options: list[str]) -> bool:
    """Return whether the options name no executor, and no profile but the bundled `gpu`."""
    flags = [option for option in options if option.startswith(("--profile", "--executor"))]
    gpu_profiles = [option for option in options if option.endswith(str(ROOT / "profiles/gpu"))]
    return len(flags) == len(gpu_profiles)


def config_file(name: str) -> str:
    """Return the user's file of that name, or else the stage that comes with Seamline."""
    stage = name.removeprefix("./").removeprefix("workflow/stages/").removesuffix(".yaml")
    bundled = ROOT / "workflow" / "stages" / f"{stage}.yaml"
    # A missing file such as train.yaml is more likely the user's own than one of ours.
    names_a_stage = "workflow/stages/" in name or not name.endswith(".yaml")
    if names_a_stage and bundled.is_file() and not Path(name).is_file():
        return str(bundled)
    return name


def _profile(name: str) -> str:
    """Return the user's profile of that name, or else the one that comes with Seamline."""
    bundled = ROOT / "profiles" / name.removeprefix("profiles/")
    if bundled.is_dir() and not Path(name).exists():
        return str(bundled)
    return name


def _options_and_targets(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Return the options and the targets. Snakemake takes a target after --config for a setting."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options: list[str] = []
    targets: list[str] = []
    flag = None
    for word in arguments[:end]:
        if word.startswith("-"):
            flag = word
            is_target = False
        elif flag is None:
            is_target = True
        elif options[-1] == flag:  # its first value
            is_target = False
        elif flag in _SETTINGS:
            is_target = "=" not in word
        else:
            is_target = flag in _FILES and word.startswith("results/")
        if is_target:
            targets.append(word)
        else:
            options.append(word)
    return options, [*targets, *arguments[end + 1 :]]


def _with_bundled_files(options: list[str]) -> list[str]:
    """Return the options with a path in place of the name of a bundled profile or config file."""
    finders = {"--profile": _profile} | dict.fromkeys(_FILES, config_file)
    changed = []
    flag = ""
    for word in options:
        if word.startswith("-"):
            flag, equals, value = word.partition("=")
            if equals and flag in finders:
                word = f"{flag}={finders[flag](value)}"
        elif flag in finders:
            word = finders[flag](word)
        changed.append(word)
    return changed
