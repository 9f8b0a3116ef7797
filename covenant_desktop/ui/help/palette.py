"""Ctrl+K: any action, card, area, map, planned scene, library entry or note, by a few of its letters."""

from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.help.findable import all_notes, excerpt, library_entries, named_things
from covenant_desktop.ui.widgets.dialogs import Dialog
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import column
from rules_core.model.names import fold

_MOST = 100  # of names, and then of notes


class Palette(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "Find anything")
        self._all = self.found = [*named_things(desk), *library_entries(desk)]
        self._notes = [(fold(note.name), note) for note in all_notes(desk)]
        self.query = TextField("Find", hint="Type an action, a card, an area, a library entry or words from a note")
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
        self.size_to(720, 400)
        self._search("")

    def _search(self, text: str) -> None:
        words = fold(text).split()
        matches = (each for each in self._all if all(word in fold(f"{each.name} {each.detail}") for word in words))
        self.found = sorted(
            matches, key=lambda each: (not fold(each.name).startswith(fold(text)), fold(text) not in fold(each.name))
        )[:_MOST]
        notes = (note for folded, note in self._notes if words and all(word in folded for word in words))
        self.found += (note._replace(name=excerpt(note.name, words[0])) for note in islice(notes, _MOST))
        self.list.clear()
        self.list.addTopLevelItems([QTreeWidgetItem([each.name, each.detail]) for each in self.found])
        if (first := self.list.topLevelItem(0)) is not None:
            self.list.setCurrentItem(first)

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
