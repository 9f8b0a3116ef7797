"""Shows the Notes tab, and follows play: the running scene, the open plan, and each area that the party enters."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from covenant_desktop.ui.desk.desk import THIS_SCENE, Desk
from covenant_desktop.ui.desk.note_box import NoteBox
from covenant_desktop.ui.desk.panel import Panel
from covenant_desktop.ui.desk.refused_text import hand_back, put_back
from covenant_desktop.ui.notes.sections import Section, sections
from covenant_desktop.ui.notes.sheets import NoteSheet, Sheet, sheet_for
from covenant_desktop.ui.notes.subjects import exists, note_of, summary_drafted, usual_subject
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, scrolling, tab_in_reading_order
from covenant_desktop.ui.widgets.text import Label
from covenant_desktop.ui.widgets.unsaved import fields_in, save_typing
from rules_core.model.cards import Id
from rules_core.model.state import State
from rules_core.play.exploring import areas_reached

_MOST_BACK = 50


class NotesPane(QWidget):
    """Nothing is built or refreshed while the tab is away, so it costs play nothing then."""

    wanted = Signal()  # the FM has asked for something in it
    news = Signal()  # play has brought up a note

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, table = desk, desk.table
        self.sheet: Sheet | None = None
        self._sections: list[Section] = []
        self._earlier: list[Id] = []
        self._usual = desk.open_note = usual_subject(table.state)
        self._seen: tuple[State, int] | None = table.live, table.campaign.head
        self._reached: Id | None = None  # an area whose note waits for a click, since something else has the pane
        self._by_itself = False  # the open note is an area's that play brought up
        self.back = Button("", self._go_back, icon="arrow-left", look="icon", name="Back to the last note")
        self._to_area = Button("", lambda: self.open(self._reached), icon="door-open", look="link")
        self._empty = Label("No scene is running or planned. Plan one, or start a page for the campaign.", "muted")
        self._holder, self._lists = column(self._empty, margin=(12, 0)), column(STRETCH, gap=4, margin=(12, 0))
        self._scroll = scrolling(self._lists)
        self._scroll.installEventFilter(self)
        if content := self._scroll.widget():
            content.installEventFilter(self)
        self.setLayout(
            column(self._holder, column(self._to_area, margin=(12, 0)), (self._scroll, 1), gap=2, margin=(0, 8))
        )
        self.setMinimumWidth(316)
        table.changed.connect(self._follow_play)
        table.leaving.connect(self._forget)
        desk.staging_changed.connect(self._follow_plan)
        desk.note_asked.connect(self._show_asked)
        desk.writing_asked.connect(self._write)

    @property
    def _typing(self) -> bool:
        return self.sheet is not None and self.window().focusWidget() in fields_in(self.sheet)

    def open(self, subject: Id | None, remember: bool = True) -> None:
        left = self.desk.open_note
        if remember and left is not None and left != subject:
            self._earlier = [*self._earlier[-_MOST_BACK:], left]
        self.desk.open_note, self._by_itself = subject, False
        if self._reached == subject:
            self._reached = None
        self._refresh()
        self.desk.actions.refresh()

    def _way_back(self) -> list[Id]:
        state, here = self.desk.table.state, self.desk.open_note
        return [each for each in self._earlier if each != here and exists(state, each)]

    def _go_back(self) -> None:
        self._earlier = self._way_back()
        self.open(self._earlier.pop() if self._earlier else usual_subject(self.desk.table.state), remember=False)

    def _show_asked(self, subject: Id, word: str) -> None:
        self.open(subject)
        self.wanted.emit()
        if word and self.sheet:
            QTimer.singleShot(0, self.sheet, lambda: self._mark(word))  # once it has its size

    def _mark(self, word: str) -> None:
        boxes: list[NoteBox] = list(self.findChildren(NoteBox))
        for box in boxes:
            box.view.mark(word)

    def _write(self, subject: Id) -> None:
        self._show_asked(subject, "")
        if self.sheet and self.sheet.thing == subject:
            self.sheet.start_writing()

    def take_the_cursor(self) -> None:
        """Brings the cursor from a panel's field, which players may read, to a note that the FM has turned to."""
        if isinstance(field := self.window().focusWidget(), TextField) and isinstance(self.sheet, NoteSheet):
            panels: list[Panel] = list(self.window().findChildren(Panel))
            if any(panel is not self.desk.task and panel.isAncestorOf(field) for panel in panels):
                self.sheet.start_writing()

    def _follow_plan(self) -> None:
        if self.desk.staging is not None:
            self.open(self.desk.staging)
        elif self.desk.open_note in self.desk.table.state.plans and not self._typing:
            self.open(usual_subject(self.desk.table.state))

    def _follow_play(self) -> None:
        table = self.desk.table
        seen, self._seen = self._seen, (table.live, table.campaign.head)
        went_on = seen is not None and table.campaign.head > seen[1]  # an undo enters no area
        reached = areas_reached(seen[0], table.live) if seen and went_on else ()
        area = next((each.id for each in reached if each.fm_notes.strip()), None)
        was, self._usual = self._usual, usual_subject(table.state)
        # Between scenes, a change of which plan is next takes the pane from nothing that the FM chose.
        moved_on = self._usual != was and (table.state.clock.phase == "scene" or self.desk.open_note in (was, None))
        # The next planned scene is the usual subject already, before it starts.
        moved_on |= seen is not None and table.live.clock.plan not in (None, seen[0].clock.plan)
        if seen and went_on and (summary := summary_drafted(seen[0], table.live)):
            self._reached = area
            self._show_asked(summary, "")  # only to read, or the next key of play would be typed into it
        elif moved_on:
            self._reached = area
            self.open(self.desk.staging or self._usual)
        elif area is not None and area != self.desk.open_note:
            self._reached = area
            if not self._typing:
                self.open(area, remember=not self._by_itself)  # so that Back leads to the scene, not along the route
                self._by_itself = True
        if area is not None or (
            moved_on and went_on and table.state.clock.phase == "scene" and note_of(table.state, self._usual)
        ):
            self.news.emit()
        self._refresh()

    def _forget(self) -> None:
        """Lets go of everything, since ids mean other things in the campaign that is about to open."""
        self._drop_sheet()
        self._earlier, self._seen, self._reached, self.desk.open_note = [], None, None, None
        QTimer.singleShot(0, self, self._refresh)

    def _drop_sheet(self) -> None:
        if sheet := self.sheet:
            typing, self.sheet = self._typing, None
            save_typing(sheet)
            # The table keeps an edit that only waits for the disk, but not a running scene's notes.
            of_scene = sheet.thing in (THIS_SCENE, self.desk.table.state.clock.plan)
            hand_back(self.desk, [f for f in fields_in(sheet) if f.refused or (of_scene and f.unsaved)])
            if typing:
                self.desk.focus_asked.emit("map")
            sheet.hide()
            sheet.setParent(None)
            sheet.deleteLater()

    def _refresh(self) -> None:
        desk, state = self.desk, self.desk.table.state
        if not exists(state, desk.open_note):
            desk.open_note = usual_subject(state)
        if self.sheet and self.sheet.thing != desk.open_note:
            self._drop_sheet()
        if not self.isVisible():
            return
        if self.sheet is None and desk.open_note is not None:
            self.sheet = sheet_for(desk, desk.open_note)
            self._holder.addWidget(self.sheet)
            self.sheet.refresh()
            self.sheet.show()
            put_back(desk, self.sheet)
        elif self.sheet:
            self.sheet.refresh()
        if not self._sections:
            self._sections = sections(desk)
            for place, section in enumerate(self._sections):
                self._lists.insertWidget(place, section)
        for section in self._sections:
            section.setVisible(section.present(desk.open_note))
        self._share_the_height()
        self._empty.setVisible(self.sheet is None)
        self.back.setEnabled(bool(self._way_back()) or desk.open_note != usual_subject(state))
        area = state.areas.get(self._reached or 0)
        self._to_area.setVisible(area is not None)
        self._to_area.label(f"The party has entered {area.name}" if area else "", 250)
        self._to_area.setAccessibleName("Read the note of the area just entered")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._share_the_height()
        return False

    def _share_the_height(self) -> None:
        """Keeps room for the lists, as much as they need up to their share."""
        needed = self._lists.totalHeightForWidth(self._scroll.viewport().width())
        self._scroll.setMinimumHeight(max(0, min(needed, int(self.height() * (self.sheet or Sheet).lists_share))))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_in_reading_order(self)
        return super().focusNextPrevChild(forwards)
