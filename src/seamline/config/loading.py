"""Layering config files, and turning their faults into messages."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from seamline.config.schema import Config
from seamline.config.sources import Sources
from seamline.errors import SeamlineError, unknown
from seamline.paths import ROOT

Model = TypeVar("Model", bound=BaseModel)

DEFAULTS = ROOT / "config.yaml"
PRESETS = ROOT / "workflow" / "presets"


class ConfigError(SeamlineError):
    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"invalid config at {where or 'the top level'}: {cause}")


def load_config(overrides: Mapping[str, Any], workdir: Path | None = None) -> Config:
    """Defaults, then the preset, then `workdir`'s own config.yaml, then `overrides`."""
    defaults = read_yaml(DEFAULTS)
    local = workdir / "config.yaml" if workdir else None
    own = read_yaml(local) if local and local.is_file() and not local.samefile(DEFAULTS) else {}
    chosen = merge(own, _with_nulls(overrides))
    preset = chosen.get("preset", defaults["preset"])
    presets = {path.stem: path for path in PRESETS.glob("*.yaml")}
    if str(preset) not in presets:
        raise ConfigError("preset", unknown("preset", preset, presets))
    return validate(Config, merge(defaults, read_yaml(presets[preset]), chosen))


def load_sources(config: Config) -> Sources:
    path = Path(config.sources).expanduser() if config.sources else ROOT / "resources/sources.yaml"
    return validate(Sources, read_yaml(path), path.name)


def model_dir(setting: str | None) -> Path:
    if setting:
        return Path(setting).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seamline"


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = yaml.safe_load(file)
    except (OSError, yaml.YAMLError) as error:
        raise SeamlineError(f"cannot read {path}: {error}") from None
    if not isinstance(content, dict | None):
        raise SeamlineError(f"{path} must hold `key: value` pairs")
    return content or {}


def merge(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later layers win. Mappings merge key by key, but a corpus's `files` are replaced whole."""
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            nested = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
            merged[key] = merge(merged[key], value) if nested and key != "files" else value
    return merged


def validate(schema: type[Model], values: Mapping[str, Any], where: str = "") -> Model:
    try:
        return schema.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
    cause = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "literal_error":
        cause = unknown("value", fault["input"], re.findall(r"'([^']*)'", fault["ctx"]["expected"]))
    elif fault["type"] not in ("value_error", "missing"):
        cause += f", but is {fault['input']!r}"
    location = [str(part) for part in (where, *fault["loc"]) if part not in ("", "[key]")]
    raise ConfigError(".".join(location), cause)


def _with_nulls(value: Any) -> Any:
    """Snakemake's --config hands `null` over as text."""
    if isinstance(value, Mapping):
        return {key: _with_nulls(inner) for key, inner in value.items()}
    return None if value == "null" else value
