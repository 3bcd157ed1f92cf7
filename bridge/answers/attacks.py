"""Attacks: geometry's situation, put to a ruleset."""

from collections.abc import Mapping

from bridge.answers.disclosure import name_is_public
from bridge.answers.what_if import Participants, box_around, check_places, unseen_creatures
from bridge.geometry.attack.measure import can_see_token, measure_situation
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.limits import QUICK_BYTES, TARGET_STEPS, WORK_PER_TARGET, Budget
from bridge.protocol.requests import Measure, Rate, RulesetFields
from bridge.records.results import AttackResult, TargetResult
from bridge.records.situation import TYPICAL_SHARE, Cover, Light, MeasuringOptions, Sight, Situation, is_within
from bridge.rules import catalogue
from bridge.rules.base import AttackRules, Request, Ruleset
from bridge.rules.unread import warn_of_unread_fields
from bridge.scene.documents import Token

_MOST_RECENT = 32


def _prepared(ruleset: Ruleset, message: RulesetFields, units: str, cell: float | None) -> AttackRules:
    request = Request(message.weapon, message.actor, message.options, units, cell)
    request.given_cell = message.cell if isinstance(message, Rate) else None
    rules = ruleset.rules_class(ruleset, request)
    if message.ignore_unread is not True:
        warn_of_unread_fields(rules)
    return rules


def prepare(message: Rate, house: Mapping[str, Ruleset]) -> AttackRules:
    """The message's ruleset, once it has read the weapon, the actor and the options."""
    return _prepared(catalogue.find(message.ruleset, house), message, message.units, None)


def prepare_on_scene(geometry: SceneGeometry, message: RulesetFields, house: Mapping[str, Ruleset]) -> AttackRules:
    """The message's ruleset, prepared in the units and with the cells of a scene."""
    ruleset = catalogue.find(message.ruleset, house)
    return _prepared(ruleset, message, geometry.scene.settings.grid.units, geometry.grid.distance)


class RecentRules:
    """Weapons that were read lately. An open dialog or a label asks about the same one again after every move."""

    def __init__(self) -> None:
        self._prepared: dict[tuple[Ruleset, str], AttackRules] = {}

    def on_scene(self, geometry: SceneGeometry, message: RulesetFields, house: Mapping[str, Ruleset]) -> AttackRules:
        """The prepared ruleset for a message on a scene, from the recent ones if it is among them."""
        grid = geometry.scene.settings.grid
        inputs = repr(
            (message.weapon, message.actor, message.options, message.ignore_unread, grid.units, grid.distance)
        )
        key = catalogue.find(message.ruleset, house), inputs
        if rules := self._prepared.get(key):
            return rules
        if len(self._prepared) >= _MOST_RECENT:
            del self._prepared[next(iter(self._prepared))]
        rules = prepare_on_scene(geometry, message, house)
        if len(inputs) <= QUICK_BYTES:
            self._prepared[key] = rules
        return rules


def _result(rules: AttackRules, targets: list[TargetResult]) -> AttackResult:
    return AttackResult(rules.ruleset.name, rules.ruleset.base, list(rules.warnings), targets)


def _sight_in(light: Light, distance: float, measuring: MeasuringOptions) -> Sight:
    """Return how a target is seen where nothing is known but its light and its distance."""
    is_lit, senses = light.level(unlit_is_dark=measuring.unlit_is_dark) != "dark", measuring.senses
    by_light = Sight.by_light(is_lit=is_lit, night_vision=is_within(distance, senses.darkvision))
    sight = Sight("darkness") if light.source == "darkness" else by_light
    return Sight("detection") if not sight.seen and senses.sees_in_any_darkness(distance) else sight


def rate(message: Rate, rules: AttackRules) -> AttackResult:
    """Answer an attack at a given distance, with no map."""
    given, distance = message.light, message.distance
    light = Light(given.darkness, given.source, given.global_light) if given else None
    sight = _sight_in(light, distance, rules.measuring) if light else None
    cover = Cover(message.cover, TYPICAL_SHARE[message.cover]) if message.cover else None
    return _result(rules, [rules.rate(Situation(distance, light, sight, cover))])


def bodies_in(geometry: SceneGeometry, message: Measure) -> tuple[Body, list[Body]]:
    """The attacker and the targets, where the message puts them."""
    participants = Participants.of(geometry, message)
    return geometry.body(participants.attacker), [geometry.body(token) for token in participants.targets]


def _rated(geometry: SceneGeometry, attacker: Body, target: Token, rules: AttackRules, budget: Budget) -> TargetResult:
    budget.grant(WORK_PER_TARGET)
    budget.spend(TARGET_STEPS)
    situation, evidence = measure_situation(geometry, attacker, geometry.body(target), rules.measuring, budget)
    result = rules.rate(situation)
    result.token = target.id or None
    result.cite(evidence)
    result.name_is_public = name_is_public(target, attacker.token, seen=bool(result.sight and result.sight.seen))
    return result


def _supposed(participants: Participants, rules: AttackRules, budget: Budget) -> list[TargetResult]:
    geometry, results = participants.geometry, []
    unmoved_attacker = geometry.scene.tokens.get(participants.attacker.id)
    with participants.in_place():
        attacker = geometry.body(participants.attacker)
        for target in participants.targets:
            with participants.at_its_place(target):
                there = participants.attacker if target is unmoved_attacker else target
                results.append(_rated(geometry, attacker, there, rules, budget))
    return results


def _supposed_by_a_player(participants: Participants, rules: AttackRules, budget: Budget) -> list[TargetResult]:
    """Rate the targets at the places that a player supposes.

    What the token knows goes by where it really is.
    """
    geometry, measuring = participants.geometry, rules.measuring
    viewer = geometry.body(geometry.scene.tokens[participants.attacker.id])
    check_places(participants, viewer, measuring, budget)
    involved = {token.id for token in participants.supposed}
    box = box_around([geometry.body(token) for token in (participants.attacker, *participants.targets)])
    unseen = set(unseen_creatures(geometry, viewer, box, measuring, budget)) - involved
    with geometry.without_creatures(unseen):
        results = _supposed(participants, rules, budget)
    for result in results:
        if result.name_is_public and result.token and result.token != viewer.token.id:
            real = geometry.body(geometry.scene.tokens[result.token])
            result.name_is_public = can_see_token(geometry, viewer, real, measuring, budget)
    return results


def measure(geometry: SceneGeometry, message: Measure, rules: AttackRules, budget: Budget) -> AttackResult:
    """Answer an attack between tokens, with its full reasons."""
    participants = Participants.of(geometry, message)
    if not message.is_by_ids:
        return _result(
            rules, (_supposed if message.audience == "gm" else _supposed_by_a_player)(participants, rules, budget)
        )
    attacker = geometry.body(participants.attacker)
    return _result(rules, [_rated(geometry, attacker, target, rules, budget) for target in participants.targets])
