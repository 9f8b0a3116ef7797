"""Comparing what is painted."""

import numpy as np
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage


def largest_difference(a, b):
    """Of any colour of any pixel. Clipping shifts a smoothed edge by a shade or two."""
    images = [image.convertToFormat(QImage.Format.Format_RGB32) for image in (a, b)]
    first, second = (np.frombuffer(image.constBits(), np.uint8).astype(np.int16) for image in images)
    return abs(first - second).max()


def staleness(window, *widgets):
    """How far what the window shows of these differs from what it would paint now."""
    shown, fresh = window.screen().grabWindow(window.winId()).toImage(), window.grab().toImage()
    boxes = (QRect(widget.mapTo(window, QPoint()), widget.size()) for widget in widgets if widget.isVisible())
    return max(largest_difference(shown.copy(box), fresh.copy(box)) for box in boxes)
