"""Registers the actions on cards, on game time and on the campaign's contents."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.bid_panel import opening
from covenant_desktop.ui.cards.benching import set_benched
from covenant_desktop.ui.cards.forms import condition_form, new_card
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.registry import DELETE_KEYS, Action
from covenant_desktop.ui.edits import area_edits, menus
from covenant_desktop.ui.edits.planning import plan_scene, start_scene
from covenant_desktop.ui.panels import awards, ending, naming
from covenant_desktop.ui.widgets.buttons import MenuEntry, pop_up
from rules_core.bids.reach import routes_lead_to
from rules_core.model.cards import Card, CardType, Id
from rules_core.model.commands import BringIn, End, NextTurn, SetHidden, SetOrder, StartChapter
from rules_core.model.game_time import grouped
from rules_core.play.awards import awardable
from rules_core.play.joining import could_come_in
from rules_core.players.sight import is_picture_withheld
from rules_core.prepare.commands import Delete


def _actor(desk: Desk) -> Id | None:
    """Gives the selected card, or else whoever's turn it is."""
    return next((card.id for card in desk.selected_cards()), desk.in_turn)


def _next_turn(desk: Desk) -> None:
    if desk.table.do(NextTurn(through_fallen=True)):
        desk.turn_passed.emit()


def _hideable(desk: Desk) -> dict[Id, bool]:
    state = desk.table.state
    return {
        i: by_id[i].hidden for i in desk.selection for by_id in (state.cards, state.areas, state.links) if i in by_id
    }


def _characters(desk: Desk) -> list[Card]:
    return [card for card in desk.selected_cards() if card.is_character]


def _would_hide(desk: Desk) -> bool:
    """Says whether the action would hide, not reveal. A mixed selection is hidden, so nothing shows by surprise."""
    return set(_hideable(desk).values()) != {True}


def _would_bench(desk: Desk) -> bool:
    return not any(card.benched for card in _characters(desk))


def _absent(desk: Desk) -> list[Id]:
    return [card.id for card in desk.selected_cards() if could_come_in(desk.table.state, card)]


def _new_card(desk: Desk, card_type: CardType) -> None:
    desk.task_opened.emit(new_card.NewCard(desk, card_type))


def _add_condition(desk: Desk) -> None:
    desk.task_opened.emit(condition_form.ConditionTask(desk, desk.selection))


def _end(desk: Desk, unit: Literal["scene", "chapter", "story"]) -> None:
    desk.task_opened.emit(ending.Ending(desk, End(unit)))


def _routes(desk: Desk) -> list[MenuEntry]:
    mover = _actor(desk) or 0
    state = desk.table.state
    if goals := routes_lead_to(state, state.area_of(mover)):
        return menus.area_entries(desk, partial(opening.open_travel, desk, mover), only=goals)
    return [(f"No way is open to {state.cards[mover].name}", None)]


def _could_be_struck(desk: Desk) -> bool:
    return any(thing in desk.table.state.cards or thing in desk.table.state.areas for thing in desk.selection)


