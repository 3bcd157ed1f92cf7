"""The cover of a target: from walls and floors, from what a GM has marked, and from creatures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.obstacles import MARKED_REGIONS, MARKED_WALLS
from bridge.geometry.indexed.walls import crosses, mark_of
from bridge.records.evidence import CoverSources
from bridge.records.situation import TYPICAL_SHARE, CornerVerdict, Cover, CoverLevel
from bridge.scene.documents import Wall


@dataclass(slots=True)
class _Tally:
    """The fields of `Cover` and of `CoverSources`, while the kinds of cover are weighed one after another."""

    level: CoverLevel = "none"
    share: float = 0.0
    walls: Sequence[str] = ()
    corners: CornerVerdict | None = None
    creatures: list[str] | None = None
    marked: bool = False
    region: str | None = None

    def raise_to(self, level: CoverLevel) -> bool:
        """Make it at least this level, and tell whether it was less."""
        order = list(TYPICAL_SHARE)
        if is_less := order.index(self.level) < order.index(level):
            self.level, self.share = level, TYPICAL_SHARE[level]
        return is_less


def level_of(share: float) -> CoverLevel:
    """The level of cover for a hidden share.

    >>> [level_of(share) for share in (0, 0.49, 0.5, 0.75, 1)]
    ['none', 'partial', 'half', 'three-quarters', 'total']
    """
    if share in (0, 1):
        return "total" if share else "none"
    return "partial" if share < 0.5 else "half" if share < 0.75 else "three-quarters"


def _by_walls(line: LineOfFire) -> _Tally:
    """The cover that walls and floors give.

    Total only where no part of the target is in view. The corner rule, where it applies, has the last word.
    """
    has_corner_rule = line.measuring.corner_rule is not None
    if has_corner_rule and (creatures := line.corners.creatures) is not None:
        return _Tally(corners="creature" if creatures else "clear")
    share, walls = line.hidden_share
    if share == 1 and line.is_open:
        share = TYPICAL_SHARE["three-quarters"]
    cover = _Tally(level_of(share), share, walls)
    if not has_corner_rule:
        return cover
    cover.corners = "obstacle" if line.is_open else "blocked"
    cover.raise_to("partial")
    return cover


def cover_by_walls(line: LineOfFire) -> Cover:
    """Return the same as `cover_of` where cover is on, and neither a mark nor a creature is near the line."""
    tally = _by_walls(line)
    return Cover(tally.level, tally.share, tally.corners)


def _marked_walls(line: LineOfFire) -> Iterator[Wall]:
    """The marked walls across the line between the centres, on the storey of either token, but for open doors."""
    walls, bodies = line.geometry.walls, (line.viewer, line.target)
    for wall in sorted(MARKED_WALLS.near(line.viewpoint, line.target, line.between_centres), key=lambda wall: wall.id):
        bottom, top = walls.heights(wall)
        on_level = not wall.levels or any(not body.level or body.level in wall.levels for body in bodies)
        at_height = bottom < max(body.head for body in bodies) and top > min(body.feet for body in bodies)
        if on_level and at_height and not (wall.door and wall.ds == 1) and crosses(wall, line.between_centres):
            yield wall


def _add_marks(cover: _Tally, line: LineOfFire) -> None:
    for wall in _marked_walls(line):
        if cover.raise_to(mark_of(wall) or "none"):
            cover.marked, cover.walls = True, [wall.id]
    marked = MARKED_REGIONS.near(line.viewpoint, line.target, (line.target.x, line.target.y) * 2)
    for region in sorted(marked, key=lambda region: region.document.id):
        holds_attacker, holds_target = (
            region.spans(body.feet, body.level) and region.covers(body.x, body.y, line.budget)
            for body in (line.viewer, line.target)
        )
        if holds_target and not holds_attacker and cover.raise_to(region.marks.cover or "none"):
            cover.marked, cover.walls, cover.region = True, [], region.document.id
    if cover.marked and line.measuring.corner_rule is not None:
        cover.corners = "blocked" if cover.level == "total" else "obstacle"


def _add_creatures(cover: _Tally, line: LineOfFire, level: CoverLevel) -> None:
    if not line.is_open:
        creatures = []
    elif cover.corners in ("clear", "creature"):
        creatures = line.corners.creatures or []
    else:
        creatures = line.creatures
    cover.creatures = sorted(body.token.id for body in creatures)
    if creatures and cover.raise_to(level):
        cover.marked = False
    if line.measuring.corner_rule is not None and cover.corners is None:
        cover.corners = "creature" if creatures else "clear"


def cover_of(line: LineOfFire) -> tuple[Cover | None, CoverSources | None]:
    """Return the best of the kinds of cover that the ruleset asks for, and what gives it.

    None where it asks for none, or for marks alone and none applies.
    """
    measuring = line.measuring
    if not measuring.heeds_marks and not measuring.creature_cover:
        return None, None
    tally = _by_walls(line) if measuring.cover else _Tally()
    if measuring.heeds_marks and tally.level != "total":
        _add_marks(tally, line)
    if not (measuring.cover or measuring.creature_cover or tally.marked):
        return None, None
    if measuring.creature_cover:
        _add_creatures(tally, line, measuring.creature_cover)
    cover = Cover(tally.level, tally.share, tally.corners, tally.marked)
    return cover, CoverSources(tally.walls, tally.creatures, tally.region)
