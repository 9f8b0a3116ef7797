"""A map's look with its geometry worked out, in grid squares."""

import math
import statistics
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from covenant_desktop.presentation.map_looks import BLANK_MAP, TRAY, AreaLook, Key, LinkLook, MapLook, TokenLook, extent
from covenant_desktop.ui.canvas.arrangement import RADIUS, arrange, elbow_room, path_of
from covenant_desktop.ui.canvas.places import Band, between, foot, name_band
from rules_core.model.areas import Box
from rules_core.model.cards import Point
from rules_core.model.outlines import Shape

_SEATS = 5  # passengers that are drawn; the rest are on the holder's card
_LEGIBLE = 14.0  # pixels of radius, at which initials read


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
        return max(self.radius * zoom, min(min(self.cell, self.nearest) * zoom * 0.47, _LEGIBLE))


class Room(NamedTuple):
    look: AreaLook
    path: QPainterPath
    box: QRectF
    name_band: Band  # where its name fits
    tokens: tuple[Token, ...]


class Passage(NamedTuple):
    look: LinkLook
    line: QLineF  # from `a` towards `b`
    box: QRectF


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
    return Room(look, path, path.boundingRect(), name_band((look.outline, look.holes)), tuple(tokens))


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

    def _shape(self, key: Key) -> Shape:
        return self.rooms[key].look.outline, self.rooms[key].look.holes

    def heading(self, passage: Passage) -> QLineF:
        """The way from `a` to `b`. At a doorway that is through its wall, wherever the two have their middles."""
        a, b = self.rooms[passage.look.a], self.rooms[passage.look.b]
        if passage.line.length() > 0.01:
            return passage.line
        way = QPointF()
        for step in (QLineF.fromPolar(0.4, angle).p2() for angle in range(15, 360, 30)):
            there = passage.line.p1() + step
            way += step * (b.path.contains(there) - a.path.contains(there))
        return QLineF(QPointF(), way) if way.manhattanLength() > 0.01 else QLineF(a.box.center(), b.box.center())

    def _passages(self) -> dict[Key, Passage]:
        side_by_side: dict[frozenset[Key], list[LinkLook]] = {}
        for link in self.look.links:
            side_by_side.setdefault(frozenset(end for end in (link.a, link.b) if end in self.rooms), []).append(link)
        passages = {}
        for ends, links in side_by_side.items():
            for index, link in enumerate(links, 1):
                share = index / (len(links) + 1)
                if link.elsewhere:
                    exit_at = foot(self._shape(next(iter(ends))), share)
                    line = QLineF(*exit_at, *exit_at)
                elif link.at:
                    line = QLineF(*link.at, *link.at)
                else:
                    start, end = between(self._shape(link.a), self._shape(link.b), share)
                    line = QLineF(*start, *end)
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
        near = (t for t in reversed(self.tokens.values()) if abs(t.x - at[0]) <= t.radius + (slack + _LEGIBLE) / zoom)
        gaps = ((max(0, math.dist(at, (t.x, t.y)) * zoom - t.pixels(zoom)), t) for t in near)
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
