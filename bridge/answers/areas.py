"""Areas: who is caught, with what cover and in which ring, the throw that gets it there, and where best to put it."""

from contextlib import AbstractContextManager
from dataclasses import replace

from bridge.answers.disclosure import concealed, for_player, name_is_public
from bridge.answers.knowledge import Knowledge
from bridge.answers.placement import placement_of
from bridge.errors import Refusal
from bridge.geometry.area.aim import Aimed, Aimer
from bridge.geometry.area.blast import Blast, Exposed
from bridge.geometry.area.spread import TO_THE_HEAD
from bridge.geometry.attack.measure import measure_situation
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Point, box_of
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

_FRIENDLY, _HOSTILE, _SECRET = 1, -1, -2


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
        if creature_cover == "total":  # a creature never keeps an area from another
            creature_cover = "three-quarters"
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

    def _is_in_view(self, point: Point, *, on_a_wall_too: bool = False) -> bool:
        """Tell whether the caster would see the head or the middle of one who stood at a point of the area."""
        assert self._caster
        geometry, at, eye = self._geometry, self.placement, self._geometry.origin(self._caster, "sight")
        return any(
            not geometry.obstacle(eye, *point, z, at.level, self._budget)
            and (on_a_wall_too or not geometry.walls.ends_the_view_at(eye, *point, z, self._budget))
            for z in (at.elevation + cells * geometry.grid.distance for cells in (0.5 + TO_THE_HEAD, 0.5))
        )

    def _is_origin_in_view(self) -> bool:
        return self._is_in_view((self.placement.x, self.placement.y), on_a_wall_too=True)

    def _name_is_public(self, token: Token) -> bool:
        """Tell it for a player who knows of the token, or for anybody where the GM asks."""
        return not token.hidden and name_is_public(token, self._casters_token, seen=True)

    def _shows_its_statuses(self, token: Token) -> bool:
        return not self._knowledge or token.disposition != _SECRET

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
            ("dead" in token.statuses and self._shows_its_statuses(token)) or None,
            token.hidden or None,
            self._name_is_public(token),
        )

    def _without_the_unknown(self, points: list[Point]) -> AbstractContextManager[None]:
        """Take the creatures among some points that a player does not know of out of the fight, for a while."""
        among = self._geometry.fighters_near(box_of(points, 0), 0, self._budget) if self._knowledge else []
        return self._geometry.without_creatures([body.token.id for body in among if not self._is_known(body.token)])

    def _victims(self, blast: Blast) -> tuple[list[Caught], list[Spared]]:
        """Return those who are inside, the nearest first."""
        known = [body for body in blast.bodies_near() if self._is_known(body.token)]
        with self._without_the_unknown([(blast.at.x, blast.at.y), *((body.x, body.y) for body in known)]):
            fates = [(body.token, exposed) for body in known if (exposed := blast.exposure_of(body))]
        fates.sort(key=lambda fate: (fate[1].distance, fate[0].id))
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
        geometry = self._geometry
        measuring = replace(self._rules.measuring, beside=None, flanking=None, threat_reach=0, senses_of=None)
        ends = [(self._caster.x, self._caster.y), (blast.at.x, blast.at.y)]
        with self._without_the_unknown(ends), geometry.regions.without_veil(self._request.area.template or ""):
            situation, evidence = measure_situation(
                geometry, self._caster, blast.viewpoint.body, measuring, self._budget
            )
        result = self._rules.rate(situation._replace(target_size=None))
        result.cite(evidence)
        return result

    def _side_for_aiming(self, token: Token) -> Side | None:
        side = _side_of(token, self._casters_token)
        return side if side and {"burrow", "ethereal"}.isdisjoint(token.statuses) and self._is_known(token) else None

    def _aimed(self, aim: AimWithin) -> list[Aimed]:
        geometry, caster, area = self._geometry, self._caster, self._request.area
        assert caster
        farthest = limits.AIM_RANGE * geometry.grid.distance
        of_the_weapon = max((band.limit for band in self._rules.bands), default=0) if self._request.weapon else 0
        within = min(of_the_weapon, farthest) if aim.range is None else aim.range
        if within > farthest:
            message = f"aim.range: should be {limits.AIM_RANGE:,} cells at most"
            raise Refusal(message, "limit", cause="tooLarge", field="aim.range", bound=limits.AIM_RANGE)
        eyes = [replace(geometry.origin(caster, "move"), past_marks=True)]
        eyes += [geometry.origin(caster, "sight")] if self._knowledge else []
        aimer = Aimer(geometry, self.placement, eyes, self._side_for_aiming, self._budget)
        return aimer.best(within * geometry.pixels_per_unit, has_its_place=area.x is not None)

    def result(self) -> AreaResult:
        request, rules = self._request, self._rules
        rings: list[Ring] | None = self._rings or None
        result = AreaResult(rules.ruleset.name, rules.ruleset.base, list(rules.warnings), [], [], [], rings)
        if request.aim:
            best = self._aimed(request.aim)
            result.best = [Aim(at.x, at.y, getattr(at.solid, "direction", 0), foes, 0) for at, foes in best]
            if not best:
                return result
            self.placement = best[0].at
        elif self._knowledge and not request.is_placed and not self._is_origin_in_view():
            raise Refusal("area: the token has no line of sight to that place", cause="outOfSight", field="area")
        blast = Blast(self._geometry, self.placement, self._measuring, self._budget)
        result.cells, result.throw = blast.filled_cells(), self._throw(blast)
        result.caught, result.spared = self._victims(blast)
        return result

    def for_the_player(self, result: AreaResult) -> Json | None:
        """Return what a player is told of a result: no cell that they do not see. None is for a GM's request."""
        if not (knowledge := self._knowledge):
            return None
        seen = replace(result, cells=[cell for cell in result.cells if self._is_in_view(cell)], throw=None)
        told = as_json(seen, lambda part: part)
        if result.throw:
            attack = AttackResult(result.ruleset, result.extends, [], [result.throw])
            (throw,) = for_player(self._geometry, knowledge, attack, self._budget)["targets"]
            is_seen = self._is_origin_in_view()
            told["throw"] = throw if is_seen else concealed(throw) | {"distance": throw["distance"]}
        return told
