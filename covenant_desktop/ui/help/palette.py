"""Ctrl+K: any action, card, area, map or planned scene, by a few of its letters."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from covenant_desktop.presentation.card_words import subtitle
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.dialogs import Dialog
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import column
from rules_core.model.names import fold


class Found(NamedTuple):
    name: str
    detail: str
    run: Callable[[], object]


def _everything(desk: Desk) -> list[Found]:
    state, actions = desk.table.state, desk.actions
    found = [Found(card.name, subtitle(state, card), partial(desk.go_to, card.id)) for card in state.cards.values()]
    found += (
        Found(a.name, f"Area · {state.maps[a.map].name}", partial(desk.go_to, a.id)) for a in state.areas.values()
    )
    found += (Found(each.name, "Map", partial(desk.look_at, each.id)) for each in state.maps.values())
    found += (Found(plan.title, "Planned scene", partial(desk.select, [plan.id])) for plan in state.waiting_plans())
    for menu, action in actions.available():
        keys = actions[action.key].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        found.append(Found(action.label, f"{menu} · {keys}" if keys else menu, partial(actions.run, action.key)))
    return found


class Palette(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "Find anything")
        self._all = self.found = _everything(desk)
        self.query = TextField("Find", hint="Type an action, a card or an area")
        self.list = QTreeWidget()
        self.list.setAccessibleName("Matches")
        self.list.setColumnCount(2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._choose)
        self.list.itemClicked.connect(self._choose)
        self.setLayout(column(self.query, self.list, margin=10))
        self.size_to(620, 400)
        self._search("")

    def _search(self, text: str) -> None:
        words = fold(text).split()
        matches = (each for each in self._all if all(word in fold(f"{each.name} {each.detail}") for word in words))
        self.found = sorted(
            matches, key=lambda each: (not fold(each.name).startswith(fold(text)), fold(text) not in fold(each.name))
        )[:100]
        self.list.clear()
        self.list.addTopLevelItems([QTreeWidgetItem([each.name, each.detail]) for each in self.found])
        if self.found:
            self.list.setCurrentItem(self.list.topLevelItem(0))

    def _choose(self) -> None:
        if self.found:
            run = self.found[self.list.currentIndex().row()].run
            self.accept()
            run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
