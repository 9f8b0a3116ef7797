"""Paints a scene in screen pixels, so that text and lines keep their size at any zoom."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF, QTransform

from covenant_desktop.presentation.chips import FM_ONLY, ChipLook, Tone
from covenant_desktop.presentation.map_looks import TRAY, Key, Lights
from covenant_desktop.presentation.places import NameBox
from covenant_desktop.ui.canvas.area_names import NamePlace, name_strip, paint_area_name, paint_name_over, place_name
from covenant_desktop.ui.canvas.floor_painting import paint_floor
from covenant_desktop.ui.canvas.scene import Drawn, MapScene, Passage, Room, Token
from covenant_desktop.ui.canvas.stage_painting import Backdrops, paint_backdrop, paint_name_plate
from covenant_desktop.ui.canvas.token_painting import (
    disc,
    handle_of,
    has_room_for_words,
    lines_under,
    paint_handle,
    paint_name,
    paint_plate,
    paint_token,
    paint_whole_name,
)
from covenant_desktop.ui.widgets.icons import draw_icon
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import elided
from covenant_desktop.ui.widgets.theme import font, ink, text_width
from rules_core.model.areas import Box, LinkKind

OVERHANG = 90  # pixels that a label may stick out of what it names, at the FM's text size
_ROOM_OVERHANG = 20  # and that a token may stick out of its area
_WALL = 8  # and that its wall may
VEIL = 140  # the alpha of what dims the areas that a bid does not light
# How large the map's usual area must be on the screen for each of these to be drawn, in heights of the text.
_FOR_OPEN_LINKS, _FOR_DOORS, _FOR_NOTABLE_LINKS, _FOR_CHIPS = 4.8, 4.0, 2.6, 2.4
_FOR_QUIET_NAMES = 11.0

LINK_ICONS: dict[LinkKind, str] = {
    "open": "move-horizontal",
    "door": "door-open",
    "locked": "lock",
    "window": "app-window",
    "ladder": "waves-ladder",
}


def arrow_head(tip: QPointF, angle: float, size: float) -> QPolygonF:
    """Gives the triangle of an arrow's head. `angle` is the heading, as `QLineF.angle` gives it."""
    return QPolygonF([tip, *(QLineF.fromPolar(size, angle + turn).translated(tip).p2() for turn in (153, -153))])


