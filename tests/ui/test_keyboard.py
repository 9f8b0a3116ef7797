"""The palette, shortcuts, and play without a mouse."""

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
