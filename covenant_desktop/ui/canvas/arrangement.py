"""Where tokens stand within an area. They never overlap: a crowd shrinks instead."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF

from rules_core.model.areas import Outline, bounds
from rules_core.model.cards import Point

# In cells. A cell is one token wide, with its name beneath it.
RADIUS = 0.29
ROW = 1.12
_ABOVE, _BELOW = 0.36, 0.68
_NAME_STRIP = 0.34


@lru_cache(maxsize=4096)
def path_of(outline: Outline, holes: tuple[Outline, ...] = ()) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.OddEvenFill)
    for ring in (outline, *holes):
        path.addPolygon(QPolygonF([QPointF(*point) for point in ring]))
        path.closeSubpath()
    return path


def _stands(path: QPainterPath, x: float, y: float, cell: float) -> bool:
    reach = RADIUS * cell
    return all(path.contains(QPointF(x + dx * reach, y + dy * reach)) for dx in (-1, 1) for dy in (-1, 2.1))


def _slots(path: QPainterPath, cell: float, strip: float, wanted: int) -> tuple[list[Point], Point]:
    """A centred block of `wanted` slots if that fits, or else every slot that does; and the middle."""
    box = path.boundingRect()
    top, bottom = box.top() + strip + _ABOVE * cell, box.bottom() - _BELOW * cell
    middle = box.center().x(), (top + bottom) / 2
    columns, rows = int(box.width() / cell), math.floor((bottom - top) / (ROW * cell)) + 1

    def grid(across: int, down: int, pitch: float = 1) -> list[Point]:
        ys = [middle[1] + (r - (down - 1) / 2) * ROW * cell for r in range(down)]
        return [(middle[0] + (c - (across - 1) / 2) * cell * pitch, y) for y in ys for c in range(across)]

    if columns < 1 or columns * rows < max(1, wanted):
        return [], middle
    if wanted:
        down = math.ceil(wanted / columns)
        across = math.ceil(wanted / down)
        for pitch in (min(1.3, box.width() / cell / across), 1):  # roomier first, for long names
            block = grid(across, down, pitch)[:wanted]
            if all(_stands(path, x, y, cell) for x, y in block):
                return block, middle
    stride = max(1, int(math.sqrt(columns * rows / (400 + 8 * wanted))))  # a vast area needs only a sample
    return [slot for slot in grid(columns, rows)[::stride] if _stands(path, *slot, cell)], middle


def _apart(a: Point, b: Point, cell: float) -> bool:
    return abs(a[0] - b[0]) >= 0.85 * cell or abs(a[1] - b[1]) >= 0.98 * cell


def _around_spots(
    path: QPainterPath, cell: float, strip: float, spots: Sequence[Point | None], usual: list[Point]
) -> list[Point] | None:
    """Each token as near as may be to where it was dropped. None if the area is too full for that."""
    box, placed = path.boundingRect(), dict[int, Point]()
    for index in sorted(range(len(spots)), key=lambda index: spots[index] is None):
        spot = spots[index]
        x, y = usual[index] if spot is None else (box.x() + spot[0], box.y() + spot[1])
        x = min(max(x, box.left() + cell / 2), box.right() - cell / 2)
        y = min(max(y, box.top() + strip + _ABOVE * cell), box.bottom() - _BELOW * cell)

        def is_clear(point: Point) -> bool:
            return all(_apart(point, other, cell) for other in placed.values())

        if _stands(path, x, y, cell) and is_clear((x, y)):
            placed[index] = x, y
        elif clear := [slot for slot in (*usual, *_slots(path, cell, strip, 0)[0]) if is_clear(slot)]:
            placed[index] = min(clear, key=lambda slot: math.dist(slot, (x, y)))
        else:
            return None
    return [placed[index] for index in range(len(spots))]


@lru_cache(maxsize=2048)
def arrange(
    outline: Outline, holes: tuple[Outline, ...], cell: float, spots: tuple[Point | None, ...]
) -> tuple[float, list[Point]]:
    """The cell size, at most `cell`, and a centre for each token."""
    path = path_of(outline, holes)
    cell = min(cell, *bounds(outline)[2:])
    # The area's name keeps its room however the tokens shrink, but a corridor has none to spare.
    height = bounds(outline)[3]
    strip = _NAME_STRIP * cell if height > cell else 0
    for _ in range(80):
        slots, middle = _slots(path, cell, strip, len(spots))
        if len(slots) >= len(spots):
            nearest = sorted(slots, key=lambda slot: math.dist(slot, middle))[: len(spots)]
            usual = sorted(nearest, key=lambda slot: (slot[1], slot[0]))
            return cell, (_around_spots(path, cell, strip, spots, usual) if any(spots) else None) or usual
        cell *= 0.94
    return cell, [outline[0]] * len(spots)  # a sliver with no inside to speak of
