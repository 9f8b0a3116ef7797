"""Prints how many partial repaints of a map move its pixels. It is run by itself, as Qt reads its scaling only once."""

from itertools import product

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QBrush
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from covenant_desktop.ui.canvas.viewport import Viewport


class Hatched(Viewport):
    def extent(self):
        return QRectF(0, 0, 10, 10)

    def paint_map(self, painter, view, part):
        painter.fillRect(part, Qt.GlobalColor.white)
        painter.fillRect(part, QBrush(Qt.BrushStyle.DiagCrossPattern))


if __name__ == "__main__":
    app, moved = QApplication([]), 0
    window = QWidget()
    window.resize(320, 320)
    canvas = Hatched(rim=8)
    canvas.setParent(window)
    window.show()
    assert QTest.qWaitForWindowExposed(window)
    for place, corner in product(range(4), range(40, 44)):
        canvas.setGeometry(place, place, 301, 301)
        canvas.repaint()
        whole = window.screen().grabWindow(window.winId()).toImage()
        canvas.repaint(QRect(QPoint(corner, corner), QPoint(200, 200)))
        moved += window.screen().grabWindow(window.winId()).toImage() != whole
    print(moved)
