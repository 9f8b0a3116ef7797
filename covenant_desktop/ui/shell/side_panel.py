"""Chooses what the right panel shows, and keeps it up to date."""

from PySide6.QtWidgets import QLineEdit, QWidget

from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Panel, Task
from covenant_desktop.ui.panels.scene_panel import ScenePanel
from covenant_desktop.ui.widgets.fields import save_typing
from covenant_desktop.ui.widgets.layouts import column


def _panel_for(desk: Desk) -> Panel:
    if not desk.selection:
        return ScenePanel(desk)
    # Loaded on first use, to keep start-up short.
    from covenant_desktop.ui.cards.card_panel import CardPanel, GroupPanel
    from covenant_desktop.ui.panels.map_panels import AreaPanel, AreasPanel, LinkPanel, MapPanel
    from covenant_desktop.ui.panels.plan_panel import PlanPanel

    state, first = desk.table.state, desk.selection[0]
    if len(desk.selection) > 1:
        return GroupPanel(desk) if first in state.cards else AreasPanel(desk)
    if first in state.cards:
        return CardPanel(desk, first)
    if first in state.areas:
        return AreaPanel(desk, first)
    if first in state.links:
        return LinkPanel(desk, first)
    return PlanPanel(desk, first) if first in state.plans else MapPanel(desk, first)


class SidePanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._task: Task | None = None
        self._detail = _panel_for(desk)  # kept while a task covers it, so that confirming one is quick
        self._column = column(self._detail)
        self.setLayout(self._column)
        self.setMinimumWidth(336)
        self._refresh()
        desk.table.changed.connect(self._refresh)
        desk.selection_changed.connect(self._selection_changed)
        desk.task_opened.connect(self._open_task)
        desk.task_closed.connect(self._close_task)
        desk.focus_asked.connect(self._focus_on)

    @property
    def page(self) -> Panel:
        return self._task or self._detail

    def _refresh(self) -> None:
        page, live = self.page, self.desk.table.past is None
        page.body.widget().setEnabled(live)
        if page.name:
            page.name.setReadOnly(not live)
        page.refresh()
        if isinstance(page, Task) and not live:
            page.go.setEnabled(False)

    def _put_away(self, page: Panel, for_good: bool) -> None:
        save_typing(page)
        if page.isAncestorOf(self.window().focusWidget() or self):
            self.desk.focus_asked.emit("map")
        page.hide()
        if for_good:
            self._column.removeWidget(page)
            page.deleteLater()

    def _bring_out(self) -> None:
        self._refresh()
        self.page.show()

    def _open_task(self, task: Task) -> None:
        save_typing(self._detail)
        old, self._task = self.page, task
        self._column.addWidget(task)
        self._put_away(old, for_good=old is not self._detail)
        self._bring_out()
        task.first.setFocus()
        if isinstance(task.first, QLineEdit):
            task.first.selectAll()

    def _close_task(self) -> None:
        if task := self._task:
            self._task = None
            self._put_away(task, for_good=True)
            self._bring_out()

    def _selection_changed(self) -> None:
        old, self._detail = self._detail, _panel_for(self.desk)
        self._detail.hide()
        self._column.addWidget(self._detail)
        self._put_away(old, for_good=True)
        if self._task is None:
            self._bring_out()
        elif not self._task.outlasts_selection:
            self._close_task()

    def _focus_on(self, part: str) -> None:
        if part != "map":
            self._close_task()
            self.page.focus_on(part)
