"""Attacks: geometry's situation, put to a ruleset."""

from collections.abc import Mapping

from bridge.answers.disclosure import as_shown, name_is_public
from bridge.answers.knowledge import Knowledge
from bridge.answers.opportunity import is_out_of_reach, where_it_provoked
from bridge.answers.what_if import Participants, box_around, check_places
from bridge.errors import Refusal
from bridge.geometry.attack.measure import measure_situation
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.limits import QUICK_BYTES, TARGET_STEPS, WORK_PER_TARGET, Budget
from bridge.protocol.requests import Measure, Rate, RulesetFields
from bridge.records.conditions import Combatant, Conditions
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
    conditions = Conditions(Combatant(message.statuses)) if rules.measuring.conditions else None
    return _result(rules, [rules.rate(Situation(distance, light, sight, cover, conditions=conditions))])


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


def _rated_as_it_stands(
    geometry: SceneGeometry, attacker: Body, target: Token, rules: AttackRules, budget: Budget
) -> TargetResult:
    """Rate a target at its real place; or if it has just left the attacker's reach, where it did so."""
    result = _rated(geometry, attacker, target, rules, budget)
    if not (target.trail and is_out_of_reach(result)):
        return result
    if not (leaving := where_it_provoked(geometry, attacker, target, rules, budget)):
        return result
    with geometry.supposing([leaving]):
        result = _rated(geometry, attacker, leaving, rules, budget)
    result.opportunity, result.left_reach_at = True, [leaving.x, leaving.y]
    return result


def _supposed(
    participants: Participants, rules: AttackRules, budget: Budget, *, with_shown_statuses: bool = False
) -> list[TargetResult]:
    geometry, results = participants.geometry, []
    rated = _rated if participants.supposed else _rated_as_it_stands
    unmoved_attacker = geometry.scene.tokens.get(participants.attacker.id)
    with participants.in_place():
        attacker = geometry.body(participants.attacker)
        for target in participants.targets:
            known = as_shown(target) if with_shown_statuses else target
            there = participants.attacker if target is unmoved_attacker else known
            with participants.at_its_place(there):
                results.append(rated(geometry, attacker, there, rules, budget))
    return results


def _check_targets(participants: Participants, knowledge: Knowledge, *, is_for_a_roll: bool) -> None:
    """Refuse moving a token that a player does not know of; and unless dice follow, asking about one."""
    for target in participants.targets:
        if (real := participants.geometry.scene.tokens.get(target.id)) is None:
            continue
        if target is not real and not knowledge.knows(real):
            raise Refusal("to: only a token that the attacker sees can be moved", cause="outOfSight", field="to")
        if not is_for_a_roll:
            knowledge.check_target(real, "to")


def _as_a_player_knows_it(
    participants: Participants, knowledge: Knowledge, rules: AttackRules, budget: Budget, *, is_for_a_roll: bool
) -> list[TargetResult]:
    """Rate the targets without the creatures that a player does not know of; and unless dice follow, such statuses.

    What the player knows goes by where the tokens really are, whatever places are supposed.
    """
    geometry = participants.geometry
    check_places(participants, geometry.body(knowledge.attacker), rules.measuring, budget)
    box = box_around([geometry.body(token) for token in (participants.attacker, *participants.targets)])
    with geometry.without_creatures(knowledge.unknown_creatures(box)):
        return _supposed(participants, rules, budget, with_shown_statuses=not is_for_a_roll)


def measure(
    geometry: SceneGeometry, message: Measure, rules: AttackRules, budget: Budget
) -> tuple[AttackResult, Knowledge | None]:
    """Answer an attack between tokens, with its full reasons. For a player, also return what they know."""
    participants, knowledge = Participants.of(geometry, message), None
    if message.audience == "player":
        knowledge = Knowledge(geometry, geometry.scene.tokens[participants.attacker.id], message, rules, budget)
    if knowledge and not (message.is_for_a_roll and message.is_by_ids):
        _check_targets(participants, knowledge, is_for_a_roll=message.is_for_a_roll)
        results = _as_a_player_knows_it(participants, knowledge, rules, budget, is_for_a_roll=message.is_for_a_roll)
    elif message.is_by_ids:
        attacker = geometry.body(participants.attacker)
        results = [_rated_as_it_stands(geometry, attacker, target, rules, budget) for target in participants.targets]
    else:
        results = _supposed(participants, rules, budget)
    return _result(rules, results), knowledge
