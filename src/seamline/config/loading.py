"""Layering config files, and turning their faults into messages."""

import json
import logging
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from seamline.config.precedence import without_outranked
from seamline.config.schema import Config, Recipe
from seamline.config.sources import Sources
from seamline.errors import SeamlineError, unknown
from seamline.runtime.paths import ROOT
from seamline.runtime.run_folder import RUN
from seamline.runtime.settings import ConfigError, validate

log = logging.getLogger(__name__)

_Flat = Mapping[tuple[str, ...], Any]

DEFAULTS = ROOT / "config.yaml"
CATALOGUE = [
    ROOT / "workflow" / "catalogue" / f"{name}.yaml"
    for name in ("pruned_graph", "insertgnn", "seamline")
]
PRESETS = ROOT / "workflow" / "presets"
_INCIDENTAL = {"data_dir", "sources", "cache_dir", "model_dir", "rows", "checkpoint_minutes"}
_INCIDENTAL |= {"device", "threads", "shards", "slurm", "build_prose", "measures"}


def load_config(
    overrides: Mapping[str, Any],
    workdir: Path | None = None,
    profile: Mapping[str, Any] | None = None,
) -> Config:
    """Return the checked config, made of layers of which the later win.

    They are the defaults, the preset, `workdir`'s own config.yaml, a profile's settings, and
    `overrides`.
    """
    defaults = read_defaults()
    local = workdir / "config.yaml" if workdir else None
    local_settings = {}
    if local and local.is_file() and not local.samefile(DEFAULTS):
        local_settings = read_yaml(local)
    chosen = merge(local_settings, profile or {}, _with_nulls(overrides))
    preset = chosen.get("preset", defaults["preset"])
    presets = {path.stem: path for path in PRESETS.glob("*.yaml")}
    if str(preset) not in presets:
        raise ConfigError("preset", unknown("preset", preset, presets))
    shipped = merge(defaults, read_yaml(presets[preset]))
    _warn_of_undone_preset(flatten(defaults), flatten(shipped), flatten(chosen))
    _warn_of_seed_as_count(flatten(chosen))
    _warn_of_overridden_features(flatten(shipped), flatten(chosen))
    return validate(Config, merge(without_outranked(shipped, chosen), chosen))


def departures(config: Config) -> list[str]:
    """Return the settings that bear on the figures and are not the preset's, with their values."""
    actual = flatten(config.model_dump(mode="json"))
    preset_training = load_config({"preset": config.preset}).training.model_dump()
    training = {key: value for key, value in config.training if value != preset_training[key]}
    # A top-level training setting is named once, and not at each model whose own it replaces.
    expected = load_config({"preset": config.preset, "training": training}).model_dump(mode="json")
    unchanged = flatten(expected | {"training": preset_training})
    actual_sections = {key[:2] for key in actual}
    preset_sections = {key[:2] for key in unchanged}
    changes = set()
    for key in actual.keys() | unchanged.keys():
        if key[0] in _INCIDENTAL or actual.get(key) == unchanged.get(key):
            continue
        # A new row or corpus is named once, since the tables describe it further down.
        if len(key) > 2 and key[:2] not in preset_sections:
            changes.add(f"{'.'.join(key[:2])} added")
        elif len(key) > 2 and key[:2] not in actual_sections:
            changes.add(f"{'.'.join(key[:2])} removed")
        else:
            changes.add(f"{'.'.join(key)} = {_written(actual.get(key))}")
    return sorted(changes)


def _written(value: Any) -> str:
    """Return a value as a config has it, but a path without this machine's folders."""
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    return Path(value).name if Path(value).expanduser().is_absolute() else value


@cache
def built_in(*sections: str) -> set[str]:
    """Return the names of the entries that Seamline's own config has under these sections."""
    defaults = read_defaults()
    return {name for section in sections for name in defaults[section]}


