"""Roof tiles, and the floors of the Levels module, as regions that are floors."""

from bridge.inputs.limits import COORDINATE
from bridge.scene.documents import Behavior, Heights, Region, RegionShape, Tile
from bridge.scene.state import Scene

_FOREGROUND_CELLS = 4  # where Foundry puts overhead tiles unless the scene says otherwise


def _floor(floor_id: str, shape: RegionShape, elevation: float, levels: tuple[str, ...] = ()) -> Region:
    surface = Behavior("defineSurface")
    return Region(
        id=floor_id, shapes=(shape,), elevation=Heights(elevation, elevation), behaviors=(surface,), levels=levels
    )


def floor_of(tile: Tile, scene: Scene) -> Region:
    """A tile as a floor. That is its whole rectangle, since its picture is not at hand to show what is transparent."""
    # From Foundry 14, a tile's x and y are those of its anchor, and not of its top-left corner.
    anchor_x, anchor_y = (tile.texture.anchor_x, tile.texture.anchor_y) if scene.foundry >= 14 else (0, 0)
    shape = RegionShape("rectangle", False, tile.x, tile.y, tile.width, tile.height, tile.rotation, anchor_x, anchor_y)
    foreground = scene.settings.foreground_elevation or _FOREGROUND_CELLS * scene.settings.grid.distance
    return _floor(tile.id, shape, foreground if tile.elevation is None else tile.elevation, tile.levels)


def ground_of(scene: Scene) -> Region | None:
    """The scene's background as a floor without end, under the Levels module. Foundry 14 has levels of its own."""
    elevation = scene.settings.flags.levels.background_elevation
    everywhere = RegionShape("rectangle", False, -2 * COORDINATE, -2 * COORDINATE, 4 * COORDINATE, 4 * COORDINATE)
    return None if elevation is None or scene.foundry >= 14 else _floor("ground", everywhere, elevation)
