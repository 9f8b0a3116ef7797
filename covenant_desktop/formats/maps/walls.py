"""From loose walls to closed spaces. Every search goes through an STRtree, so the work grows in line with the walls."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely
from shapely import LineString, MultiLineString, Polygon, STRtree

from covenant_desktop.formats.maps.geometry import GRID, Segment, along, polygons_in
from covenant_desktop.formats.maps.groups import connected
from rules_core.model.cards import Point

_PILLAR = 1.3  # a lone cluster of walls that is less across parts nothing
_CRACK = 0.3  # a wall that stops this short of another was meant to meet it
_OPENING = 5.0  # the widest gap that counts as a way between two spaces, and not as one space
_FACING = math.cos(math.radians(40))
_SIDE_ON = math.cos(math.radians(95))  # at a corner, one end faces the side of the other
_SMALLEST = 0.5  # square squares
_THINNEST = 0.4  # a thinner face is the inside of a wall


def _lines(segments: Iterable[Segment]) -> list[LineString]:
    return list(shapely.get_parts(MultiLineString(list(segments))))


def _segments(lines: Iterable[LineString]) -> list[Segment]:
    return [((p[0], p[1]), (q[0], q[1])) for line in lines for p, q in pairwise(line.coords) if p != q]


def clipped(segments: Iterable[Segment], frame: Polygon) -> list[Segment]:
    """A cropped export keeps the walls of the whole map."""
    lines = _lines(segment for segment in segments if segment[0] != segment[1])
    return _segments(line for line in shapely.intersection(lines, frame) if line.length > GRID) if lines else []


def _without_pillars(walls: list[Segment], fixed: list[Segment]) -> list[Segment]:
    segments = [*walls, *fixed]
    lines = _lines(segments)
    kept = []
    for group in connected(len(lines), STRtree(lines).query(lines, "dwithin", _CRACK).T.tolist()):
        xs, ys = zip(*(end for index in group for end in segments[index]), strict=True)
        if max(group) >= len(walls) or max(max(xs) - min(xs), max(ys) - min(ys)) >= _PILLAR:
            kept += [segments[index] for index in group]
    return kept


def _noded(segments: list[Segment]) -> list[Segment]:
    return _segments(shapely.get_parts(shapely.union_all([MultiLineString(segments)], grid_size=GRID)))


def _loose_ends(segments: list[Segment]) -> dict[Point, Point]:
    """Each end that meets nothing, with the point that its wall comes from."""
    meetings = Counter(end for segment in segments for end in segment)
    return {end: behind for p, q in segments for end, behind in ((p, q), (q, p)) if meetings[end] == 1}


def _heading(behind: Point, end: Point, target: Point) -> float:
    """1 if the wall points straight at the target, -1 if straight away."""
    ahead = (end[0] - behind[0]) * (target[0] - end[0]) + (end[1] - behind[1]) * (target[1] - end[1])
    return ahead / (math.dist(behind, end) * math.dist(end, target))


def _patches(ends: dict[Point, Point], tree: STRtree) -> dict[Point, Point]:
    """For each loose end that nearly meets a line, the point where it would."""
    patches = {}
    for end, behind in ends.items():
        point = shapely.Point(end)
        near = tree.geometries.take(tree.query(point, "dwithin", _CRACK))
        feet = [target for _, target in _segments(shapely.shortest_line(point, near))]
        # What lies behind is the same wall, further back along its curve.
        if ahead := [foot for foot in feet if math.dist(end, foot) > GRID / 10 and _heading(behind, end, foot) > -0.5]:
            patches[end] = min((math.dist(end, foot), foot) for foot in ahead)[1]
    return patches


def _openings(ends: dict[Point, Point], tree: STRtree) -> list[Segment]:
    """Gaps between loose ends, narrowest first: those that face each other, then those at a corner."""
    places = list(ends)
    points = [shapely.Point(end) for end in places]
    near = STRtree(points).query(points, "dwithin", _OPENING).T.tolist() if points else []
    ranked = []
    for p, q in ((places[a], places[b]) for a, b in near if a < b):
        worse, better = sorted((_heading(ends[p], p, q), _heading(ends[q], q, p)))
        if math.dist(p, q) > _CRACK and better >= _FACING and worse >= _SIDE_ON:
            ranked.append((worse < _FACING, math.dist(p, q), (p, q)))
    gaps = [gap for *_, gap in sorted(ranked)]
    spans = _lines((along(p, q, 10 * GRID), along(q, p, 10 * GRID)) for p, q in gaps)
    rivals = STRtree(spans)
    chosen: dict[int, Segment] = {}
    used: set[Point] = set()
    for index, (gap, span) in enumerate(zip(gaps, spans, strict=True)):
        free = used.isdisjoint(gap) and not len(tree.query(span, "intersects"))
        if free and chosen.keys().isdisjoint(rivals.query(span, "intersects").tolist()):
            chosen[index] = gap
            used.update(gap)
    return list(chosen.values())


def spaces(walls: list[Segment], portals: Sequence[Segment], frame: Polygon) -> tuple[list[Polygon], list[Segment]]:
    """The spaces that walls, portals and the frame enclose, and the open gaps that were closed to part them."""
    segments = _noded(_without_pillars(walls, [*portals, *_segments([frame.exterior])]))
    tree = STRtree(_lines(segments))
    ends = _loose_ends(segments)
    patches = _patches(ends, tree)
    openings = _openings({end: behind for end, behind in ends.items() if end not in patches}, tree)
    # A patch overshoots, since a point computed to lie on a line may fall just short of it.
    overshot = [(end, along(end, foot, math.dist(end, foot) + 2 * GRID)) for end, foot in patches.items()]
    faces = polygons_in(shapely.polygonize(_lines(_noded([*segments, *overshot, *openings]))))
    return [face for face in faces if face.area >= _SMALLEST and _is_roomy(face)], openings


def _is_roomy(face: Polygon) -> bool:
    # Twice the area over the perimeter is at most the width, and spares most faces the slower test.
    return 2 * face.area / face.length >= _THINNEST or not face.buffer(-_THINNEST / 2, quad_segs=2).is_empty
