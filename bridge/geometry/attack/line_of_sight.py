"""One token looking at another."""

from dataclasses import dataclass

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions, Obstacle, SenseRanges


@dataclass(eq=False)
class Look:
    """All that sight asks of the line between the one who looks, here called the attacker, and its target."""

    geometry: SceneGeometry
    attacker: Body
    eye: Origin
    senses: SenseRanges
    target: Body
    measuring: MeasuringOptions
    budget: Budget
    #: The wall or floor before the target's centre.
    obstacle: Obstacle | None
    #: The centres of the target's cells, and those of them that the eye has a line to.
    cells: list[Point]
    open_cells: list[Point]
    #: Whether any part of the target is in view.
    is_open: bool
