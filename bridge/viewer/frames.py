"""A frame is all that the page shows at one time: an attack on its map, or a map alone."""

from dataclasses import replace
from math import inf

from bridge.answers.what_if import Participants
from bridge.geometry.drawing import lit_ground
from bridge.geometry.drawing.lit_ground import Storey
from bridge.geometry.drawing.map_layers import storeys
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Point
from bridge.inputs.models import Json
from bridge.records.evidence import Lamp
from bridge.records.results import TargetResult
from bridge.records.situation import MeasuringOptions, Situation
from bridge.replay import account, words
from bridge.replay.account import TargetAccount
from bridge.replay.areas import AreaAccount, area_account
from bridge.replay.names import TokenNames, length
from bridge.replay.player import Step
from bridge.replay.reasons import Line
from bridge.rules.base import AttackRules
from bridge.rules.ratings import Band
from bridge.viewer import areas
from bridge.viewer.backgrounds import Backgrounds
from bridge.viewer.picture import Picture, wall_line

_JUST_INSIDE = 0.999


def _marks(geometry: SceneGeometry, attacker: Body, body: Body, target: TargetResult) -> Json:
    """The lines to draw for a target that has an answer."""

    def to_target(lamp: Lamp) -> list[Point]:
        origin = geometry.sources[lamp.kind, lamp.id].origin
        return [(origin.x, origin.y), (body.x, body.y)]

    why = words.light_of(target)
    assert why  # the light is always known on a map
    marks: Json = {"unseen": bool(target.sight and not target.sight.seen)}
    if why.lamp:
        marks["lamp"] = to_target(why.lamp)
    if why.blocked:
        marks["blocked"] = to_target(why.blocked.lamp)
        if wall := why.blocked.obstacle.wall:
            marks["stopper"] = wall_line(geometry.scene.walls[wall])
    if why.hidden_by and why.hidden_by.wall:
        marks["hider"] = wall_line(geometry.scene.walls[why.hidden_by.wall])
    if target.cover:
        marks["creatures"] = target.cover.creatures or []
        marks["rays"] = lit_ground.cover_rays(geometry, attacker, body)
        marks["cover"] = "".join(wall_line(geometry.scene.walls[wall_id]) for wall_id in target.cover.walls)
    return marks


def _with_its_dice(target: TargetAccount) -> list[Line]:
    """Return a target's lines, with a row for an advantage or a disadvantage that none of its modifiers shows."""
    result = target.result
    if result.roll_type == "Normal" or any(one.effect == result.roll_type.lower() for one in result.modifiers):
        return target.lines
    return [*target.lines, Line("dice", result.roll_type.lower(), "the weapon's own, at this range")]


def _effect_in(band: Band, rules: AttackRules) -> str | None:
    """Return what a band does besides its modifier, such as a disadvantage."""
    rating = rules.rate_range(Situation(band.limit * _JUST_INSIDE)) if band in rules.bands else None
    return rating.effect if rating and rating.band == band.name else None


def _storey_of(body: Body) -> Storey:
    return Storey(body.feet, body.middle, body.level)


