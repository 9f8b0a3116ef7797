"""A turn order as faces with names, on either screen. Names give way, so that every turn stays in view."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.presentation.map_looks import TokenLook
from covenant_desktop.ui.canvas.token_painting import paint_face
from covenant_desktop.ui.widgets.chips import paint_dot
from covenant_desktop.ui.widgets.pictures import Pictures
from covenant_desktop.ui.widgets.text import elided
from covenant_desktop.ui.widgets.theme import font, ink, metrics

_LONGEST_NAME = 10  # in ems
_SMALLEST = 0.72  # of the usual size


class Turn(NamedTuple):
    """One place in the order. Its chip is filled while it acts."""

    chip: ChipLook
    face: TokenLook  # of the first who has the place
    members: int
    waiting: bool


class Placed(NamedTuple):
    turn: Turn
    box: QRect
    text: str
    size: int


def _placed(turns: Sequence[Turn], named: Collection[int], size: int, wrap_at: int | None = None) -> list[Placed]:
    height, gap, x, y = round(size * 2.15), round(size * 0.25), 0, 0
    placed = []
    for index, turn in enumerate(turns):
        text = turn.chip.text if index in named else f"×{turn.members}" if turn.members > 1 else ""
        words = min(metrics(size).horizontalAdvance(text), size * _LONGEST_NAME) + size if text else 0
        if wrap_at and x and x + height + words > wrap_at:
            x, y = 0, y + height + gap
        placed.append(Placed(turn, QRect(x, y, height + words, height), text, size))
        x += height + words + gap
    return placed


def extent_of(placed: Sequence[Placed]) -> QRect:
    return QRect(0, 0, max(each.box.right() for each in placed) + 1, placed[-1].box.bottom() + 1) if placed else QRect()


def full_length(turns: Sequence[Turn], size: int) -> int:
    return extent_of(_placed(turns, range(len(turns)), size)).width()


def in_one_line(turns: Sequence[Turn], width: int, size: int) -> list[Placed]:
    """Whoever acts is named, and as many of those who follow as fit. Too many even for small faces overflow."""
    now = next((index for index, turn in enumerate(turns) if turn.chip.filled), 0)
    coming = [*range(now, len(turns)), *range(now)]
    placed = _placed(turns, coming[:1], size)
    while extent_of(placed).width() > width and placed[0].size - 1 >= size * _SMALLEST:
        placed = _placed(turns, coming[:1], placed[0].size - 1)
    for count in range(2, len(turns) + 1):
        fuller = _placed(turns, coming[:count], placed[0].size)
        if extent_of(fuller).width() > width:
            break
        placed = fuller
    return placed


def in_lines(turns: Sequence[Turn], width: int, height: int, size: int) -> list[Placed]:
    """With every name if that can be read, and else as faces, however small they have to be."""
    acting = [index for index, turn in enumerate(turns) if turn.chip.filled]
    for named, smallest in ((range(len(turns)), round(size * _SMALLEST)), (acting, 3)):
        for smaller in range(size, smallest - 1, -1):
            placed = _placed(turns, named, smaller, width)
            if extent_of(placed).height() <= height:
                return placed
    return placed


def paint_turn(painter: QPainter, placed: Placed, pictures: Pictures) -> None:
    (turn, box, text, size), chip = placed, placed.turn.chip
    shape, secret = QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), chip.tone == "secret"
    edge = ink(chip.tone if secret or chip.filled else "edge" if turn.waiting else "line")
    painter.setPen(QPen(edge, 1.5 if secret else 1, Qt.PenStyle.DashLine if secret else Qt.PenStyle.SolidLine))
    painter.setBrush(ink(chip.tone if chip.filled else "raised" if turn.waiting else "panel"))
    painter.drawRoundedRect(shape, shape.height() / 2, shape.height() / 2)
    face = QRectF(box.x(), box.y(), box.height(), box.height()).adjusted(2, 2, -2, -2)
    painter.save()
    painter.setOpacity(painter.opacity() * (1 if chip.filled or turn.waiting else 0.55))
    paint_face(painter, turn.face, face, pictures)
    painter.restore()
    painter.setFont(font(size))
    painter.setPen(ink("on_tone" if chip.filled else chip.tone))
    words = shape.adjusted(box.height() + size * 0.15, 0, 0, 0)
    shown = elided(metrics(size), text, size * _LONGEST_NAME)
    painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, shown)
    if chip.struck:
        painter.drawLine(box.left() + 2, box.center().y(), box.right() - 2, box.center().y())
    if turn.waiting and not chip.filled:
        paint_dot(painter, box, size)
