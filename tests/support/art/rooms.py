"""The Lantern's floors. Furniture keeps to the walls, clear of the names at the top and the tokens in the middle.

Players see these, so none hints at a secret: the Reactor shows no leak, and the Cargo bay no door.
"""

from collections.abc import Callable
from random import Random

from tests.support.art.pen import Pen, Points, fade

_DARK, _METAL, _SCREEN = "#0b111a", "#4d5c70", "#6fd6ff"


def _console(pen: Pen, x: float, y: float, width: float, colour: str = _SCREEN, degrees: float = 0) -> None:
    with pen.at(x, y, degrees):
        pen.glow(0, 0, width * 0.9, colour, 0.25)
        pen.block(-width / 2, -0.4, width, 0.8, "#222c3b")
        pen.box(-width / 2 + 0.15, -0.24, width * 0.55, 0.48, colour, r=0.05)
        for row, share in ((-0.09, 0.42), (0.09, 0.28)):
            pen.line([(-width / 2 + 0.28, row), (-width / 2 + 0.15 + width * share, row)], "#900b111a", 0.06)
        for index, lamp in enumerate(("#f5b84b", "#5dffb0")):
            pen.disc(width / 2 - 0.24, index * 0.28 - 0.14, 0.07, lamp)


def _crate(pen: Pen, x: float, y: float, size: float, colour: str, degrees: float = 0) -> None:
    with pen.at(x, y, degrees):
        half, inner = size / 2, size / 2 - 0.2
        pen.block(-half, -half, size, size, colour)
        pen.box(-inner, -inner, inner * 2, inner * 2, "#28000000", "#50000000", 0.04)
        for side in (-1, 1):
            pen.line([(-inner, side * inner), (inner, -side * inner)], "#38ffffff", 0.09)


def _drum(pen: Pen, x: float, y: float, colour: str) -> None:
    pen.disc(x + 0.1, y + 0.14, 0.48, "#60040810")
    pen.disc(x, y, 0.48, colour, _DARK)
    pen.disc(x, y, 0.32, "#20ffffff", "#50000000")
    pen.disc(x + 0.12, y - 0.1, 0.07, _DARK)


def _pipe(pen: Pen, run: Points, colour: str) -> None:
    for ink, width in ((_DARK, 0.44), (colour, 0.32), ("#38ffffff", 0.08)):
        pen.line(run, ink, width)


def _reactor(pen: Pen) -> None:
    for y in (12, 14.6):
        _pipe(pen, [(-0.2, y), (2, y)], "#9a6238")
    for x in (2.9, 8.7):
        _pipe(pen, [(x, 18), (x, 16.6), (5 + (x - 5) * 0.5, 15.2)], _METAL)
    pen.glow(5, 13.3, 6.4, "#ff8a3a", 0.62)
    pen.disc(5, 13.3, 3.25, "#241c1c", _DARK, 0.12)
    pen.disc(5, 13.3, 2.75, None, "#d9772f", 0.42)
    pen.disc(5, 13.3, 2.75, None, "#ffc477", 0.12)
    pen.glow(5, 13.3, 2.6, "#ff8a3a", 0.5)
    for degrees in range(15, 360, 30):
        with pen.at(5, 13.3, degrees):
            pen.box(2.3, -0.24, 1.15, 0.48, "#54463f", _DARK)
    pen.hazard(9.5, 12.4, 0.5, 2.2)


def _med_bay(pen: Pen) -> None:
    pen.glow(15, 4, 6, "#b5fff0", 0.28)
    pen.disc(14.2, 4.5, 1.7, None, "#30ffffff", 0.12)
    for degrees in range(0, 360, 90):
        with pen.at(14.2, 4.5, degrees):
            pen.shape([(0, 0), (-0.35, -0.35), (-0.35, -1.1), (0.35, -1.1), (0.35, -0.35)], "#38ffffff")
    for y, blanket in ((2.1, "#3f9c96"), (3.9, "#3f9c96"), (5.7, "#b25a55")):
        pen.block(18.3, y, 2.9, 1.3, "#b9c9cf", 0.25)
        pen.box(18.42, y + 0.12, 1.8, 1.06, blanket, r=0.15)
        pen.box(20.4, y + 0.25, 0.62, 0.8, "#eef5f6", r=0.2)
    for x in (8.3, 9.5, 10.7):
        pen.block(x, 6.35, 1.1, 0.85, "#93a9b1")
        pen.line([(x + 0.35, 6.8), (x + 0.75, 6.8)], "#1f8a6b", 0.12)
        pen.line([(x + 0.55, 6.6), (x + 0.55, 7)], "#1f8a6b", 0.12)
    pen.glow(9.5, 4.3, 2, "#6fffe0", 0.5)
    pen.disc(9.5, 4.3, 1, "#22343d", _DARK)
    pen.disc(9.5, 4.3, 0.74, fade((9, 3.6), (10, 5), "#c5fff3", "#2fa99c"), _METAL, 0.1)
    _console(pen, 13.6, 6.9, 1.9, "#6fffe0")


