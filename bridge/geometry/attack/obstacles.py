"""All that can bear on a line of fire besides plain walls, each kind declared once.

An attack finds them through `near`, and the field of fire keeps clear of whatever `boxes_within` gives. So a kind that
is declared here counts for both.
"""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from bridge.geometry.attack.light import shows_on
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.regions import RegionGeometry, floors_between
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.indexed.walls import TOUCH
from bridge.geometry.plane.segments import Box, Segment
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

_FRIENDLY = 1


class _Placed(Protocol):
    @property
    def box(self) -> Box: ...


T = TypeVar("T", bound=_Placed)


class _Index(Protocol[T]):
    def within(self, box: Box, budget: Budget) -> list[T]: ...

    def near(self, line: Segment, margin: float, budget: Budget) -> list[T]: ...


_KINDS: "list[ObstacleKind[Any]]" = []


class ObstacleKind(Generic[T]):
    """Where a scene keeps the things of one kind, and which of them matter between a viewer and a target.

    `matters` may go by the target's height and level, but not by its x and y.
    """

    def __init__(
        self, index_of: Callable[[SceneGeometry], _Index[T]], matters: Callable[[T, Viewpoint, Body], bool]
    ) -> None:
        self.index_of, self.matters = index_of, matters
        _KINDS.append(self)

    def near(self, viewpoint: Viewpoint, target: Body, line: Segment, margin: float = 0) -> list[T]:
        """Return at least those that matter within `margin` pixels of a line."""
        found = self.index_of(viewpoint.geometry).near(line, margin, viewpoint.budget)
        return [thing for thing in found if self.matters(thing, viewpoint, target)] if found else found

    def boxes_within(self, viewpoint: Viewpoint, sample: Body, box: Box) -> list[Box]:
        """Return a box around each that can bear on a line to a target like the sample inside a box."""
        things = self.index_of(viewpoint.geometry).within(box, viewpoint.budget)
        return [thing.box for thing in things if self.matters(thing, viewpoint, sample)]


def boxes_within(viewpoint: Viewpoint, sample: Body, box: Box) -> list[Box]:
    """Return those boxes for all kinds but creatures, which hide nobody and so are asked for by themselves."""
    return [one for kind in _KINDS if kind is not CREATURES for one in kind.boxes_within(viewpoint, sample, box)]


def is_friend(body: Body, viewer: Body) -> bool:
    """Tell whether two tokens have one disposition. An invisible friend is known only to the players' side."""
    token = body.token
    is_known = token.disposition == _FRIENDLY or "invisible" not in token.statuses
    return token.disposition == viewer.token.disposition and is_known


def _lies_between_their_heights(floor: RegionGeometry, viewpoint: Viewpoint, target: Body) -> bool:
    return any(floors_between([floor], viewpoint.eye, z, target.level) for z in (target.feet, target.head - TOUCH))


def _is_on_either_level(smoke: RegionGeometry, viewpoint: Viewpoint, target: Body) -> bool:
    return smoke.is_on(viewpoint.body.level) or smoke.is_on(target.level)


def _darkens_either_storey(source: Source, viewpoint: Viewpoint, target: Body) -> bool:
    geometry = viewpoint.geometry
    return source.is_on(geometry.scene.settings.environment.darkness_level) and any(
        source.serves(body.feet) and shows_on(geometry, source, body.level, body.middle)
        for body in (viewpoint.body, target)
    )


def _gives_cover_or_is_a_friend(creature: Body, viewpoint: Viewpoint, target: Body) -> bool:
    viewer = viewpoint.body
    if creature is viewer or creature is target:
        return False
    return not creature.holds(viewer) and (bool(viewpoint.measuring.creature_cover) or is_friend(creature, viewer))


def _could_stop_blindsight(_: Wall, viewpoint: Viewpoint, __: Body) -> bool:
    modes = viewpoint.body.token.detection_modes
    return viewpoint.senses.blindsight > 0 or any(mode.id == "blindsight" for mode in modes)


FLOORS = ObstacleKind(lambda geometry: geometry.regions.with_floors, _lies_between_their_heights)
SMOKE = ObstacleKind(lambda geometry: geometry.regions.with_smoke, _is_on_either_level)
GLOOM = ObstacleKind(lambda geometry: geometry.regions.with_gloom, _is_on_either_level)
DARKNESS = ObstacleKind(lambda geometry: geometry.darkness_index, _darkens_either_storey)
CREATURES = ObstacleKind(lambda geometry: geometry.creatures, _gives_cover_or_is_a_friend)
MARKED_REGIONS = ObstacleKind[RegionGeometry](
    lambda geometry: geometry.regions.with_cover, lambda _, viewpoint, __: viewpoint.measuring.heeds_marks
)
#: These matter without cover too, since they may hide a place from a player.
MARKED_WALLS = ObstacleKind[Wall](lambda geometry: geometry.walls.marked, lambda *_: True)
WINDOWS = ObstacleKind(lambda geometry: geometry.walls.windows, _could_stop_blindsight)