class Frames:
    """Makes the frames of one scene. Without `draws_floors`, the page has to ask for the floor that it shows."""

    def __init__(self, picture: Picture, backgrounds: Backgrounds, *, draws_floors: bool = True) -> None:
        self.picture, self.backgrounds, self._draws_floors = picture, backgrounds, draws_floors

    def _map(
        self,
        geometry: SceneGeometry,
        names: TokenNames,
        measuring: MeasuringOptions,
        bodies: list[Body],
        origin: Storey | None = None,
    ) -> Json:
        """A frame's map. It has the scene's storeys and those of the bodies.

        It opens on the storey of an area's origin, else on the first body's.
        """
        named = storeys(geometry)
        for body in bodies:
            height = length(geometry, body.token.elevation)
            named.setdefault(_storey_of(body), f"Height of {names.of(geometry.scene, body.token)}, {height}")
        shown = _storey_of(bodies[0]) if bodies else min(named, key=lambda storey: abs(storey.feet))
        if origin:
            shown = next((one for one in named if (one.feet, one.level) == (origin.feet, origin.level)), origin)
            named.setdefault(shown, f"Height of the area, {length(geometry, origin.feet)}")
        floors = [
            {"name": name, "feet": storey.feet, "middle": storey.middle, "level": storey.level}
            | {"background": self.backgrounds.on(storey.level)}
            | ({"picture": self.picture.floor(geometry, storey, measuring)} if self._draws_floors else {})
            for storey, name in named.items()
        ]
        choice = {"floors": self.picture.pool.add(floors), "floor": list(named).index(shown)}
        return self.picture.backdrop(geometry, names) | choice | {"marks": [], "bands": []}

    def _bands(self, geometry: SceneGeometry, attacker: Body, target: Body, rules: AttackRules) -> list[Json]:
        bands, measuring = [band for band in rules.bands if band.limit < inf], rules.measuring
        if reach := rules.cell_reach:
            bands = [replace(reach, limit=reach.limit * geometry.grid.distance)]
            measuring = MeasuringOptions(measuring.distance, "cell")
        shown = []
        for band in bands:
            ring = self.picture.outlines.range_ring(geometry, attacker, target, band.limit, measuring)
            name = words.band(band.name, rules.ruleset.base)
            label = f"{name}, to {length(geometry, band.limit)}: {words.amount(band.modifier, _effect_in(band, rules))}"
            shown.append({"label": label, "ring": self.picture.pool.add([(round(x), round(y)) for x, y in ring])})
        return shown

    def _attack_on_map(self, step: Step, participants: Participants) -> Json:
        geometry, rules = participants.geometry, step.rules
        attacker, *bodies = map(geometry.body, (participants.attacker, *participants.targets))
        shown = self._map(geometry, step.names, rules.measuring if rules else MeasuringOptions(), [*bodies, attacker])
        shown["attacker"] = {"id": participants.attacker.id, "x": attacker.x, "y": attacker.y}
        for place, body in enumerate(bodies):
            marks: Json = {"id": body.token.id, "fire": [(attacker.x, attacker.y), (body.x, body.y)]}
            marks |= {"feet": body.feet, "middle": body.middle, "level": body.level}
            with participants.at_its_place(body.token):
                shown["marks"].append(marks | (_marks(geometry, attacker, body, step.targets[place]) if rules else {}))
        if rules and bodies:
            shown["bands"] = self._bands(geometry, attacker, bodies[0], rules)
        return shown

    def _area_on_map(self, step: Step, geometry: SceneGeometry, told: AreaAccount) -> Json:
        assert step.area and step.rules
        at = step.area[1]
        origin = Storey(at.elevation, at.elevation + geometry.grid.distance / 2, at.level)
        shown = self._map(geometry, step.names, step.rules.measuring, [at.caster] if at.caster else [], origin)
        if at.caster:
            shown["attacker"] = {"id": at.caster.token.id, "x": at.caster.x, "y": at.caster.y}
        return shown | {"area": areas.drawn(step, told, self.picture)}

    def _target(self, geometry: SceneGeometry | None, target: TargetAccount) -> Json:
        lines = [
            {"kind": words.kind(kind), "value": value, "reason": reason}
            | {"spotlights": [self.picture.spotlight(geometry, one) for one in mentions] if geometry else []}
            for kind, value, reason, mentions in _with_its_dice(target)
        ]
        result = target.result
        return {"name": target.name, "distance": words.distance(result), "total": words.total(result), "lines": lines}

    def of_scene(self, geometry: SceneGeometry, names: TokenNames) -> Json:
        return {"targets": [], "notes": [], "map": self._map(geometry, names, MeasuringOptions(), [])}

    def of_attack(self, step: Step) -> Json:
        """The frame of an attack or an area. It has to be made before the next step is taken."""
        geometry, participants, reply = step.geometry, account.participants_of(step), step.now or {}
        frame: Json = {"targets": [self._target(geometry, target) for target in account.target_accounts(step)]}
        asked = (
            [step.names.of(participants.geometry.scene, token) for token in participants.targets]
            if participants
            else []
        )
        if step.is_area and not step.area:
            asked = ["an area"]
        frame["title"] = account.attacker_name(step) + (f" → {', '.join(asked)}" if asked else "")
        if step.rules:
            frame["manner"] = account.manner(step.message, step.rules)
            frame["notes"] = [warning["message"] for warning in reply["warnings"]]
        else:
            frame |= {"isRefused": True, "notes": [f"Refused: {account.refusal(step)}."]}
        if geometry and (told := area_account(step)):
            frame["title"] += f" → {told.title}"
            frame["targets"] = [self._target(geometry, told.throw)] if told.throw else []
            frame["area"] = areas.in_words(geometry, told, self.picture)
            frame["map"] = self._area_on_map(step, geometry, told)
        elif participants:
            with participants.in_place():
                frame["map"] = self._attack_on_map(step, participants)
        elif geometry:
            frame["map"] = self._map(geometry, step.names, MeasuringOptions(), [])
        return frame
