"""Six player characters and eight foes, on a laptop: the turn order and the card list."""

import gc

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from covenant_desktop.ui.player_screen.boards import clock_board, turns_within
from rules_core.model.commands import NextTurn
from rules_core.players.view import view_for
from tests.support.crowd import FOES, ORDER, PARTY, crowd_script
from tests.support.fm import settle
from tests.support.tables import state_from


def in_view(fm, name):
    cards = fm.window.cards.list
    box = cards.visualRect(cards.model().index(cards.index_of(fm.card(name).id), 0))
    return box.top() >= 0 and box.bottom() <= cards.viewport().height()


def test_every_turn_is_in_the_header_all_round_and_undo_gives_way(sit_down):
    fm = sit_down(crowd_script())
    header = fm.window.header
    for name in ORDER:
        chips = header.order.chips
        assert [each.turn.face.name for each in chips] == ORDER
        assert header.order.offset == 0 and all(header.order.rect().contains(each.box) for each in chips)
        assert [each.text for each in chips if each.turn.chip.filled] == [name]
        assert header.undo.text() == ""
        fm.press("N")
    fm.window.resize(2560, 900)
    settle()
    assert [each.text for each in header.order.chips] == ORDER
    assert header.undo.text().strip() == "Undo: Next turn"
    assert header.players.width() == header.players.sizeHint().width(), "spare room stretches no other button"


def test_a_face_with_no_name_is_dragged_like_any_turn(sit_down):
    fm = sit_down(crowd_script())
    strip = fm.window.header.order
    last, second = strip.chips[-1], strip.chips[1]
    assert last.text == ""
    fm.drag(strip.mapToGlobal(last.box.center()), strip.mapToGlobal(QPoint(second.box.left() + 2, 16)))
    assert fm.saved().clock.order[1] == (fm.card("Raider 6").id,)


def test_players_see_every_turn_by_name_or_in_less_room_by_face(loop):
    view = view_for(state_from(crowd_script()))
    for width, names in ((800, ORDER), (400, ["Mara"])):
        box = QRectF(460, 0, width, 74)
        placed = turns_within(box, clock_board(view).turns, 720 / 54)
        assert len(placed) == len(ORDER) and all(box.contains(QRectF(each.box)) for each in placed)
        assert [each.text for each in placed if each.text] == names


def test_of_a_very_long_order_players_see_whoever_acts_and_the_next_few(loop):
    characters = [{"name": f"Guard {n}", "discipline": 9} for n in range(50)]
    steps = [{"do": "start_scene"}, *[{"do": "next_turn"}] * 45]
    placed = turns_within(
        QRectF(0, 0, 900, 74), clock_board(view_for(state_from({"characters": characters, "steps": steps}))).turns, 13
    )
    assert [each.text for each in placed] == [f"Guard {n % 50}" for n in range(45, 55)]


def test_a_menu_leaves_nothing_behind(sit_down):
    fm, counts = sit_down(crowd_script()), []
    for _ in range(3):
        fm.right_click(fm.listed("Mara"))
        assert QApplication.activePopupWidget()
        fm.press("Escape")
        gc.collect()
        counts.append(sum(type(each) is QAction for each in gc.get_objects()))
    assert counts[1] == counts[2]


def test_a_crowd_is_listed_compactly_and_whole_until_the_fm_chooses(sit_down):
    fm = sit_down(crowd_script())
    assert all(in_view(fm, name) for name in (*PARTY, *FOES))
    fm.click(fm.listed("Sniper", "eye"))
    assert fm.saved().card_named("Sniper").hidden
    fm.drag(fm.listed("Mara", "handle"), fm.listed("Raider 1"))
    assert "Mara attacks Raider 1" in fm.words()
    fm.press("Escape")
    fm.click("Compact card list")
    assert not in_view(fm, "Raider 6") and in_view(fm, "Carbine 1")
    fm.close()
    assert not in_view(sit_down(crowd_script()), "Raider 6")


def test_the_list_follows_the_turn_but_not_under_the_hand_nor_for_a_player(sit_down):
    fm = sit_down(crowd_script())
    fm.press("Ctrl+Shift+L")
    for name in ORDER[1:5]:
        fm.press("N")
        assert in_view(fm, name)
    bar = fm.window.cards.list.verticalScrollBar()
    bar.setValue(bar.maximum())
    fm.table.campaign.do(NextTurn(), by="Ann")
    settle()
    assert fm.table.state.clock.active == (fm.card("Ines").id,) and bar.value() == bar.maximum()
    bar.setValue(0)
    fm.start_drag(fm.listed("Mara"), fm.floor("Reactor"))
    fm.table.do(NextTurn())
    assert fm.table.state.clock.active == (fm.card("Raider 3").id,) and bar.value() == 0
    fm.let_go(fm.floor("Reactor"))


def test_the_players_screen_marks_no_fallen_foe_as_yet_to_act():
    foes = [{"name": name, "discipline": 10, "side": "foes"} for name in ("Rat", "Bat")]
    steps = [{"do": "start_scene"}, {"do": "damage", "targets": ["Rat"], "amount": 10, "tier": "chapter"}]
    view = view_for(state_from({"characters": [{"name": "Ada", "discipline": 10}, *foes], "steps": steps}))
    assert [turn.waiting for turn in clock_board(view).turns[1:]] == [False, True]
