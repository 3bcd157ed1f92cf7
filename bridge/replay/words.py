"""Numbers and keys in English, for the terminal and the viewer. Single terms are the module's."""

import re
from collections.abc import Iterable

from bridge.inputs.models import Json
from bridge.inputs.terms import terms
from bridge.inputs.units import rounded
from bridge.records.results import ConditionReason, LightReason, Modifier, RangeReason, TargetResult, value_effects

#: What is said of a condition whose name would only repeat its kind. A status needs no such words.
_CAUSES = {
    "attackerExhausted": "by its level of exhaustion",
    "packTactics": "an ally is beside the target",
    "smoke": "heavy smoke hides the target",
}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def spaced(key: str) -> str:
    """A field's name as words.

    >>> spaced("meleeRangeModifier"), spaced("customCT")
    ('melee range modifier', 'custom CT')
    """
    return re.sub(r"[A-Z]+", lambda found: f" {found[0] if len(found[0]) > 1 else found[0].lower()}", key)


def status(key: str) -> str:
    return terms().get(f"condition.status.{key}", key)


def obscurement(mark: str) -> str:
    """What fills a region or a template with this mark."""
    return mark if mark == "darkness" else f"{mark} smoke"


def kind(key: str) -> str:
    """The kind of a modifier as words. A status in it is spelt as in the reasons.

    >>> kind("targetParalyzed"), kind("intoMelee")
    ('target paralysed', 'into melee')
    """
    side, _, rest = (text := spaced(key)).partition(" ")
    return f"{side} {status(rest)}" if rest and side in ("attacker", "target") else text


def amount(value: int, effect: str | None) -> str:
    """What a modifier does, in words."""
    if not effect:
        return signed(value)
    return f"{signed(value)}, {effect}" if value else terms().get(f"effect.{effect}", effect)


def distance(target: TargetResult) -> str:
    """The distance, with enough decimals to show on which side of its band's ends it lies."""
    ranges = [modifier.reason for modifier in target.modifiers if isinstance(modifier.reason, RangeReason)]
    ends = [end for why in ranges for end in (why.from_, why.up_to)]
    return f"{rounded(target.distance, *ends)} {target.units}".strip()


def band(name: str, extends: str | None) -> str:
    """What a band is called under the built-in ruleset `extends`."""
    if found := re.fullmatch(r"increment(\d+)", name):
        return counted(int(found[1]), "increment")
    return terms().get(f"ruleset.{extends}.title.band.{name}") or terms().get(f"band.{name}", name)


def condition(modifier: Modifier, reason: ConditionReason, units: str) -> list[str]:
    """The phrases for a status, for movement or for the others in a fight. They do not repeat its kind."""
    side = "attacker" if modifier.kind.startswith("attacker") else "target"
    name = terms().get(f"condition.kind.{modifier.kind}") or terms()[f"condition.{side}"]
    name = name.format(status=status(reason.status or ""), row=terms().get(f"condition.row.{reason.row}", reason.row))
    phrases = [
        _CAUSES.get(modifier.kind) if name.casefold() == kind(modifier.kind).casefold() else name,
        reason.moved is not None and f"{rounded(reason.moved)} {units}".strip(),
        terms().get(f"condition.case.{reason.case}"),
        reason.prevents and terms()["condition.prevents"],
        terms().get(f"condition.remark.{reason.remark}"),
        modifier.offers and f"{modifier.offers} offered but not counted",
    ]
    return [phrase for phrase in phrases if isinstance(phrase, str)] or ["by its status"]


def light_of(target: TargetResult) -> LightReason | None:
    return next((one.reason for one in target.modifiers if isinstance(one.reason, LightReason)), None)


def rated_light(target: TargetResult) -> str:
    """What the light counts as for this attacker, by the game's own name for it."""
    why = light_of(target)
    return ((why.details and why.details.title()) or why.level) if why else ""


def summed(
    value: int, effects: Iterable[str | None], roll_type: str, target_number: int | None, *, possible: bool
) -> str:
    parts = [signed(value), *(amount(0, effect) for effect in value_effects(effects))]
    parts += [] if roll_type == "Normal" else [roll_type.lower()]
    parts += [] if target_number is None else [f"against {target_number}"]
    return ", ".join(parts if possible else [*parts, "not possible"])


def total(target: TargetResult) -> str:
    effects = (modifier.effect for modifier in target.modifiers)
    return summed(target.total, effects, target.roll_type, target.target_number, possible=target.possible)


def _value(value: object) -> object:
    """A value of a difference. A whole modifier is told by what it does."""
    match value:
        case None:
            return "none"
        case {"kind": str(), "value": int(number), **more}:
            effect, offers = more.get("effect"), more.get("offers")
            return f"{offers} offered" if offers else amount(number, effect if isinstance(effect, str) else None)
    return value


def difference(found: Json) -> str:
    """A difference as one line.

    >>> difference({"field": "flanking", "logged": {"kind": "flanking", "value": 2}, "now": None})
    'flanking: logged +2, now none'
    """
    logged, now = _value(found["logged"]), _value(found["now"])
    if isinstance(logged, dict) or isinstance(now, dict):
        change = "no longer given" if found["now"] is None else "not the logged one"
        return f"{found['field']}: {change}"
    return f"{found['field']}: logged {logged}, now {now}"
