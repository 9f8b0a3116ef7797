"""Shows a bid on the FM's map: it places the arrows, dims the map, and paints again the areas that the bid lights."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from covenant_desktop.presentation.map_looks import Lights
from covenant_desktop.ui.canvas.canvas import MapCanvas
from covenant_desktop.ui.canvas.painting import OVERHANG, VEIL
from covenant_desktop.ui.canvas.scene import MapScene, Room
from covenant_desktop.ui.widgets.theme import ink, theme_name
from rules_core.model.cards import Id
from rules_core.model.state import State

_INSIDE = 26  # pixels

End = tuple[QPointF, float]  # and how far from there an arrow keeps


def _just_inside(room: Room, view: QTransform, coming_from: QPointF) -> QPointF:
    """Gives where an arrow ends, just inside an area. At its middle it would seem to point at whoever stands there."""
    box = view.mapRect(room.box)
    inset = min(_INSIDE, box.width() / 2, box.height() / 2)
    near = QPointF(
        min(max(coming_from.x(), box.left() + inset), box.right() - inset),
        min(max(coming_from.y(), box.top() + inset), box.bottom() - inset),
    )
    return near if view.map(room.path).contains(near) else box.center()


def arrow_lines(state: State, scene: MapScene, view: QTransform, arrows: Iterable[tuple[Id, Id]]) -> Iterator[QLineF]:
    """Yields each arrow's line. Carried gear shows as its holder. One from an area starts where the one to it ended."""
    entered: dict[Id, End] = {}

    def end_at(thing: Id) -> End | None:
        for card in state.with_holders(thing) if thing in state.cards else ():
            if token := scene.tokens.get(card.id):
                return view.map(QPointF(token.x, token.y)), token.pixels(view.m11()) + 5
        return entered.get(thing)

    for source, target in arrows:
        start = end_at(source)
        if start and (room := scene.rooms.get(target)):
            entered[target] = _just_inside(room, view, start[0]), 0.0
        end = end_at(target)
        if start and end and (length := (line := QLineF(start[0], end[0])).length()) > start[1] + end[1] + 4:
            yield QLineF(line.pointAt(start[1] / length), line.pointAt(1 - (end[1] + 4) / length))


class Spotlight:
    def __init__(self, canvas: MapCanvas) -> None:
        self._canvas = canvas
        self.lit: Lights | None = None
        self._patch, self._box = QPixmap(), QRect()  # the lit areas, and where they lie in the canvas's kept picture
        self._painted_for: object = None

    def light(self, lit: Lights | None) -> None:
        canvas, was, self.lit = self._canvas, self.lit, lit
        if (was is None) != (lit is None):
            canvas.update()
        elif was != lit:
            canvas.update(self._box_of(was or {}, canvas.view) | self._box_of(lit or {}, canvas.view))

    def _box_of(self, lit: Lights, view: QTransform) -> QRect:
        rooms, box = self._canvas.scene.rooms, QRectF()
        for key in lit.keys() & rooms.keys():
            box |= view.mapRect(rooms[key].box).adjusted(-OVERHANG, -OVERHANG, OVERHANG, OVERHANG)
        return box.toAlignedRect()

    def _paint_patch(self, lit: Lights, view: QTransform) -> None:
        canvas = self._canvas
        self._box, ratio = self._box_of(lit, view) & canvas.kept_box(), canvas.devicePixelRatioF()
        # On the kept picture's own pixels, at any scaling in quarters.
        self._box.adjust(-(self._box.x() % 4), -(self._box.y() % 4), 0, 0)
        self._patch = QPixmap(self._box.size() * ratio)
        if not self._patch.isNull():
            self._patch.setDevicePixelRatio(ratio)
            self._patch.fill(Qt.GlobalColor.transparent)
            with QPainter(self._patch) as painter:
                painter.translate(-self._box.topLeft())
                canvas.renderer.paint_lit(painter, view, QRectF(self._box), lit)

    def paint(self, painter: QPainter) -> None:
        canvas = self._canvas
        if self.lit is None:
            self._patch, self._painted_for = QPixmap(), None
            return
        basis = self.lit, canvas.scene, canvas.kept_view, canvas.kept_box(), canvas.renderer.handles, theme_name()
        if basis != self._painted_for:
            self._painted_for = basis
            self._paint_patch(self.lit, canvas.kept_view)
        painter.fillRect(canvas.rect(), ink("ground", VEIL))
        canvas.lay_over(painter, self._box.topLeft(), self._patch)
