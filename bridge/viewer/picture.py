"""A map as SVG paths. page/types.d.ts describes what the page gets."""

from collections.abc import Iterable
from functools import lru_cache
from weakref import WeakKeyDictionary

from bridge.geometry.drawing import area_outlines, map_layers
from bridge.geometry.drawing.lit_ground import Storey
from bridge.geometry.drawing.map_layers import LitGround, OutlineCache
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.flaws import map_box
from bridge.geometry.indexed.regions import RegionGeometry
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import LIMITED, NONE, NORMAL, mark_of
from bridge.geometry.plane.segments import Point
from bridge.inputs.models import Json
from bridge.inputs.units import rounded
from bridge.records.situation import Light, MeasuringOptions
from bridge.replay import words
from bridge.replay.names import Mention, TokenNames
from bridge.scene.documents import Environment, Token, Wall
from bridge.viewer.pool import Pool, Reference

#: Foundry's dispositions.
SIDES = {"friend": 1, "neutral": 0, "foe": -1}


def line(points: Iterable[Point]) -> str:
    """An SVG path through some points."""
    return "M" + " ".join(f"{round(x, 1):.8g},{round(y, 1):.8g}" for x, y in points)


@lru_cache(maxsize=2**14)
def _segment(x0: float, y0: float, x1: float, y1: float) -> str:
    return line(((x0, y0), (x1, y1)))


def wall_line(wall: Wall) -> str:
    return _segment(*wall.c)


def closed(rings: Iterable[Iterable[Point]]) -> str:
    return "".join(line(ring) + "Z" for ring in rings if ring)


def _kind(wall: Wall) -> str:
    if mark_of(wall) and not wall.door:
        return "marked"
    if wall.door:
        return (
            "open-door" if wall.ds == 1 else "secret-door" if wall.door == 2 else "locked-door" if wall.ds else "door"
        )
    sense = wall.light or wall.sight
    return {NONE: "see-through", LIMITED: "limited", NORMAL: "one-way" if wall.dir else "solid"}.get(sense, "window")


def _grid(geometry: SceneGeometry) -> Json | None:
    tile = map_layers.grid_tile(geometry.grid)
    return {"size": tile[0], "path": "".join(map(line, tile[1]))} if tile else None


def _levels(geometry: SceneGeometry, darkness: float, measuring: MeasuringOptions) -> Json:
    """What ground of this darkness counts as: out of any lamp's reach, and in a lamp's dim light."""
    daylight = geometry.scene.settings.environment.global_light.at(darkness)
    lights = {"unlit": Light(darkness, "none", daylight), "dimlyLit": Light(darkness, "dim", daylight)}
    return {key: light.level(unlit_is_dark=measuring.unlit_is_dark) for key, light in lights.items()}


def _ambient(environment: Environment) -> str:
    """Return the darkness and the global light in words, with the darkness that puts that light out."""
    darkness, light = environment.darkness_level, environment.global_light
    window, shines = light.darkness, light.at(darkness)
    start = f"Darkness {rounded(darkness, window.min, window.max)}"
    if not light.enabled:
        return f"{start}, no global light"
    ends = [f"from darkness {rounded(window.min)}"] * (window.min > 0)
    ends += [f"up to darkness {rounded(window.max)}"] * (window.max < 1)
    if shines == "none":
        return f"{start}: the global light is out, since it shines only {' '.join(ends)}"
    return f"{start}, {shines} global light {' '.join(ends)}".strip()


def side_of(token: Token) -> str:
    """Return "friend" for the players' side, "foe" for the other, and "neutral" for a token on neither."""
    return next((side for side, disposition in SIDES.items() if disposition == token.disposition), "neutral")


