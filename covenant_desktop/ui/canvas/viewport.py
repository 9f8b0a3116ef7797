"""The one pan and zoom, for any map. It keeps its picture, and paints again only the parts that change."""

from PySide6.QtCore import QEvent, QMarginsF, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.widgets.theme import ink
from covenant_desktop.ui.widgets.timers import one_shot

_CLOSEST = 240.0  # pixels a square


class Viewport(QWidget):
    def __init__(self, rim: int = 0) -> None:
        """`rim` pixels beyond each edge are painted ahead, for panning into. Keep it a multiple of 4."""
        super().__init__()
        self._rim = rim
        self.view = QTransform()  # from squares to pixels
        self.margins = QMarginsF(18, 18, 18, 18)
        self.fitted = True  # until the FM pans or zooms, the whole map stays in view
        self._kept = QPixmap()
        self._kept_view = QTransform()
        self._stale = QRegion()  # of the kept picture
        self._aside: tuple[QPixmap, QRegion] | None = None  # an earlier picture, and what is stale of it
        self._panned = False
        self._idle = one_shot(self, 250, self._paint_ahead)
        self._zoom_rest = one_shot(self, 90, self.repaint_all)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def extent(self) -> QRectF:
        """All that there is to see, in squares."""
        raise NotImplementedError

    def paint_map(self, painter: QPainter, view: QTransform, part: QRectF) -> None:
        """Paint all that touches `part`, which is in pixels. It is kept until a repaint is asked for."""
        raise NotImplementedError

    def closest_fit(self) -> float:
        """The zoom at which fitting a small map stops."""
        return _CLOSEST

    @property
    def is_sharp(self) -> bool:
        return self._kept_view.m11() == self.view.m11()

    def to_world(self, point: QPoint | QPointF) -> QPointF:
        world: QPointF = self.view.inverted()[0].map(QPointF(point))
        return world

    def repaint_box(self, box: QRectF) -> None:
        part = self._kept_view.mapRect(box).toAlignedRect().adjusted(-20, -20, 20, 20) & self._whole()
        self._stale += part
        if self._aside:
            self._aside = self._aside[0], self._aside[1] + part
        self.update(self.view.mapRect(box).toAlignedRect().adjusted(-21, -21, 21, 21))

    def repaint_all(self) -> None:
        self._zoom_rest.stop()
        self._start_over()
        self.update()

    def repaint_for_a_while(self, is_first: bool) -> None:
        """For a passing look. The picture from before the first such is set aside, for `repaint_as_before`."""
        if is_first:
            self._aside = QPixmap(self._kept), QRegion(self._stale)
        self._stale = QRegion(self._whole())
        if not self.is_sharp:
            self.repaint_all()
        self.update()

    def repaint_as_before(self) -> None:
        if self._aside is None:
            self.repaint_all()
            return
        (self._kept, self._stale), self._aside = self._aside, None
        self.update()

    def _whole(self) -> QRect:
        return QRect(QPoint(), self.size() + QSize(self._rim, self._rim) * 2)

    def _in_view(self) -> QRectF:
        """The part of the kept picture that the widget shows."""
        return (self.view.inverted()[0] * self._kept_view).mapRect(QRectF(self.rect()))

    def _start_over(self) -> None:
        self._kept_view = self.view * QTransform.fromTranslate(self._rim, self._rim)
        self._stale, self._aside = QRegion(self._whole()), None

    def _look_through(self, zoom: float, dx: float, dy: float) -> None:
        self.view = QTransform(zoom, 0, 0, zoom, dx, dy)

    def _fitting_zoom(self) -> float:
        room, box = QRectF(self.rect()).marginsRemoved(self.margins), self.extent()
        return max(1e-4, min(room.width() / box.width(), room.height() / box.height()))

    def fit(self) -> None:
        zoom = min(self._fitting_zoom(), self.closest_fit())
        offset = QRectF(self.rect()).marginsRemoved(self.margins).center() - self.extent().center() * zoom
        self._look_through(zoom, offset.x(), offset.y())
        self.fitted = True
        self.repaint_all()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """The kept picture is stretched while the wheel turns, and painted sharp when it rests."""
        about = QRectF(self.rect()).center() if about is None else about
        zoom = min(_CLOSEST, max(min(self._fitting_zoom() / 3, self.view.m11()), self.view.m11() * factor))
        offset = about - self.to_world(about) * zoom
        self._look_through(zoom, offset.x(), offset.y())
        self.fitted = False
        self._zoom_rest.start()
        self.update()

    def pan_by(self, delta: QPoint) -> None:
        """By whole device pixels, so that the kept picture serves as it is."""
        ratio = self.devicePixelRatioF()
        dx, dy = round(delta.x() * ratio) / ratio, round(delta.y() * ratio) / ratio
        self._look_through(self.view.m11(), self.view.dx() + dx, self.view.dy() + dy)
        self.fitted, self._panned = False, True
        if self.is_sharp and not QRectF(self._whole()).contains(self._in_view()):
            shift, still_good = (
                QPointF(self._rim, self._rim) - self._in_view().topLeft(),
                QRegion(self._whole()) - self._stale,
            )
            self._kept.scroll(round(shift.x() * ratio), round(shift.y() * ratio), self._kept.rect())
            self._start_over()
            self._stale -= (still_good & self._whole().adjusted(1, 1, -1, -1)).translated(shift.toPoint())
        self.update()

    def bring_into_view(self, box: QRectF) -> None:
        shown = self.view.mapRect(box)
        if not QRectF(self.rect()).contains(shown):
            self.pan_by((QRectF(self.rect()).center() - shown.center()).toPoint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.repaint_all()

    def _paint_ahead(self) -> None:
        self._freshen(QRegion(self._whole()))

    def _freshen(self, wanted: QRegion) -> None:
        due = self._stale & wanted
        self._stale -= due
        parts: list[QRect] = list(due) if due.rectCount() <= 8 else [due.boundingRect()]  # type: ignore[call-overload]
        for part in parts:
            with QPainter(self._kept) as painter:
                painter.setClipRect(part)
                self.paint_map(painter, self._kept_view, QRectF(part.adjusted(-1, -1, 1, 1)))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._kept.size() != self._whole().size() * ratio or self._kept.devicePixelRatio() != ratio:
            self._kept = QPixmap(self._whole().size() * ratio)
            self._kept.setDevicePixelRatio(ratio)
            self._start_over()
        if self.is_sharp and self._stale.intersects(in_view := self._in_view().toAlignedRect()):
            # A pan that reaches unpainted ground will go on into more of it.
            self._freshen(QRegion(self._whole() if self._panned else in_view))
        self._panned = False
        if not self._stale.isEmpty():
            self._idle.start()
        with QPainter(self) as painter:
            if self.is_sharp:
                corner = self._in_view().topLeft() * ratio
                painter.translate(-round(corner.x()) / ratio, -round(corner.y()) / ratio)
            else:
                painter.fillRect(self.rect(), ink("ground"))
                painter.setTransform(self._kept_view.inverted()[0] * self.view)
                painter.setClipRegion(QRegion(self._whole()) - self._stale)
            painter.drawPixmap(0, 0, self._kept)
            painter.resetTransform()
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_over(painter)

    def paint_over(self, painter: QPainter) -> None:
        """For what changes from frame to frame."""
