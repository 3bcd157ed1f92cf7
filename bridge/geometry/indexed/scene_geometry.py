"""A scene with its indexes, kept in step with it one document at a time."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from bridge.errors import Refusal, quoted
from bridge.geometry.indexed import sources, templates, tiles
from bridge.geometry.indexed.bodies import Body, body_of
from bridge.geometry.indexed.grid import Grid
from bridge.geometry.indexed.levels import Levels
from bridge.geometry.indexed.regions import RegionGeometry, Regions, floor_across
from bridge.geometry.indexed.sources import Source
from bridge.geometry.indexed.walls import Origin, Sense, Walls, as_obstacle, has_heights
from bridge.geometry.plane.buckets import Buckets
from bridge.geometry.plane.segments import Box, Place
from bridge.inputs.limits import Budget
from bridge.records.evidence import Obstacle
from bridge.scene.documents import AmbientLight, Document, Kind, Settings, Tile, Token, Wall
from bridge.scene.state import Scene

_CELLS_PER_LIGHT_BUCKET = 6
_CELLS_PER_CREATURE_BUCKET = 6
_NEUTRAL = 0
_OUT_OF_THE_FIGHT = frozenset(("dead", "unconscious", "burrow", "ethereal"))


class SceneGeometry:
    """A scene, ready for questions about rays and light."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._build()

    def _build(self) -> None:
        scene = self.scene
        self.grid = grid = Grid.of(scene)
        self.pixels_per_unit = grid.size / grid.distance
        self._default_shape = 0 if min(scene.format or scene.foundry, scene.foundry) < 13 else 4
        heights = scene.settings.flags.wall_height.advanced_vision
        self.walls = Walls(scene.walls.values(), grid.size, self.pixels_per_unit, heights=heights)
        self.regions = Regions(grid.size, scene.foundry)
        for doc_id, region in scene.regions.items():
            self.regions.put(doc_id, region)
        for doc_id, tile in scene.tiles.items():
            self.regions.put(doc_id, tiles.floor_of(tile, scene), "tile")
        for doc_id in scene.templates:
            self._put_template(doc_id)
        self.regions.put("", tiles.ground_of(scene), "ground")
        self._build_bodies_and_sources()

    def _put_template(self, doc_id: str) -> None:
        template = self.scene.templates.get(doc_id)
        self.regions.put(doc_id, templates.region_of(template, self.pixels_per_unit) if template else None, "template")

    def source_of(self, region: RegionGeometry) -> Origin | None:
        """Return where a template's smoke or darkness comes from; None for a region of the map."""
        if region.kind == "template":
            template = self.scene.templates[region.document.id]
            middle = (sum(region.box[axis::2]) / 2 for axis in (0, 1))
            (x, y), ground = middle if template.t == "rect" else (template.x, template.y), template.elevation
        elif origin := region.document.origin:
            x, y, ground = origin.x, origin.y, region.document.elevation.bottom or 0
        else:
            return None
        return Origin(x, y, ground + self.grid.distance / 2, "move", self.levels.at(ground), past_marks=True)

    def fills(self, region: RegionGeometry, points: Iterable[Place], budget: Budget) -> bool:
        """Tell whether smoke or darkness gets to any of some points of its shape.

        Walls and floors keep a template's from them.
        """
        if not (source := self.source_of(region)):
            return any(points)
        return any(not self.obstacle(source, *point, source.level, budget) for point in points)

    def lies_across(self, region: RegionGeometry, origin: Origin, end: Place, budget: Budget) -> bool:
        """Tell whether a ray passes through smoke or darkness."""
        if not (source := self.source_of(region)):
            return any(region.points_on(origin, *end, budget))
        points = list(region.points_on(origin, *end, budget))
        if not points or self.fills(region, points, budget):
            return bool(points)
        ray = origin.x, origin.y, *end[:2]
        walls = [wall for wall in self.walls.index.within(region.box, budget) if self.walls.is_in_force(wall, source)]
        budget.spend(3 * len(walls))
        edges = templates.edges_of_shadows(walls, (source.x, source.y), ray)
        return self.fills(region, region.points_on(origin, *end, budget, edges), budget)

    def _build_bodies_and_sources(self) -> None:
        self.levels = Levels(self.scene.levels.values())
        self._bodies: dict[str, Body] = {}
        #: The tokens that can give cover.
        self.creatures: Buckets[Body] = Buckets(_CELLS_PER_CREATURE_BUCKET * self.grid.size)
        #: Those, and the prone ones, which give none but are still in the fight.
        self._fighters: Buckets[Body] = Buckets(_CELLS_PER_CREATURE_BUCKET * self.grid.size)
        #: No token's reach is longer than this, in scene units.
        self.longest_reach = 0.0
        #: What is not hidden and has a radius, by (kind, id).
        self.sources: dict[tuple[str, str], Source] = {}
        self.darknesses: dict[tuple[str, str], Source] = {}
        self.source_index: Buckets[Source] = Buckets(_CELLS_PER_LIGHT_BUCKET * self.grid.size)
        self.darkness_index: Buckets[Source] = Buckets(_CELLS_PER_LIGHT_BUCKET * self.grid.size)
        for doc_id, light in self.scene.lights.items():
            self._put_source(("light", doc_id), light)
        for doc_id, token in self.scene.tokens.items():
            self._put_token(doc_id, token)

    def _list(self, body: Body, *, is_there: bool) -> None:
        token = body.token
        if not token.hidden and _OUT_OF_THE_FIGHT.isdisjoint(token.statuses):
            for index in (self._fighters,) if "prone" in token.statuses else (self._fighters, self.creatures):
                (index.add if is_there else index.remove)(body, body.box)

    def fighters_near(self, box: Box, distance: float, budget: Budget) -> list[Body]:
        """Return at least the creatures, prone ones too, that are next to a box or within some scene units of it."""
        margin = distance * self.pixels_per_unit + self.grid.size
        wider = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
        return self._fighters.within(wider, budget)

    def _put_token(self, token_id: str, token: Token | None) -> None:
        if old := self._bodies.pop(token_id, None):
            self._list(old, is_there=False)
        if token:
            self._bodies[token_id] = body = self.body(token)
            self._list(body, is_there=True)
            self.longest_reach = max(self.longest_reach, token.reach or 0)
        self._put_source(("token", token_id), token)

    def _source_of(self, doc: Document | None) -> Source | None:
        if isinstance(doc, AmbientLight):
            # Before 12, Foundry scaled a placed light by a legacy hex's stored size.
            size = self.scene.settings.grid.size if (self.scene.format or 12) < 12 else self.grid.size
            return sources.placed(doc, self.levels.at(doc.elevation, doc.levels), size / self.grid.distance)
        if isinstance(doc, Token) and (doc.light.bright or doc.light.dim):
            body = self.body(doc)
            return sources.carried(body, self.origin(body, "light"), self.pixels_per_unit)
        return None

    def _put_source(self, key: tuple[str, str], doc: Document | None) -> None:
        if old := self.sources.pop(key, None):
            self.source_index.remove(old, old.box)
            if self.darknesses.pop(key, None):
                self.darkness_index.remove(old, old.box)
        if new := self._source_of(doc):
            self.sources[key] = new
            self.source_index.add(new, new.box)
            if new.emission.negative:
                self.darknesses[key] = new
                self.darkness_index.add(new, new.box)

    def change(self, kind: Kind, doc_id: str, doc: Document | None, budget: Budget) -> None:
        """Store or, with None, remove one document."""
        # Every token's height depends on the levels, and on whether any wall has a height.
        more_heights = has_heights(doc) - has_heights(self.scene.walls.get(doc_id)) if kind == "wall" else 0
        rebuilds = kind == "level" or self.walls.use_heights(more_heights) != self.walls.use_heights()
        if rebuilds:
            budget.expect_long_work()
        old = self.scene.put(kind, doc) if doc else self.scene.collection(kind).pop(doc_id, None)
        if kind == "wall":
            if isinstance(old, Wall):
                self.walls.remove(old)
            if isinstance(doc, Wall):
                self.walls.add(doc)
        elif kind == "region":
            self.regions.put(doc_id, self.scene.regions.get(doc_id))
        elif kind == "tile":
            self.regions.put(doc_id, tiles.floor_of(doc, self.scene) if isinstance(doc, Tile) else None, "tile")
        elif kind == "template":
            self._put_template(doc_id)
        elif kind == "token":
            self._put_token(doc_id, self.scene.tokens.get(doc_id))
        elif kind == "light":
            self._put_source((kind, doc_id), doc)
        if rebuilds:
            self._build_bodies_and_sources()

    @contextmanager
    def supposing(self, tokens: Iterable[Token]) -> Iterator[None]:
        """Put these tokens in place of the scene's with the same ids, for a while."""
        replaced = []
        try:
            for token in [token for token in tokens if token is not self.scene.tokens[token.id]]:
                replaced.append(self.scene.tokens[token.id])
                self.scene.tokens[token.id] = token
                self._put_token(token.id, token)
            yield
        finally:
            for token in reversed(replaced):
                self.scene.tokens[token.id] = token
                self._put_token(token.id, token)

    def absent(self, token: Token) -> AbstractContextManager[None]:
        """Take a token and its light off the scene for a while, if it is on it."""
        return self.supposing([replace(token, hidden=True)] if token.id else [])

    @contextmanager
    def without_creatures(self, token_ids: Iterable[str]) -> Iterator[None]:
        """Take these tokens out of the fight for a while.

        They give no cover and threaten nobody, and may not be moved. Their lights still shine.
        """
        creatures = [self._bodies[token_id] for token_id in token_ids]
        for body in creatures:
            self._list(body, is_there=False)
        try:
            yield
        finally:
            for body in creatures:
                self._list(body, is_there=True)

    def configure(self, settings: Settings) -> None:
        """Take new values for the scene's own fields."""
        old = self.scene.settings
        self.scene.configure(settings)
        if any(getattr(old, field) != getattr(settings, field) for field in ("grid", "flags", "foreground_elevation")):
            self._build()

    def token(self, token_id: str, field: str, *, hidden_too: bool = True) -> Token:
        """The token with an id. `field` is the part of the message to name if there is none."""
        token = self.scene.tokens.get(token_id)
        if token is None or (token.hidden and not hidden_too):
            raise Refusal(f"{field}: the scene has no token {quoted(token_id)}", "unknownToken")
        return token

    def body(self, token: Token) -> Body:
        """The body of a token, which need not be on the scene."""
        if (known := self._bodies.get(token.id)) and known.token is token:
            return known
        level = token.level or self.levels.at(token.elevation)
        return self._fitted(
            body_of(token, self.grid, self._default_shape, level, wall_heights=self.walls.use_heights())
        )

    def _fitted(self, body: Body) -> Body:
        """Return a body with its heights inside its level, where Foundry 14 tests it."""
        if self.scene.foundry >= 14:
            body.fit_between(*self.levels.heights_for(body.level, body.feet))
        return body

    def point(self, x: float, y: float, elevation: float, level: str = "") -> Body:
        """Return a body of no size, with plain senses and on nobody's side, to look from or at."""
        token = Token(x=x, y=y, elevation=elevation, width=0, height=0, depth=0, level=level, disposition=_NEUTRAL)
        heights, level = (elevation,) * 4, level or self.levels.at(elevation)
        return self._fitted(Body(token, self._default_shape, x, y, 0, 0, *heights, 0, level))

    def origin(self, body: Body, sense: Sense) -> Origin:
        """Where a token's sight or light starts."""
        side = max(body.width, body.height) if self.scene.foundry < 13 else min(body.width, body.height)
        return Origin(body.x, body.y, body.eye, sense, body.level, side / 2)

    def obstacle(self, origin: Origin, x: float, y: float, z: float, level: str, budget: Budget) -> Obstacle | None:
        """The wall or floor that stops a ray to a point on some level."""
        if stopped := self.walls.stop(origin, x, y, z, budget):
            return as_obstacle(stopped[1])
        return self.floor_across(origin, x, y, z, level, budget)

    def floor_across(self, origin: Origin, x: float, y: float, z: float, level: str, budget: Budget) -> Obstacle | None:
        floors = self.regions.with_floors.near((origin.x, origin.y, x, y), 0, budget) if z != origin.z else []
        if floors and (floor := floor_across(floors, origin, x, y, z, level, budget)):
            return floor.as_floor()
        return None
