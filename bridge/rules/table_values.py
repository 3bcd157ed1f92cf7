"""Single values of a rule table, as a GM may type them."""

from functools import cache, lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, TypeAdapter

from bridge.inputs.mistakes import Mistake, as_typed
from bridge.inputs.models import Score, Text
from bridge.rules import text


@lru_cache(maxsize=256)
def fixed_distance(typed: str) -> text.Distance:
    """A distance in a table, which has to be plain."""
    found = text.distance(text.tidy(typed))
    if found is None or found.doubtful:
        raise Mistake("notADistance", found=as_typed(typed))
    return found


def _checked_distance(typed: str) -> str:
    fixed_distance(typed)
    return typed


def _lower_case(typed: Any) -> Any:
    return typed.strip().lower() if isinstance(typed, str) else typed


@cache
def _scores() -> TypeAdapter[int]:
    return TypeAdapter(Score)


def as_row(given: Any) -> Any:
    """Return a row as it is given, or the row for which a bare number or roll type stands."""
    if _lower_case(given) in ("advantage", "disadvantage"):
        return {"rollType": given}
    return given if isinstance(given, dict) else {"modifier": _scores().validate_python(given)}


Fixed = Annotated[Text, AfterValidator(_checked_distance)]
Dice = Annotated[Literal["normal", "advantage", "disadvantage"], BeforeValidator(_lower_case)]
