"""Points, segments and boxes, in pixels. They are plain tuples, since an attack makes many."""

from collections.abc import Sequence

Point = tuple[float, float]
#: A point and its elevation, which is in scene units.
Place = tuple[float, float, float]
#: A straight line from (x0, y0) to (x1, y1).
Segment = tuple[float, float, float, float]
#: An upright rectangle: left, top, right, bottom.
Box = tuple[float, float, float, float]


def segment_in_box(line: Segment, box: Box) -> tuple[float, float] | None:
    """The fractions of a line between which it is inside a box; None if it misses the box."""
    first, last = 0.0, 1.0
    for start, end, low, high in ((line[0], line[2], box[0], box[2]), (line[1], line[3], box[1], box[3])):
        if start != end:
            at_low, at_high = (low - start) / (end - start), (high - start) / (end - start)
            first, last = max(first, min(at_low, at_high)), min(last, max(at_low, at_high))
        elif not low <= start <= high:
            return None
    return (first, last) if first <= last else None


def box_of(points: Sequence[Point], margin: float) -> Box:
    """Return the box that holds some points, and a margin more."""
    xs, ys = zip(*points, strict=True)
    return grown((min(xs), min(ys), max(xs), max(ys)), margin)


def grown(box: Box, margin: float) -> Box:
    """Return a box with some more pixels on each side."""
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
