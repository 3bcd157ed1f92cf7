"""An answer in English, for the terminal and the viewer. The module has its own words, in the user's language."""

import re
from collections.abc import Callable

from bridge.models import Json

_DSA5_BANDS = {"short": "Close", "medium": "Medium", "long": "Far", "extreme": "Very Far"}
_BANDS = {"out": "out of range", "veryLong": "very long", "within": "in range"}
_EFFECTS = {"halve": "halved", "criticalOnly": "critical only"}
_CORNERS = {"clear": "no cover", "creature": "a creature", "obstacle": "an obstacle", "blocked": "no line of effect"}


def number(value: float) -> str:
    """
    >>> number(17.3205), number(30.0)
    ('17.32', '30')
    """
    return f"{value:.2f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def length(value: float, target: Json) -> str:
    return f"{number(value)} {target['units']}".strip()


def band(name: str, *, dsa5: bool) -> str:
    if found := re.fullmatch(r"increment(\d+)", name):
        return counted(int(found[1]), "increment")
    return (_DSA5_BANDS.get(name) if dsa5 else None) or _BANDS.get(name, name)


def _lamp(lamp: Json) -> str:
    name = lamp["name"] or lamp["id"]
    return f"{name}'s light" if lamp["kind"] == "token" else f"lamp {name}"


def _range(target: Json, why: Json) -> str:
    parts = [band(why["band"], dsa5="vision" in target)] if why["band"] else []
    if "cells" in why:
        parts.append(f"{number(why['cells'])} cells away")
    elif "upTo" in why:
        parts.append(f"{number(why['from'])} to {length(why['upTo'], target)}")
    elif why.get("from"):
        parts.append(f"beyond {length(why['from'], target)}")
    if why["band"] != "out" and not target["possible"] and "row" in why and "cover" not in target:
        parts.append("infeasible")
    for key, text in (
        ("row", "row {}"),
        ("senseOfRange", "Sense of Range"),
        ("qualityNeeded", "needs quality level {}"),
        ("ratingNeeded", "needs skill rating {}"),
        ("alternative", "{} by Pathfinder's wording"),
    ):
        if key in why:
            parts.append(text.format(why[key]))
    if target["rollType"] != "Normal":
        parts.append(target["rollType"].lower())
    if target.get("damage"):
        parts.append(f"damage {signed(target['damage'])}")
    if "size" in why:
        parts.append(f"{why['distance']} distance by {why['size']}")
    return ", ".join(parts) or "as given"


def _light(target: Json, why: Json) -> str:
    light = target["light"]
    where = f" in region {why['region']}" if "region" in why else ""
    parts = [
        f"vision {why['vision']}" if "vision" in why else why["level"],
        f"darkness {number(light['darkness'])}{where}",
    ]
    if light["source"] == "darkness":
        parts.append(
            "in a darkness source" + (f" ({why['lamp']['name'] or why['lamp']['id']})" if "lamp" in why else "")
        )
    elif light["source"] != "none":
        parts.append(f"{light['source']}ly lit" + (f" by {_lamp(why['lamp'])}" if "lamp" in why else ""))
    if light["global"] != "none":
        parts.append(f"{light['global']} global light")
    if why.get("darkvision"):
        parts.append("within darkvision")
    if why.get("missChance"):
        parts.append(f"{why['missChance']}% miss chance")
    if blocked := why.get("blocked"):
        obstacle = blocked.get("wall") or blocked.get("region") or blocked["darkness"]["id"]
        return f"{', '.join(parts)}; {blocked['by']} {obstacle} stops {_lamp(blocked['lamp'])}"
    return ", ".join(parts)


def _cover(target: Json, why: Json) -> str:
    text = f"{why['level']}, {why['share']:.0%} hidden"
    if why.get("walls"):
        text += f" by wall {', '.join(why['walls'])}"
    return f"{text}; by the corner rule, {_CORNERS[why['corners']]}" if "corners" in why else text


_REASONS: dict[str, Callable[[Json, Json], str]] = {
    "range": _range,
    "light": _light,
    "cover": _cover,
    "heat": lambda _, why: f"heat {number(why['heat'])}",
}


def lines(target: Json) -> list[tuple[str, str, str]]:
    """Each modifier as (kind, value, reason)."""
    return [
        (m["kind"], _EFFECTS.get(m.get("effect")) or signed(m["value"]), _REASONS[m["kind"]](target, m["reason"]))
        for m in target["modifiers"]
    ]


def total(target: Json) -> str:
    parts = [signed(target["total"]), *(_EFFECTS[m["effect"]] for m in target["modifiers"] if "effect" in m)]
    return ", ".join(parts if target["possible"] else [*parts, "not possible"])


def difference(found: Json) -> str:
    return f"{found['field']}: logged {found['logged']}, now {found['now']}"
