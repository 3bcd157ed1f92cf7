"""The heat scale of BattleTech Advanced 3062. docs/heat.md gives the table and its sources."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor, prod
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from bridge.errors import Refusal
from bridge.inputs.models import Fraction, Json, Length, Model, Number, Text
from bridge.inputs.units import EDGE, rounded
from bridge.records.record import Public
from bridge.records.results import ConditionReason, Details, Modifier
from bridge.rules.base import AddOn
from bridge.rules.tables import packaged

AUTO = "auto"
MOST_PARTS = 200


class AmmoBox(Model):
    name: Text = ""
    damage: Length = 0
    volatile: bool = False


class HeatQuery(Model):
    heat: Length
    guts: Annotated[int, Field(ge=0, le=100)] = 0
    #: One roll for every check, or a roll for each check in turn, or the seed to draw them from.
    roll: Fraction | None = None
    rolls: Annotated[list[Fraction], Field(max_length=6)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    weapon_heat: Length | None = None
    sinking: Length | None = None
    incoming: Length | None = None
    suppression: Length = 0
    neutral: Number = 0
    #: Hexes of walking before heat.
    walk: Length | None = None
    ammo: bool = True
    volatile_ammo: bool = False
    shut_down: bool = False
    #: False for vehicles, naval units and battle armour.
    makes_checks: bool = True
    #: The names of those that still work.
    components: Annotated[list[Text], Field(max_length=MOST_PARTS, default_factory=list)]
    #: Those that are still loaded. They take the place of `ammo` and `volatile_ammo`.
    ammo_boxes: Annotated[list[AmmoBox], Field(max_length=MOST_PARTS)] | None = None
    end_turn: bool = False

    @property
    def has_dice(self) -> bool:
        return [self.roll, self.rolls, self.seed].count(None) < 3

    @model_validator(mode="after")
    def _one_kind_of_dice(self) -> Self:
        if [self.roll, self.rolls, self.seed].count(None) < 2:
            raise ValueError("give only one of roll, rolls and seed")
        if self.end_turn and not self.has_dice:
            raise ValueError("endTurn needs one of roll, rolls and seed")
        return self


def _at(column: Json, heat: float) -> Any:
    return next((value for start, value in reversed(column.items()) if int(start) <= heat), 0)


def attack_modifier(heat: float) -> int:
    """What this much heat costs an attack.

    >>> attack_modifier(23), attack_modifier(24), attack_modifier(999)
    (0, -1, -7)
    """
    return int(_at(packaged("heat")["attack"], heat))


class HeatedActor(Model):
    heat: Length


@dataclass(slots=True)
class HeatReason(Details):
    heat: Public[float]

    def phrases(self) -> list[str]:
        return [f"heat {rounded(self.heat)}"]


def _of_heat(actor: HeatedActor) -> list[Modifier]:
    return [Modifier("heat", attack_modifier(actor.heat), HeatReason(actor.heat))]


class StoppedActor(Model):
    shut_down: bool


def _of_a_shutdown(actor: StoppedActor) -> list[Modifier]:
    return [Modifier("attackerShutDown", 0, ConditionReason(prevents=True))] if actor.shut_down else []


HEAT_ADD_ONS = (AddOn("heat", HeatedActor, _of_heat), AddOn("shutDown", StoppedActor, _of_a_shutdown))


def _checks(heat: float, query: HeatQuery) -> Iterator[tuple[str, Any]]:
    """The checks that this unit makes, in order, with their thresholds."""
    has_ammo, has_volatile_ammo = query.ammo, query.volatile_ammo
    if query.ammo_boxes is not None:
        has_ammo, has_volatile_ammo = bool(query.ammo_boxes), any(box.volatile for box in query.ammo_boxes)
    for effect, column in packaged("heat")["checks"].items():
        threshold = _at(column, heat) if query.makes_checks else 0
        skipped = (effect == "ammoExplosion" and not has_ammo) or (effect == "shutdown" and query.shut_down)
        yield effect, 0 if skipped else threshold
        if effect == "ammoExplosion" and has_volatile_ammo:
            yield "volatileAmmoExplosion", threshold


def _risk(threshold: Any, guts: int) -> int:
    return 100 if threshold == AUTO else int(min(100, max(0, threshold - packaged("heat")["guts"] * guts)))


def _open_ground(heat: float, query: HeatQuery, sign: int) -> Json:
    risk = {effect: _risk(threshold, query.guts) for effect, threshold in _checks(heat, query)}
    return {
        "heat": heat,
        "risk": risk,
        "anyEffect": round(100 - 100 * prod(1 - percent / 100 for percent in risk.values()), 6),
        "attack": sign * attack_modifier(heat),
        "movement": _at(packaged("heat")["movement"], heat),
    }


def _dice(query: HeatQuery) -> Iterator[float]:
    if query.rolls is not None:
        yield from query.rolls
        raise Refusal(f"rolls: more checks are due than the {len(query.rolls)} given")
    drawn = random.Random(query.seed)  # its `random()` gives the same sequence in every version of Python
    while True:
        yield drawn.random() if query.roll is None else query.roll


def _worst_box(loaded: dict[int, AmmoBox], *, volatile: bool) -> int | None:
    """The place of the most damaging one; of equals, the first."""
    suitable = (place for place, box in loaded.items() if box.volatile or not volatile)
    return max(suitable, key=lambda place: loaded[place].damage, default=None)


def _rolled(heat: float, query: HeatQuery) -> list[Json]:
    """Roll the checks at this heat. They are made in whole percent, because 0.7 + 0.1 falls short of 0.8.

    A check that costs a part has its place in the query's list as `lost`.
    """
    dice, bonus = _dice(query), packaged("heat")["guts"] * query.guts
    loaded = dict(enumerate(query.ammo_boxes or ()))
    checks = []
    for effect, threshold in _checks(heat, query):
        needs_box = query.ammo_boxes is not None and effect in ("ammoExplosion", "volatileAmmoExplosion")
        box = _worst_box(loaded, volatile=effect != "ammoExplosion") if needs_box else None
        if not threshold or (needs_box and box is None):
            continue
        roll = None if threshold == AUTO else floor(next(dice) * 100 + EDGE)
        happens = roll is None or roll + bonus < threshold
        checks.append({"effect": effect, "threshold": threshold, "roll": roll, "bonus": bonus, "happens": happens})
        if happens and box is not None:
            checks[-1]["lost"] = box
            del loaded[box]
    for check in checks:  # the component is drawn last, so that listing components changes no check's roll
        if check["effect"] == "systemFailure" and check["happens"] and (count := len(query.components)):
            check["lost"] = min(count - 1, floor(next(dice) * count))
    return checks


def _after_turn(query: HeatQuery, balance: float, happens: list[str]) -> Json:
    """A unit's state after its turn.

    `balance` is the heat less the sinking. Below 0 it is spare cooling, which soaks outside heat for one turn.
    """
    return {
        "heat": max(0, balance),
        "suppression": max(0, -balance),
        "injuries": happens.count("pilotInjury"),
        "shutDown": query.shut_down or "shutdown" in happens,
    }


def _external(query: HeatQuery, incoming: float) -> Json:
    absorbed = min(incoming, query.suppression)
    applied = min(incoming - absorbed, max(0, packaged("heat")["externalLimit"] + query.neutral - query.heat))
    left = query.suppression - absorbed
    return {"absorbed": absorbed, "applied": applied, "lost": incoming - absorbed - applied, "suppression": left}


def _speed(hexes: float, penalty: float) -> Json:
    scale = packaged("heat")
    slowed = hexes * scale["hex"] + penalty
    walk = max(slowed, min(hexes, 1) * scale["hex"])
    run = walk * scale["runFactor"]
    in_hexes = {"walkHexes": ceil(walk / scale["hex"]), "runHexes": ceil(run / scale["hex"])}
    return {"walk": walk, "run": run, **in_hexes, "atMinimum": slowed < walk}


def assess(query: HeatQuery, *, higher_is_worse: bool = False) -> Json:
    """The penalties and risks now, the forecast for the end of the turn, and the checks at that heat."""
    sign = -1 if higher_is_worse else 1
    external = None if query.incoming is None else _external(query, query.incoming)
    heat = query.heat + (external["applied"] if external else 0)
    answer = _open_ground(heat, query, sign)
    if external:
        answer["external"] = external
    if query.walk is not None:
        answer["speed"] = _speed(query.walk, answer["movement"])
    balance = heat + (query.weapon_heat or 0) - (query.sinking or 0)
    if query.weapon_heat is not None or query.sinking is not None:
        answer["forecast"] = _open_ground(max(0, balance), query, sign)
    if query.has_dice:
        answer["checks"] = _rolled(max(0, balance), query)
        answer["happens"] = [check["effect"] for check in answer["checks"] if check["happens"]]
    if query.end_turn:
        answer["turn"] = _after_turn(query, balance, answer["happens"])
    return answer
