"""Holds what the parts of the FM's window share: the table, the selection, the actions, and ways to ask for things."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from covenant_desktop.controller.table_controller import TableController
from covenant_desktop.folders import settings_file
from covenant_desktop.presentation.map_looks import Lights
from covenant_desktop.ui.desk.registry import Actions
from covenant_desktop.ui.widgets.pictures import Pictures
from rules_core.model.areas import Floor
from rules_core.model.cards import Card, Id
from rules_core.model.commands import Award, Command

THIS_SCENE: Id = 0  # stands for a running scene that has no plan, as the owner of notes
KEEPS_THE_PLAN = "keepsThePlan"  # a property of a task that works on the selected plan
P = TypeVar("P", bound=QWidget)
Skill = Literal["move", "damage", "several", "palette"]  # what a beginner is given a tip for


def open_settings() -> QSettings:
    return QSettings(str(settings_file()), QSettings.Format.IniFormat)


class MapHighlights(NamedTuple):
    """The highlights are what the map shows of a bid that is being aimed, or is open."""

    lit: Lights | None = None
    arrows: Sequence[tuple[Id, Id]] = ()  # each from a card or an area to another


class Desk(QObject):
    selection_changed = Signal()
    map_changed = Signal()  # the FM looks at another map
    map_released = Signal()  # a click or a drag on the map is over
    said = Signal(str)  # a passing message over the map
    offered = Signal(str, str, object)  # the same, with a button's words and what it does
    amend_asked = Signal(int, bool)  # change this action, or with True strike it
    task_opened = Signal(QWidget)  # takes over the right panel
    task_closed = Signal()
    aimed = Signal(int, int)  # an actor, at a card or an area
    bid_asked = Signal(object)  # open the form of this command
    highlights_changed = Signal()
    routes_changed = Signal()
    contest_changed = Signal(object)  # a sealed bid for the players' screen, or None when it is called off
    pinged = Signal(object)  # a Ping, for every screen
    rule_asked = Signal(str)  # a refusal code, a modifier's key or a topic of the rules reference
    focus_asked = Signal(str)  # `map`, or a part of the selection's panel: `name`, `damage`, `edit`, `ability`
    print_asked = Signal(int)  # open the print dialog on this handout
    draft_asked = Signal(str)  # show this draft of a character, or with none the first
    history_asked = Signal(int)  # filter the log to this card
    writing_asked = Signal(int)  # open this page or handout in the notes, for editing
    note_asked = Signal(int, str)  # show this thing's note in the notes, with this searchable word marked
    located = Signal(int)  # bring this card or area into view
    turn_passed = Signal()  # by the FM's Next turn
    waiting_changed = Signal()
    actor_changed = Signal()  # another member of the group whose turn it is
    staging_changed = Signal()
    learnt = Signal()

    def __init__(self, table: TableController, for_screenshot: bool = False) -> None:
        super().__init__()
        self.for_screenshot = for_screenshot  # the campaign is then a snapshot, which needs no file
        self.table = table
        self.actions = Actions()
        self.pictures = Pictures(table.picture, waits=for_screenshot)
        self.settings = open_settings()
        self.selection: tuple[Id, ...] = ()
        self.map_id: Id | None = table.state.clock.live_map  # the one that the FM looks at
        self._live_map = self.map_id
        self.last_floors: dict[Id | None, Floor] = {}  # the last that the FM chose, by map
        self.open_bid: Command | None = None
        self.bid_panel: Callable[[Command], QWidget] | None = None  # in place of the usual, while phones are on
        self.waiting: Callable[[], list[str]] = list  # names the requests and sealed bids, while phones are on
        self.is_watched: Callable[[], bool] = bool  # says whether the players' screen or phones are on
        self.highlights = MapHighlights()
        self.asked_routes: Sequence[tuple[Id, ...]] = ()  # each a card, then the areas that its player asks to enter
        self.staging: Id | None = None  # the planned scene whose starting places the map shows, in place of the table
        self._open_plan: Id | None = None  # it stays open while its cards and areas are selected
        self._actor: Id | None = None
        self.open_note: Id | None = None  # whose note the Notes tab has
        self.task: QWidget | None = None  # the form that has the right panel
        self.typed_awards: tuple[Award, ...] = ()  # kept while another task takes the place of their form
        self.spare_panels: list[QWidget] = []  # kept for reuse, since a panel is slow to build
        # Connected first, so that no widget is ever asked to show something that is gone.
        table.changed.connect(self._follow_table)
        table.leaving.connect(self._close_task_and_deselect)
        table.opened.connect(lambda: self.look_at(table.state.clock.live_map))
        self.turn_passed.connect(self.close_plan)
        table.retried.connect(self.task_closed)
        self.task_opened.connect(self._set_task)
        self.task_closed.connect(lambda: self._set_task(None))

    @property
    def in_turn(self) -> Id | None:
        """Gives whoever's turn it is. Of a group, it is the member whom the FM chose, or else the first standing."""
        state = self.table.state
        if self._actor in state.clock.active:
            return self._actor
        return min(state.clock.active, key=lambda who: state.cards[who].status != "active", default=None)

    def act_for(self, member: Id) -> None:
        self._actor = member
        self.actor_changed.emit()

    def panel(self, kind: type[P]) -> P:
        for spare in reversed(self.spare_panels):
            if type(spare) is kind:
                self.spare_panels.remove(spare)
                return spare
        return kind(self)  # type: ignore[arg-type]

    def has_learnt(self, skill: Skill) -> bool:
        return bool(self.settings.value(f"hints/{skill}"))

    def learn(self, skill: Skill) -> None:
        if not self.has_learnt(skill):
            self.settings.setValue(f"hints/{skill}", 1)
            self.learnt.emit()

    def _set_task(self, task: QWidget | None) -> None:
        self._close_bid()
        self.task = task
        self._update_staging()

    def _update_staging(self) -> None:
        """Shows the open plan's map and starting places, unless a task of the live table, such as a bid, is open."""
        suspended = self.task and not self.task.property(KEEPS_THE_PLAN)
        plan = None if suspended else self.table.state.plans.get(self._open_plan or 0)
        if plan:
            self.look_at(plan.map)
        if self.staging != (staging := plan.id if plan else None):
            self.staging = staging
            self.staging_changed.emit()

    def show_bid(self, command: Command | None, highlights: MapHighlights) -> None:
        self.open_bid = command
        if highlights != self.highlights:
            self.highlights = highlights
            self.highlights_changed.emit()

    def show_routes(self, routes: tuple[tuple[Id, ...], ...]) -> None:
        if routes != self.asked_routes:
            self.asked_routes = routes
            self.routes_changed.emit()

    def _close_bid(self) -> None:
        if self.open_bid is not None:
            self.show_bid(None, MapHighlights())
            self.contest_changed.emit(None)

    def _follow_table(self) -> None:
        state = self.table.state
        if self._open_plan and (self._open_plan not in state.plans or self._open_plan == state.clock.plan):
            self.close_plan()
        if state.clock.live_map != self._live_map or (self.map_id is not None and self.map_id not in state.maps):
            self._live_map = state.clock.live_map
            self.look_at(self._live_map)
        self.select(thing for thing in self.selection if state.thing(thing))
        self._update_staging()

    def _close_task_and_deselect(self) -> None:
        self.actions.about_to_run.emit()
        self.task_closed.emit()
        self.close_plan()
        self.select(())
        self.typed_awards = ()

    def close_plan(self) -> None:
        """Goes back from the open plan, if there is one, to the live table and its map."""
        if self._open_plan:
            self._drop_plan()
            self.look_at(self.table.state.clock.live_map)

    def _drop_plan(self) -> None:
        plan, self._open_plan = self._open_plan, None
        self._update_staging()
        self._choose(tuple(thing for thing in self.selection if thing != plan))

    def select(self, ids: Iterable[Id]) -> None:
        """Selects things. With a plan open, selecting nothing goes back to its panel, and from there closes it."""
        state = self.table.state
        chosen = tuple(thing for thing in dict.fromkeys(ids) if thing != state.clock.plan)  # the scene has that panel
        if chosen and chosen[0] in state.plans:
            self._open_plan = chosen[0]
        elif not chosen and self._open_plan and self.selection != (self._open_plan,):
            chosen = (self._open_plan,)
        elif not chosen:
            self.close_plan()
        self._choose(chosen)

    def _choose(self, chosen: tuple[Id, ...]) -> None:
        if chosen != self.selection:
            self.selection = chosen
            self._update_staging()
            self.selection_changed.emit()
            if chosen[1:]:
                self.learn("several")

    def toggle(self, thing: Id) -> None:
        """Adds a thing to the selection, or takes it out. Cards go with cards and areas with areas."""
        state = self.table.state
        alike = state.cards if thing in state.cards else state.areas if thing in state.areas else {}
        others = [other for other in self.selection if other != thing and other in alike]
        self.select(others if thing in self.selection else [*others, thing])

    def selected_cards(self) -> list[Card]:
        cards = self.table.state.cards
        return [cards[thing] for thing in self.selection if thing in cards]

    def look_at(self, map_id: Id | None) -> None:
        """Shows a map to the FM alone. Closes the panel of another map, and a plan that is on another."""
        if map_id != self.map_id:
            left, self.map_id, plan = self.map_id, map_id, self.table.state.plans.get(self._open_plan or 0)
            if plan and plan.map != map_id:
                self._drop_plan()
            self._choose(tuple(thing for thing in self.selection if thing != left))
            self.map_changed.emit()

    def look_back(self, action: int | None) -> None:
        """Shows a past moment, or with None the live table. What is half typed is first saved to the present."""
        if self.table.past is None:
            self.actions.about_to_run.emit()
        self.table.show_moment(action)

    def go_to(self, thing: Id) -> None:
        """Selects a card or an area, and shows it on its map."""
        state = self.table.state
        area = state.area_of(thing) if thing in state.cards else thing
        if area is not None and area in state.areas:
            self.look_at(state.areas[area].map)
        self.select([thing])
        self.located.emit(thing)