def _gallery(pen: Pen) -> None:
    pen.glow(33.5, 2, 7.5, "#8f9bff", 0.42)
    with pen.at(32, 0, 45):
        pen.box(-0.3, 0, 7.7, 1.05, fade((0, 0), (7, 0), "#0a0e2a", "#3a2f80", "#0a0e2a"), "#8ea2c8", 0)
        random = Random(2)
        for _ in range(46):
            pen.disc(random.uniform(0, 7), random.uniform(0.15, 0.95), random.choice((0.025, 0.03, 0.055)), "#ffffff")
        for x in (1.4, 2.7, 4.4, 5.7):
            pen.line([(x, 0), (x, 1.05)], "#8ea2c8", 0.1)
        pen.glow(3.55, 0.5, 1.6, "#ff9a4d", 0.8)  # where the scavengers cut through
        pen.disc(3.55, 0.35, 0.62, "#140d0c", "#ffb566", 0.12)
    pen.box(24.6, 2.4, 8, 3.9, "#22201a4a", "#28c9c2ff", 0.5)
    for x in (28.6, 30.9):
        pen.block(x, 6.6, 2, 0.62, "#574a78", 0.25)
    for x, y in ((24.3, 6.7), (36.1, 6.7)):
        pen.disc(x, y, 0.5, "#6b5445", _DARK)
        for degrees in range(0, 360, 51):
            with pen.at(x, y, degrees):
                pen.shape([(0, 0), (0.4, -0.17), (0.78, 0), (0.4, 0.17)], "#5fa66b", "#24452e", 0.03)
    pen.line([(25.4, 7.3), (27.6, 7.3)], "#a5e3ff", 0.16)


def _spine(pen: Pen) -> None:
    pen.box(12.5, 12.2, 17, 2.8, "#30060a12", r=0)
    for index in range(8):
        x = 13.3 + index * 2.2
        pen.line([(x, 13.1), (x + 0.5, 13.6), (x, 14.1)], "#16ffffff", 0.22)
        for y in (12.2, 15):
            pen.glow(x + 0.2, y, 0.9, _SCREEN, 0.14)
            pen.line([(x - 0.35, y), (x + 0.75, y)], "#606fd6ff", 0.08)
    for x in (14.6, 18.6, 23, 28.3):
        pen.shape([(x - 0.45, 17), (x - 0.25, 16.2), (x + 0.25, 16.2), (x + 0.45, 17)], _METAL, _DARK)
    for x in (19.6, 23, 28.3):
        pen.shape([(x - 0.45, 10), (x - 0.25, 10.8), (x + 0.25, 10.8), (x + 0.45, 10)], _METAL, _DARK)
    _console(pen, 21.3, 10.6, 1.8)
    pen.glow(12.9, 13.5, 3.4, "#ff4d42", 0.45)
    pen.hazard(12.5, 12.4, 0.5, 2.2)
    pen.line([(25.4, 10.2), (27.6, 10.2)], "#a5e3ff", 0.16)


def _bridge(pen: Pen) -> None:
    pen.glow(42, 13.75, 7, "#4db8ff", 0.45)
    glass = [(39.9, 10.25), (43.7, 12.75), (43.7, 14.75), (39.9, 17.25)]
    pen.line(glass, "#0a1230", 0.85)
    pen.line(glass, "#9fe2ff", 0.14)
    for radius, ink in ((2.7, "#406fd6ff"), (2.3, "#206fd6ff")):
        pen.disc(37.4, 13.9, radius, "#14060a12", ink, 0.08)
    for x, y, degrees in ((41.1, 12.05, 33), (42.65, 13.75, 90), (41.1, 15.45, -33)):
        _console(pen, x, y, 1.75, degrees=degrees)
    pen.block(40.8, 13.3, 0.9, 0.9, "#9c5a34", 0.3)
    for x in (33.4, 35.5):
        _console(pen, x, 16.85, 1.9, "#f5c56b")
    pen.block(32.25, 14.9, 0.7, 1.3, _METAL)


