"""A map's look with its geometry worked out, in grid squares."""

import math
import statistics
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from covenant_desktop.presentation.map_looks import BLANK_MAP, TRAY, AreaLook, Key, LinkLook, MapLook, TokenLook, extent
from covenant_desktop.ui.canvas.arrangement import RADIUS, arrange, elbow_room, path_of
from rules_core.model.areas import Box, Outline, bounds
from rules_core.model.cards import Point

_SEATS = 5  # passengers that are drawn; the rest are on the holder's card


class Token(NamedTuple):
    look: TokenLook
    x: float
    y: float
    radius: float
    cell: float  # 0 for a passenger, who has no room for a name
    room: float = 0  # the width that its name may take
    below: float = 0  # and how far down from its centre that may go
    nearest: float = 0  # how far off the next token is

    def pixels(self, zoom: float) -> float:
        """Its radius on the screen. Too small for a name, it takes the name's room, so that its initials read."""
        return max(self.radius * zoom, min(min(self.cell, self.nearest) * zoom * 0.47, 14.0))


class Room(NamedTuple):
    look: AreaLook
    path: QPainterPath
    box: QRectF
    name_line: tuple[float, float, float]  # the left, top and width of where its name fits
    tokens: tuple[Token, ...]


class Passage(NamedTuple):
    look: LinkLook
    line: QLineF  # from `a` towards `b`
    box: QRectF


def _crossings(outline: Outline, line: QLineF) -> list[QPointF]:
    edges = (QLineF(*p, *q) for p, q in pairwise((*outline, outline[0])))
    hits = (edge.intersects(line) for edge in edges)
    return [point for kind, point in hits if kind == QLineF.IntersectionType.BoundedIntersection]


@lru_cache(maxsize=4096)
def _name_line(outline: Outline) -> tuple[float, float, float]:
    x, y, width, height = bounds(outline)
    for depth in (0.02, 0.1, 0.2, 0.35, 0.5):
        level = y + height * depth + 1e-6
        xs = sorted(point.x() for point in _crossings(outline, QLineF(x - 1, level, x + width + 1, level)))
        left, right = max(zip(xs[::2], xs[1::2], strict=False), key=lambda span: span[1] - span[0], default=(x, x))
        if right - left > width * (0.5 if len(outline) < 12 else 0.7):
            return left, y + (height * depth if depth > 0.02 else 0), right - left
    return x, y, width


@lru_cache(maxsize=4096)
def _between(a: Outline, b: Outline, share: float) -> QLineF:
    """From wall to wall: straight across where the two face each other, at `share` of the way along that stretch."""
    box_a, box_b = QRectF(*bounds(a)), QRectF(*bounds(b))
    p, q = box_a.center(), box_b.center()
    left, right = max(box_a.left(), box_b.left()), min(box_a.right(), box_b.right())
    top, bottom = max(box_a.top(), box_b.top()), min(box_a.bottom(), box_b.bottom())
    if right - left > max(0, bottom - top):
        line = QLineF(left + (right - left) * share, p.y(), left + (right - left) * share, q.y())
    elif bottom > top:
        line = QLineF(p.x(), top + (bottom - top) * share, q.x(), top + (bottom - top) * share)
    else:
        line = QLineF(p, q).translated(0, (share - 0.5) * min(box_a.height(), box_b.height()))
    start = min(_crossings(a, line), key=lambda point: QLineF(point, line.p2()).length(), default=line.p1())
    end = min(_crossings(b, line), key=lambda point: QLineF(point, start).length(), default=line.p2())
    return QLineF(start, end)


@lru_cache(maxsize=1024)
def _room(look: AreaLook, largest: float, kept: tuple[Point | None, ...]) -> Room:
    path, tokens = path_of(look.outline, look.holes), []
    if look.tokens:
        spots = tuple(token.spot for token in look.tokens)
        cell, centres = arrange(look.outline, look.holes, largest, spots, kept, closes_ranks=True)
        for token, (x, y) in zip(look.tokens, centres, strict=True):
            radius = RADIUS * cell
            tokens.append(Token(token, x, y, radius, cell, *elbow_room((x, y), centres, path.boundingRect(), cell)))
            for angle, rider in zip((25, 155, -12, 192, 90), token.passengers[:_SEATS], strict=False):
                dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
                reach = 1.2 if angle != 90 else 0.55
                tokens.append(Token(rider, x + dx * radius * reach, y + dy * radius * reach, radius * 0.46, 0))
    return Room(look, path, path.boundingRect(), _name_line(look.outline), tuple(tokens))