def add_table_actions(desk: Desk, window: QWidget) -> None:
    table, add = desk.table, desk.actions.add

    def live(also: Callable[[], object] = lambda: True) -> Callable[[], object]:
        return lambda: table.past is None and also()

    def during(*phases: str) -> Callable[[], object]:
        return live(lambda: table.state.clock.phase in phases)

    def menu(entries: Callable[[], list[MenuEntry]]) -> Callable[[], object]:
        return lambda: pop_up(window, entries(), window.geometry().center())

    cards, between = live(desk.selected_cards), during("interstitial", "intermission")
    add(
        "Edit",
        Action(
            "edit.hide",
            lambda: "Hide from the players" if _would_hide(desk) else "Reveal to the players",
            lambda: table.do(SetHidden(tuple(_hideable(desk)), _would_hide(desk))),
            "H",
            live(lambda: _hideable(desk)),
        ),
        Action(
            "edit.rename",
            "Rename",
            lambda: desk.focus_asked.emit("name"),
            "Ctrl+R",
            live(lambda: len(desk.selection) == 1),
        ),
        Action(
            "edit.delete", "Delete", lambda: table.do(Delete(desk.selection)), DELETE_KEYS, live(lambda: desk.selection)
        ),
    )
    add(
        "Map",
        Action(
            "map.turn",
            "Turn the map a quarter",
            lambda: area_edits.turn_map(desk, desk.map_id or 0),
            enabled=live(lambda: desk.map_id),
        ),
        Action(
            "map.name_areas",
            "Name the unnamed areas…",
            lambda: desk.task_opened.emit(naming.NamingAreas(desk)),
            enabled=live(lambda: any(a.map == desk.map_id and not a.chosen_name for a in table.state.areas.values())),
        ),
        Action(
            "map.show_picture",
            "Show the whole picture to the players",
            lambda: area_edits.show_picture(desk, desk.map_id),
            enabled=live(lambda: is_picture_withheld(table.state, desk.map_id)),
        ),
    )
    add(
        "Cards",
        Action("card.new_character", "New character", partial(_new_card, desk, "character"), "Ctrl+Shift+N", live()),
        Action("card.new_item", "New item", partial(_new_card, desk, "item"), "Ctrl+Shift+I", live()),
    )
    add(
        "Cards",
        Action("card.edit", "Edit the card", lambda: desk.focus_asked.emit("edit"), "Ctrl+E", cards),
        Action("card.move", "Move to…", menu(lambda: menus.destinations(desk, desk.selection)), "M", cards),
        Action(
            "card.copy", "Make numbered copies…", menu(lambda: menus.copies(desk, desk.selection[0])), "Ctrl+D", cards
        ),
        Action(
            "card.bring_in",
            "Bring into the scene",
            lambda: table.do(BringIn(tuple(_absent(desk)))),
            "Shift+M",
            live(lambda: not desk.staging and _absent(desk)),
        ),
        Action(
            "card.bench",
            lambda: "Bench" if _would_bench(desk) else "Bring off the bench",
            lambda: set_benched(table, [card.id for card in _characters(desk)], _would_bench(desk)),
            enabled=live(lambda: _characters(desk)),
        ),
    )
    add(
        "Play",
        Action(
            "bid.aim",
            "Aim a bid at…",
            menu(lambda: menus.targets(desk, _actor(desk) or 0)),
            "A",
            live(lambda: _actor(desk)),
        ),
        Action(
            "bid.general",
            "General bid",
            lambda: opening.open_general(desk, _actor(desk) or 0),
            "B",
            live(lambda: _actor(desk)),
        ),
        Action(
            "bid.travel",
            "Pay to move to…",
            menu(lambda: _routes(desk)),
            "W",
            live(lambda: table.state.clock.phase == "scene" and _actor(desk)),
        ),
        Action(
            "bid.hazard",
            "A hazard…",
            lambda: opening.open_hazard(desk),
            "Z",
            live(lambda: _could_be_struck(desk)),
        ),
        Action("card.damage", "Deal damage", lambda: desk.focus_asked.emit("damage"), "D", cards),
        Action("card.condition", "Add a condition", partial(_add_condition, desk), "C", cards),
    )
    add(
        "Play",
        Action("time.next_turn", "Next turn", partial(_next_turn, desk), "N", during("scene")),
        Action(
            "turn.join",
            "Add a latecomer to the turn order…",
            menu(lambda: menus.late_joiners(desk)),
            "J",
            during("scene"),
        ),
        Action(
            "turn.group",
            "Let the selected characters share one turn",
            lambda: table.do(SetOrder(grouped(table.state.clock.order, tuple(card.id for card in _characters(desk))))),
            "G",
            live(lambda: table.state.clock.phase == "scene" and _characters(desk)),
        ),
    )
    add(
        "Play",
        Action(
            "time.start_scene",
            "Start an unplanned scene",
            partial(start_scene, desk),
            "Ctrl+Shift+Return",
            between,
        ),
        Action(
            "time.start_planned",
            "Start the next planned scene",
            lambda: start_scene(desk, table.state.waiting_plans()[0].id),
            "Ctrl+Return",
            lambda: between() and table.state.waiting_plans(),
        ),
        Action("plan.new", "Plan a scene", partial(plan_scene, desk), "Ctrl+Shift+P", live()),
    )
    add(
        "Play",
        Action("time.end_scene", "End the scene…", partial(_end, desk, "scene"), "Ctrl+.", during("scene")),
        Action(
            "time.end_chapter", "End the chapter…", partial(_end, desk, "chapter"), "", during("scene", "interstitial")
        ),
        Action(
            "time.end_story",
            "End the story…",
            partial(_end, desk, "story"),
            "",
            live(lambda: not table.state.clock.story_ended),
        ),
        Action(
            "time.awards",
            "Give awards…",
            lambda: desk.task_opened.emit(awards.GivingAwards(desk)),
            "",
            live(lambda: awardable(table.state)),
        ),
        Action(
            "time.start_chapter", "Start the next chapter", lambda: table.do(StartChapter()), "", during("intermission")
        ),
    )
