"""Where a point lies against an outline."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rules_core.model.areas import Outline
from rules_core.model.cards import Point

Shape = tuple[Outline, tuple[Outline, ...]]  # with its holes


def _walls(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return pairwise((*outline, outline[0]))


def _gap(point: Point, p: Point, q: Point) -> float:
    dx, dy = q[0] - p[0], q[1] - p[1]
    along = ((point[0] - p[0]) * dx + (point[1] - p[1]) * dy) / (dx * dx + dy * dy) if p != q else 0.0
    along = min(1.0, max(0.0, along))
    return math.dist(point, (p[0] + along * dx, p[1] + along * dy))


def distance_to(outline: Outline, point: Point) -> float:
    """0 inside it or on its wall."""
    x, y = point
    crossed = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in _walls(outline)
    )
    return 0.0 if crossed % 2 else min(_gap(point, p, q) for p, q in _walls(outline))
