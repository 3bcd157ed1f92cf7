"""One area in English: its shape and place, whom it catches and spares, where best to put it, and its throw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Literal

from bridge.geometry.area.blast import Placement
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json, read
from bridge.inputs.terms import terms
from bridge.inputs.units import rounded
from bridge.protocol.requests import Area, AreaOfEffect
from bridge.records.areas import Aim, AreaCover, Caught, Side, Spared
from bridge.replay import words
from bridge.replay.account import TargetAccount
from bridge.replay.names import Landmarks, Mention, compass, length, place
from bridge.replay.player import Step
from bridge.replay.reasons import ReasonsOnAMap

#: The shapes that have a direction.
POINTED = ("cone", "line", "cube")
_SHIELDS = {"wall": "behind a wall", "floor": "behind a floor", "cover": "in total cover", "ethereal": "ethereal"}
_MOST_IN_SUMMARY = 4


@dataclass(slots=True)
class Victim:
    """A token inside an area."""

    token: str
    name: str
    #: A friend is caught too.
    fate: Literal["caught", "friend", "spared"]
    #: Its ring and what is added to its save, such as "3D6, save +2".
    effect: str
    reason: str
    mentions: Sequence[Mention]


@dataclass(slots=True)
class AreaAccount:
    #: Such as "sphere, 9 m".
    title: str
    #: Its measures and its place.
    description: str
    #: From the caster to the origin; empty where there is none, or it starts there.
    distance: str
    tally: str
    #: The tally, and those whom cover helps.
    summary: str
    #: Names the friends who are caught, if any are.
    alarm: str
    victims: list[Victim]
    #: A line for each of the best aims; None where it was not aimed.
    aims: list[str] | None
    throw: TargetAccount | None


def tally(sides: Iterable[Side | None]) -> str:
    """Return how many of each side are caught.

    >>> tally(["foe", "friend", "foe", None]), tally([])
    ('2 foes, 1 friend, 1 other', 'nobody')
    """
    nouns = [side or "other" for side in sides]
    counts = [words.counted(nouns.count(noun), noun) for noun in ("foe", "friend", "other") if noun in nouns]
    return ", ".join(counts) or "nobody"


def aim_tally(aim: Aim) -> str:
    return words.counted(aim.foes, "foe") + (f", {words.counted(aim.friends, 'friend')}" if aim.friends else "")


def direction_of(at: Placement) -> float:
    """Return where an area points, in degrees from 0 to 360; 0 for a round one."""
    return float(getattr(at.solid, "direction", 0)) % 360


def landing_point(geometry: SceneGeometry, at: Placement) -> Body:
    """Return the origin as the target of a throw."""
    point = geometry.point(at.x, at.y, at.elevation + geometry.grid.distance / 2, at.level)
    point.token.elevation = at.elevation
    return point


def _measures(geometry: SceneGeometry, area: Area) -> str:
    size = length(geometry, area.size)
    match area.shape:
        case "sphere":
            return f"a sphere of {size} radius"
        case "cylinder":
            height = "" if area.height is None else f" and {length(geometry, area.height)} height"
            return f"a cylinder of {size} radius{height}"
        case "cone":
            return f"a {'flat ' * area.flat}cone of {size} and {round(area.angle)}°"
        case "line":
            return f"a line of {size} by {length(geometry, area.width or geometry.grid.distance)}"
        case "cube":
            return f"a cube of {size}"
    return f"an emanation of {size}"


def _pointing(direction: float) -> str:
    return f"pointing {compass(direction)} ({round(direction) % 360}°)"


def _listed(texts: list[str]) -> list[str]:
    more = len(texts) - _MOST_IN_SUMMARY
    return [*texts[:_MOST_IN_SUMMARY], f"and {more} more"] if more > 1 else texts


class _Teller:
    """The scene has to be as it was for the area."""

    def __init__(self, step: Step) -> None:
        assert step.area and step.geometry and step.rules
        self._step, self._geometry, self._rules = step, step.geometry, step.rules
        self._result, self._at = step.area
        self._request = read(AreaOfEffect, step.message)
        self._landmarks = Landmarks(self._geometry, step.names, (self._at.x, self._at.y), "the origin")

    def _place(self, x: float, y: float) -> str:
        if caster := self._at.caster:
            return place(self._geometry, (x, y), (caster.x, caster.y), self._step.title_of(caster.token.id))
        return f"at x {round(x)}, y {round(y)}"

    def _description(self) -> str:
        area, at = self._request.area, self._at
        parts = [_measures(self._geometry, area)]
        if self._result.best != []:
            is_around = area.shape == "emanation"
            parts.append(f"around {self._step.title_of(self._step.attacker)}" if is_around else self._place(at.x, at.y))
            if area.shape in POINTED:
                toward = area.toward and f"pointing at {self._step.title_of(area.toward)}"
                parts.append(toward or _pointing(direction_of(at)))
        if at.elevation:
            parts.append(f"at a height of {length(self._geometry, at.elevation)}")
        return ", ".join([*parts, "spreading round corners"] if area.spreads else parts)

    def _distance(self) -> str:
        if self._result.throw:
            return words.distance(self._result.throw)
        at = self._at
        away = hypot(at.x - at.caster.x, at.y - at.caster.y) / self._geometry.pixels_per_unit if at.caster else 0
        return length(self._geometry, round(away, 1)) if away else ""

    def _cover(self, cover: AreaCover) -> str:
        if cover.level == "none":
            return "no cover"
        named = self._landmarks
        sources = [named.walls(cover.walls)] if cover.walls else []
        sources += [named.region(cover.region)] if cover.region else []
        sources += map(named.token, cover.creatures or ())
        return terms()[f"cover.{cover.level}"] + (f" by {' and '.join(sources)}" if sources else "")

    def _name(self, token_id: str) -> str:
        return self._step.title_of(token_id) + " (hidden)" * self._geometry.scene.tokens[token_id].hidden

    def _mentions(self, token_id: str) -> list[Mention]:
        return [Mention("token", token_id), *self._landmarks.take_mentions()]

    def _caught(self, one: Caught) -> Victim:
        effects = [one.ring, one.save_bonus and f"save {words.signed(one.save_bonus)}"]
        rings = self._result.rings or ()
        away = f"{rounded(one.distance, *(ring.up_to for ring in rings))} {self._geometry.scene.settings.grid.units}"
        parts = [
            "the caster" if one.token == self._step.attacker else "dead" if one.dead else one.side or "on no side",
            f"{away.strip()} from the origin",
            rings and not one.ring and "beyond the last ring",
            self._cover(one.cover),
        ]
        return Victim(
            one.token,
            self._name(one.token),
            "friend" if one.side == "friend" else "caught",
            ", ".join(effect for effect in effects if isinstance(effect, str)),
            ", ".join(part for part in parts if isinstance(part, str)),
            self._mentions(one.token),
        )

    def _shield(self, one: Spared) -> str:
        is_burrowing = one.why == "floor" and "burrow" in self._geometry.scene.tokens[one.token].statuses
        return "under the ground" if is_burrowing else _SHIELDS[one.why]

    def _spared(self, one: Spared) -> Victim:
        reason = f"behind {self._landmarks.obstacle(one.obstacle)}" if one.obstacle else self._shield(one)
        if self._at.spreads and one.why == "wall":
            reason += ", and no way round is short enough"
        return Victim(one.token, self._name(one.token), "spared", "", reason, self._mentions(one.token))

    def _helped(self) -> list[str]:
        """Return a few words on each who has cover or is spared."""
        covered = [
            f"{self._name(one.token)} "
            + (words.signed(one.save_bonus) if one.save_bonus else f"in {terms()[f'cover.{one.cover.level}']}")
            for one in self._result.caught
            if one.save_bonus or one.cover.level != "none"
        ]
        return [*covered, *(f"{self._name(one.token)} {self._shield(one)}" for one in self._result.spared)]

    def _aim(self, aim: Aim) -> str:
        pointing = f", {_pointing(aim.direction)}" if self._request.area.shape in POINTED else ""
        return f"{aim_tally(aim)}: {self._place(aim.x, aim.y)} (x {round(aim.x)}, y {round(aim.y)}){pointing}"

    def _throw(self) -> TargetAccount | None:
        if not (throw := self._result.throw) or not (caster := self._at.caster):
            return None
        point = landing_point(self._geometry, self._at)
        lines = ReasonsOnAMap(throw, self._rules, self._geometry, self._step.names, caster, point).lines()
        return TargetAccount("The throw", throw, [line for line in lines if line.kind != "place"])

    def account(self) -> AreaAccount:
        area, result = self._request.area, self._result
        count = "no place to aim" if result.best == [] else tally(one.side for one in result.caught)
        friends = _listed([self._name(one.token) for one in result.caught if one.side == "friend"])
        return AreaAccount(
            title=f"{area.shape}, {length(self._geometry, area.size)}",
            description=self._description(),
            distance=self._distance(),
            tally=count,
            summary="; ".join([count, *_listed(self._helped())]),
            alarm=f"{'Friends' if friends[1:] else 'A friend'} in the blast: {', '.join(friends)}" if friends else "",
            victims=[*map(self._caught, result.caught), *map(self._spared, result.spared)],
            aims=None if result.best is None else [self._aim(aim) for aim in result.best],
            throw=self._throw(),
        )


def area_account(step: Step) -> AreaAccount | None:
    """Return the account of a step that answers an area. It has to be made before the next step is taken."""
    return _Teller(step).account() if step.area else None


def difference(step: Step, found: Json) -> str:
    """Return a difference in words. Of an area, it names the tokens and counts the cells."""
    group, _, rest = found["field"].partition(".")
    logged, now = found["logged"], found["now"]
    if not (step.area and step.geometry):
        return words.difference(found)
    if group == "cells" and isinstance(logged, list):
        return f"cells: {len(logged)} no longer filled, {len(now)} newly filled"
    if found["field"] in ("best", "rings"):
        return f"the {group.replace('best', 'best aims')} are not the logged ones"
    tokens = step.geometry.scene.tokens if group in ("caught", "spared") else {}
    if rest in tokens:
        return f"{step.title_of(rest)} is {'now' if now else 'no longer'} {group}"
    if token := next((token for token in tokens if rest.startswith(f"{token}.")), None):
        field = words.spaced(rest.removeprefix(f"{token}.").replace(".", " "))
        return words.difference(found | {"field": f"{step.title_of(token)}'s {field}"})
    return words.difference(found)
