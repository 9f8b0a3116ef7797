"""Works out the geometry of a map's look, in grid squares."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import count
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from covenant_desktop.presentation.map_looks import (
    BLANK_MAP,
    TRAY,
    AreaLook,
    Key,
    LinkLook,
    MapLook,
    TokenLook,
    tray_centres,
)
from covenant_desktop.presentation.places import NameBox, link_lines, name_band
from covenant_desktop.presentation.token_size import token_cell, usual_room
from covenant_desktop.ui.canvas.arrangement import RADIUS, arrange, path_of, room_around
from covenant_desktop.ui.canvas.stage_layout import seats
from rules_core.model.areas import Box, bounds, rectangle
from rules_core.model.cards import Point
from rules_core.model.derived import Derived
from rules_core.model.mappings import grouped_by
from rules_core.model.outlines import Shape

T = TypeVar("T")

_MOST_DIFFERENCES = 120
_SAME_SIZE = 0.05  # so that nudging an area at the map's edge does not resize every token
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
        """Gives its radius on the screen. Too small for a name, it takes the name's room, so that its initials read."""
        return max(self.radius * zoom, min(min(self.cell, self.nearest) * zoom * 0.47, _LEGIBLE))


class Room(NamedTuple):
    look: AreaLook
    path: QPainterPath
    box: QRectF
    name_band: NameBox  # where its name fits
    tokens: tuple[Token, ...]
    bounds: Box
    spills: bool = False  # a token's name may reach over its wall


class Passage(NamedTuple):
    look: LinkLook
    line: QLineF  # from `a` towards `b`
    box: QRectF


Drawn = Room | Token | Passage | NameBox


class StageRoom(NamedTuple):
    """This is the room that a canvas has for the stage. There, a square is a pixel."""

    whole: Box = (0, 0, 800, 600)
    faces: Box = (0, 0, 800, 600)
    text: int = 13


def _passengers(holder: Token) -> Iterator[Token]:
    for angle, rider in zip((25, 155, -12, 192, 90), holder.look.passengers[:_SEATS], strict=False):
        dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        reach = holder.radius * (1.2 if angle != 90 else 0.55)
        yield Token(rider, holder.x + dx * reach, holder.y + dy * reach, holder.radius * 0.46, 0)


@lru_cache(maxsize=8)
def _stage(look: AreaLook, outsiders: int, room: StageRoom) -> Room:
    places = seats(outsiders, len(look.tokens) - outsiders, QRectF(*room.faces), room.text)
    faces = (
        Token(face, x, y, radius, wide, wide, below)
        for face, (x, y, radius, wide, below) in zip(look.tokens, places, strict=True)
    )
    tokens = tuple(token for face in faces for token in (face, *_passengers(face)))
    look = look._replace(outline=rectangle(*room.whole))
    return Room(look, path_of(look.outline), QRectF(*room.whole), NameBox(0, 0, 0, 0), tokens, room.whole)


@lru_cache(maxsize=1024)
def _room(look: AreaLook, largest: float, kept: tuple[Point | None, ...]) -> Room:
    path, tokens = path_of(look.outline, look.holes), []
    if look.tokens:
        spots = tuple(token.spot for token in look.tokens)
        cell, centres = (
            (look.cell, tray_centres(look))
            if look.cell
            else arrange(look.outline, look.holes, largest, spots, kept, closes_ranks=True)
        )
        for token, (x, y) in zip(look.tokens, centres, strict=True):
            radius = RADIUS * cell
            tokens.append(Token(token, x, y, radius, cell, *room_around((x, y), centres, path.boundingRect(), cell)))
            tokens += _passengers(tokens[-1])
    ends = (
        QPointF(t.x + side * t.room * 0.49, t.y + min(t.below * 0.99, t.cell * 0.7)) for t in tokens for side in (-1, 1)
    )
    band, spills = name_band((look.outline, look.holes)), not all(map(path.contains, ends))
    return Room(look, path, path.boundingRect(), band, tuple(tokens), bounds(look.outline), spills)


def _kept(look: AreaLook, cell: float, before: Room | None) -> tuple[Point | None, ...]:
    """Gives where an area's tokens stood a moment ago, if they still may."""
    if before is None or _shape_of(before.look) != _shape_of(look):
        return ()
    stood = {(t.look.key, t.look.spot): (t.x, t.y) for t in before.tokens if t.cell == cell}
    return tuple(stood.get((token.key, token.spot)) for token in look.tokens)


