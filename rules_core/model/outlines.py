"""Works out where a point lies against an outline."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from rules_core.model.areas import Area, Outline, bounds
from rules_core.model.cards import Point

Shape = tuple[Outline, tuple[Outline, ...]]  # with its holes


def _walls(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return pairwise((*outline, outline[0]))


def _nearest_on(p: Point, q: Point, point: Point) -> Point:
    dx, dy = q[0] - p[0], q[1] - p[1]
    along = ((point[0] - p[0]) * dx + (point[1] - p[1]) * dy) / (dx * dx + dy * dy) if p != q else 0.0
    along = min(1.0, max(0.0, along))
    return p[0] + along * dx, p[1] + along * dy


def _nearest_wall(outline: Outline, point: Point) -> Point:
    return min((_nearest_on(p, q, point) for p, q in _walls(outline)), key=partial(math.dist, point))


def distance_to(outline: Outline, point: Point) -> float:
    """Gives the distance from a point to an outline, which is 0 inside it or on its wall."""
    x, y = point
    crossed = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in _walls(outline)
    )
    return 0.0 if crossed % 2 else math.dist(point, _nearest_wall(outline, point))


def outward(outline: Outline, point: Point) -> Point:
    """Gives a step of one square, straight out through the wall that is nearest the point."""
    walls = (wall for wall in _walls(outline) if wall[0] != wall[1])
    p, q = min(walls, key=lambda wall: math.dist(point, _nearest_on(wall[0], wall[1], point)), default=((0, 0), (1, 0)))
    clockwise = sum(ax * by - bx * ay for (ax, ay), (bx, by) in _walls(outline)) > 0
    length = math.dist(p, q) * (1 if clockwise else -1)
    return (q[1] - p[1]) / length, (p[0] - q[0]) / length


def way_through(shape: Shape, point: Point) -> Point:
    """Gives a step of one square out of the shape through its nearest wall, which may be the wall of a hole."""
    outline, holes = shape
    ring = min((outline, *holes), key=lambda each: math.dist(point, _nearest_wall(each, point))) if holes else outline
    across, down = outward(ring, point)
    return (across, down) if ring is outline else (-across, -down)


def doorway(near: Area, far: Area) -> Point:
    """Places a link that has no spot: where the wall of `near` faces `far` or, for another map, at its foot."""
    x, y, width, height = bounds(near.outline)
    left, top, across, down = bounds(far.outline) if far.map == near.map else (x, y + height, width, 0)
    between = (max(x, left) + min(x + width, left + across)) / 2, (max(y, top) + min(y + height, top + down)) / 2
    return _nearest_wall(near.outline, between)
