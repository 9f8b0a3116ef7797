"""From walls and doorways to areas and the links between them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree

from covenant_desktop.formats.maps.found import MAP, Found, provisional_ids
from covenant_desktop.formats.maps.geometry import GRID, Segment, rounded, shape_of
from covenant_desktop.formats.maps.groups import connected
from covenant_desktop.formats.maps.limits import MAX_DOORWAYS, MAX_LENGTH, MAX_SMOOTHED, check_limit
from covenant_desktop.formats.maps.neighbours import neighbours
from covenant_desktop.formats.maps.pieces import clipped, lines_of, pieces_from, pieces_of, smoothed
from covenant_desktop.formats.maps.walls import spaces
from covenant_desktop.formats.reading import Progress, part_of
from rules_core.model.areas import Area, Link, LinkKind
from rules_core.model.cards import Point

_STEPS = (0.1, 0.3, 0.6, 0.9)  # how far to look on each side of a doorway, through a thick wall
_SAME_DOORWAY = 0.3  # leaves of a double door, and duplicates, are closer


class Doorway(NamedTuple):
    kind: LinkKind
    ends: Segment


class _Way(NamedTuple):
    kind: LinkKind
    sides: tuple[int, ...]  # the spaces that it touches: fewer than two at the picture's edge
    line: LineString


def _ways(doorways: list[Doorway], faces: list[Polygon]) -> list[_Way]:
    probes: list[Point] = []
    for _, (p, q) in doorways:
        x, y, width = (p[0] + q[0]) / 2, (p[1] + q[1]) / 2, math.dist(p, q)
        across = (p[1] - q[1]) / width, (q[0] - p[0]) / width
        probes += [(x + across[0] * step * side, y + across[1] * step * side) for side in (1, -1) for step in _STEPS]
    # The faces query the points, so each is prepared once: the outside may have a hole for every building.
    hits = STRtree(np.asarray(shapely.points(np.reshape(probes, (-1, 2))))).query(faces, "contains").T.tolist()
    beside: dict[int, int] = {}
    for probe, face in sorted((probe, face) for face, probe in hits):
        beside.setdefault(probe // len(_STEPS), face)
    return [
        _Way(kind, tuple(sorted({beside[side] for side in (2 * n, 2 * n + 1) if side in beside})), LineString(ends))
        for n, (kind, ends) in enumerate(doorways)
    ]


def _joined(ways: list[_Way]) -> list[tuple[_Way, Point]]:
    """One way for each doorway, with its middle, however many portals make it up."""
    lines = np.array([way.line for way in ways], dtype=object)
    near = zip(*(indices.tolist() for indices in neighbours(lines, lines, _SAME_DOORWAY)), strict=True)
    groups = connected(len(ways), ((a, b) for a, b in near if ways[a][:2] == ways[b][:2]))
    wholes = [shapely.MultiLineString([lines[index] for index in group]) for group in groups]
    return [
        (ways[group[0]], rounded(shapely.shortest_line(whole, whole.centroid).coords[0]))
        for group, whole in zip(groups, wholes, strict=True)
    ]


def _lived_in(faces: list[Polygon], ways: list[_Way]) -> set[int]:
    """The spaces that people can enter. The rest is mostly rock or water."""
    seeds = {side for way in ways if way.kind == "door" for side in way.sides}
    if not seeds:
        largest = max(face.area for face in faces)
        seeds = {index for index, face in enumerate(faces) if face.area >= largest / 2}
        seeds |= {side for way in ways for side in way.sides}  # the grounds may dwarf a ruin that has only gaps
    groups = connected(len(faces), (way.sides for way in ways if way.kind == "open" and len(way.sides) == 2))
    return {index for group in groups if not seeds.isdisjoint(group) for index in group}


def _doorways(portals: Sequence[Doorway], frame: Polygon) -> list[Doorway]:
    """Within the frame, and each once."""
    portals = list(dict.fromkeys(portals))
    lines = clipped(pieces_from([portal.ends for portal in portals]), frame)
    return [
        Doorway(portal.kind, (line.coords[0], line.coords[-1]))
        for portal, line in zip(portals, lines, strict=True)
        if line.length > GRID
    ]


def find_rooms(
    name: str, walls: Sequence[Segment], portals: Sequence[Doorway], size: Point, progress: Progress
) -> Found:
    progress("Smoothing the walls", 0)
    frame = shapely.box(0, 0, *size)
    doorways = _doorways(portals, frame)
    plain = smoothed(pieces_of(clipped(pieces_from(walls), frame)))
    check_limit(len(plain), MAX_SMOOTHED, "pieces of wall even when smoothed")
    check_limit(round(shapely.length(lines_of(plain)).sum()), MAX_LENGTH, "squares' length of wall")
    faces, openings = spaces(plain, pieces_from([way.ends for way in doorways]), frame, part_of(progress, 0.15, 0.7))
    check_limit(len(doorways) + len(openings), MAX_DOORWAYS, "doors, windows and gaps")
    progress("Finding the links", 0.7)
    faces = sorted(faces or [frame], key=lambda face: (round(face.bounds[1]), face.bounds[0]))  # as one reads
    ways = _ways([*doorways, *(Doorway("open", ends) for ends in openings)], faces)
    ids = provisional_ids()
    areas = [Area(next(ids), MAP, "Area", *shape_of(face)) for face in faces]
    links = [
        Link(next(ids), areas[way.sides[0]].id, areas[way.sides[1]].id, way.kind, at=at)
        for way, at in _joined([way for way in ways if len(way.sides) == 2])
    ]
    on = _lived_in(faces, ways)
    off = frozenset(area.id for index, area in enumerate(areas) if index not in on)
    return Found(name, {area.id: area for area in areas}, {link.id: link for link in links}, off)
