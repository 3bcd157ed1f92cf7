"""The cover of a target: from walls and floors, from what a GM has marked, and from creatures."""

from collections.abc import Iterator

from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.indexed.walls import crosses, mark_of
from bridge.records.situation import TYPICAL_SHARE, Cover, CoverLevel
from bridge.scene.documents import Wall


def level_of(share: float) -> CoverLevel:
    """The level of cover for a hidden share.

    >>> [level_of(share) for share in (0, 0.49, 0.5, 0.75, 1)]
    ['none', 'partial', 'half', 'three-quarters', 'total']
    """
    if share in (0, 1):
        return "total" if share else "none"
    return "partial" if share < 0.5 else "half" if share < 0.75 else "three-quarters"


def _by_walls(line: LineOfFire) -> Cover:
    """Total only where no part of the target is in view. The corner rule, where it applies, has the last word."""
    share, walls = line.hidden_share
    if share == 1 and line.is_open:
        share = TYPICAL_SHARE["three-quarters"]
    cover = Cover(level_of(share), share, list(walls))
    if line.measuring.corner_rule is None:
        return cover
    verdict = line.corners[0]
    if verdict in ("clear", "creature"):
        return Cover(corners=verdict)
    cover.corners = "obstacle" if line.is_open else "blocked"
    cover.raise_to("partial")
    return cover


def _marked_walls(line: LineOfFire) -> Iterator[Wall]:
    """Those across the line between the centres, on the storey of either token, unless they are open doors."""
    walls, bodies = line.geometry.walls, (line.attacker, line.target)
    for wall in sorted(walls.marked.near(line.between_centres, 0, line.budget), key=lambda wall: wall.id):
        bottom, top = walls.heights(wall)
        on_level = not wall.levels or any(not body.level or body.level in wall.levels for body in bodies)
        at_height = bottom < max(body.head for body in bodies) and top > min(body.feet for body in bodies)
        if on_level and at_height and not (wall.door and wall.ds == 1) and crosses(wall, line.between_centres):
            yield wall


def _add_marks(cover: Cover, line: LineOfFire) -> None:
    for wall in _marked_walls(line):
        if cover.raise_to(mark_of(wall) or "none"):
            cover.marked, cover.walls = True, [wall.id]
    marked = line.geometry.regions.with_cover
    for region in sorted(marked.at(line.target.x, line.target.y, line.budget), key=lambda region: region.document.id):
        holds_attacker, holds_target = (
            region.spans(body.feet, body.level) and region.covers(body.x, body.y, line.budget)
            for body in (line.attacker, line.target)
        )
        if holds_target and not holds_attacker and cover.raise_to(region.marks.cover or "none"):
            cover.marked, cover.walls, cover.region = True, [], region.document.id
    if cover.marked and cover.corners:
        cover.corners = "blocked" if cover.level == "total" else "obstacle"


def _add_creatures(cover: Cover, line: LineOfFire, level: CoverLevel) -> None:
    if not line.is_open:
        creatures = []
    elif cover.corners in ("clear", "creature"):
        creatures = line.corners[1]
    else:
        creatures = line.creatures
    cover.creatures = sorted(body.token.id for body in creatures)
    if creatures and cover.raise_to(level):
        cover.marked = False
    if line.measuring.corner_rule is not None and cover.corners is None:
        cover.corners = "creature" if creatures else "clear"


def cover_of(line: LineOfFire) -> Cover | None:
    """The best of the kinds of cover that the ruleset asks for; None if it asks for none."""
    measuring = line.measuring
    if not measuring.cover and not measuring.creature_cover:
        return None
    cover = _by_walls(line) if measuring.cover else Cover()
    if measuring.cover and cover.level != "total":
        _add_marks(cover, line)
    if measuring.creature_cover:
        _add_creatures(cover, line, measuring.creature_cover)
    return cover
