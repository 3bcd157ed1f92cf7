"""What all input models share: camelCase names, finite numbers, and null meaning "not given"."""

import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from bridge.inputs import limits
from bridge.inputs.mistakes import Mistake, key_text, refusal_of

Json = dict[str, Any]
CONFIG = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

Number = Annotated[float, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Length = Annotated[float, Field(ge=0, le=limits.COORDINATE)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Score = Annotated[int, Field(ge=-10_000, le=10_000)]
Count = Annotated[int, Field(ge=0, le=10_000)]
Text = Annotated[str, Field(max_length=limits.TEXT)]
Id = Annotated[str, Field(min_length=1, max_length=limits.ID)]


def without_nulls(data: Any) -> Any:
    if isinstance(data, dict) and None in data.values():
        return {key: value for key, value in data.items() if value is not None}
    return data


def folded(name: str) -> str:
    """A name in the form in which it is compared: without case, and with accents as one encoding has them.

    macOS and Windows encode accents differently.
    """
    return unicodedata.normalize("NFKC", name).strip().casefold()


def keys_of(model: type[BaseModel]) -> list[str]:
    """The keys that a model reads, as they are written."""
    return [field.alias or to_camel(name) for name, field in model.model_fields.items()]


class Model(BaseModel):
    """Input from a program: unknown fields are ignored."""

    model_config = CONFIG

    _nulls = model_validator(mode="before")(without_nulls)


class StrictModel(BaseModel):
    """Input from a person's file: an unknown key is a typing mistake."""

    model_config = CONFIG

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any) -> Any:
        known = keys_of(cls)
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise Mistake("unknownKey", key_text(key), choices=known)
        return data


M = TypeVar("M", bound=BaseModel)


def read(model: type[M], data: object, within: str = "") -> M:
    """Validate, or raise a Refusal that names the field."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refusal_of(error, within) from None
