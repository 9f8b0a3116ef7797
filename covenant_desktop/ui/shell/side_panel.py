"""Chooses what the right panel shows, and keeps it up to date."""

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from covenant_desktop.ui.area_map.map_pane import MapPane
from covenant_desktop.ui.canvas.token_painting import disc
from covenant_desktop.ui.cards.panel import card_panel
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Panel, Task, hand_back
from covenant_desktop.ui.panels import map_panels, plan_panel
from covenant_desktop.ui.panels.scene_panel import ScenePanel
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.layouts import STRETCH, column, row
from covenant_desktop.ui.widgets.text import LineLabel
from covenant_desktop.ui.widgets.unsaved import save_typing
from rules_core.model.cards import Id

_WIDTH = 336


def _panel_for(desk: Desk) -> Panel:
    if not desk.selection:
        return desk.panel(ScenePanel)
    state, first = desk.table.state, desk.selection[0]
    if len(desk.selection) > 1:
        return card_panel.GroupPanel(desk) if first in state.cards else map_panels.AreasPanel(desk)
    if first in state.cards:
        return desk.panel(card_panel.CardPanel).turn_to(first)
    if first in state.areas:
        return map_panels.AreaPanel(desk, first)
    if first in state.links:
        return map_panels.LinkPanel(desk, first)
    return plan_panel.PlanPanel(desk, first) if first in state.plans else map_panels.MapPanel(desk, first)


class FloatingPanel(QFrame):
    """Shows the selection over the map, but clear of the target, while a task has the right panel."""

    def __init__(self, desk: Desk, over: MapPane) -> None:
        super().__init__(over)
        self._desk, self._over = desk, over
        close = Button("", lambda: desk.select(()), icon="x", look="icon", name="Close the card")
        self.holder = column(
            row(LineLabel("The form stays open.", "muted", 11), STRETCH, close, margin=(12, 0)), gap=0, margin=(1, 4)
        )
        self.setProperty("look", "float")
        self.setLayout(self.holder)
        self.hide()
        over.installEventFilter(self)
        desk.highlights_changed.connect(self.place)

    def _hidden_by(self, box: QRect) -> tuple[int, int]:
        """Counts the bid's targets, and then its actors, that the box would cover."""
        fm_map, arrows = self._over.map, self._desk.highlights.arrows

        def hides(thing: Id) -> bool:
            if token := fm_map.scene.tokens.get(thing):
                return disc(fm_map.centre_of(token), token.pixels(fm_map.view.m11())).intersects(box)
            room = fm_map.scene.rooms.get(thing)
            return room is not None and box.contains(fm_map.view.map(room.box.center()).toPoint())

        return sum(hides(target) for _, target in arrows), sum(hides(actor) for actor, _ in arrows)

    def place(self) -> None:
        width = min(_WIDTH + 8, self._over.width() - 8)
        sides = (QRect(x, 4, width, self._over.height() - 8) for x in (self._over.width() - width - 4, 4))
        self.setGeometry(min(sides, key=self._hidden_by))
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.place()
        return False


class SidePanel(QWidget):
    def __init__(self, desk: Desk, map_pane: MapPane) -> None:
        super().__init__()
        self.desk = desk
        self.floating = FloatingPanel(desk, map_pane)
        self._task: Task | None = None
        self._detail = _panel_for(desk)  # kept while a task covers it, so that confirming one is quick
        self._column = column(self._detail)
        self.setLayout(self._column)
        self.setMinimumWidth(_WIDTH)
        self._refresh()
        desk.table.changed.connect(self._refresh)
        desk.selection_changed.connect(self._selection_changed)
        desk.turn_passed.connect(self._show_the_turn)
        desk.located.connect(self._float_selection)
        desk.task_opened.connect(self._open_task)
        desk.task_closed.connect(self._close_task)
        desk.focus_asked.connect(self._focus_on)

    @property
    def page(self) -> Panel:
        return self._task or self._detail

    def _refresh(self) -> None:
        live = self.desk.table.past is None
        for page in [self._detail, self.page] if self.floating.isVisible() else [self.page]:
            if content := page.body.widget():
                content.setEnabled(live)
            if page.name:
                page.name.setReadOnly(not live)
            page.refresh()
            if isinstance(page, Task) and not live:
                page.go.setEnabled(False)

    def _show_the_turn(self) -> None:
        """Deselects all when the turn passes, so that the turn shows. Work in hand, such as an open bid, stays."""
        if self._task is None and self.desk.selection:
            self.desk.select(())

    def _hide_page(self, page: Panel, for_good: bool) -> None:
        refused = save_typing(page)
        if page.isAncestorOf(self.window().focusWidget() or self):
            self.desk.focus_asked.emit("map")
        page.hide()
        if for_good and page.can_serve_again():
            self.desk.spare_panels.append(page)
        elif for_good:
            hand_back(self.desk, refused)
            self._column.removeWidget(page)
            page.deleteLater()

    def _add_page(self, page: Panel) -> None:
        page.hide()
        page.body.verticalScrollBar().setValue(0)
        if page.parent() is not self:
            self._column.addWidget(page)

    def _show_page(self) -> None:
        self._refresh()
        self.page.show()

    def _float_selection(self) -> None:
        if self._task and self._task.outlasts_selection and self.desk.selection:
            self.floating.holder.addWidget(self._detail, 1)
            self.floating.place()
            self.floating.show()
            self._refresh()
            self._detail.show()

    def _dock_selection(self) -> None:
        if self.floating.isVisible():
            self._hide_page(self._detail, for_good=False)
            self._column.addWidget(self._detail)
            self.floating.hide()

    def _open_task(self, task: Task) -> None:
        save_typing(self._detail)
        self._dock_selection()
        old, self._task = self.page, task
        self._add_page(task)
        self._hide_page(old, for_good=old is not self._detail)
        self._show_page()
        task.first.setFocus()
        if isinstance(task.first, QLineEdit):
            task.first.selectAll()

    def _close_task(self) -> None:
        if task := self._task:
            self._dock_selection()
            self._task = None
            self._hide_page(task, for_good=True)
            self._show_page()

    def _selection_changed(self) -> None:
        self._dock_selection()
        old, self._detail = self._detail, _panel_for(self.desk)
        self._add_page(self._detail)
        self._hide_page(old, for_good=True)
        if self._task is None:
            self._show_page()
        elif self._task.outlasts_selection:
            self._float_selection()
        else:
            self.desk.task_closed.emit()

    def _focus_on(self, part: str) -> None:
        if part == "map":
            return
        if self._task and not self.floating.isVisible():
            self.desk.task_closed.emit()
        self._detail.focus_on(part)
