"""Settings that are checked, and their faults in words."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from seamline.errors import SeamlineError, unknown


def distinct(values: list[Any]) -> list[Any]:
    """Return the values, or raise ValueError if one repeats."""
    if len(set(values)) < len(values):
        raise ValueError("holds the same value twice")
    return values


ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, int | str) else value)


Names = Annotated[list[str], Field(min_length=1), ONE_OR_MORE, AfterValidator(distinct)]


class Section(BaseModel):
    """A frozen group of settings that refuses unknown keys."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        if isinstance(values, dict) and cls.model_config.get("extra") != "allow":
            for key in values:
                if key not in cls.model_fields:
                    raise ValueError(unknown("key", key, cls.model_fields))
        return values


Model = TypeVar("Model", bound=BaseModel)


class ConfigError(SeamlineError):
    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"invalid config at {where or 'the top level'}: {cause}")


def validate(schema: type[Model], values: Mapping[str, Any], where: str = "") -> Model:
    """Return the values as a `schema`, or raise a ConfigError that names the first fault."""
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