def read_defaults() -> dict[str, Any]:
    """Return Seamline's own settings: the catalogue's files and config.yaml, merged."""
    return merge(*map(read_yaml, [*CATALOGUE, DEFAULTS]))


def load_sources(config: Config) -> Sources:
    """Return the pinned download addresses, from the config's `sources` or else Seamline's."""
    path = Path(config.sources).expanduser() if config.sources else ROOT / "resources/sources.yaml"
    return validate(Sources, read_yaml(path), path.name)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = yaml.load(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (OSError, yaml.YAMLError) as error:
        raise SeamlineError(f"cannot read {path}: {error}") from None
    if not isinstance(content, dict | None):
        raise SeamlineError(f"{path} must hold `key: value` pairs")
    return content or {}


def merge(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Return the layers of settings as one, in which later layers win.

    Mappings merge key by key, but a corpus's files are replaced whole. Null in place of a mapping
    clears it, or removes it if it is a row or a corpus.
    """
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            if not isinstance(merged.get(key), Mapping) or key in ("files", "path"):
                merged[key] = value
            elif value is None:
                del merged[key]
            elif isinstance(value, Mapping):
                merged[key] = merge(merged[key], value)
            else:
                merged[key] = value
    return merged


def flatten(settings: Mapping[str, Any]) -> dict[tuple[str, ...], Any]:
    """Return nested settings as one mapping, from each path of keys to its value."""
    flat: dict[tuple[str, ...], Any] = {}
    for key, value in settings.items():
        inner = flatten(value) if isinstance(value, Mapping) else {(): value}
        flat |= {(str(key), *path): leaf for path, leaf in inner.items()}
    return flat


def _warn_of_undone_preset(defaults: _Flat, shipped: _Flat, chosen: _Flat) -> None:
    """Warn where the user's settings repeat a default that the preset changes.

    That happens when all of config.yaml is copied in order to change one line.
    """
    copied = [key for key in chosen if key in defaults and chosen[key] == defaults[key]]
    undone = [key for key in copied if defaults[key] != shipped.get(key)]
    # A config that repeats the defaults of only a few sections means them.
    sections = {key[0] for key in copied}
    looks_copied = len(sections) > 5
    if undone and looks_copied:
        names = ", ".join(map(".".join, undone))
        log.warning("warning: your config undoes the preset's %s; keep only what you change", names)


def _warn_of_seed_as_count(chosen: _Flat) -> None:
    """Warn of a lone seed from 2 to 20, which may be meant as a number of runs."""
    for key, value in chosen.items():
        if key[-1] == "seeds" and str(value) in map(str, range(2, 21)):
            several = ",".join(map(str, range(1, int(value) + 1)))
            log.warning(
                "warning: seeds=%s is one run, with that seed; for %s runs, write seeds=%s",
                *(value, value, several),
            )


def _warn_of_overridden_features(shipped: _Flat, chosen: _Flat) -> None:
    """Warn where a model's own features hide a top-level feature that the user changed."""
    overriding: dict[str, list[str]] = {}
    for key in shipped.keys() - chosen.keys():
        # Such a key is ("models", MODEL, "features", NAME). These make a model what it is.
        if key[0] != "models" or key[2:3] != ("features",):
            continue
        model = key[1]
        feature = key[2:]
        if feature not in chosen or feature not in shipped:
            continue
        if chosen[feature] not in (shipped[key], shipped[feature]):
            overriding.setdefault(".".join(feature), []).append(model)
    for name, models in overriding.items():
        log.warning(
            "warning: your %s is overridden under `models` for %s", name, ", ".join(sorted(models))
        )


def _with_nulls(value: Any) -> Any:
    """Return the settings with None for each text "null", as Snakemake's --config gives it."""
    if isinstance(value, Mapping):
        return {key: _with_nulls(inner) for key, inner in value.items()}
    return None if value == "null" else value


def read_recipe(description: Path) -> Recipe:
    """Return the recipe that is stored in a run's description file."""
    return Recipe.model_validate(RUN.read_json(description)["recipe"])