def _shape_of(look: AreaLook) -> Shape:
    return look.outline, look.holes


@dataclass(frozen=True)
class _Walls:
    shapes: dict[Key, Shape]
    links: dict[tuple[Key, ...], list[LinkLook]]  # by `_ends`


def _ends(here: dict[Key, int], link: LinkLook) -> tuple[Key, ...]:
    """Gives those of a link's areas that are on this map, in the map's order."""
    a, b = link.a, link.b
    if a in here and b in here:
        return (a, b) if here[a] < here[b] else (b, a)
    return (a,) if a in here else (b,)


def _passages_between(walls: _Walls, pair: tuple[Key, ...]) -> list[Passage]:
    passages, links = [], walls.links[pair]
    lines = link_lines(links, {key: walls.shapes[key] for key in pair})
    for link in links:
        start, end = lines[link.key]
        line = QLineF(*start, *end)
        box = QRectF(line.p1(), line.p2()).normalized().adjusted(-0.01, -0.01, 0.01, 0.01)
        passages.append(Passage(link, line, box))
    return passages


class MapScene:
    """A scene is a map's look, laid out. It shares with the scene `before` every unchanged room and passage."""

    def __init__(self, look: MapLook, before: "MapScene | None" = None, stage: StageRoom | None = None) -> None:
        self.look, self._stage = look, stage or StageRoom()
        self._derived: Derived[_Walls] = before._derived if before else Derived(_Walls({}, {}))
        # Words need a backing over a picture, and as much over a floor.
        self.pictured = bool(look.picture) or any(a.picture or a.floor not in (None, "plain") for a in look.areas)
        old = before.rooms if before else {}
        changed = [area for area in look.areas if area.key not in old or old[area.key].look != area]
        reshaped = {a.key for a in changed if a.key not in old or _shape_of(old[a.key].look) != _shape_of(a)}
        reshaped |= old.keys() - {area.key for area in look.areas}
        boxes = (bounds(a.outline) if a.key in reshaped else old[a.key].bounds for a in look.areas if a.key != TRAY)
        self.cell: float
        self.usual_room: float  # its shorter side
        if before and reshaped <= {TRAY}:
            self.cell, self.usual_room = before.cell, before.usual_room
        else:
            self.cell, self.usual_room = token_cell(listed := list(boxes)), usual_room(listed)
        if before and math.isclose(self.cell, before.cell, rel_tol=_SAME_SIZE):
            self.cell = before.cell
        else:
            changed = list(look.areas)
        made = {area.key: self._room(area, old.get(area.key)) for area in changed}
        self.rooms: dict[Key, Room] = {area.key: made.get(area.key) or old[area.key] for area in look.areas}
        self.tokens = {token.look.key: token for room in self.rooms.values() for token in room.tokens}
        same_ground = before and not reshaped and before.look._replace(areas=()) == look._replace(areas=())
        self.passages: dict[Key, Passage] = before.passages if before and same_ground else self._passages()
        self._passages_of: dict[Key, list[Passage]] = before._passages_of if before and same_ground else {}
        self.ground: QRectF = before.ground if before and same_ground else self._ground_box()  # all but the tray
        self.box = self._extent()

    def _room(self, area: AreaLook, before: Room | None) -> Room:
        if self.look.stage:
            return _stage(area, self.look.stage.outsiders, self._stage)
        return _room(area, self.cell, _kept(area, self.cell, before))

    def _ground_box(self) -> QRectF:
        box = QRectF(*self.look.picture_box) if self.look.picture_box else QRectF()
        for key, room in self.rooms.items():
            if key != TRAY:
                box |= room.box
        return box

    def _extent(self) -> QRectF:
        if self.look.stage:
            return self.rooms[TRAY].box
        box = self.ground | self.rooms[TRAY].box if TRAY in self.rooms else self.ground
        blank = self.ground.isNull() and (not self.rooms or box.top() > BLANK_MAP[3])
        return box | QRectF(*BLANK_MAP) if blank else box

    def heading(self, passage: Passage) -> QLineF:
        """Gives the way from `a` to `b`. At a doorway that is through its wall, wherever the two have their middles."""
        a, b = self.rooms[passage.look.a], self.rooms[passage.look.b]
        if passage.line.length() > 0.01:
            return passage.line
        way = QPointF()
        for step in (QLineF.fromPolar(0.4, angle).p2() for angle in range(15, 360, 30)):
            there = passage.line.p1() + step
            way += step * (b.path.contains(there) - a.path.contains(there))
        return QLineF(QPointF(), way) if way.manhattanLength() > 0.01 else QLineF(a.box.center(), b.box.center())

    def _passages(self) -> dict[Key, Passage]:
        shapes = {key: _shape_of(room.look) for key, room in self.rooms.items()}
        pairs = grouped_by(self.look.links, partial(_ends, dict(zip(shapes, count()))))
        self._derived.follow(_Walls(shapes, pairs))
        return {each.look.key: each for shared in self._derived.each(_passages_between, pairs) for each in shared}

    @cached_property
    def _spilling(self) -> list[Room]:
        return [room for room in self.rooms.values() if room.spills]

    def tokens_over(self, room: Room) -> list[Token]:
        """Gives an area's own tokens, and those next door that may reach into it."""
        near = (other for other in self._spilling if other is not room and other.box.intersects(room.box))
        return [*room.tokens, *(token for other in near for token in other.tokens)]

    def passages_of(self, area: Key) -> list[Passage]:
        if not self._passages_of:
            for passage in self.passages.values():
                for end in (passage.look.a, passage.look.b):
                    self._passages_of.setdefault(end, []).append(passage)
        return self._passages_of.get(area, [])

    def room_at(self, point: QPointF) -> Room | None:
        """Gives the room under the point: the smallest, where one is drawn over another."""
        under = (room for room in self.rooms.values() if room.box.contains(point) and room.path.contains(point))
        return min(under, key=lambda room: room.box.width() * room.box.height(), default=None)

    def token_at(self, point: QPointF, zoom: float, slack: float = 2) -> Token | None:
        """Gives the token under the point, a passenger before its holder; or else the nearest within `slack` pixels."""
        at: Point = (point.x(), point.y())
        (x, y), reach = at, (slack + _LEGIBLE) / zoom
        near = (t for t in reversed(self.tokens.values()) if abs(t.x - x) <= t.radius + reach)
        near = (t for t in near if abs(t.y - y) <= t.radius + reach)
        gaps = ((max(0, math.dist(at, (t.x, t.y)) * zoom - t.pixels(zoom)), t) for t in near)
        gap, token = min(gaps, key=lambda pair: pair[0], default=(0, None))
        return token if gap <= slack else None

    def passages_at(self, point: QPointF, slack: float) -> Iterator[Passage]:
        return (p for p in self.passages.values() if QLineF(p.line.center(), point).length() <= slack)

    def _ground(self) -> object:
        look = self.look
        stage = look.stage and (look.stage.backdrop, self._stage)
        return look.picture, look.picture_box, self.pictured, self.usual_room, stage

    def differences(self, other: "MapScene") -> list[Drawn] | None:
        """Gives what is in only one of this scene and one made from it, or None if they may differ anywhere."""
        if self._ground() != other._ground():
            return None
        passages = _unshared(self.passages, other.passages)
        found: list[Drawn] = [*passages]
        renamed = {end for passage in passages for end in (passage.look.a, passage.look.b)}
        for room in _unshared(self.rooms, other.rooms):
            old, new = self.rooms.get(room.look.key), other.rooms.get(room.look.key)
            if old and new and old.look._replace(tokens=()) == new.look._replace(tokens=()):
                found += set(room.tokens).difference(new.tokens if room is old else old.tokens)
                if [token[1:] for token in old.tokens] == [token[1:] for token in new.tokens]:
                    continue
                renamed.add(room.look.key)
            else:
                found.append(room)
            if room.spills:
                renamed.update(key for key, near in other.rooms.items() if near.box.intersects(room.box))
        if len(found) > _MOST_DIFFERENCES:
            return None
        # An area's name keeps clear of its tokens and doors.
        return found + [other.rooms[key].name_band for key in renamed if key in other.rooms]


def _unshared(a: dict[Key, T], b: dict[Key, T]) -> list[T]:
    pairs = () if a is b else ((a, b), (b, a))
    return [thing for one, other in pairs for key, thing in one.items() if other.get(key) is not thing]
