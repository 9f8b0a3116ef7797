"""The map under review, to pan, zoom, click and cut."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from covenant_desktop.ui.importing import review_drawing as drawing
from covenant_desktop.ui.importing.review_drawing import Figure, Mark
from covenant_desktop.ui.importing.reviewing import Reviewing
from covenant_desktop.ui.widgets.buttons import pop_up
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import tip
from covenant_desktop.ui.widgets.theme import ink
from rules_core.model.cards import Id, Point

_MARGIN = 24
_CLOSEST = 400  # pixels to a square
_ARROWS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class ReviewCanvas(QWidget):
    tool_changed = Signal()

    def __init__(self, reviewing: Reviewing) -> None:
        super().__init__()
        self.setAccessibleName("The map. Arrow keys pan; the lists beside it select")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(360, 280)
        self.splitting = False
        self.view = QTransform()  # from squares to pixels
        self._reviewing = reviewing
        picture = reviewing.found.picture
        self._pictures = Pictures(lambda _: picture)
        self._figures: dict[Id, Figure] = {}
        self._fitted = True  # until the FM pans or zooms, the map follows the dialog's size
        self._press: QPointF | None = None
        self._pointer: QPointF | None = None  # once a press has become a drag
        reviewing.changed.connect(self._keep_up)
        reviewing.selected.connect(self.update)
        self._keep_up()

    def _keep_up(self) -> None:
        old = self._figures
        self._figures = {
            key: old[key] if key in old and old[key].area is area else Figure.of(area)
            for key, area in self._reviewing.found.areas.items()
        }
        self.update()

    def _extent(self) -> QRectF:
        box = self._reviewing.found.picture_box
        extent = QRectF(*box) if box else QRectF()
        for figure in self._figures.values():
            extent = extent.united(figure.box)
        return extent

    def _fitting_scale(self) -> float:
        extent = self._extent()
        return min((self.width() - 2 * _MARGIN) / extent.width(), (self.height() - 2 * _MARGIN) / extent.height())

    def _look(self, square: QPointF, pixel: QPointF, scale: float) -> None:
        self.view = QTransform(scale, 0, 0, scale, pixel.x() - square.x() * scale, pixel.y() - square.y() * scale)
        self._fitted = False
        self.update()

    def _square(self, pixel: QPointF) -> QPointF:
        return QPointF(pixel.x() - self.view.dx(), pixel.y() - self.view.dy()) * (1 / self.view.m11())

    def _point(self, pixel: QPointF) -> Point:
        square = self._square(pixel)
        return square.x(), square.y()

    def fit(self) -> None:
        self._look(self._extent().center(), QRectF(self.rect()).center(), self._fitting_scale())
        self._fitted = True

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        pixel = QRectF(self.rect()).center() if pixel is None else pixel
        scale = min(max(self.view.m11() * factor, self._fitting_scale() / 2), _CLOSEST)
        self._look(self._square(pixel), pixel, scale)

    def _pan(self, by: QPointF) -> None:
        self._look(self._square(QPointF()), by, self.view.m11())

    def reveal(self, thing: Id) -> None:
        link = self._reviewing.found.links.get(thing)
        square = self._figures[thing].middle if link is None else QPointF(*(link.at or (0, 0)))
        if not QRectF(self.rect()).contains(self.view.map(square)):
            self._look(square, QRectF(self.rect()).center(), self.view.m11())

    def set_splitting(self, splitting: bool) -> None:
        self.splitting, self._press, self._pointer = splitting, None, None
        self.setCursor(Qt.CursorShape.CrossCursor if splitting else Qt.CursorShape.ArrowCursor)
        self.tool_changed.emit()
        self.update()

    def marks(self) -> list[Mark]:
        return drawing.marks(self._reviewing.found, [*self._figures.values()], self.view, QRectF(self.rect()))

    def _mark_at(self, pixel: QPointF) -> Mark | None:
        return next((mark for mark in reversed(self.marks()) if mark.box.contains(pixel)), None)

    def _thing_at(self, pixel: QPointF) -> Id | None:
        if mark := self._mark_at(pixel):
            return mark.id
        square = self._square(pixel)
        return next((key for key, figure in self._figures.items() if figure.path.contains(square)), None)

    def _click(self, pixel: QPointF, adding: bool) -> None:
        reviewing, mark, thing = self._reviewing, self._mark_at(pixel), self._thing_at(pixel)
        if thing is None:
            reviewing.select(())
        elif thing in reviewing.found.links:
            reviewing.select([thing])
            if thing in reviewing.found.off:
                reviewing.toggle([thing])
            else:
                reviewing.next_kind()
        elif adding:
            others = [area for area in reviewing.areas if area != thing]
            reviewing.select(others if thing in reviewing.areas else [*others, thing])
        elif mark and mark.tick_box.contains(pixel):
            reviewing.toggle([thing])
        else:
            reviewing.select([thing])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._press, self._pointer = event.position(), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        pixel = event.position()
        if self._pointer is not None or (pixel - self._press).manhattanLength() >= QApplication.startDragDistance():
            if not self.splitting or event.buttons() & Qt.MouseButton.MiddleButton:
                self._pan(pixel - self._press)
                self._press = pixel
            self._pointer = pixel
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, dragged = self._press, self._pointer is not None
        self._press = self._pointer = None
        self.update()
        if press is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if not dragged:
            keys = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
            self._click(press, bool(event.modifiers() & keys))
        elif self.splitting:
            self._reviewing.cut(self._point(press), self._point(event.position()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._pan(QPointF(*_ARROWS[Qt.Key(event.key())]) * 60)
        elif event.key() == Qt.Key.Key_Space:
            self._reviewing.toggle(self._reviewing.selection)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        thing = self._thing_at(QPointF(event.pos())) if event.reason() == QContextMenuEvent.Reason.Mouse else None
        if thing is not None and thing not in self._reviewing.selection:
            self._reviewing.select([thing])
        if self._reviewing.selection:
            pop_up(self, self._reviewing.menu(), event.globalPos())

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        found, mark = self._reviewing.found, self._mark_at(QPointF(event.pos()))
        text = ""
        if mark and (link := found.links.get(mark.id)):
            text = f"{found.areas[link.a].name} – {found.areas[link.b].name}: {drawing.link_words(link)}"
        elif mark:
            text = found.areas[mark.id].name
        QToolTip.showText(event.globalPos(), tip(text), self)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def _draw_map(self, painter: QPainter) -> None:
        found, selection = self._reviewing.found, self._reviewing.selection
        box = found.picture_box
        picture = box and self._pictures.pixmap("picture", box[2] * self.view.m11() * self.devicePixelRatioF())
        if box and picture:
            painter.drawPixmap(QRectF(*box), picture, QRectF(picture.rect()))
        in_view = QRectF(self._square(QPointF()), self._square(QPointF(self.width(), self.height())))
        figures = [figure for figure in self._figures.values() if figure.box.intersects(in_view)]
        # Neighbours share their walls, so the line that matters most goes on last.
        for figure in sorted(figures, key=lambda each: (each.area.id in selection, each.area.id not in found.off)):
            key = figure.area.id
            drawing.draw_area(painter, figure, key not in found.off, key in selection, bool(picture))

    def paintEvent(self, event: QPaintEvent) -> None:
        found = self._reviewing.found
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink("ground"))
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(self.view)
            self._draw_map(painter)
            painter.resetTransform()
            for mark in self.marks():
                on = mark.id not in found.off
                if mark.id in found.links:
                    drawing.draw_link(painter, mark, found.links[mark.id], on, mark.id in self._reviewing.selection)
                else:
                    drawing.draw_name(painter, mark, on)
            if self.splitting and self._press is not None and self._pointer is not None:
                for pen in (drawing.pen("ground", 5), drawing.pen("warn", 2.5, dashed=True)):
                    painter.setPen(pen)
                    painter.drawLine(self._press, self._pointer)
