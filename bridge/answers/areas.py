"""Areas: who is caught, with what cover and in which ring, the throw that gets it there, and where best to put it."""

from dataclasses import replace

from bridge.answers.disclosure import concealed, for_player, name_is_public
from bridge.answers.knowledge import Knowledge
from bridge.answers.placement import placement_of
from bridge.errors import Refusal
from bridge.geometry.area.aim import Aimer
from bridge.geometry.area.blast import Blast, Exposed, Placement
from bridge.geometry.attack.measure import measure_situation
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Point
from bridge.inputs import limits
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json
from bridge.inputs.units import EDGE
from bridge.protocol.requests import AimWithin, AreaOfEffect
from bridge.records.areas import Aim, AreaCover, Caught, Ring, Side, Spared
from bridge.records.record import as_json
from bridge.records.results import AreaResult, AttackResult, TargetResult
from bridge.records.situation import MeasuringOptions
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token

_FRIENDLY, _HOSTILE = 1, -1


def _side_of(token: Token, caster: Token | None) -> Side | None:
    """Return what a token is to the caster. To one who is neutral or secret, those who are hostile are foes."""
    own = caster.disposition if caster else _FRIENDLY
    if "dead" in token.statuses or (token is not caster and token.disposition not in (_FRIENDLY, _HOSTILE)):
        return None
    if token.disposition == own:
        return "friend"
    return "foe" if token.disposition == (_FRIENDLY if own == _HOSTILE else _HOSTILE) else None


