"""The Lantern from outside. Only the FM sees this: players get each area's own floor."""

from random import Random

from tests.support.art.pen import Pen, fade

_HULL = (
    (10.4, -0.9), (32.4, -0.9), (38, 4.6), (38, 8.2), (40.6, 9), (45.2, 12), (45.2, 15.5), (42, 18), (42, 23.9),
    (37.4, 28.4), (5.6, 28.4), (2.1, 24.9), (2.1, 19.2), (-0.9, 15.8), (-0.9, 10.7), (1.6, 7.6), (7.1, 7.6), (7.1, 2.5),
)  # fmt: skip
_DARK, _STEEL, _PAINT = "#0b111a", "#566579", "#d9772f"
# Across and down, through the wall. The False hold has none: its door is a secret.
_PASSAGES = (
    (16, 7.5, 2, 2.5), (25.3, 7.5, 2.4, 2.5), (33.5, 7.5, 2, 2.5), (10, 12.5, 2.5, 2), (29.5, 12.5, 2.5, 2),
    (19, 17, 3.5, 2.5), (5.5, 18, 2, 2.5), (11, 23, 2.5, 2),
)  # fmt: skip


def _flame(pen: Pen, x: float, y: float, length: float, half: float, colours: tuple[str, str]) -> None:
    for colour, share in zip(colours, (1, 0.55), strict=True):
        side = [(x + length * share * along, half * share * out) for along, out in ((0, 1), (0.4, 0.8), (1, 0))]
        pen.shape([*((a, y - b) for a, b in side), *((a, y + b) for a, b in reversed(side))], colour)


def _engine(pen: Pen, x: float, y: float, half: float, lit: bool) -> None:
    if lit:
        _flame(pen, x - 0.9, y, -2 - x, half * 0.8, ("#3f9fe0", "#9fe2ff"))
    bell = [(x + 0.3, y - half * 0.6), (x - 0.9, y - half), (x - 0.9, y + half), (x + 0.3, y + half * 0.6)]
    pen.shape(bell, fade((0, y - half), (0, y + half), "#7d8da1", "#39465a", "#1b2431"), _DARK)
    pen.line([(x - 0.9, y - half * 0.85), (x - 0.9, y + half * 0.85)], "#c9f1ff" if lit else "#a8502a", 0.16)


def _nacelle(pen: Pen) -> None:
    pen.box(3.4, 5.5, 2.6, 2.6, "#222c3a", _DARK)
    _engine(pen, 0.2, 4.4, 1.3, lit=True)
    body = [(0.3, 3), (1.2, 2.5), (7.6, 2.5), (7.6, 6.3), (1.2, 6.3), (0.3, 5.8)]
    pen.shape(body, fade((0, 2.5), (0, 6.3), "#8494a8", _STEEL, "#273242"), _DARK, 0.1)
    pen.box(5.2, 2.55, 0.8, 3.7, _PAINT, r=0)
    pen.box(6.15, 2.55, 0.25, 3.7, "#e6dccb", r=0)
    for index in range(6):
        pen.box(1.4 + index * 0.58, 3.4, 0.3, 2, "#182130", r=0.12)


def _boarding_pod(pen: Pen) -> None:
    """How the scavengers came in."""
    with pen.at(35.1, 1.9, -45):
        pen.box(0, -0.6, 1.8, 1.2, "#2b2f38", _DARK)
        for x in (0.45, 0.85, 1.25):
            pen.line([(x, -0.6), (x, 0.6)], "#69727f")
    with pen.at(36.1, 1.1, 6):
        for side in (-1, 1):
            pen.shape([(2.8, side * 0.9), (4.8, side * 1.9), (5.7, side * 1.9), (5.1, side * 0.7)], "#5c2a28", _DARK)
            _flame(pen, 5.9, side * 0.45, 1.2, 0.28, ("#d9772f", "#ffc477"))
            pen.box(5, side * 0.45 - 0.3, 0.9, 0.6, "#39465a", _DARK)
        body = [(-0.2, -0.5), (1, -1.1), (5.2, -0.95), (5.2, 0.95), (1, 1.1), (-0.2, 0.5)]
        pen.shape(body, fade((0, -1.1), (0, 1.1), "#c4584a", "#6f2c2a"), _DARK, 0.1)
        pen.shape([(0.5, -0.35), (1.6, -0.6), (1.6, 0.6), (0.5, 0.35)], "#ffd58a", _DARK)
        pen.box(2.4, -0.9, 1.1, 0.8, "#8d8f8c", _DARK)
        pen.box(3.4, 0.15, 1.3, 0.6, "#4a2322", _DARK)


def _plating(pen: Pen) -> None:
    random = Random(4)
    for row in range(-1, 20):
        x = -2 - random.random() * 2
        while x < 46:
            width = random.choice((1.6, 2.4, 3.2))
            pen.box(x, row * 1.5, width, 1.5, random.choice(("#08ffffff", "#12ffffff", "#18000000")), "#40070b12", 0)
            x += width
    for left, right, y in ((11, 15.4, 8.5), (13, 18.4, 18), (27, 40.5, 18.4)):
        for down, colour in ((0, "#35505c"), (0.5, "#3a475a")):
            pen.line([(left, y + down), (right, y + down)], _DARK, 0.34)
            pen.line([(left, y + down), (right, y + down)], colour, 0.2)
        for x in (left + 0.6, right - 0.9):
            pen.box(x, y - 0.3, 0.35, 1.1, "#303c4e", _DARK)
    pen.shape(_HULL, None, _DARK, 1.15)
    pen.shape(_HULL, None, "#66778c", 0.9)
    for run in (((12, -0.9), (20, -0.9)), ((15, 28.4), (27, 28.4)), ((40.6, 9), (45.2, 12), (45.2, 15.5), (42, 18))):
        pen.line(run, _PAINT, 0.9)


def draw_hull(pen: Pen) -> None:
    _engine(pen, -1, 11.9, 1.15, lit=True)
    _engine(pen, -1, 14.6, 1.15, lit=True)
    _engine(pen, 1.9, 22.2, 1.5, lit=False)
    _nacelle(pen)
    _boarding_pod(pen)
    pen.shape(_HULL, fade((0, 0), (0, 28), "#232e3e", "#161e2a"))
    with pen.within(_HULL):
        _plating(pen)
    pen.shape(_HULL, None, _DARK, 0.12)
    for x, y, width, height in _PASSAGES:
        pen.box(x, y, width, height, "#2f3d50", _DARK, 0)
    for x, y, colour in ((10.5, -0.68, "#ff6a5e"), (5.7, 28.18, "#5dffb0")):
        pen.disc(x, y, 0.2, colour, _DARK)