def _gantry(pen: Pen) -> None:
    pen.box(3, 20.5, 8, 7, "#111822", r=0)
    pen.glow(7, 26.5, 5, "#f5b84b", 0.28)
    for y, colour in ((25.9, "#7d5636"), (26.6, "#3c6a76")):
        _pipe(pen, [(3, y), (11, y)], colour)
    for x, y, width, height in ((5.2, 20.5, 3.6, 7), (3, 22.4, 8, 3)):
        pen.box(x - 0.06, y - 0.06, width + 0.12, height + 0.12, None, "#d2a23c", 0)
    for x, y, width, height in ((5.2, 20.5, 3.6, 7), (3, 22.4, 8, 3)):
        pen.box(x, y, width, height, "#3d4650", r=0)
        for step in range(int(height / 0.3)):
            pen.line([(x + 0.1, y + 0.15 + step * 0.3), (x + width - 0.1, y + 0.15 + step * 0.3)], "#343c47", 0.08)
    pen.hazard(10.55, 23, 0.45, 2)


def _cargo_bay(pen: Pen) -> None:
    pen.glow(20.5, 23.5, 7.5, "#ffd9a0", 0.25)
    for x, across in ((16.2, 1), (25.2, -1)):
        for y, down in ((21.7, 1), (26.5, -1)):
            pen.line([(x + across * 1.2, y), (x, y), (x, y + down)], "#50d2a23c", 0.14)
    pen.hazard(16.5, 27.05, 8.4, 0.45)
    for y, colour in ((20.6, "#3f7f88"), (22.4, "#b0672f"), (24.2, "#66738a")):
        _crate(pen, 26.9, y, 1.65, colour)
    _crate(pen, 26.7, 26.3, 1.3, "#8a7a45", 24)
    _crate(pen, 14.6, 26.4, 1.55, "#b0672f")
    for x, y, colour in ((14.3, 21.8, "#3f7f88"), (15.2, 22.2, "#a8453c")):
        _drum(pen, x, y, colour)


def _false_hold(pen: Pen) -> None:
    pen.glow(38.6, 22.4, 5, "#ffc46b", 0.5)
    with pen.at(31.1, 26, -3):
        pen.block(0, 0, 2.7, 1.1, "#6a7a58", 0.35)
        pen.box(0.15, 0.18, 0.65, 0.74, "#cfc8b4", r=0.2)
    _crate(pen, 40, 21, 1.3, "#66738a")
    _crate(pen, 39.9, 22.5, 1.1, "#8a7a45", 14)
    pen.block(36.6, 25.3, 0.95, 0.65, "#f0782a")  # the flight recorder
    pen.line([(37.07, 25.4), (37.07, 25.87)], "#ffffff", 0.14)
    pen.disc(38.6, 22.4, 0.22, "#fff1c9", "#8a5a34")


# Each with its floor's colour.
ROOMS: dict[str, tuple[str, Callable[[Pen], None]]] = {
    "Reactor": ("#3a2c2c", _reactor),
    "Med bay": ("#2c5058", _med_bay),
    "Gallery": ("#33365a", _gallery),
    "Spine": ("#314156", _spine),
    "Bridge": ("#233b58", _bridge),
    "Gantry": ("#2a323c", _gantry),
    "Cargo bay": ("#423f3c", _cargo_bay),
    "False hold": ("#2c2a30", _false_hold),
}


def draw_room(pen: Pen, name: str, outline: Points) -> None:
    floor, furnish = ROOMS[name]
    random, (left, top) = Random(name), map(min, zip(*outline, strict=True))
    pen.shape(outline, None, _DARK, 0.5)
    with pen.within(outline):
        pen.shape(outline, floor)
        for across in range(12):
            for down in range(7):
                wear = random.choice(("#00000000", "#07ffffff", "#10000000"))
                pen.box(left + across * 1.5, top + down * 1.5, 1.5, 1.5, wear, "#22060a12", 0)
        for width in (1.5, 1, 0.55):  # the walls' shadow
            pen.shape(outline, None, "#1c03060c", width)
        furnish(pen)
