"""Holds the tabs on the left, Cards and Notes."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.cards.listing.card_pane import CardPane
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.registry import Action
from covenant_desktop.ui.notes.notes_pane import NotesPane
from covenant_desktop.ui.panels.tips import Tips
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row
from covenant_desktop.ui.widgets.text import restyle


class LeftPane(QWidget):
    def __init__(self, desk: Desk, cards: CardPane) -> None:
        super().__init__()
        self.desk, self.cards, self.notes = desk, cards, NotesPane(desk)
        self._cards_tab = Button("Cards", lambda: self.turn_to(cards), look="tab", name="Cards tab")
        self._notes_tab = Button("Notes", lambda: self.turn_to(self.notes), look="tab")
        self.tips = framed(column(Tips(desk)))
        tabs = framed(row(self._cards_tab, self._notes_tab, STRETCH, self.notes.back, gap=2, margin=(8, 0)), "header")
        self.setLayout(column(tabs, (cards, 1), (self.notes, 1), self.tips, gap=0))
        desk.actions.add("View", Action("view.notes", "Notes", self._switch, "F7", checked=self.notes.isVisible))
        for widget in (cards.list, cards.search):
            widget.installEventFilter(self)
        self.notes.wanted.connect(self._show_notes)
        self.notes.news.connect(lambda: self._mark(not self.notes.isVisible()))
        desk.actions["cards.compact"].toggled.connect(self._offer_tips)
        self.turn_to(cards)
        self._mark(False)

    @property
    def tab(self) -> QWidget:
        return self.cards if self.notes.isHidden() else self.notes

    def turn_to(self, tab: QWidget) -> None:
        reading = tab is self.notes
        other = self.cards if reading else self.notes
        if other.isAncestorOf(self.window().focusWidget() or self):
            self.desk.focus_asked.emit("map")
        other.hide()
        tab.show()
        self.notes.back.setVisible(reading)
        self._offer_tips()
        for button, chosen in ((self._cards_tab, not reading), (self._notes_tab, reading)):
            restyle(button, "chosen", "true" if chosen else "")
        if reading:
            self._mark(False)
            self.notes.take_the_cursor()
        self.desk.actions["view.notes"].setChecked(reading)

    def _offer_tips(self) -> None:
        """Shows the tips under the cards, unless a crowd needs the room."""
        self.tips.setVisible(self.tab is self.cards and not self.desk.actions["cards.compact"].isChecked())

    def _show_notes(self) -> None:
        self.show()
        self.turn_to(self.notes)

    def _switch(self) -> None:
        if self.notes.isVisible():
            self.turn_to(self.cards)
        else:
            self._show_notes()

    def _mark(self, news: bool) -> None:
        self._notes_tab.label("Notes •" if news else "Notes")
        self._notes_tab.explain("Notes tab", "There is a new note to read (F7)" if news else "Notes (F7)")
        restyle(self._notes_tab, "tone", "secret" if news else "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Brings the cards forward when a shortcut goes to their list or its search."""
        if event.type() == QEvent.Type.FocusIn and self.cards.isHidden():
            self.turn_to(self.cards)
        return False
