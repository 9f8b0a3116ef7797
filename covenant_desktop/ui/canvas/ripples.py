"""A ping, as rings that spread from its spot."""

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPen

from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.ui.canvas.token_painting import disc
from covenant_desktop.ui.canvas.viewport import Viewport
from covenant_desktop.ui.widgets.chips import chip_height, chip_width, paint_chip
from covenant_desktop.ui.widgets.theme import ink
from rules_core.players.pings import SECONDS, Ping


class Ripples(QVariantAnimation):
    def __init__(self, canvas: Viewport) -> None:
        super().__init__(canvas)
        self._canvas, self._text = canvas, 13
        self.ping: Ping | None = None
        self.setStartValue(0.0)
        self.setEndValue(float(SECONDS))
        self.setDuration(SECONDS * 1000)
        self.valueChanged.connect(self._repaint)
        self.finished.connect(self.settle)

    def play(self, ping: Ping, text: int) -> None:
        self.settle()
        self.ping, self._text = ping, text
        self.start()

    def settle(self) -> None:
        self.stop()
        self._repaint()
        self.ping = None

    def _boxes(self, ping: Ping) -> tuple[QRectF, QRectF]:
        """Of the widest ring, and of the name."""
        centre, size = self._canvas.view.map(QPointF(*ping.at)), self._text
        width = chip_width(ping.by, size)
        return disc(centre, size * 4), QRectF(centre.x() - width / 2, centre.y() + size, width, chip_height(size))

    def _repaint(self) -> None:
        if self.ping:
            rings, name = self._boxes(self.ping)
            self._canvas.update(rings.united(name).adjusted(-4, -4, 4, 4).toAlignedRect())

    def paint(self, painter: QPainter) -> None:
        if self.ping is None:
            return
        rings, name = self._boxes(self.ping)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for lead in (0, 0.5):
            spread = (self.currentValue() + lead) % 1
            painter.setPen(QPen(ink("warn", round(5 * (1 - spread)) * 51), self._text / 3.5))
            painter.drawEllipse(disc(rings.center(), rings.width() / 2 * spread))
        painter.setPen(QPen(ink("ground"), 2))
        painter.setBrush(ink("warn"))
        painter.drawEllipse(disc(rings.center(), self._text / 2))
        if self.ping.by:
            paint_chip(painter, name, ChipLook(self.ping.by, "warn", True), self._text)
