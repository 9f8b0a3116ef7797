"""Finds where an area's name and doors go, whatever its shape. The first frame needs this, so it avoids shapely."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from covenant_desktop.presentation.map_looks import Key, LinkLook
from rules_core.model.areas import bounds
from rules_core.model.cards import Point
from rules_core.model.outlines import Shape

Span = tuple[float, float]
Wall = tuple[Point, Point]

_HAIR = 1e-6
_MOST_WALLS = 80  # of one area, that are compared with another's


class NameBox(NamedTuple):
    """A name box is a rectangle within an area, in which its name could go."""

    left: float
    top: float
    width: float
    depth: float


def _walls(shape: Shape) -> list[Wall]:
    return [(p, q) for ring in (shape[0], *shape[1]) for p, q in pairwise((*ring, ring[0])) if p != q]


def _spans(walls: list[Wall], y: float) -> list[Span]:
    xs = sorted(ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in walls if (ay > y) != (by > y))
    return list(zip(xs[::2], xs[1::2], strict=True))


def _widest_common(span: Span, others: list[Span]) -> Span:
    common = ((max(span[0], left), min(span[1], right)) for left, right in others)
    return max(common, key=lambda each: each[1] - each[0], default=(span[0], span[0]))


def _name_boxes(walls: list[Wall], levels: list[float], deep: float) -> Iterator[NameBox]:
    """Yields boxes down from each level: each narrows with the walls until `deep` enough, then goes on while clear."""
    slabs = [(top, foot, _spans(walls, top + _HAIR), _spans(walls, foot - _HAIR)) for top, foot in pairwise(levels)]
    for index, (top, _, spans, _) in enumerate(slabs):
        for span in sorted(spans, key=lambda span: span[0] - span[1])[:3]:
            depth = 0.0
            for _, foot, above, below in slabs[index:]:
                left, right = _widest_common(_widest_common(span, above), below)
                if right - left <= (span[1] - span[0]) * (0.4 if depth < deep else 0.9):
                    break
                span, depth = (left, right) if depth < deep else span, foot - top
            yield NameBox(span[0], top, span[1] - span[0], depth)


@lru_cache(maxsize=4096)
def name_band(shape: Shape) -> NameBox:
    """Gives the box for an area's name: the highest that is nearly as roomy as any."""
    x, y, width, height = bounds(shape[0])
    corners = {corner_y for ring in (shape[0], *shape[1]) for _, corner_y in ring}
    if len(corners) == len({corner_x for corner_x, _ in shape[0]}) == 2 and not shape[1]:
        return NameBox(x, y, width, height)
    levels = {y + height * n / 16 for n in range(17)} | (corners if len(corners) <= 16 else set())
    deep, wide = min(height / 2, max(1.8, height / 5)), max(5, width / 2)
    boxes = list(_name_boxes(_walls(shape), sorted({round(level, 4) for level in levels}), deep))

    def room(box: NameBox) -> float:
        return min(box.width, wide) * min(box.depth, deep)

    enough = 0.85 * max(map(room, boxes), default=0)
    return next((box for box in boxes if room(box) >= enough), NameBox(x, y, width, height))


def _at(wall: Wall, share: float) -> Point:
    (ax, ay), (bx, by) = wall
    return ax + (bx - ax) * share, ay + (by - ay) * share


def _share(wall: Wall, point: Point) -> float:
    """Gives how far along the wall the point's foot is, kept between its ends."""
    (ax, ay), (bx, by) = wall
    return min(1, max(0, ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / math.dist(*wall) ** 2))


def _facing(shape: Shape, other: Shape) -> list[Wall]:
    """Gives the shape's walls that are nearest to the other, as far as a sample of that one's corners tells."""
    walls = _walls(shape)
    if len(walls) <= _MOST_WALLS:
        return walls
    corners = [p for p, _ in _walls(other)]
    sample = corners[:: 1 + len(corners) // _MOST_WALLS]
    return sorted(walls, key=lambda wall: min(math.dist(wall[0], corner) for corner in sample))[:_MOST_WALLS]


@lru_cache(maxsize=4096)
def between(a: Shape, b: Shape, share: float) -> Wall:
    """Gives a line from a wall of one to a wall of the other, `share` of the way along their longest shared stretch.

    Areas that lie apart share the stretch where they face each other, or else only their nearest points.
    """
    crossings, theirs = [], _facing(b, a)
    for wall in _facing(a, b):
        for other in theirs:
            start, end = sorted(_share(wall, corner) for corner in other)
            points = [_at(wall, start + (end - start) * part) for part in (0, 1, share)]
            pairs = [(point, _at(other, _share(other, point))) for point in points]
            gap, stretch = max(math.dist(*pair) for pair in pairs), (end - start) * math.dist(*wall)
            crossings.append((gap - min(stretch, 1) * 0.6 - stretch / 1000, pairs[2]))
    return min(crossings, key=lambda crossing: round(crossing[0], 6), default=(0, (a[0][0], b[0][0])))[1]


def foot(shape: Shape, share: float) -> Point:
    """Gives the point on the shape's lowest wall, at `share` of the way across."""
    x, y, width, height = bounds(shape[0])
    turned = [((ay, ax), (by, bx)) for (ax, ay), (bx, by) in _walls(shape)]
    return x + width * share, max((low for _, low in _spans(turned, x + width * share)), default=y + height)


def link_lines(links: Iterable[LinkLook], shapes: Mapping[Key, Shape]) -> dict[Key, Wall]:
    """Gives a line from `a` to `b` for each link between the same two areas. Those with no spot spread along the wall.

    The shapes set the order and the direction of that, since they are the same on every screen, and keys are not.
    """
    lines, ordered = {}, sorted(links, key=lambda link: shapes.get(link.a, ()))
    for index, link in enumerate(ordered, 1):
        share = index / (len(ordered) + 1)
        if link.elsewhere:
            start = end = foot(shapes.get(link.a) or shapes[link.b], share)
        elif link.at:
            start = end = link.at
        elif shapes[link.a] <= shapes[link.b]:
            start, end = between(shapes[link.a], shapes[link.b], share)
        else:
            end, start = between(shapes[link.b], shapes[link.a], share)
        lines[link.key] = start, end
    return lines
