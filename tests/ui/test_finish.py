"""Legibility, finding things, and the map's own drawing."""

import math
import re
from itertools import combinations
from typing import get_args

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from covenant_desktop.presentation.chips import Tone
from covenant_desktop.ui.help.manual import docs_folder, guide_topics, rule_topics
from covenant_desktop.ui.widgets.theme import THEMES, apply_theme, theme_name
from rules_core.bids.kinds import KINDS
from rules_core.bids.modifiers import RALLY_LINES, TABLE_LINES, TOOL_LINES
from rules_core.model.outcome import Code
from tests.support.fm import PLAIN, sample_script, settle


def contrast(one, other):
    def luminance(colour):
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3])
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast_meets_wcag_aa(theme):
    surfaces = (theme.ground, theme.panel, theme.raised, theme.hover, theme.room)
    for tone in (getattr(theme, name) for name in get_args(Tone)):
        assert min(contrast(tone, surface) for surface in (*surfaces, theme.on_tone)) >= 4.5, tone
    assert min(contrast(theme.text, fill) for fill in (theme.friend, theme.foe, theme.thing)) >= 4.5
    assert min(contrast(theme.edge, surface) for surface in surfaces[:3]) >= 3


def tour(fm):
    """Opens each page of the right panel in turn."""
    yield
    for target in ("Kessa", "Mule"):
        fm.click(fm.token(target))
        yield
        fm.click("Edit")
        yield
    fm.desk.select([fm.card("Ines").id, fm.card("Kessa").id])
    yield
    for shelf in ("areas", "links", "maps", "plans"):
        fm.desk.select([next(iter(getattr(fm.table.state, shelf)))])
        yield
    for target in ("Oolu", "Core regulator", "Captain Marrow"):
        fm.drag(fm.handle("Ines"), fm.token(target))
        yield
    for action in ("bid.general", "card.new_character", "time.end_chapter"):
        fm.desk.actions.run(action)
        yield


@pytest.mark.parametrize("size", [(1366, 700), (910, 490)], ids=["1366x768", "1366x768 at 150%"])
def test_every_page_fits_the_window_and_names_its_controls(sit_down, size):
    fm = sit_down(sample_script(), size=size)
    for _ in tour(fm):
        settle()
        page = type(fm.page).__name__
        assert (fm.window.width(), fm.window.height()) == size, page
        assert fm.page.body.widget().width() <= fm.page.body.viewport().width(), page
        for widget in fm.window.findChildren(QWidget):
            control = isinstance(widget, QAbstractButton | QLineEdit | QComboBox | QPlainTextEdit)
            if control and widget.isVisible() and not isinstance(widget.parent(), QLineEdit):
                assert widget.accessibleName(), (page, widget)


def test_the_theme_is_switched_and_remembered(fm):
    try:
        fm.run("Light theme")
        assert fm.window.map.grab().toImage().pixelColor(2, 200).name() == THEMES["light"].ground
        assert fm.desk.settings.value("window/theme") == theme_name() == "light"
    finally:
        apply_theme("dark")


def test_the_palette_finds_cards_areas_and_actions(fm):
    fm.run("marrow")
    assert fm.desk.selection == (fm.card("Captain Marrow").id,)
    fm.run("gantry")
    assert fm.desk.selection == (fm.area("Gantry").id,)
    fm.run("next turn")
    assert fm.saved().clock.turn == 2


def test_a_heal_by_the_keyboard_alone(fm):
    fm.press("A")
    while (
        QApplication.activePopupWidget().activeAction() is None
        or "Tobiah" not in QApplication.activePopupWidget().activeAction().text()
    ):
        fm.press("Down")
    fm.press("Return")
    fm.type(40)
    for _ in range(3):
        fm.press("Tab")
    fm.press("Space")
    fm.press("Return")
    assert [fm.saved().card_named(name).free for name in ("Ines", "Tobiah")] == [260, 250]


def test_no_two_actions_share_a_shortcut(fm):
    keys = [
        key.toString()
        for menu in fm.window.findChildren(QWidget)
        for action in menu.actions()
        for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 30


def test_every_refusal_modifier_and_bid_has_its_rule():
    explained = {key for topic in rule_topics() for key in topic.keys}
    codes = set(get_args(Code)) - {"missing", "bad_value"}
    assert codes | {*TABLE_LINES, *TOOL_LINES, *RALLY_LINES, *KINDS, "trait", "stunt", "extra", "opposed"} <= explained


def test_a_refusal_and_a_modifier_link_to_the_reference(fm):
    fm.drag(fm.handle("Ines"), fm.token("Oolu"))
    fm.click("Why?")
    assert fm.top.list.currentItem().text() == "Reach"
    fm.fill("Search", "jury rig", then=None)
    assert "Healing and repairing" in [topic.title for topic in fm.top.shown]
    fm.top.close()
    fm.activate(fm.window)
    fm.click("The rule for Another species*")
    assert fm.top.list.currentItem().text() == "Advantages and disadvantages"


def test_the_guide_opens_and_its_links_and_pictures_exist(fm):
    fm.press("F1")
    assert fm.top.list.count() == len(guide_topics()) and "drag" in fm.top.page.toPlainText().lower()
    for page in (*docs_folder().glob("*.md"), docs_folder().parent / "README.md"):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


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
    fm_map.flashes.settle()
    patched = fm_map.grab().toImage()
    fm_map.repaint_all()
    assert differing_pixels(patched, fm_map.grab().toImage()) < 20
    fm.press("F")
    assert fm.token("Ines") == fitted
