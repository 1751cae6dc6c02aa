"""Letting a user's training settings beat the narrower ones that Seamline ships."""

from collections.abc import Mapping
from typing import Any

Settings = Mapping[str, Any]


def without_outranked(shipped: Settings, chosen: Settings) -> dict[str, Any]:
    """Return the shipped settings without those that would hide a training setting of the user's.

    Within one layer the narrower setting wins: a protocol's, a row's, a model's, the top-level one.
    """
    for_all = _asked_of_all(shipped["training"], _section(chosen, "training"))
    result = dict(shipped)
    for section in ("models", "protocols"):
        entries = _section(shipped, section).items()
        result[section] = {name: _without(entry, for_all) for name, entry in entries}
    result["experiments"] = {}
    for name, row in shipped["experiments"].items():
        model = _section(chosen, "experiments", name).get("model") or row.get("model")
        for_model = _section(chosen, "models", str(model), "training")
        result["experiments"][name] = _without(row, for_all | for_model.keys())
    return result


def _asked_of_all(shipped: Settings, chosen: Settings) -> set[str]:
    """Return the top-level training keys that the user set on purpose.

    If every key is given, as in a copy of config.yaml, only those with another value count.
    """
    if chosen.keys() >= shipped.keys():
        return {key for key, value in chosen.items() if value != shipped.get(key)}
    return set(chosen)


def _without(entry: Settings, keys: set[str]) -> Settings:
    """Return a model's, row's or protocol's settings without these keys under `training`."""
    training = _section(entry, "training")
    if keys.isdisjoint(training):
        return entry
    return {**entry, "training": {key: training[key] for key in training if key not in keys}}


def _section(settings: Settings, *path: str) -> Settings:
    """Return the mapping at a path of keys.

    It is empty if that is absent or no mapping, which validation reports later.
    """
    for key in path:
        inner = settings.get(key)
        settings = inner if isinstance(inner, Mapping) else {}
    return settings