class AreaAnswer:
    """One request about an area. For a player, the tokens that they do not know of are not there."""

    def __init__(self, geometry: SceneGeometry, request: AreaOfEffect, rules: AttackRules) -> None:
        self._geometry, self._request, self._rules = geometry, request, rules
        self._budget = Budget(limits.AREA_WORK)
        caster = geometry.token(request.attacker, "from") if request.attacker else None
        self._caster = geometry.body(caster) if caster else None
        self._casters_token, self._knowledge = caster, None
        if request.audience == "player":
            if not caster:
                raise Refusal("from: needs the id of the player's token", field="from")
            self._knowledge = Knowledge(geometry, caster, request, rules, self._budget)
        creature_cover = rules.measuring.creature_cover if rules.creatures_shield_from_areas else None
        self._measuring = MeasuringOptions(cover=True, creature_cover=creature_cover)
        self._rings = rules.rings_for(request.weapon_name if isinstance(request.weapon_name, str) else "")
        self.placement = placement_of(geometry, request, self._caster, self._toward(), rules.options.in_area)

    def _toward(self) -> Body | None:
        if not (token_id := self._request.area.toward):
            return None
        token = self._geometry.token(token_id, "area.toward", hidden_too=not self._knowledge)
        if self._knowledge:
            self._knowledge.check_target(token, "area.toward")
        return self._geometry.body(token)

    def _is_known(self, token: Token) -> bool:
        return not self._knowledge or self._knowledge.knows(token)

    def _is_in_view(self, point: Point, z: float, *, on_a_wall_too: bool = False) -> bool:
        """Tell whether the caster has a line of sight to a point."""
        assert self._caster
        geometry, eye = self._geometry, self._geometry.origin(self._caster, "sight")
        if geometry.obstacle(eye, *point, z, self.placement.level, self._budget):
            return False
        return on_a_wall_too or not geometry.walls.ends_the_view_at(eye, *point, z, self._budget)

    def _is_origin_in_view(self, at: Placement) -> bool:
        return self._is_in_view((at.x, at.y), at.elevation + self._geometry.grid.distance, on_a_wall_too=True)

    def _name_is_public(self, token: Token) -> bool:
        """Tell it for a player who knows of the token, or for anybody where the GM asks."""
        return not token.hidden and name_is_public(token, self._casters_token, seen=True)

    def _caught(self, token: Token, exposed: Exposed) -> Caught:
        cover, sources, measuring = exposed.cover, exposed.cover_sources, self._rules.measuring
        counts = measuring.cover or (cover.marked and measuring.marked_cover) or bool(sources and sources.creatures)
        given_by = (list(sources.walls) or None, sources.creatures or None, sources.region) if sources else ()
        return Caught(
            token.id,
            exposed.distance,
            AreaCover(cover.level, *given_by),
            self._rules.save_bonus(cover if counts else cover._replace(level="none")),
            next((ring.name for ring in self._rings if exposed.distance <= ring.up_to + EDGE), None),
            _side_of(token, self._casters_token),
            "dead" in token.statuses or None,
            token.hidden or None,
            self._name_is_public(token),
        )

    def _victims(self, blast: Blast) -> tuple[list[Caught], list[Spared]]:
        """Return those who are inside, the nearest first."""
        near = list(blast.bodies_near(blast.at.solid.extent + self._geometry.grid.size))
        left, top, right, bottom = blast.at.box
        around = self._geometry.fighters_near((left, top, right, bottom), 0, self._budget) if self._knowledge else []
        with self._geometry.without_creatures([body.token.id for body in around if not self._is_known(body.token)]):
            fates = [(body.token, exposed) for body in near if (exposed := blast.exposure_of(body))]
        fates = sorted(
            (fate for fate in fates if self._is_known(fate[0])), key=lambda fate: (fate[1].distance, fate[0].id)
        )
        caught = [self._caught(token, exposed) for token, exposed in fates if not exposed.shield]
        spared = [
            Spared(token.id, one.shield, one.obstacle, self._name_is_public(token))
            for token, one in fates
            if one.shield
        ]
        return caught, spared

    def _throw(self, blast: Blast) -> TargetResult | None:
        """Rate the attack on the origin. Nobody stands there, so nobody is in melee with it or sees the thrower."""
        if not (self._caster and self._request.weapon) or blast.viewpoint.body is self._caster:
            return None
        geometry, knowledge = self._geometry, self._knowledge
        measuring = replace(self._rules.measuring, beside=None, flanking=None, threat_reach=0, senses_of=None)
        xs, ys = (self._caster.x, blast.at.x), (self._caster.y, blast.at.y)
        between = geometry.fighters_near((min(xs), min(ys), max(xs), max(ys)), 0, self._budget) if knowledge else []
        with geometry.without_creatures([body.token.id for body in between if not self._is_known(body.token)]):
            situation, evidence = measure_situation(
                geometry, self._caster, blast.viewpoint.body, measuring, self._budget
            )
        result = self._rules.rate(situation._replace(target_size=None))
        result.cite(evidence)
        return result

    def _aimed(self, aim: AimWithin) -> list[Placement]:
        geometry, caster, area = self._geometry, self._caster, self._request.area
        if not caster or area.shape == "emanation" or area.toward:
            raise Refusal("aim: needs `from`, and an area that is no emanation and has no `toward`", field="aim")
        if aim.range > limits.AIM_RANGE * geometry.grid.distance:
            message = f"aim.range: should be {limits.AIM_RANGE:,} cells at most"
            raise Refusal(message, "limit", cause="tooLarge", field="aim.range", bound=limits.AIM_RANGE)
        present = [
            token for token in geometry.scene.tokens.values() if {"burrow", "ethereal"}.isdisjoint(token.statuses)
        ]
        foes, friends = (
            {token.id for token in present if _side_of(token, caster.token) == side and self._is_known(token)}
            for side in ("foe", "friend")
        )
        eyes = [replace(geometry.origin(caster, "move"), past_marks=True)]
        eyes += [geometry.origin(caster, "sight")] if self._knowledge else []
        aimer = Aimer(geometry, self.placement, (foes, friends), self._budget)
        return aimer.best(aim.range * geometry.pixels_per_unit + EDGE, eyes, has_its_place=area.x is not None)

    def _aim_at(self, at: Placement) -> Aim:
        sides = [one.side for one in self._victims(Blast(self._geometry, at, self._measuring, self._budget))[0]]
        return Aim(at.x, at.y, getattr(at.solid, "direction", 0), sides.count("foe"), sides.count("friend"))

    def result(self) -> AreaResult:
        request, rules = self._request, self._rules
        rings: list[Ring] | None = self._rings or None
        result = AreaResult(rules.ruleset.name, rules.ruleset.base, list(rules.warnings), [], [], [], rings)
        if request.aim:
            best = self._aimed(request.aim)
            result.best = [self._aim_at(at) for at in best]
            if not best:
                return result
            self.placement = best[0]
        if self._knowledge and not request.is_placed and not self._is_origin_in_view(self.placement):
            raise Refusal("area: the token has no line of sight to that place", cause="outOfSight", field="area")
        blast = Blast(self._geometry, self.placement, self._measuring, self._budget)
        result.cells, result.throw = blast.filled_cells(), self._throw(blast)
        result.caught, result.spared = self._victims(blast)
        return result

    def for_the_player(self, result: AreaResult) -> Json | None:
        """Return what a player is told of a result: no cell that they do not see. None is for a GM's request."""
        if not (knowledge := self._knowledge):
            return None
        z = self.placement.elevation + self._geometry.grid.distance
        seen = replace(result, cells=[cell for cell in result.cells if self._is_in_view(cell, z)], throw=None)
        told = as_json(seen, lambda part: part)
        if result.throw:
            attack = AttackResult(result.ruleset, result.extends, [], [result.throw])
            (throw,) = for_player(self._geometry, knowledge, attack, self._budget)["targets"]
            is_seen = self._is_origin_in_view(self.placement)
            told["throw"] = throw if is_seen else concealed(throw) | {"distance": throw["distance"]}
        return told
