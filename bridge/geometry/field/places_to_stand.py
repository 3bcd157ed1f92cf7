"""The cells from which a token could attack another."""

from itertools import pairwise

from bridge.geometry.attack.distance import cells_between
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import standing_on
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walking import ways_to
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Point, grown
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.inputs.units import EDGE


def _has_room(geometry: SceneGeometry, body: Body, budget: Budget) -> bool:
    """Tell whether no wall runs through a large token: along the lines between its outermost cells' centres."""
    budget.spend(TARGET_STEPS)
    left, top, right, bottom = grown(body.box, -geometry.grid.size / 2)
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return not any(
        geometry.walls.stops(Origin(*start, body.middle, "move", body.level), *end, body.middle, budget)
        for start, end in pairwise(corners)
    )


def places_to_stand(home: Viewpoint, target: Body, cells: list[Point]) -> list[tuple[float, float, float]]:
    """Return those of some cells that are free, can be walked to, and have a line to the target, the nearest first.

    Each has the length of its way in scene units. Meanwhile the token has to be `absent`.
    """
    geometry, budget, places = home.geometry, home.budget, []
    if home.body.is_large:  # it needs its room on the way too
        cells = [
            cell
            for cell in cells
            if _has_room(geometry, geometry.body(standing_on(geometry.grid, home.body, cell)), budget)
        ]
    for cell, way in ways_to(geometry, home.body, cells, budget).items():
        budget.spend(TARGET_STEPS)
        there = geometry.body(standing_on(geometry.grid, home.body, cell))
        others = (target, *geometry.fighters_near(there.box, 0, budget))
        is_free = all(cells_between(there, one, geometry.grid, "grid", "cell", budget) > 1 - EDGE for one in others)
        viewpoint = Viewpoint(geometry, there, home.measuring, budget)
        if is_free and LineOfFire(viewpoint, target).is_open:
            places.append((*cell, way / geometry.pixels_per_unit))
    return places