def _cell(usual_room: float, drawn: Box) -> float:
    """Tokens suit the map's usual room, on a deck plan or a star chart, but are no larger than a name needs."""
    return max(1.2, max(drawn[2:]) / 14, min(usual_room * 0.56, max(drawn[2] / 11.5, drawn[3] / 6.8)))


def _kept(look: AreaLook, cell: float, before: Room | None) -> tuple[Point | None, ...]:
    """Where its tokens stood a moment ago, if they still may."""
    if before is None or (before.look.outline, before.look.holes) != (look.outline, look.holes):
        return ()
    stood = {(t.look.key, t.look.spot): (t.x, t.y) for t in before.tokens if t.cell == cell}
    return tuple(stood.get((token.key, token.spot)) for token in look.tokens)


class MapScene:
    def __init__(self, look: MapLook, before: "MapScene | None" = None) -> None:
        self.look = look
        self.pictured = bool(look.picture) or any(area.picture for area in look.areas)
        boxes = [path_of(area.outline, area.holes).boundingRect() for area in look.areas]
        sizes = [
            min(box.width(), box.height()) for box, area in zip(boxes, look.areas, strict=True) if area.key != TRAY
        ]
        drawn = extent(area.outline for area in look.areas if area.key != TRAY)
        cell = _cell(statistics.median(sizes), drawn) if drawn else 4.0
        self.rooms: dict[Key, Room] = {}
        for area, box in zip(look.areas, boxes, strict=True):
            size = min(box.width() / 4, box.height() / 1.4) if area.key == TRAY else cell
            self.rooms[area.key] = _room(area, size, _kept(area, size, before.rooms.get(area.key) if before else None))
        self.tokens = {token.look.key: token for room in self.rooms.values() for token in room.tokens}
        self.passages: dict[Key, Passage] = (
            before.passages if before and self._same_ground(before) else self._passages()
        )
        self.box = QRectF(*look.picture_box) if look.picture_box else QRectF()
        for box in boxes:
            self.box = self.box.united(box)
        if not sizes and not look.picture and (not boxes or boxes[0].top() > BLANK_MAP[3]):
            self.box = self.box.united(QRectF(*BLANK_MAP))

    def _passages(self) -> dict[Key, Passage]:
        side_by_side: dict[frozenset[Key], list[LinkLook]] = {}
        for link in self.look.links:
            side_by_side.setdefault(frozenset(end for end in (link.a, link.b) if end in self.rooms), []).append(link)
        passages = {}
        for ends, links in side_by_side.items():
            for index, link in enumerate(links, 1):
                share = index / (len(links) + 1)
                if link.elsewhere:
                    box = self.rooms[next(iter(ends))].box
                    foot = QPointF(box.left() + box.width() * share, box.bottom())
                    line = QLineF(foot, foot)
                elif link.at:
                    line = QLineF(*link.at, *link.at)
                else:
                    line = _between(self.rooms[link.a].look.outline, self.rooms[link.b].look.outline, share)
                box = QRectF(line.p1(), line.p2()).normalized().adjusted(-0.01, -0.01, 0.01, 0.01)
                passages[link.key] = Passage(link, line, box)
        return passages

    def room_at(self, point: QPointF) -> Room | None:
        """The smallest, where one is drawn over another."""
        under = (room for room in self.rooms.values() if room.box.contains(point) and room.path.contains(point))
        return min(under, key=lambda room: room.box.width() * room.box.height(), default=None)

    def token_at(self, point: QPointF, zoom: float, slack: float = 2) -> Token | None:
        """The one under the point, a passenger before its holder; or else the nearest within `slack` pixels."""
        at: Point = (point.x(), point.y())
        gaps = ((max(0, math.dist(at, (t.x, t.y)) * zoom - t.pixels(zoom)), t) for t in reversed(self.tokens.values()))
        gap, token = min(gaps, key=lambda pair: pair[0], default=(0, None))
        return token if gap <= slack else None

    def passage_at(self, point: QPointF, slack: float) -> Passage | None:
        near = (p for p in self.passages.values() if QLineF(p.line.center(), point).length() <= slack)
        return next(near, None)

    def _same_ground(self, other: "MapScene") -> bool:
        """Whether only tokens differ."""
        if self.look._replace(areas=()) != other.look._replace(areas=()) or self.rooms.keys() != other.rooms.keys():
            return False
        pairs = ((room, other.rooms[key]) for key, room in self.rooms.items())
        return all(a is b or a.look._replace(tokens=()) == b.look._replace(tokens=()) for a, b in pairs)

    def differences(self, other: "MapScene") -> list[QRectF] | None:
        """The boxes in which a scene made from this one looks different; None if that may be anywhere."""
        if self.passages is not other.passages:
            return None
        return [room.box for key, room in self.rooms.items() if room.tokens != other.rooms[key].tokens]