class Picture:
    """The pieces of one scene's map."""

    def __init__(self, pool: Pool, outlines: OutlineCache | None = None) -> None:
        self.pool, self.outlines = pool, outlines or OutlineCache()
        self._pooled: WeakKeyDictionary[LitGround | RegionGeometry, Reference] = WeakKeyDictionary()
        self._tokens: dict[str, tuple[Body, str, Reference]] = {}
        self._walls: dict[Storey, tuple[object, Reference]] = {}

    def _light(self, lit: LitGround) -> Reference:
        if lit not in self._pooled:
            reached, is_darkness = closed(lit.reached), lit.source.emission.negative
            paths = {"darkness": reached} if is_darkness else {"bright": closed(lit.bright), "dim": reached}
            self._pooled[lit] = self.pool.add(paths)
        return self._pooled[lit]

    def _wall_layer(self, geometry: SceneGeometry, storey: Storey) -> Reference:
        """One path for each kind of wall, made again only when a wall has changed."""
        inputs = geometry.walls, dict(geometry.scene.walls)
        if storey not in self._walls or self._walls[storey][0] != inputs:
            kinds: dict[str, list[str]] = {}
            for wall in geometry.scene.walls.values():
                if map_layers.stands_on(geometry, wall, storey):
                    kinds.setdefault(_kind(wall), []).append(wall_line(wall))
            self._walls[storey] = inputs, self.pool.add({kind: self.pool.add("".join(d)) for kind, d in kinds.items()})
        return self._walls[storey][1]

    def _layers(self, geometry: SceneGeometry, region: RegionGeometry) -> Reference:
        if (filled := area_outlines.filled_by_template(geometry, region)) is not None:
            return self.pool.add([(closed(filled), False)])
        if region not in self._pooled:
            self._pooled[region] = self.pool.add(
                [(closed(rings), hole) for rings, hole in map_layers.layers_of(region)]
            )
        return self._pooled[region]

    def _region(
        self, geometry: SceneGeometry, region: RegionGeometry, storey: Storey, measuring: MeasuringOptions
    ) -> Json:
        drawn: Json = {"layers": self._layers(geometry, region), "kinds": [], "darkness": -1}
        effects = ["a floor"] if region.planes else []
        if region.marks.cover:
            effects.append(f"{region.marks.cover} cover")
            drawn["kinds"].append("marked-cover")
        if region.marks.obscures:
            effects.append(words.obscurement(region.marks.obscures))
            drawn["kinds"].append(f"{region.marks.obscures}-smoke")
        if region.adjustments and region.spans(storey.feet, storey.level):
            drawn["darkness"] = darkness = region.darkness(geometry.scene.settings.environment.darkness_level)
            drawn["levels"] = _levels(geometry, darkness, measuring)
            effects.append(f"darkness {rounded(darkness)}")
        return drawn | {"title": f"{region.document.name or region.kind.capitalize()}: {', '.join(effects)}"}

    def _lamps(self, geometry: SceneGeometry, storey: Storey) -> Reference:
        darkness, lamps = geometry.scene.settings.environment.darkness_level, []
        for light in map_layers.lamps_on(geometry, storey):
            source = geometry.sources.get(("light", light.id))
            name = light.name or ("Darkness source" if light.config.negative else "Lamp")
            is_on = bool(source and source.is_on(darkness))
            lamps.append({"id": light.id, "name": name, "x": light.x, "y": light.y, "isOn": is_on})
        return self.pool.add(lamps)

    def floor(self, geometry: SceneGeometry, storey: Storey, measuring: MeasuringOptions) -> Reference:
        """The walls, lights and regions of one storey."""
        lights = [self._light(lit) for lit in self.outlines.lit_ground(geometry, storey, measuring)]
        regions = [
            self._region(geometry, region, storey, measuring) for region in map_layers.regions_on(geometry, storey)
        ]
        regions.sort(key=lambda region: -region["darkness"])  # the brightest wins, so it is painted last
        return self.pool.add(
            {
                "levels": _levels(geometry, geometry.scene.settings.environment.darkness_level, measuring),
                "walls": self._wall_layer(geometry, storey),
                "lamps": self._lamps(geometry, storey),
                "lights": self.pool.add(lights),
                "regions": self.pool.add(regions),
            }
        )

    def _token(self, body: Body, name: str) -> Reference:
        token, known = body.token, self._tokens.get(body.token.id)
        if known is None or known[0] is not body or known[1] != name:
            shown = {"id": token.id, "name": name, "hidden": token.hidden, "elevation": token.elevation}
            shown["side"] = side_of(token)
            shown["statuses"] = [words.status(status) for status in token.statuses]
            shown |= {key: getattr(body, key) for key in ("x", "y", "width", "height", "feet", "level")}
            known = self._tokens[token.id] = body, name, self.pool.add(shown)
        return known[2]

    def backdrop(self, geometry: SceneGeometry, names: TokenNames) -> Json:
        """What all storeys share: the ground, the grid and the tokens."""
        scene, ambient = geometry.scene, _ambient(geometry.scene.settings.environment)
        ground = {"scene": scene.settings.id, "name": scene.settings.name or "Unnamed scene", "ambient": ambient}
        drawn = {"box": map_box(geometry), "cell": geometry.grid.size, "grid": _grid(geometry)}
        tokens = [self._token(geometry.body(token), names.of(scene, token)) for token in scene.tokens.values()]
        return {"ground": self.pool.add(ground | drawn), "tokens": self.pool.add(tokens)}

    def spotlight(self, geometry: SceneGeometry, mention: Mention) -> Json:
        """What to light up for a document that a reason speaks of."""
        scene = geometry.scene
        if mention.kind == "wall":
            return {"path": wall_line(scene.walls[mention.id])}
        if mention.kind == "light":
            light = scene.lights[mention.id]
            return {"x": light.x, "y": light.y, "radius": geometry.grid.size / 3}
        if mention.kind == "token":
            return {"token": mention.id}
        regions = geometry.regions.active.values() if mention.kind == "region" else geometry.regions.tiles
        return {
            "layers": self._layers(geometry, next(region for region in regions if region.document.id == mention.id))
        }
