"""Shows the map with what floats over it: the choice of map, the tools, a hint and passing messages."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.area_map.exploring import Exploring
from covenant_desktop.ui.area_map.fm_map import FmMap
from covenant_desktop.ui.area_map.gestures import Tool
from covenant_desktop.ui.area_map.stage_controls import PresentedBox, StageControls
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.registry import Action
from covenant_desktop.ui.desk.toast import Toast
from covenant_desktop.ui.drags import CardDrags
from covenant_desktop.ui.edits import area_edits, menus
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, menu_button, pop_up
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row
from covenant_desktop.ui.widgets.text import Label, restyle
from covenant_desktop.ui.widgets.theme import text_width
from covenant_desktop.ui.widgets.timers import one_shot
from rules_core.model.cards import Id, Place
from rules_core.model.commands import Move, ShowMap
from rules_core.play.joining import could_come_in
from rules_core.play.places import left_behind

# By tool: its name, its icon, its key, and what to do with it.
TOOLS: dict[Tool, tuple[str, str, str, str]] = {
    "play": ("Move tokens and aim bids", "mouse-pointer-2", "V", ""),
    "edit": ("Edit areas and links", "pencil-ruler", "E", "Drag an area to move it, or onto another to link them."),
    "rectangle": ("Draw a rectangular area", "square-dashed", "R", "Drag out an area."),
    "polygon": ("Draw an area corner by corner", "pentagon", "P", "Click each corner, then the first again."),
    "split": ("Split an area with a cut", "scissors", "X", "Drag a cut across an area."),
    "picture": ("Move and stretch the picture", "", "Shift+E", "Drag the picture, or a grip to stretch it."),
}
_DRAG_HINT = "Drag a token's + onto a foe or ally."
_STAGING_HINT = "Starting places · FM only. Escape goes back."
_PLANNED_STAGE_HINT = "A planned stage · FM only. Escape goes back."
_HINT_SEEN = "hints/drag"
_HINT_ROOM = 48  # the height that is clear of a fitted map
_NAME_ROOM = 150


def _wanted_width(box: QWidget) -> int:
    """Gives the width that a box wants now. Its layout would not notice a change until the next event."""
    if layout := box.layout():
        layout.invalidate()
    return box.sizeHint().width()


class MapPane(QWidget):
    def __init__(self, desk: Desk, drags: CardDrags) -> None:
        super().__init__()
        self.desk = desk
        self.map = FmMap(desk, drags)
        self.setLayout(column(self.map))
        self._register()
        actions = desk.actions
        self.stage, self.presented = StageControls(desk), PresentedBox(desk)
        self.chooser = menu_button("", self._maps, icon="map", name="Maps")
        self.go_live = actions.button("map.play_here", "Play here")
        tools = [actions.button(f"tool.{tool}", icon=icon) for tool, (_, icon, _, _) in TOOLS.items() if icon]
        tools.append(actions.button("map.divide", icon="grid-2x2"))
        self.hint = Label(tone="accent", size=12)
        self.dismiss = Button("", self._dismiss_hint, icon="x", look="icon", name="Dismiss the hint")
        self.touching = actions.button("map.link_touching", "Link them", look="link")
        self.bring_in = actions.button("card.bring_in", "Bring in", look="link")
        self._hint_box = framed(row((self.hint, 1), self.touching, self.bring_in, self.dismiss, margin=(8, 2)), "box")
        self._fit = actions.button("map.fit", icon="maximize")
        self._toolbar = framed(row(*tools, self._fit, gap=1, margin=3), "box")
        self._maps_bar = framed(row(self.chooser, self.go_live, self.stage.switch, self.stage.backdrop))
        for floating in (self._maps_bar, self._hint_box, self._toolbar, self.presented):
            floating.setParent(self)
        self._empty = Label("", "muted", 14)
        self._make = Button("Make characters…", lambda: desk.draft_asked.emit(""), icon="user-plus")
        self._invitation = framed(
            column(
                self._empty,
                self._make,
                row(
                    Button("Draw an area", lambda: self.map.use("rectangle")),
                    actions.button("map.import", "Import a map file…"),
                    STRETCH,
                ),
                gap=10,
                margin=16,
            ),
            "box",
        )
        self._invitation.setParent(self)
        self.toast = Toast(desk, self, self._toasts_top)
        self.exploring = Exploring(desk, self.map, self.toast)
        self._touching, self._pause = 0, one_shot(self, 150, self._count_touching)
        desk.table.changed.connect(self._changed)
        for signal in (desk.map_changed, desk.staging_changed, self.map.tool_changed):
            signal.connect(self._count_touching)
        self.map.tool_changed.connect(actions.refresh)
        self.map.framing_changed.connect(self._show_framing)
        desk.staging_changed.connect(actions.refresh)
        desk.selection_changed.connect(self._refresh)
        desk.aimed.connect(self._dismiss_hint)
        self._refresh()

    def _register(self) -> None:
        desk, fm_map = self.desk, self.map

        def areas() -> tuple[Id, ...]:
            return tuple(thing for thing in desk.selection if thing in desk.table.state.areas)

        def tool_action(tool: Tool) -> Action:
            name, _, key, _ = TOOLS[tool]
            return Action(
                f"tool.{tool}",
                name,
                lambda: fm_map.use(tool),
                key,
                lambda: desk.table.past is None and (tool != "picture" or fm_map.scene.look.picture),
                lambda: fm_map.tool == tool,
            )

        desk.actions.add("Map", *map(tool_action, TOOLS))
        desk.actions.add(
            "Map",
            Action("map.add_area", "New area", lambda: area_edits.add_area_beside(desk), "Ctrl+Shift+A"),
            Action(
                "map.divide",
                "Divide into areas of about 10 m",
                lambda: area_edits.divide_areas(desk, areas()),
                "Shift+X",
                lambda: desk.map_id,
            ),
            Action(
                "map.merge",
                "Merge the selected areas",
                lambda: area_edits.merge_areas(desk, areas()),
                enabled=lambda: areas()[1:],
            ),
            Action(
                "map.link_touching",
                "Link areas that touch",
                lambda: area_edits.link_touching(desk),
                enabled=lambda: desk.map_id,
            ),
            Action("map.link", "Link the selected area to…", lambda: self._link_from(areas()[0]), "L", areas),
            Action("map.next_area", "Select the next area", lambda: self._step_area(1), "]"),
            Action("map.previous_area", "Select the previous area", lambda: self._step_area(-1), "["),
        )
        desk.actions.add(
            "Map",
            Action("map.new", "New map", self._new_map),
            Action(
                "map.details",
                "This map's name and picture",
                lambda: desk.select([desk.map_id or 0]),
                enabled=lambda: desk.map_id,
            ),
            Action(
                "map.play_here",
                "Play on this map, and show it to the players",
                self._play_here,
                enabled=lambda: desk.map_id != desk.table.state.clock.live_map,
            ),
            Action("map.choose", "Look at another map…", lambda: self.chooser.click(), "Ctrl+M"),
        )
        desk.actions.add(
            "View",
            Action(
                "map.fit",
                lambda: "Show where play is" if fm_map.could_show_play else "Fit the map",
                fm_map.switch_framing,
                "F",
            ),
            Action("map.zoom_in", "Zoom in", lambda: fm_map.zoom_by(1.25), "Ctrl+=|Ctrl++"),
            Action("map.zoom_out", "Zoom out", lambda: fm_map.zoom_by(0.8), "Ctrl+-"),
        )

    def _play_here(self) -> None:
        table, map_id = self.desk.table, self.desk.map_id
        if table.do(ShowMap(map_id)) and map_id and (party := left_behind(table.live, map_id)):
            moves = tuple((who, Place()) for who in table.live.outermost(tuple(party)))
            self.map.use("play")  # a drawing tool hides the tray
            text = "The party stands on another map. Brought here, it waits at the edge for you to place."
            self.desk.offered.emit(text, "Bring the party", partial(table.do, Move(moves)))

    def _show_framing(self) -> None:
        self._fit.show_icon("crosshair" if self.map.could_show_play else "maximize")
        self.desk.actions.refresh()

    def _link_from(self, area: Id) -> None:
        entries = menus.area_entries(self.desk, partial(area_edits.link_areas, self.desk, area), but=area)
        pop_up(self, entries, self.mapToGlobal(self.rect().center()))

    def _new_map(self) -> None:
        area_edits.new_map(self.desk)
        self.map.use("rectangle")

    def _step_area(self, step: int) -> None:
        if ids := [area.id for area in self.desk.table.state.areas_on(self.desk.map_id)]:
            at = next((ids.index(thing) for thing in self.desk.selection if thing in ids), -1 if step > 0 else 0)
            self.desk.go_to(ids[(at + step) % len(ids)])

    def _maps(self) -> list[MenuEntry]:
        desk, state = self.desk, self.desk.table.state
        names = [*((area_map.id, area_map.name) for area_map in state.maps.values()), (None, "The stage")]
        entries: list[MenuEntry] = [
            (f"{name}  ·  in play" if key == state.clock.live_map else name, partial(desk.look_at, key))
            for key, name in names
        ]
        return [
            *entries,
            None,
            *(desk.actions[key] for key in ("map.details", "map.new", "map.import", "map.background")),
            None,
            *(desk.actions[key] for key in ("map.cover_all", "map.reveal_all")),
        ]

    def _dismiss_hint(self) -> None:
        if not self.desk.settings.value(_HINT_SEEN):
            self.desk.settings.setValue(_HINT_SEEN, 1)
            self._refresh()

    def _is_drawing(self) -> bool:
        return self.map.tool not in ("play", "picture")

    def _count_touching(self) -> None:
        state = self.desk.table.state
        self._touching = len(area_edits.unlinked_neighbours(state, self.desk.map_id)) if self._is_drawing() else 0
        self._refresh()

    def _changed(self) -> None:
        """Refreshes the pane. Finding areas that touch takes the whole map, so it waits for a run of nudges to end."""
        if self._is_drawing():
            self._pause.start()
        self._refresh()

    def _refresh(self) -> None:
        desk, state, tool = self.desk, self.desk.table.state, self.map.tool
        area_map = state.maps.get(desk.map_id or 0)
        self.go_live.setVisible(desk.map_id != state.clock.live_map)
        self.presented.refresh()
        may_want_a_map = not (state.maps or desk.staging or state.clock.phase == "scene")
        self._toolbar.setVisible(area_map is not None or tool != "play" or may_want_a_map)
        absent = [card for card in desk.selected_cards() if could_come_in(state, card)]
        offering = bool(absent) and area_map is None and tool == "play" and not desk.staging
        self.bring_in.setVisible(offering)
        secret = f"{desk.table.state.named_briefly(absent)}: not in this scene." if offering else ""
        secret = (_STAGING_HINT if area_map else _PLANNED_STAGE_HINT) if desk.staging else secret
        hint = TOOLS[tool][3] or secret
        restyle(self.hint, "tone", "secret" if hint and hint == secret else "accent")
        teaching = not hint and len(state.cards) > 1 and not desk.settings.value(_HINT_SEEN)
        touching = self._touching if self._is_drawing() else 0
        if touching:
            hint = f"{touching} {'pair of areas touches' if touching == 1 else 'pairs of areas touch'} with no link."
        self.hint.setText(_DRAG_HINT if teaching else hint)
        self.dismiss.setVisible(teaching)
        self.touching.setVisible(bool(touching))
        self._hint_box.setVisible(teaching or bool(hint))
        blank = not state.areas_on(desk.map_id) and not (area_map and area_map.picture)
        self._invitation.setVisible(
            blank and tool == "play" and (area_map is not None or not (state.cards or desk.staging))
        )
        self._make.setVisible(area_map is None)
        self._empty.setText(
            "Draw this map's areas, or drop a picture, a Universal VTT file, a Foundry scene or a Watabou dungeon here."
            if area_map
            else "Make the party here, or let players make it on their phones (F4). "
            "A map is optional: draw one, or drop a picture or map file."
        )
        self._place()

    def _fit_maps_bar(self, room: int) -> int:
        """Gives the bar's width. A narrow pane leaves the switch to the Map menu, and then shortens the map's name."""
        area_map = self.desk.table.state.maps.get(self.desk.map_id or 0)
        name = area_map.name if area_map else "The stage"
        self.chooser.label(name, _NAME_ROOM)
        self.stage.refresh(drawing=self.map.tool != "play")
        if (width := _wanted_width(self._maps_bar)) <= room:
            return width
        self.stage.switch.hide()
        if (excess := _wanted_width(self._maps_bar) - room) > 0:
            self.chooser.label(name, min(text_width(name, 13), _NAME_ROOM) - excess)
        return min(_wanted_width(self._maps_bar), room)

    def _place(self) -> None:
        right = 0 if self._toolbar.isHidden() else self._toolbar.sizeHint().width()
        left = self._fit_maps_bar(self.width() - right - 26)
        self._maps_bar.setGeometry(10, 8, left, 36)
        self._toolbar.setGeometry(self.width() - right - 10, 8, right, 36)
        if not self._hint_box.isHidden():
            self._place_hint(left + 16, self.width() - left - right - 32)
        beside = not right and self._hint_box.isHidden() and left + self.presented.width() + 30 <= self.width()
        top = 8 if beside else 84 if self._hint_box.y() > 8 and not self._hint_box.isHidden() else 50
        self.presented.move(self.width() - self.presented.width() - 10, top)
        width = min(400, self.width() - 40)
        height = self._invitation.heightForWidth(width)
        self._invitation.setGeometry((self.width() - width) // 2, (self.height() - height) // 2, width, height)
        self.toast.place()

    def _place_hint(self, left: int, spare: int) -> None:
        """Puts the hint between the controls, on two lines if need be. Only a narrow pane has it over the map."""
        box = self._hint_box
        wanted = _wanted_width(box) - self.hint.sizeHint().width() + text_width(self.hint.text(), 12) + 2
        if wanted <= spare:
            box.setGeometry(left, 8, wanted, 36)
        elif spare > wanted / 2 and (height := max(36, box.heightForWidth(spare))) <= _HINT_ROOM:
            box.setGeometry(left, 26 - height // 2, spare, height)
        else:
            width = min(wanted, self.width() - 20)
            box.setGeometry(10, 48, width, max(30, box.heightForWidth(width)))

    def _toasts_top(self) -> int | None:
        """Puts the toast under the controls, if the foot has the party's names or the phones' requests."""
        if self.desk.map_id is not None and not self.map.covered:
            return None
        floating = (self._maps_bar, self._hint_box, self.presented)
        return 6 + max(part.geometry().bottom() for part in floating if not part.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
