"""Plain shapes, in grid squares. A colour is #rrggbb, or #aarrggbb."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

Points = Sequence[Sequence[float]]
Fill = str | QBrush | None


def path_of(points: Points, closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    if closed:
        path.closeSubpath()
    return path


def fade(start: Sequence[float], end: Sequence[float], *colours: str) -> QBrush:
    gradient = QLinearGradient(QPointF(*start), QPointF(*end))
    for index, colour in enumerate(colours):
        gradient.setColorAt(index / (len(colours) - 1), QColor(colour))
    return QBrush(gradient)


class Pen:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def _draw(self, path: QPainterPath, fill: Fill, edge: str | None, width: float) -> None:
        if fill is not None:
            self.painter.fillPath(path, QColor(fill) if isinstance(fill, str) else fill)
        if edge:
            stroke = QPen(QColor(edge), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            self.painter.strokePath(path, stroke)

    def shape(self, points: Points, fill: Fill, edge: str | None = None, width: float = 0.07) -> None:
        self._draw(path_of(points), fill, edge, width)

    def line(self, points: Points, colour: str, width: float = 0.07) -> None:
        self._draw(path_of(points, closed=False), None, colour, width)

    def box(self, x: float, y: float, w: float, h: float, fill: Fill, edge: str | None = None, r: float = 0.1) -> None:
        path = QPainterPath()
        path.addRoundedRect(QRectF(x, y, w, h), r, r)
        self._draw(path, fill, edge, 0.06)

    def block(self, x: float, y: float, w: float, h: float, fill: Fill, r: float = 0.12) -> None:
        """A box that stands on the floor, and so has a shadow."""
        self.box(x + 0.1, y + 0.16, w, h, "#60040810", r=r)
        self.box(x, y, w, h, fill, "#c00b111a", r)
        self.line([(x + r + 0.04, y + 0.1), (x + w - r - 0.04, y + 0.1)], "#38ffffff", 0.05)

    def disc(self, x: float, y: float, radius: float, fill: Fill, edge: str | None = None, width: float = 0.07) -> None:
        path = QPainterPath()
        path.addEllipse(QPointF(x, y), radius, radius)
        self._draw(path, fill, edge, width)

    def glow(self, x: float, y: float, radius: float, colour: str, strength: float) -> None:
        gradient, tint = QRadialGradient(x, y, radius), QColor(colour)
        for at, share in ((0, 1), (0.35, 0.55), (0.7, 0.16), (1, 0)):
            tint.setAlphaF(strength * share)
            gradient.setColorAt(at, tint)
        self.disc(x, y, radius, QBrush(gradient))

    def hazard(self, x: float, y: float, w: float, h: float) -> None:
        """Warning stripes."""
        with self.within([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]):
            self.box(x, y, w, h, "#1a1d22", r=0)
            for step in range(int((w + h) / 0.5) + 2):
                self.line([(x + step * 0.5, y - 0.1), (x + step * 0.5 - h - 0.2, y + h + 0.1)], "#c99a35", 0.18)

    @contextmanager
    def within(self, points: Points) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipPath(path_of(points), Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(degrees)
        yield
        self.painter.restore()