@dataclass
class MapPainter:
    pictures: Pictures
    backdrops: Backdrops = lambda key, width: None
    text: int = 13  # the size of an area's name
    handles: bool = False
    grid: bool = False
    scene: MapScene = field(init=False)

    def paint(self, painter: QPainter, view: QTransform, part: QRectF) -> None:
        """Paints all that touches `part`, which is in pixels."""
        painter.fillRect(part, ink("ground"))
        if stage := self.scene.look.stage:
            paint_backdrop(painter, view.mapRect(self.scene.box), stage.backdrop, self.backdrops)
            painter.translate(view.dx(), view.dy())
            self._tokens(painter, QTransform(), self.scene.rooms[TRAY], part.translated(-view.dx(), -view.dy()))
            return
        margin = OVERHANG * self.text / 13
        world = view.inverted()[0].mapRect(part.adjusted(-margin, -margin, margin, margin))
        if self.scene.look.picture_box:
            self._picture(painter, view, part, self.scene.look.picture, self.scene.look.picture_box)
        near, zoom = view.inverted()[0].mapRect(part + (QMarginsF() + self._door_overhang(view.m11()))), view.m11()
        passages = [
            passage
            for passage in self.scene.passages.values()
            if passage.box.intersects(world) and (passage.box.intersects(near) or self._is_worded(passage, zoom))
        ]
        self._paint_all(painter, view, part, self.scene.rooms.values(), passages, {})

    def paint_lit(self, painter: QPainter, view: QTransform, part: QRectF, lit: Lights) -> None:
        """Paints only the lit areas, with their doors and whatever areas lie within them, which stay veiled."""
        scene, box = self.scene, QRectF()
        rooms = [scene.rooms[key] for key in lit if key in scene.rooms]
        for room in rooms:
            box |= room.box
            painter.save()
            painter.setClipPath(view.map(room.path))
            painter.fillRect(part, ink("ground"))
            if scene.look.picture_box:
                self._picture(painter, view, part, scene.look.picture, scene.look.picture_box)
            painter.restore()
        near = (room for room in scene.rooms.values() if box.contains(room.box) and room.look.key not in lit)
        within = [room for room in near if any(outer.path.contains(room.path) for outer in rooms)]
        passages = [passage for passage in scene.passages.values() if passage.look.a in lit or passage.look.b in lit]
        self._paint_all(painter, view, part, rooms + within, passages, lit)
        for room in within:
            painter.fillPath(view.map(room.path), ink("ground", VEIL))

    def _paint_all(
        self, painter: QPainter, view: QTransform, part: QRectF, rooms: Iterable[Room], ways: list[Passage], lit: Lights
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        near = view.inverted()[0].mapRect(part + (QMarginsF() + _ROOM_OVERHANG))
        rooms = [room for room in rooms if room.box.intersects(near)]
        rooms.sort(key=lambda room: -room.box.width() * room.box.height())
        for room in rooms:
            if part.intersects(view.mapRect(room.box) + (QMarginsF() + _WALL)):
                self._floor(painter, view, room, part, lit.get(room.look.key, ()))
        if self.grid and not lit:
            self._grid(painter, view, part)
        for passage in ways:
            self._passage(painter, view, passage, part, bool(lit) or self.marks(passage, view.m11()))
        for room in rooms:
            self._name(painter, view, room, part, lit.get(room.look.key, ()))
            self._tokens(painter, view, room, part)

    def _room_size(self, zoom: float) -> float:
        return self.scene.usual_room * zoom / self.text

    def marks(self, passage: Passage, zoom: float) -> bool:
        """Says whether a link's mark is drawn at this zoom. While the FM draws, all are."""
        link = passage.look
        if self.grid or link.unexplored:
            return True
        notable = link.secret or link.kind == "locked" or link.one_way or link.elsewhere
        needed = _FOR_NOTABLE_LINKS if notable else _FOR_OPEN_LINKS if link.kind == "open" else _FOR_DOORS
        return max(self._room_size(zoom), passage.line.length() * 2 * zoom / self.text) >= needed

    def door_radius(self, zoom: float) -> float:
        return min(self.text * 0.82, max(4.0, zoom * 0.62))

    def _door_overhang(self, zoom: float) -> float:
        return self.door_radius(zoom) * 2.2 + 2

    def _is_worded(self, passage: Passage, zoom: float) -> bool:
        return bool(passage.look.elsewhere) or passage.line.length() * zoom > self.text * 1.8

    def box_of(self, thing: Drawn, view: QTransform) -> QRectF:
        """Gives the box, in pixels, of all that painting the thing may touch."""
        zoom = view.m11()
        if isinstance(thing, NameBox):
            return name_strip(thing, view, self.text)
        if isinstance(thing, Room):
            return view.mapRect(thing.box) + (QMarginsF() + _ROOM_OVERHANG)
        if isinstance(thing, Passage):
            overhang = OVERHANG * self.text / 13 if self._is_worded(thing, zoom) else self._door_overhang(zoom)
            overhang += self.door_radius(zoom) if thing.look.unexplored else 0
            return view.mapRect(thing.box) + (QMarginsF() + overhang)
        x, y, radius = thing.x * zoom + view.dx(), thing.y * zoom + view.dy(), thing.pixels(zoom)
        reach = max(radius * 1.45, radius * 1.1 + 7) + 1  # of its badges and its handle
        if self.scene.look.stage:
            across = max(reach, thing.room / 2 + 2)
            return QRectF(x - across, y - reach, across * 2, reach + max(reach, thing.below + 6))
        if not has_room_for_words(thing.cell * zoom):
            return QRectF(x - reach, y - reach, reach * 2, reach * 2)
        across, down = max(reach, thing.room * zoom / 2 + 4), max(reach, min(thing.below * zoom + 8, radius * 3 + 8))
        return QRectF(x - across, y - reach, across * 2, reach + down)

    def _picture(self, painter: QPainter, view: QTransform, part: QRectF, key: str | None, where: Box) -> None:
        box = view.mapRect(QRectF(*where))
        if box.intersects(part) and (
            picture := self.pictures.pixmap(key, box.width() * painter.device().devicePixelRatioF())
        ):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(box, picture, QRectF(picture.rect()))

    def _grid(self, painter: QPainter, view: QTransform, part: QRectF) -> None:
        step = 2 ** max(0, math.ceil(math.log2(14 / view.m11())))
        world = view.inverted()[0].mapRect(part)
        xs = range(math.floor(world.left() / step) * step, math.ceil(world.right()) + step, step)
        ys = range(math.floor(world.top() / step) * step, math.ceil(world.bottom()) + step, step)
        for x in xs:
            painter.fillRect(QRectF(round(x * view.m11() + view.dx()), part.top(), 1, part.height()), ink("muted", 22))
        for y in ys:
            painter.fillRect(QRectF(part.left(), round(y * view.m22() + view.dy()), part.width(), 1), ink("muted", 22))

    def _floor(self, painter: QPainter, view: QTransform, room: Room, part: QRectF, lights: Sequence[ChipLook]) -> None:
        if room.look.picture:
            painter.save()
            painter.setClipPath(view.map(room.path), Qt.ClipOperation.IntersectClip)
            self._picture(painter, view, part, room.look.picture.key, room.look.picture.box)
            painter.restore()
        paint_floor(painter, view, room, next(iter(lights), None), self.scene.pictured, self.text)

    def _name(self, painter: QPainter, view: QTransform, room: Room, part: QRectF, lights: Sequence[ChipLook]) -> None:
        if not part.intersects(name_strip(room.name_band, view, self.text)):
            return
        chips = [*([ChipLook(FM_ONLY, "secret")] if room.look.secret else []), *room.look.chips]
        chips += [ChipLook("unexplored", "link")] if room.look.unexplored else []
        shown = [*lights, *(chips if self.grid or self._room_size(view.m11()) >= _FOR_CHIPS else ())]
        if not shown and self._is_name_left_out(room, view.m11()):
            return
        if place := self._name_place(view, room, lit=bool(lights)):
            tone: Tone = "muted" if room.look.key == TRAY or room.look.quiet else "text"
            paint_area_name(painter, place, shown, tone, self.scene.pictured)

    def _is_name_left_out(self, room: Room, zoom: float) -> bool:
        return room.look.quiet and self._room_size(zoom) < _FOR_QUIET_NAMES

    def _name_place(self, view: QTransform, room: Room, lit: bool = False) -> NamePlace | None:
        zoom = view.m11()
        if not lit and self._is_name_left_out(room, zoom):
            room = room._replace(look=room.look._replace(name=""))  # its chips are still drawn
        ways = (way for way in self.scene.passages_of(room.look.key) if self.marks(way, zoom))
        taken = [disc(view.map(way.line.center()), self.door_radius(zoom)) for way in ways]
        for token in self.scene.tokens_over(room):
            centre, radius = view.map(QPointF(token.x, token.y)), token.pixels(zoom)
            taken.append(disc(centre, radius * 1.15))
            if has_room_for_words(token.cell * zoom):
                wide, deep = token.room * zoom, min(token.below * zoom - radius, self.text * 2.5)
                taken.append(QRectF(centre.x() - wide / 2, centre.y() + radius, wide, deep))
        return place_name(room, view, self.text, taken)

    def label_box(self, view: QTransform, key: Key) -> QRectF:
        """Gives the box for a link's mark or a name, if the map has no room for that, or else an empty one."""
        scene, zoom = self.scene, view.m11()
        if passage := scene.passages.get(key):
            return QRectF() if self.marks(passage, zoom) else self.box_of(passage, view)
        if (token := scene.tokens.get(key)) and not scene.look.stage:
            return self._lost_name(view, token)
        room = scene.rooms.get(key)
        if not (room and room.look.name) or ((place := self._name_place(view, room)) and place.name):
            return QRectF()
        area, band = view.mapRect(room.box), view.mapRect(QRectF(*room.name_band))
        box = QRectF(area.center().x() - OVERHANG, area.top() - self.text * 2, OVERHANG * 2, self.text * 2)
        if not room.tokens and min(band.width(), band.height()) >= box.height():  # above, it may seem a neighbour's
            box.moveCenter(QPointF(band.center().x(), band.top() + self.text))
        return box

    def _lost_name(self, view: QTransform, token: Token) -> QRectF:
        """Gives the box for a token's name, unless it is whole already. It goes above if only there it hides nobody."""
        zoom, name, high = view.m11(), token.look.name, self.text * 1.2
        centre, radius = view.map(QPointF(token.x, token.y)), token.pixels(zoom)
        space = QSizeF(token.room, token.below) * zoom
        _, lines = lines_under(token.look, radius, token.cell * zoom, space, self.text - 1)
        if lines and lines[0][0] == name:
            return QRectF()
        wide = min(OVERHANG * 2, text_width(name, self.text - 1) + 10)
        x, y, across, near, far = token.x, token.y, wide / 2 / zoom, radius / zoom, (radius * 2 + high) / zoom
        sides = {t.y > y for t in self.scene.tokens.values() if abs(t.x - x) < across and near < abs(t.y - y) < far}
        top = centre.y() - radius * 1.3 - high if sides == {True} else centre.y() + radius * 1.14
        return QRectF(centre.x() - wide / 2, top, wide, high)

    def paint_label(self, painter: QPainter, view: QTransform, key: Key, box: QRectF) -> None:
        if passage := self.scene.passages.get(key):
            self._passage(painter, view, passage, box, marked=True)
        elif token := self.scene.tokens.get(key):
            paint_whole_name(painter, token.look, box, self.text - 1)
        else:
            paint_name_over(painter, self.scene.rooms[key].look.name, box, self.text)

    def _tokens(self, painter: QPainter, view: QTransform, room: Room, part: QRectF) -> None:
        zoom, plate = view.m11(), self.scene.pictured
        for token in room.tokens:
            if not part.intersects(self.box_of(token, view)):
                continue
            centre, radius = view.map(QPointF(token.x, token.y)), token.pixels(zoom)
            paint_token(painter, token.look, centre, radius, self.pictures)
            room_for_words = QSizeF(token.room, token.below) * zoom
            if self.scene.look.stage:
                paint_name_plate(painter, token, self.text)
            else:
                paint_name(painter, token.look, centre, radius, token.cell * zoom, room_for_words, self.text - 1, plate)
            if self.handles and radius >= 15 and token.cell and not token.look.is_item and not token.look.down:
                paint_handle(painter, handle_of(centre, radius), lit=False)

    def _mist(self, painter: QPainter, centre: QPointF, radius: float) -> None:
        """Paints mist around a doorway to the unexplored."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink("link", 42))
        for share in (1, 0.82, 0.64):
            painter.drawEllipse(disc(centre, radius * share))

    def _passage(self, painter: QPainter, view: QTransform, passage: Passage, part: QRectF, marked: bool) -> None:
        """Paints a link. Unless it is `marked`, that is only the line across a gap between its areas."""
        if not (marked or passage.line.length() * view.m11() > 3) or not part.intersects(self.box_of(passage, view)):
            return
        link, line = passage.look, view.map(passage.line)
        tone: Tone = "secret" if link.secret else "danger" if link.kind == "locked" else "muted"
        solid = link.kind in ("open", "door") and not link.secret
        radius = self.door_radius(view.m11())
        if link.unexplored:
            line.translate(QPointF(*link.outward) * radius)
            self._mist(painter, line.center(), radius * 2.2)
        if self.scene.pictured:
            painter.setPen(QPen(ink("ground", 190), radius / 4.5 + 3))
            painter.drawLine(line)
        painter.setPen(QPen(ink(tone), radius / 4.5, Qt.PenStyle.SolidLine if solid else Qt.PenStyle.DotLine))
        painter.drawLine(line)
        if not marked:
            return
        middle = line.center()
        heading = self.scene.heading(passage).angle() if link.one_way and not link.elsewhere else None
        if heading is not None:
            tip = QLineF.fromPolar(max(line.length() / 2, radius * 2.1), heading).translated(middle).p2()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink(tone))
            painter.drawPolygon(arrow_head(tip, heading, radius * 1.1))
        painter.setPen(QPen(ink(tone), 1, Qt.PenStyle.DashLine if link.secret else Qt.PenStyle.SolidLine))
        painter.setBrush(ink("panel"))
        painter.drawEllipse(disc(middle, radius))
        if heading is not None and link.kind == "open":  # whose icon points both ways
            painter.setBrush(ink(tone))
            tip = QLineF.fromPolar(radius * 0.55, heading).translated(middle).p2()
            painter.drawPolygon(arrow_head(tip, heading, radius))
        elif radius >= 6:
            draw_icon(painter, LINK_ICONS[link.kind], disc(middle, radius * 0.62), tone)
        words: str = "hidden" if link.secret else "one way" if link.one_way else link.kind
        if link.elsewhere:
            words = f"{'from' if link.one_way and link.b in self.scene.rooms else 'to'} {link.elsewhere}"
        size = self.text - 3
        words = elided(words, int(size * 7.5), size)
        wide, across = text_width(words, size), abs(line.dx()) > abs(line.dy())
        if link.elsewhere or line.length() > (wide + 2 if across else size * 2.4):
            below = across or bool(link.elsewhere)
            corner = middle + (QPointF(-wide / 2, radius + size * 1.15) if below else QPointF(radius + 4, size * 0.36))
            if self.scene.pictured:
                paint_plate(painter, QRectF(corner.x() - 2, corner.y() - size, wide + 4, size * 1.3))
            painter.setFont(font(size))
            painter.setPen(ink(tone))
            painter.drawText(corner, words)


def bowed(start: QPointF, end: QPointF) -> QPainterPath:
    line = QLineF(start, end)
    turn = 90 if line.dx() > 0 or line.dy() > abs(line.dx()) else -90
    path = QPainterPath(start)
    path.quadTo(line.center() + QLineF.fromPolar(min(70, line.length() / 5), line.angle() + turn).p2(), end)
    return path


def paint_arrow(painter: QPainter, arrow: QPainterPath, tone: Tone) -> None:
    heading = arrow.angleAtPercent(1)
    # The edge shows it on any picture. It is opaque, since a translucent stroke takes four times as long.
    for colour, width in ((ink("ground"), 5.5), (ink(tone), 3)):
        painter.strokePath(arrow, QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.setPen(QPen(ink("ground"), 1))
    painter.setBrush(ink(tone))
    tip = QLineF.fromPolar(5, heading).translated(arrow.currentPosition()).p2()
    painter.drawPolygon(arrow_head(tip, heading, 18))
