"""What will go wrong on a scene, before play: each kind with a count, places and a remedy."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from bridge.answers import attacks
from bridge.errors import Refusal, quoted
from bridge.geometry.attack.senses import is_unread_mode
from bridge.geometry.indexed import flaws
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import has_heights, has_no_length
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json
from bridge.inputs.terms import terms
from bridge.inputs.units import rounded, unit_of
from bridge.protocol.requests import Check, NamedWeapon, RulesetFields
from bridge.rules.base import AttackRules, Ruleset

_MOST_PLACES = 200
_OF_WALLS = ("zeroLengthWalls", "wallGaps")


def _finding(code: str, places: list[Json], text: str = "") -> Iterator[Json]:
    """A finding, if there is any place for it. `text` is the value in question."""
    if places:
        message, remedy = (terms()[f"finding.{code}.{part}"] for part in ("message", "remedy"))
        walls = {place[key]: None for place in places for key in ("id", "other") if code in _OF_WALLS and key in place}
        yield {
            "code": code,
            "message": message.format(count=len(places), text=text),
            "count": len(places),
            "text": text,
            "remedy": remedy,
            "places": places[:_MOST_PLACES],
        } | ({"walls": list(walls)} if walls else {})


@cache
def _in_brief() -> dict[str, str]:
    """Return a few words for each finding on a map, from those that spoil every roll down to those that spoil none."""
    prefix = "check.brief."
    return {key.removeprefix(prefix): text for key, text in terms().items() if key.startswith(prefix)}


def gravity(findings: list[Json]) -> tuple[int, ...]:
    """Return a key that is greater for the scene whose findings do more harm."""
    counts = {finding["code"]: finding["count"] for finding in findings}
    return tuple(counts.get(code, 0) for code in _in_brief())


def summary(findings: list[Json]) -> str:
    """Return a map's findings in one line, the worst first; empty without any."""
    counted = zip(_in_brief().values(), gravity(findings), strict=True)
    return ", ".join(text.format(count=count) for text, count in counted if count)


def place_in_words(place: Json) -> str:
    if "x" in place:
        return f"{place.get('name') or place['id']} at {rounded(place['x'])}, {rounded(place['y'])}"
    return str(place.get("field") or place["name"] or place["id"])


def _on_the_map(geometry: SceneGeometry, rules: AttackRules, budget: Budget) -> Iterator[Json]:
    scene, options = geometry.scene, rules.options
    if not unit_of(scene.settings.grid.units) and rules.ruleset.table.units != "cells":
        yield from _finding("unknownUnits", [{"field": "grid.units"}], quoted(scene.settings.grid.units))
    points = [{"id": w.id, "x": w.c[0], "y": w.c[1]} for w in scene.walls.values() if has_no_length(w)]
    yield from _finding("zeroLengthWalls", points)
    yield from _finding(
        "wallGaps", [{"id": a, "other": b, "x": x, "y": y} for x, y, a, b in flaws.gaps(geometry, budget)]
    )

    darkness, daylight = scene.settings.environment.darkness_level, scene.settings.environment.global_light
    off = [source for _, source in sorted(geometry.sources.items()) if not source.is_on(darkness)]
    places = [{"id": s.id, "name": s.name, "x": s.origin.x, "y": s.origin.y} for s in off]
    yield from _finding("lightsOff", places, f"{darkness:g}")
    if darkness == 0 and daylight.at(0) == "none" and scene.settings.token_vision and not options.unlit_is_dark:
        yield from _finding("noGlobalLight", [{"field": "environment.globalLight"}])

    left, top, right, bottom = flaws.map_box(geometry)
    bodies = [geometry.body(token) for token in scene.tokens.values()]
    outside = [body for body in bodies if not (left <= body.x <= right and top <= body.y <= bottom)]
    yield from _finding(
        "tokensOutside", [{"id": b.token.id, "name": b.token.name, "x": b.x, "y": b.y} for b in outside]
    )
    active = geometry.regions.active
    regions = [active[region_id] for region_id in scene.regions if region_id in active]  # in a log's order
    yield from _finding(
        "approximateRegions", [{"id": a.document.id, "name": a.document.name} for a in regions if a.approximate]
    )


def _of_sight(geometry: SceneGeometry) -> Iterator[Json]:
    """The findings on what sight reads only roughly, or not at all."""
    scene = geometry.scene
    yield from _finding(
        "approximateTiles", [{"id": tile.id, "x": tile.x, "y": tile.y} for tile in scene.tiles.values()]
    )
    heights = {geometry.walls.heights(wall) for wall in scene.walls.values() if has_heights(wall)}
    has_storeys = heights and max(bottom for bottom, _ in heights) >= min(top for _, top in heights)
    if has_storeys and not scene.levels and all(region.kind == "ground" for region in geometry.regions.with_floors):
        yield from _finding("noFloors", [{"field": "tiles"}])
    unread = [
        {"id": token.id, "name": token.name, "x": token.x, "y": token.y}
        for token in scene.tokens.values()
        if 0 < token.sight.angle < 360 or any(is_unread_mode(mode.id) for mode in token.detection_modes)
    ]
    yield from _finding("unreadSenses", unread)


def _of_settings(rules: AttackRules) -> Iterator[Json]:
    for code, text in rules.faulty_settings().items():
        yield from _finding(code, [{"field": rules.setting_faults[code]}], text)


def _of_weapons(
    weapons: list[NamedWeapon], prepared: Callable[[Json], AttackRules], finding_of: Mapping[str, str]
) -> Iterator[Json]:
    faulty: dict[str, list[Json]] = {code: [] for code in finding_of.values()}
    for entry in weapons:
        try:
            faults = [(finding_of[w.code], w.text) for w in prepared(entry.weapon).warnings if w.code in finding_of]
        except Refusal as refusal:
            faults = [("unreadableRange", str(refusal))]
        for code, text in faults[:1]:
            faulty[code].append({"name": entry.name, "owner": entry.owner, "text": text})
    for code, places in faulty.items():
        yield from _finding(code, places)


def check(geometry: SceneGeometry, message: Check, house: Mapping[str, Ruleset], budget: Budget) -> Json:
    """The reply to a `check` message."""

    def prepared(weapon: Json) -> AttackRules:
        fields = RulesetFields(ruleset=message.ruleset, weapon=weapon, actor={}, options=message.options)
        return attacks.prepare_on_scene(geometry, fields, house)

    unarmed = prepared({})
    findings = [*_on_the_map(geometry, unarmed, budget), *_of_sight(geometry), *_of_settings(unarmed)]
    return {"findings": [*findings, *_of_weapons(message.weapons, prepared, unarmed.weapon_faults)]}
