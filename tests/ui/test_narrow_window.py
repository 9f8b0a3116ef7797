"""Tests that no button is cut in a window as narrow as a small laptop's at 125% scaling."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from rules_core.prepare.commands import Edit
from tests.support.fm import sample_script


@pytest.mark.parametrize("name", ["The Lantern", "The lower decks of the Lantern"])
def test_a_narrow_window_cuts_no_button_over_the_map(fm, qtbot, name):
    fm.table.do(Edit(replace(fm.table.state.maps[fm.desk.map_id], name=name)))
    chooser, switch = fm.named("Maps"), fm.named("Play on the stage")
    for width in (1024, 1093, 1200, 1366):
        fm.window.resize(width, 640)
        qtbot.waitUntil(lambda width=width: fm.window.width() == width)
        qtbot.wait(1)
        assert chooser.text().strip().startswith("The")
        assert all(each.width() >= each.sizeHint().width() for each in (chooser, switch) if each.isVisible())
    assert switch.isVisible()


def test_opening_the_log_neither_widens_a_narrow_window_nor_cuts_the_cards_buttons(sit_down, qtbot):
    fm = sit_down(sample_script(), size=(1093, 650))
    fm.click("Timeline and log")
    qtbot.wait(1)
    buttons = fm.window.cards.findChildren(QPushButton)
    assert fm.window.width() == 1093
    assert buttons and all(each.width() >= each.sizeHint().width() for each in buttons if each.isVisible())
