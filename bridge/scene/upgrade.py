"""Bring a stored document from any Foundry version into today's form, before it is validated.

Each function leaves its own output unchanged, since scene logs hold that output. What is not an
object passes through, for validation to name.
"""

import math
from collections.abc import Callable
from typing import Any

from bridge.inputs.limits import COORDINATE
from bridge.inputs.models import Json, without_nulls

#: The statuses that the engine reads, each with the other ids that Foundry and the game systems have for it.
_STATUSES = {
    "dead": (),
    "invisible": (),
    "blind": ("blinded",),
    "prone": (),
    "unconscious": ("sleep", "sleeping"),
    "fly": ("flying", "hover", "hovering"),
    "incapacitated": (),
    "burrow": ("burrowing",),
    "ethereal": (),
    "restrained": ("restrain",),
    "paralyzed": ("paralysis", "paralysed"),
    "stunned": ("stun",),
    "petrified": (),
    "poisoned": ("poison",),
    "frightened": ("fear", "feared"),
    "grappled": (),
    "dodging": (),
    "hiding": (),
}
_BEFORE_9_SENSES = {0: 0, 1: 20, 2: 10}


def _at(data: Any, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _flag_number(value: Any) -> float | None:
    """The number in another module's flag. Those have no schema: blank, "Infinity" and rubbish all mean no value."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _flags(module: str, **values: Any) -> Json:
    numbers = without_nulls({key: _flag_number(value) for key, value in values.items() if value is not None})
    return {module: numbers} if numbers else {}


def _marks(flags: Any, *names: str) -> Json:
    """This module's own flags. A sheet stores a blank for one that is not set."""
    stored = {name: _at(flags, "dps-bridge", name) for name in names}
    marks = {name: mark.strip().casefold() if isinstance(mark, str) else mark for name, mark in stored.items()}
    marks = {name: mark for name, mark in marks.items() if mark}
    return {"dps-bridge": marks} if marks else {}


def _negative(value: Any) -> bool:
    return isinstance(value, int | float) and value < 0


def _reflagged(data: Json, flags: Json) -> Json:
    doc = {key: value for key, value in data.items() if value is not None and key != "flags"}
    if flags:
        doc["flags"] = flags
    return doc


def emission(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    doc: Json = dict(without_nulls(data))
    if doc.get("angle") == 0:
        del doc["angle"]
    for key in ("luminosity", "bright", "dim"):
        if _negative(doc.get(key)):
            doc["negative"] = True
            doc[key] = -doc[key]
    return doc


def wall(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    flags: Json = {}
    if stored := data.get("flags"):
        if new := _at(stored, "wall-height"):
            flags = _flags("wall-height", bottom=_at(new, "bottom"), top=_at(new, "top"))
        elif old := _at(stored, "wallHeight"):
            flags = _flags("wall-height", bottom=_at(old, "wallHeightBottom"), top=_at(old, "wallHeightTop"))
        flags |= _marks(stored, "cover")
    doc = _reflagged(data, flags)
    if "light" not in doc and isinstance(sense := doc.get("sense"), int):
        doc["light"] = doc["sight"] = _BEFORE_9_SENSES.get(sense, sense)
    if doc.get("move") != 0:  # before 9 a wall that stops movement has 1
        doc.pop("move", None)
    if doc.get("light") not in (30, 40) and doc.get("sight") not in (30, 40):
        doc.pop("threshold", None)
    return doc


def light(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    floor = _at(data, "flags", "levels")
    doc = _reflagged(data, _flags("levels", rangeTop=_at(floor, "rangeTop")))
    if "elevation" not in doc and (bottom := _flag_number(_at(floor, "rangeBottom"))) is not None:
        doc["elevation"] = bottom
    if "config" not in doc:  # before 9
        doc["config"] = {key: doc.get(key) for key in ("bright", "dim", "angle")}
        doc["config"]["darkness"] = doc.get("darkness", {"min": doc.get("darknessThreshold")})
        doc.setdefault("walls", doc.get("t") != "u")
    return doc


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def known_statuses(given: Any) -> Any:
    """Return those of some statuses that the engine reads, under its own names.

    >>> known_statuses(["paralysis", "burning", "blinded"])
    ['blind', 'paralyzed']
    """
    if not given or not isinstance(given, list | tuple):
        return given
    return [status for status, others in _STATUSES.items() if any(name in given for name in (status, *others))]


def _statuses(doc: Json) -> Any:
    """The statuses that the engine reads. A scene file has them in the effects of the token's own copy of its actor."""
    given = doc.get("statuses")
    if given is None:
        effects = _listed(_at(doc, "delta", "effects")) + _listed(_at(doc, "actorData", "effects"))  # before 11
        active = [effect for effect in effects if not _at(effect, "disabled")]
        given = [status for effect in active for status in _listed(_at(effect, "statuses"))]
        given += [_at(effect, "flags", "core", "statusId") for effect in active]
    statuses, immunities = known_statuses(given), doc.get("immunities")
    if isinstance(statuses, list) and isinstance(immunities, list):
        return [status for status in statuses if status not in immunities]
    return statuses


def _range(value: Any) -> Any:
    """A sense's range. Foundry has null, or in a prepared document Infinity, for one without limit."""
    if value is None or value == "Infinity":
        return COORDINATE
    return max(0, min(value, COORDINATE)) if isinstance(value, int | float) else value


def vision(data: Any) -> Any:
    return without_nulls(data | {"range": _range(data.get("range", 0))}) if isinstance(data, dict) else data


def _detection_modes(doc: Json) -> Any:
    """A token's detection modes as a list, without those that change nothing. Foundry 14 has them by id.

    Foundry gives every token Light Perception without limit, and Darkvision (`basicSight`) as far as its vision range.
    So these two are kept where they differ from that, and have a range of 0 where they are off.
    """
    modes = doc.get("detectionModes", ())
    if isinstance(modes, dict):
        modes = [mode | {"id": name} if isinstance(mode, dict) else mode for name, mode in modes.items()]
    if not isinstance(modes, list | tuple) or not all(isinstance(mode, dict) for mode in modes):
        return modes
    sight = vision(doc.get("sight"))
    unless_listed = {"lightPerception": COORDINATE, "basicSight": _at(sight, "range") or 0}
    kept = []
    for mode in modes:
        name = mode.get("id")
        given_anyway = unless_listed.get(name) if isinstance(name, str) else None
        reach = 0 if mode.get("enabled") is False else _range(mode.get("range", given_anyway))
        is_off = mode.get("enabled") is False and given_anyway is None
        if name not in (None, "") and not is_off and reach != given_anyway:
            kept.append({"id": name, "range": reach})
    return kept


def token(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    doc = _reflagged(data, _flags("wall-height", tokenHeight=_at(data, "flags", "wall-height", "tokenHeight") or None))
    if "immunities" in doc:
        doc["immunities"] = known_statuses(doc["immunities"])
    doc["statuses"] = _statuses(doc)
    if "detectionModes" in doc:
        doc["detectionModes"] = _detection_modes(doc)
    if "texture" not in doc and "scale" in doc:  # before 10
        doc["texture"] = {"scaleX": doc["scale"], "scaleY": doc["scale"]}
    if "shape" not in doc and "hexagonalShape" in doc:
        doc["shape"] = doc["hexagonalShape"]
    if "light" not in doc and ("dimLight" in doc or "brightLight" in doc):  # before 9
        doc["light"] = {"bright": doc.get("brightLight"), "dim": doc.get("dimLight"), "angle": doc.get("lightAngle")}
    return doc


def region(data: Any) -> Any:
    """Keep the behaviours that bear on light, since other kinds give the same field names other meanings."""
    if not isinstance(data, dict):
        return data
    doc = _reflagged(data, _marks(data.get("flags"), "cover", "obscures"))
    if isinstance(doc.get("behaviors"), list):
        doc["behaviors"] = [b for b in doc["behaviors"] if _at(b, "type") in ("adjustDarknessLevel", "defineSurface")]
    return doc


def template(data: Any) -> Any:
    return _reflagged(data, _marks(data.get("flags"), "obscures")) if isinstance(data, dict) else data


def is_marked_template(data: Any) -> bool:
    return bool(_marks(_at(data, "flags"), "obscures"))


def _is_roof(data: Any) -> bool:
    return _at(data, "restrictions", "light") is True or _at(data, "roof") is _at(data, "overhead") is True


def _is_levels_floor(data: Any) -> bool:
    flags = _at(data, "flags", "levels")
    # Before 12, Levels heeds overhead tiles alone.
    return (
        isinstance(flags, dict) and bool(flags) and not flags.get("noCollision") and _at(data, "overhead") is not False
    )


def is_floor_tile(data: Any) -> bool:
    """Whether a stored tile stops light and sight."""
    return (_is_roof(data) or _is_levels_floor(data)) and not _at(data, "hidden")


#: Of these kinds, only the documents that do something are kept.
IS_KEPT: dict[str, Callable[[Any], bool]] = {"tile": is_floor_tile, "template": is_marked_template}


def tile(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    doc = _reflagged(data, {"levels": {"noCollision": not _is_levels_floor(data)}})
    doc["restrictions"] = {"light": _is_roof(data)}
    if "elevation" not in doc:
        doc["elevation"] = _flag_number(_at(data, "flags", "levels", "rangeBottom"))
    return doc


def _levels_background(flags: Any) -> Json:
    height = _flag_number(_at(flags, "levels", "backgroundElevation"))
    return {"backgroundElevation": 0 if height is None and _at(flags, "levels", "sceneLevels") else height}


def scene(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    doc: Json = dict(without_nulls(data))
    legacy_hex = bool(_at(doc, "flags", "core", "legacyHex"))
    if isinstance(doc.get("grid"), int | float) or ("grid" not in doc and "gridType" in doc):  # 9
        old = {"size": "grid", "type": "gridType", "distance": "gridDistance", "units": "gridUnits"}
        doc["grid"] = {key: doc.get(name) for key, name in old.items()}
        doc["_stats"] = {"coreVersion": "9"}
        legacy_hex = True
    if "environment" not in doc:  # 9 to 11
        window = {"max": doc.get("globalLightThreshold")}
        doc["environment"] = {
            "darknessLevel": doc.get("darkness"),
            "globalLight": {"enabled": doc.get("globalLight"), "darkness": window},
        }
    doc.setdefault("shiftX", _at(doc, "background", "offsetX") or 0)
    doc.setdefault("shiftY", _at(doc, "background", "offsetY") or 0)
    heights_off = False in (
        _at(doc, "flags", "wall-height", "advancedVision"),
        _at(doc, "flags", "wallHeight", "wallHeightAdvancedVision"),
    )
    doc["flags"] = {
        "core": {"legacyHex": legacy_hex},
        "wall-height": {"advancedVision": not heights_off},
        "levels": _levels_background(doc.get("flags")),
    }
    return doc
