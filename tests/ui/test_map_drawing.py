"""Tokens in their areas, and panning and zooming the map."""

import math
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.support.fm import PLAIN


@pytest.mark.parametrize(
    "outline", [[[0, 0], [10, 0], [10, 7], [0, 7]], [[0, 0], [12, 0], [12, 3], [3, 3], [3, 12], [0, 12]]]
)
def test_a_crowd_stays_inside_its_area_and_never_overlaps(sit_down, outline):
    crowd = [
        {"name": f"Guard {n}", "discipline": 9, "area": "Pit", "spot": [1, 1] if n % 3 else None} for n in range(40)
    ]
    fm = sit_down({"areas": [{"name": "Pit", "outline": outline}], "characters": crowd})
    (room,) = fm.window.map.scene.rooms.values()
    assert all(room.path.contains(QPointF(token.x, token.y)) for token in room.tokens)
    assert all(math.dist((a.x, a.y), (b.x, b.y)) > 2 * a.radius for a, b in combinations(room.tokens, 2))
    assert room.tokens[0].pixels(fm.window.map.view.m11()) >= 12, "big enough for initials"


def differing_pixels(one, other):
    def far_apart(x, y):
        return abs(one.pixelColor(x, y).lightness() - other.pixelColor(x, y).lightness()) > 40

    return sum(far_apart(x, y) for x in range(0, one.width(), 2) for y in range(0, one.height(), 2))


def test_pan_zoom_and_fit_leave_the_picture_that_a_full_repaint_gives(fm, qtbot):
    fm_map, fitted = fm.window.map, fm.token("Ines")
    at = QPointF(fm_map.mapFromGlobal(fitted))
    wheel = QWheelEvent(
        at, at, QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    zoom = fm_map.view.m11()
    QApplication.sendEvent(fm_map, wheel)
    assert fm_map.view.m11() > zoom * 1.5 and (fm.token("Ines") - fitted).manhattanLength() <= 2
    qtbot.waitUntil(lambda: fm_map.is_sharp)
    start = fm.floor("Spine")
    fm.drag(start, start + QPoint(130, -70))
    assert (fm.token("Ines") - fitted - QPoint(130, -70)).manhattanLength() <= 2
    fm.click(fm.token("Kessa"))
    fm.click("50")
    fm.press("Return")
    fm_map.flashes.settle()
    patched = fm_map.grab().toImage()
    fm_map.repaint_all()
    assert differing_pixels(patched, fm_map.grab().toImage()) < 20
    fm.press("F")
    assert fm.token("Ines") == fitted


def test_an_only_area_says_that_there_is_nothing_to_link_it_to(sit_down):
    fm = sit_down({})
    fm.press("Ctrl+Shift+A")
    fm.click("Link to…")
    entries = [(each.text(), each.isEnabled()) for each in QApplication.activePopupWidget().actions() if each.text()]
    assert entries == [("Nothing to choose from yet", False)]
