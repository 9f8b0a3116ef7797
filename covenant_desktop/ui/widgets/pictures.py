"""The campaign's pictures, decoded once."""

from collections import OrderedDict
from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from covenant_desktop.stored_pictures import decoded

_BUDGET = 48_000_000  # pixels


class Pictures:
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._halvings: OrderedDict[str, list[QPixmap]] = OrderedDict()

    def pixmap(self, sha256: str | None, width: float) -> QPixmap | None:
        """The smallest halving that is at least `width` across, since scaling down by more looks gritty."""
        if sha256 is None:
            return None
        if sha256 not in self._halvings:
            whole = QPixmap.fromImage(decoded(self._read(sha256)))
            if whole.isNull():
                return None
            self._halvings[sha256] = [whole]
            while len(self._halvings) > 1 and self._pixels() > _BUDGET:
                self._halvings.popitem(last=False)
        self._halvings.move_to_end(sha256)
        sizes = self._halvings[sha256]
        while sizes[-1].width() // 2 >= max(width, 8) and sizes[-1].height() > 8:
            sizes.append(sizes[-1].scaledToWidth(sizes[-1].width() // 2, Qt.TransformationMode.SmoothTransformation))
        return next((size for size in reversed(sizes) if size.width() >= width), sizes[0])

    def _pixels(self) -> int:
        return sum(sizes[0].width() * sizes[0].height() for sizes in self._halvings.values())


def paint_code(painter: QPainter, box: QRect, code: QImage) -> None:
    """A QR code of one pixel to a module: black on white whatever the theme, with each module equally large."""
    side = max(1, box.width() // code.width()) * code.width()
    painter.fillRect(box, Qt.GlobalColor.white)
    painter.drawImage(
        QRect(box.x() + (box.width() - side) // 2, box.y() + (box.height() - side) // 2, side, side), code
    )
