"""Places and paints an area's name and chips, clear of its tokens and doors. Lengths are in pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from covenant_desktop.presentation.chips import ChipLook, Tone
from covenant_desktop.presentation.places import NameBox
from covenant_desktop.ui.canvas.scene import Room
from covenant_desktop.ui.canvas.token_painting import paint_plate
from covenant_desktop.ui.widgets.chips import chip_height, chip_width, paint_chip
from covenant_desktop.ui.widgets.text import elided
from covenant_desktop.ui.widgets.theme import font, ink, text_width

_FEWEST_LETTERS = 8  # of a name that is cut short


class NamePlace(NamedTuple):
    name: str
    size: int
    box: QRectF
    right: float  # how far its chips may go
    tall: bool  # there is room for a second line of them
    taken: Sequence[QRectF]


def name_strip(band: NameBox, view: QTransform, text: int) -> QRectF:
    """Gives the box of all that an area's name and chips may touch."""
    corner = view.map(QPointF(band.left, band.top))
    return QRectF(corner.x() - 2, corner.y() - 2, band.width * view.m11() + 4, text * 5)


def _clear_spans(line: QRectF, taken: Sequence[QRectF]) -> list[tuple[float, float]]:
    spans, start = [], line.left()
    for box in sorted((box for box in taken if box.intersects(line)), key=QRectF.left):
        spans.append((start, box.left() - 3))
        start = max(start, box.right() + 3)
    return [*spans, (start, line.right())]


def place_name(room: Room, view: QTransform, text: int, taken: Sequence[QRectF]) -> NamePlace | None:
    """Finds the first clear place for all of a name, or else for most of it. With none, it waits for a closer zoom."""
    (left, top, width, depth), zoom = room.name_band, view.m11()
    if width * zoom < 28 or depth * zoom < 14:
        return None
    height = min(room.box.height(), 3 * depth) * zoom  # a name takes a third of that
    fitting = text * (width * zoom - text * 1.4) / max(1, text_width(room.look.name, text, title=True))
    size = max(9, int(text * 0.65), int(min(text, height / 5.5, width * zoom / 5, max(fitting, text * 0.75))))
    wide = text_width(room.look.name, size, title=True)
    pad = size * 0.7 if height > size * 7 and wide + size * 1.4 < width * zoom else 3.0
    corner = view.map(QPointF(left, top)) + QPointF(pad, pad * 0.6)
    drops = [drop for drop in (0, text * 0.7) if not drop or pad + drop + size * 1.6 < depth * zoom]
    lines = [QRectF(corner.x(), corner.y() + drop, width * zoom - pad * 2, size * 1.6) for drop in drops]
    inset = size * 0.25  # the letters do not fill their line
    spans = [(line.top(), *span) for line in lines for span in _clear_spans(line.adjusted(0, inset, 0, -inset), taken)]
    y, start, end = max(spans, key=lambda span: min(span[2] - span[1], wide + 1))
    name = elided(room.look.name, int(end - start), size, title=True)
    if name != room.look.name and len(name) <= _FEWEST_LETTERS:
        return None
    box = QRectF(start, y, text_width(name, size, title=True), size * 1.6)
    return NamePlace(name, size, box, lines[0].right() + pad / 2, height > size * 5, taken)


def _write(painter: QPainter, name: str, box: QRectF, size: int, tone: Tone, plated: bool) -> None:
    if plated and name:
        paint_plate(painter, box.adjusted(-3, 0, 3, 0))
    painter.setFont(font(size, title=True))
    painter.setPen(ink(tone))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, name)


def paint_area_name(painter: QPainter, place: NamePlace, chips: Sequence[ChipLook], tone: Tone, plated: bool) -> None:
    """Paints a name, with as many chips as fit after it and on a second line."""
    name, small = place.box, max(9, place.size - 3)
    _write(painter, place.name, name, place.size, tone, plated)
    high = chip_height(small)
    starts = [QPointF(name.right() + (6 if place.name else 0), name.center().y() - high / 2)]
    starts += [QPointF(name.left() - 3, starts[0].y() + high + 2)] if place.tall else []
    for chip in chips:
        while starts:
            box = QRectF(starts[0].x(), starts[0].y(), chip_width(chip.text, small), high)
            if box.right() <= place.right and not any(map(box.adjusted(1, 2, -1, -2).intersects, place.taken)):
                break
            del starts[0]
        else:
            return
        if plated:
            paint_plate(painter, box, high / 2)
        paint_chip(painter, box, chip, small)
        starts[0] = box.topRight() + QPointF(4, 0)


def paint_name_over(painter: QPainter, name: str, box: QRectF, size: int) -> None:
    """Paints a name on a plate in the middle of a box, for an area that has no room for it."""
    name = elided(name, int(box.width() - 10), size, title=True)
    line = QRectF(0, 0, text_width(name, size, title=True), size * 1.6)
    line.moveCenter(box.center())
    _write(painter, name, line, size, "text", plated=True)
