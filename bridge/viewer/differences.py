"""A difference from the logged answer, in English."""

import re

from bridge.inputs.models import Json
from bridge.inputs.units import rounded
from bridge.replay import areas, words
from bridge.replay.choices import choice_title
from bridge.replay.player import Step

_OF_A_SHOT = re.compile(r"(?:targets\.(\d+)|throw)\.(.+)")
_OF_A_MODIFIER = re.compile(r"modifiers\.([^.]+)(?:\.value)?")


def _value(value: object, other: object) -> object:
    """Return a value in words, with as many decimals as tell it from the other. A list or an object stays."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return rounded(value, other if isinstance(other, int | float) and abs(other) < 1e300 else None)
        case str():
            return choice_title(value)
    return value


def _owner(step: Step, place: str | None) -> str:
    if place is None:
        return "the throw's "
    token = step.targets[int(place)].token if int(place) < len(step.targets) else None
    return f"{step.title_of(token)}'s " if token else ""


def difference_in_words(step: Step, found: Json) -> str:
    """Return a difference as a GM would say it, such as "Orc's distance: logged 13.95, now 15"."""
    logged, now = found["logged"], found["now"]
    told = found | {"logged": _value(logged, now), "now": _value(now, logged)}
    if not (of_a_shot := _OF_A_SHOT.fullmatch(found["field"])):
        return areas.difference(step, found if isinstance(logged or now, dict | list) else told)
    owner, field = _owner(step, of_a_shot[1]), of_a_shot[2]
    if modifier := _OF_A_MODIFIER.fullmatch(field):
        name = f"modifier for {words.kind(modifier[1])}"
    else:
        name = words.spaced(field.removeprefix("modifiers.").replace(".", " "))
    if isinstance(logged, dict | list) or isinstance(now, dict | list):
        return f"{owner}{name}: {'no longer counts' if now is None else 'is not the logged one'}"
    return words.difference(told | {"field": owner + name})
