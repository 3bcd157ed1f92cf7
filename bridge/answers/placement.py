"""The area of a request as a solid at its place."""

from math import atan2, degrees, hypot, inf

from bridge.errors import Refusal
from bridge.geometry.area.blast import Placement
from bridge.geometry.area.inside import centres_of, on_its_hex
from bridge.geometry.area.solids import Cone, Cube, Cylinder, Emanation, Line, Solid
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs import limits
from bridge.inputs.limits import Budget
from bridge.inputs.units import EDGE
from bridge.protocol.requests import Area, AreaOfEffect
from bridge.records.areas import InArea

_WIDEST_FLAT_CONE = 179


def _emanation(geometry: SceneGeometry, size: float, caster: Body) -> Emanation:
    space = -caster.width / 2, -caster.height / 2, caster.width / 2, caster.height / 2
    height, grid = (caster.head - caster.feet) * geometry.pixels_per_unit, geometry.grid
    solid = Emanation(size, space, height)
    if not grid.hexagonal or solid.extent > limits.AREA_EXTENT * grid.size:
        return solid
    hexes = tuple((x - caster.x, y - caster.y) for x, y in centres_of(caster, grid, caster.box, Budget()))
    return Emanation(size, space, height, hexes, grid.size / 2)


def _solid(geometry: SceneGeometry, area: Area, direction: float, pitch: float) -> Solid:
    scale = geometry.pixels_per_unit
    size = area.size * scale
    match area.shape:
        case "cylinder":
            return Cylinder(size, inf if area.height is None else area.height * scale)
        case "cone":
            if area.flat and area.angle > _WIDEST_FLAT_CONE:
                raise Refusal(f"area.angle: a flat cone has {_WIDEST_FLAT_CONE}° at most", field="area.angle")
            return Cone(size, direction, pitch, area.angle, area.flat)
        case "line":
            return Line(size, direction, pitch, area.width * scale if area.width else geometry.grid.size)
        case "cube":
            return Cube(size, direction, 0, size)
    return Solid(size)


def _check_extent(geometry: SceneGeometry, area: Area, solid: Solid) -> None:
    length = solid.extent if area.shape in ("cone", "emanation") else solid.size
    for field, pixels in (("area.size", length), ("area.width", solid.width if isinstance(solid, Line) else 0)):
        if pixels > limits.AREA_EXTENT * geometry.grid.size + EDGE:
            message = f"{field}: an area gets {limits.AREA_EXTENT} cells from its origin at most"
            raise Refusal(message, "limit", cause="tooLarge", field=field, bound=limits.AREA_EXTENT)


def placement_of(
    geometry: SceneGeometry, request: AreaOfEffect, caster: Body | None, toward: Body | None, rule: InArea
) -> Placement:
    """Return where a request puts its area. One that has a direction, or is to be aimed, starts at the caster."""
    area = request.area
    if request.aim and (not caster or area.shape == "emanation" or area.toward):
        raise Refusal("aim: needs `from`, and an area that is no emanation and has no `toward`", field="aim")
    if area.shape == "emanation":
        if not caster:
            raise Refusal("from: an emanation needs the token that it surrounds", field="from")
        solid: Solid = _emanation(geometry, area.size * geometry.pixels_per_unit, caster)
        _check_extent(geometry, area, solid)
        return Placement(solid, caster.x, caster.y, caster.feet, caster.level, rule, area.spreads, caster)

    starts_at = caster if request.aim or area.shape in ("cone", "line", "cube") else toward
    if area.x is not None and area.y is not None:
        x, y = area.x, area.y
    elif starts_at and area.x is None and area.y is None:
        x, y = starts_at.x, starts_at.y
    else:
        missing = "area.x" if area.x is None else "area.y"
        raise Refusal(f"{missing}: is missing", field=missing)
    x, y = on_its_hex(geometry.grid, x, y)
    at_its_height = starts_at if starts_at and area.x is None else caster
    own_elevation = at_its_height.token.elevation if at_its_height else 0
    elevation = own_elevation if area.elevation is None else area.elevation
    direction, pitch = area.direction, 0.0
    if toward:
        to_x, to_y = on_its_hex(geometry.grid, toward.x, toward.y)
        dx, dy = to_x - x, to_y - y
        rise = 0 if toward.feet <= elevation <= toward.head else (toward.middle - elevation) * geometry.pixels_per_unit
        direction, pitch = degrees(atan2(dy, dx)), degrees(atan2(rise, hypot(dx, dy)))
    solid = _solid(geometry, area, direction, pitch)
    _check_extent(geometry, area, solid)
    level = at_its_height.level if at_its_height and elevation == own_elevation else geometry.levels.at(elevation)
    return Placement(solid, x, y, elevation, level, rule, area.spreads, caster)
