"""Preparing and playing in one window: no drag, form or title gives away what the FM did not mean to."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QListView

from covenant_desktop.controller.players.audience import Audience
from rules_core.model.areas import rectangle
from rules_core.model.cards import Place
from rules_core.players.view import view_for
from tests.support.tables import state_from


def fort(**more):
    return {
        "areas": [
            {"name": "Dock", "outline": rectangle(0, 0, 6, 6)},
            {"name": "Lair", "outline": rectangle(6, 0, 6, 6), "unexplored": True},
            {"name": "Hall", "outline": rectangle(0, 6, 6, 6)},
            {"name": "Exit", "outline": rectangle(6, 6, 6, 6)},
        ],
        "links": [
            {"a": a, "b": b} for a, b in (("Dock", "Lair"), ("Lair", "Exit"), ("Dock", "Hall"), ("Hall", "Exit"))
        ],
        "characters": [
            {"name": "Ada", "discipline": 300, "area": "Dock"},
            {"name": "Sneak", "discipline": 300, "area": "Hall", "side": "foes", "hidden": True},
            {"name": "Captain", "discipline": 300, "area": "Hall", "side": "foes"},
        ],
        "maps": ["Fort"],
        "scenes": [{"title": "Dee's betrayal", "map": "Fort", "cast": ["Ada"]}],
    } | more


def seen_by_players(fm):
    audience = Audience(fm.table.campaign)
    return audience.view(), audience.log()


def select_the_plan(fm):
    fm.press("Escape")
    fm.press("Escape")
    fm.click("Notes tab")
    fm.click(fm.named("Dee's betrayal", fm.window.notes))
    fm.click("Cards tab")


def add_a_character(fm):
    fm.press("Ctrl+Shift+N")
    fm.type("Bo")
    fm.press("Return")
    assert fm.card("Bo")


def leave_a_form_by_selecting(fm):
    fm.press("Ctrl+Shift+I")
    fm.click(fm.token("Ada"))


def leave_a_form_by_its_shortcut(fm):
    fm.click(fm.token("Ada"))
    fm.press("C")
    fm.press("Ctrl+E")


@pytest.mark.parametrize("before", [add_a_character, leave_a_form_by_selecting, leave_a_form_by_its_shortcut])
def test_however_a_form_closed_a_drag_in_a_plan_is_a_starting_place(sit_down, before):
    fm = sit_down(fort())
    before(fm)
    assert fm.desk.task is None
    seen = seen_by_players(fm)
    select_the_plan(fm)
    fm.drag(fm.token("Ada"), fm.floor("Lair"))
    (plan,) = fm.saved().plans.values()
    assert plan.cast[0].start.area == fm.area("Lair").id
    assert seen_by_players(fm) == seen


@pytest.mark.parametrize(("name", "hidden"), [("Captain", False), ("Ada", True)])
def test_what_is_dragged_from_the_library_into_a_plan_waits_for_its_scene(sit_down, name, hidden):
    """Players see the party even off the map, so a newcomer to it has to be hidden."""
    fm = sit_down(fort(steps=[{"do": "start_scene"}]))
    fm.click(fm.token(name))
    fm.press("Ctrl+Shift+B")
    seen = seen_by_players(fm)
    select_the_plan(fm)
    fm.press("Ctrl+B")
    fm.type(name)
    entries = fm.page.findChild(QListView)
    fm.drag(entries.viewport().mapToGlobal(QPoint(60, 14)), fm.floor("Exit"))
    (plan,) = fm.saved().plans.values()
    assert (plan.cast[1].who, plan.cast[1].start.area) == (fm.card(f"{name} 2").id, fm.area("Exit").id)
    assert fm.token(f"{name} 2") and seen_by_players(fm) == seen
    assert fm.card(f"{name} 2").hidden == fm.table.undo_label().endswith(", hidden") == hidden


def test_a_plan_stays_open_while_its_cards_are_made_and_looked_at(sit_down):
    fm = sit_down(fort())
    seen = seen_by_players(fm)
    select_the_plan(fm)
    add_a_character(fm)
    fm.drag(fm.listed("Bo"), fm.floor("Exit"))
    fm.click(fm.listed("Captain"))
    fm.drag(fm.listed("Captain"), fm.floor("Dock"))
    fm.click(fm.token("Ada"))
    fm.press("M")
    fm.choose("Start in", "Lair")
    state = fm.saved()
    (plan,) = state.plans.values()
    starts = {state.cards[member.who].name: state.areas[member.start.area].name for member in plan.cast}
    assert starts == {"Ada": "Lair", "Bo": "Exit", "Captain": "Dock"} and seen_by_players(fm) == seen
    fm.press("Escape")
    assert fm.desk.selection == (plan.id,)
    fm.press("Escape")
    assert (fm.desk.selection, fm.desk.staging) == ((), None)


def test_the_form_says_whose_side_it_adds_to_and_a_foe_dragged_into_the_fight_gets_a_turn(sit_down):
    fm = sit_down(fort(steps=[{"do": "start_scene"}]))
    for name, button in (("Bo", "Add to the party"), ("Cy", "Add as a foe")):
        fm.press("Ctrl+Shift+N")
        fm.type(name)
        fm.click(button)
    assert (fm.card("Bo").side, len(fm.card("Bo").ties), fm.card("Cy").side) == ("party", 3, "foes")
    assert fm.card("Cy").id not in fm.table.state.clock.in_order
    fm.drag(fm.token("Cy"), fm.floor("Exit"))
    assert fm.table.state.clock.in_order[-1] == fm.card("Cy").id


def test_a_plans_panel_never_stands_beside_the_live_table(sit_down):
    fm = sit_down(fort(scenes=[{"title": "Dee's betrayal", "cast": ["Ada"]}]))
    select_the_plan(fm)
    assert fm.desk.staging and list(fm.window.map.scene.tokens) == [fm.card("Ada").id]
    fm.click("Maps")
    fm.choose("Fort  ·  in play")
    assert (fm.desk.selection, fm.desk.staging) == ((), None)


def test_four_dropped_on_one_spot_stand_in_the_room(sit_down):
    names = ["Ada", "Bo", "Cy", "Di"]
    characters = [{"name": name, "discipline": 300, "area": "Dock"} for name in names]
    fm = sit_down(fort(characters=characters, scenes=[{"title": "Dee's betrayal", "map": "Fort", "cast": names}]))
    select_the_plan(fm)
    spot = fm.square(9, 9)
    for name in names:
        fm.drag(fm.token(name), spot)
    (plan,) = fm.saved().plans.values()
    assert [(member.start.area, member.start.holder) for member in plan.cast] == [(fm.area("Exit").id, None)] * 4
    fm.press("Escape")
    fm.drag(fm.token("Ada"), fm.token("Bo"))
    assert fm.card("Ada").place.holder is None
    fm.drag(fm.token("Ada"), fm.listed("Bo"))
    assert fm.card("Ada").place == Place(holder=fm.card("Bo").id)


@pytest.mark.parametrize("public", ["", "A quiet drink"])
def test_a_plans_name_stays_private_and_starting_it_shows_the_turn(sit_down, public):
    fm = sit_down(fort())
    select_the_plan(fm)
    fm.fill("Title for the players", public)
    fm.click(fm.window.header.planned)
    view, log = seen_by_players(fm)
    assert view.scene_title == public and "betrayal" not in f"{view} {log}"
    assert "Dee's betrayal" in fm.last_lines()[1]
    assert fm.desk.selection == () and fm.page.whose.isVisible()


def test_a_route_keeps_to_explored_areas_and_says_when_it_will_reveal_one(sit_down):
    fm = sit_down(fort(steps=[{"do": "start_scene"}]))
    fm.start_drag(fm.token("Ada"), fm.floor("Lair"))
    assert fm.window.drags.outcome.label == "Move Ada to Lair: costs 11 · reveals Lair"
    fm.move_to(fm.floor("Exit"))
    assert fm.window.drags.outcome.label == "Move Ada to Exit: 2 areas, costs 22"
    fm.let_go(fm.floor("Exit"))
    assert fm.area("Lair").unexplored and fm.table.state.whereabouts(fm.card("Ada").id) == "Exit"
    fm.press("N")
    fm.start_drag(fm.token("Ada"), fm.floor("Lair"))
    assert fm.window.drags.outcome.label == "Place Ada in Lair, for nothing · reveals Lair"
    fm.press("Escape")


def test_a_ping_is_on_its_token_and_never_on_a_secret(sit_down):
    script = fort()
    script["areas"].append({"name": "Closet", "outline": rectangle(8, 8, 2, 2), "hidden": True})
    fm = sit_down(script)
    fm.press("F2")
    fm.activate(fm.window)
    screen = fm.window.players.screen
    for secret in (fm.card("Sneak"), fm.area("Closet")):
        fm.desk.select([secret.id])
        fm.press("I")
        assert screen.map.ripples.ping is None and "cannot see that" in fm.window.map_pane.toast.text.text()
    fm.click(fm.token("Captain"))
    fm.press("I")
    for canvas in (fm.window.map, screen.map):
        captain = next(token for token in canvas.scene.tokens.values() if token.look.name == "Captain")
        assert canvas.ripples.spot == (captain.x, captain.y)
    fm.press("H")
    assert screen.map.ripples.spot is None


def test_an_attacker_who_is_hidden_leaves_the_players_screen(fm):
    fm.press("F2")
    fm.activate(fm.window)
    board = fm.window.players.screen.showdown
    fm.drag(fm.handle("Scavenger 2"), fm.token("Kessa"))
    fm.type(12)
    fm.click("Lock")
    assert board.isVisible()
    fm.click(fm.listed("Scavenger 2", "eye"))
    assert fm.card("Scavenger 2").hidden and not board.isVisible()
    fm.click(fm.listed("Scavenger 2", "eye"))
    assert board.isVisible()


def with_next_weeks_foes(*steps):
    script = fort(maps=["Fort", "Moon"], steps=list(steps))
    script["areas"].append({"name": "Crater", "map": "Moon"})
    script["characters"] += [
        {"name": "Moon king", "discipline": 90, "side": "foes", "area": "Crater"},
        {"name": "Pedlar", "discipline": 90, "side": "folk"},
    ]
    return script


def test_a_scripts_scene_leaves_out_only_the_outsiders_of_other_maps():
    state = state_from(with_next_weeks_foes({"do": "start_scene"}))
    assert [state.cards[who].name for who in state.clock.in_order] == ["Ada", "Sneak", "Captain", "Pedlar"]


def test_everyone_else_means_those_who_are_here(sit_down):
    fm = sit_down(with_next_weeks_foes({"do": "start_scene", "order": ["Ada"]}))
    fm.press("J")
    fm.choose("Everyone else here")
    assert [card.name for card in seen_by_players(fm)[0].cards] == ["Ada", "Captain"]
    assert len(fm.table.state.clock.order) == 3


def test_the_party_is_the_party_however_it_is_typed():
    names = ["Mara", "Marek", "Mako", "Max", "Mae"]
    states = [
        state_from({"characters": [{"name": name, "discipline": 300, "side": side} for name in names]})
        for side in ("party", " Party")
    ]
    lower, upper = ([state.emblem_of(card) for card in state.characters()] for state in states)
    assert lower == upper and len({emblem.initials for emblem in upper}) == 5


def test_with_a_plan_open_a_card_is_armed_at_once(sit_down):
    fm = sit_down(fort())
    select_the_plan(fm)
    fm.click(fm.listed("Captain"))
    fm.click("Arm…")
    fm.choose(QApplication.activePopupWidget().actions()[0].text())
    assert [item.weapon is not None for item in fm.saved().gear_of(fm.card("Captain").id)] == [True]


@pytest.mark.parametrize("carrying_on", ["Escape", "a click"])
def test_words_typed_on_after_tab_has_left_a_field_are_no_shortcuts(sit_down, carrying_on):
    fm = sit_down({"characters": [{"name": "Lurker", "discipline": 9, "side": "foes", "hidden": True}]})
    fm.desk.select([fm.card("Lurker").id])
    fm.press("Ctrl+R")
    while not isinstance(QApplication.focusWidget(), QAbstractButton):
        fm.press("Tab")
    before, said = fm.saved(), []
    fm.desk.said.connect(said.append)
    fm.type("h is here")
    fm.press("Delete")
    assert fm.saved() == before and not QApplication.activePopupWidget()
    assert len(said) == 1 and "nothing is being typed" in said[0]
    if carrying_on == "Escape":
        fm.press("Escape")
    else:
        QTest.mouseClick(fm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(600, 40))
    fm.type("h")
    assert not fm.saved().card_named("Lurker").hidden


def test_letters_are_shortcuts_again_once_a_note_is_finished(sit_down):
    fm = sit_down({"characters": [{"name": "Lurker", "discipline": 9, "side": "foes", "hidden": True}]})
    fm.press("F7")
    fm.click("+ Page")
    fm.type("Plot\tThe ship is ours")
    fm.press("Escape")
    fm.desk.select([fm.card("Lurker").id])
    fm.type("h")
    assert not fm.saved().card_named("Lurker").hidden


@pytest.mark.parametrize("way", ["Open the plan's notes", "Notes tab"])
def test_a_secret_typed_after_turning_to_a_plans_notes_stays_out_of_its_title(sit_down, way):
    fm = sit_down({"characters": [{"name": "Ada", "discipline": 9}]})
    fm.press("Ctrl+Shift+P")
    fm.type("Ambush\tAboard the ship")
    if way == "Notes tab":
        fm.click("Cards tab")
    fm.click(way)
    fm.type("Dee hides here")
    fm.press("Escape")
    (plan,) = fm.saved().plans.values()
    assert (plan.title, plan.public_title, plan.fm_notes) == ("Ambush", "Aboard the ship", "Dee hides here")


@pytest.mark.parametrize("watched", [False, True])
def test_a_first_map_is_not_drawn_before_the_players_eyes(sit_down, watched):
    fm = sit_down({"characters": [{"name": "Ada", "discipline": 9}]})
    if watched:
        fm.press("F2")
        fm.activate(fm.window)
    fm.press("Ctrl+Shift+A")
    fm.type("Smugglers' den")
    fm.press("Return")
    assert fm.area("Smugglers' den").map == fm.desk.map_id
    assert (view_for(fm.saved()).map is None) == watched
    if watched:
        fm.click(fm.window.map_pane.go_live)
        assert view_for(fm.saved()).map is not None
