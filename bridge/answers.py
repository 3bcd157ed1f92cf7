"""Attacks: geometry's situation, put to a ruleset, and told as its audience may hear it."""

from collections.abc import Mapping

from bridge.geometry.survey import sees_source, survey
from bridge.geometry.world import World
from bridge.limits import Budget
from bridge.models import Json
from bridge.protocol import Armed, Measure, Rate
from bridge.rules import catalogue
from bridge.rules.base import Attack, Request, Ruleset
from bridge.situation import Cover, Light, Situation

_SECRET = ("blocked", "region", "walls")
_TYPICAL_SHARE = {"none": 0, "partial": 0.25, "half": 0.5, "three-quarters": 0.75, "total": 1}


def arm(message: Armed, house: Mapping[str, Ruleset], units: str, cell: float | None) -> Attack:
    ruleset = catalogue.find(message.ruleset, house)
    return ruleset.attack(ruleset, Request(message.weapon, message.actor, message.options, units, cell))


def arm_on(world: World, message: Armed, house: Mapping[str, Ruleset]) -> Attack:
    return arm(message, house, world.scene.settings.grid.units, world.grid.distance)


def rate(message: Rate, house: Mapping[str, Ruleset]) -> Json:
    attack = arm(message, house, message.units, None)
    situation = Situation(message.distance)
    if given := message.light:
        situation.light = Light(given.darkness, given.source, given.global_light)
    if message.cover:
        attack.needs.cover = True
        situation.cover = Cover(message.cover, _TYPICAL_SHARE[message.cover])
    return {"warnings": attack.warnings, "targets": [attack.rate(situation, None)]}


def measure(world: World, message: Measure, attack: Attack) -> Json:
    """The answer with its full reasons."""
    attacker = world.body(world.token(message.attacker, "from"))
    tokens = [world.token(name, "to", hidden_too=message.audience == "gm") for name in message.to]
    budget = Budget()
    targets = [attack.rate(survey(world, attacker, world.body(t), attack.needs, budget), t.id) for t in tokens]
    return {"warnings": attack.warnings, "targets": targets}


def for_player(world: World, message: Measure, answer: Json) -> Json:
    """A copy that names no wall, no region, no blocked lamp, and no source that the attacker cannot see."""
    attacker = world.body(world.token(message.attacker, "from"))
    budget = Budget()

    def told(reason: Json) -> Json:
        kept = {key: value for key, value in reason.items() if key not in _SECRET and key != "lamp"}
        lamp = reason.get("lamp")
        if lamp and sees_source(world, attacker, lamp["kind"], lamp["id"], budget):
            kept["lamp"] = lamp if lamp["kind"] == "token" else lamp | {"name": ""}  # lights are named for the GM
        return kept

    targets = []
    for target in answer["targets"]:
        copy = target | {"modifiers": [m | {"reason": told(m["reason"])} for m in target["modifiers"]]}
        targets.append(copy | {"cover": told(target["cover"])} if "cover" in target else copy)
    return answer | {"targets": targets}
