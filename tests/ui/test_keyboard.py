"""The palette, shortcuts, and play without a mouse."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from tests.support.fm import turn_of


def test_the_palette_finds_cards_areas_and_actions(fm):
    fm.run("marrow")
    assert fm.desk.selection == (fm.card("Captain Marrow").id,)
    fm.run("gantry")
    assert fm.desk.selection == (fm.area("Gantry").id,)
    fm.run("next turn")
    assert turn_of(fm.saved()) == 2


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


@pytest.mark.parametrize(("start", "key"), [("Home", "PgDown"), ("End", "PgUp")])
def test_a_page_key_moves_on_from_every_card_though_it_meets_a_heading(fm, start, key):
    fm.press("Ctrl+L")
    cards = [row.card.id for row in fm.window.cards.list.rows if row.card]
    cards = cards if start == "Home" else cards[::-1]
    fm.press(start)
    assert fm.desk.selection == (cards[0],)
    for place, card in enumerate(cards[:-1]):
        fm.desk.select([card])
        fm.press(key)
        assert cards.index(fm.desk.selection[0]) > place


def test_the_first_arrow_selects_the_first_card_and_shift_takes_a_run_of_cards(fm):
    def after(*keys):
        for key in keys:
            fm.press(key)
        return [card.name for card in fm.desk.selected_cards()]

    assert after("Ctrl+L", "Down") == ["Ines"]
    assert after("Down", "Down", "Shift+Down", "Shift+Down", "Shift+Up") == ["Tobiah", "Arc welder"]
    assert after("Shift+Home") == ["Tobiah", "Trauma kit", "Ines"]
