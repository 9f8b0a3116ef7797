"""Shows the bands, with the log and its filters, or else only the latest line."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from covenant_desktop.controller.campaign import CampaignError, LogQuery
from covenant_desktop.files import write_whole
from covenant_desktop.folders import campaigns_folder, file_stem
from covenant_desktop.formats.recap import recap
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.registry import Action
from covenant_desktop.ui.edits.summaries import add_summary_actions
from covenant_desktop.ui.timeline.bands import Bands
from covenant_desktop.ui.timeline.chart import DisciplineChart
from covenant_desktop.ui.timeline.latest_line import EMPTY, LatestLine
from covenant_desktop.ui.timeline.log_view import LogView, amend_entries
from covenant_desktop.ui.timeline.note_bar import NoteBar
from covenant_desktop.ui.widgets.buttons import Button, MenuEntry, Tick, pop_up
from covenant_desktop.ui.widgets.dialogs import ask_to_save, tell
from covenant_desktop.ui.widgets.fields import SearchField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, framed, row
from covenant_desktop.ui.widgets.picker import Picker
from covenant_desktop.ui.widgets.text import Label
from covenant_desktop.ui.widgets.timers import one_shot
from rules_core.model.cards import Id

_MOST_OFFERED = 24
_ANY_HEIGHT = 10_000
_UNFOLDED = "window/timeline_unfolded"


class TimelinePane(QWidget):
    refolded = Signal()  # its greatest height has changed

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.bands, self.log, self.chart = Bands(desk), LogView(desk), DisciplineChart()
        self.search = SearchField("Search the log")
        self.card = Picker("Filter the log to one card", self._filter_to)
        self._card: Id | None = None
        self.edits = Tick("Edits", lambda _: self._filter())
        self.edits.setToolTip("Also show preparation: what you added, edited and deleted")
        self._nothing = Label(tone="muted", size=12)
        self.search.textChanged.connect(self._typed)
        self._pause = one_shot(self, 150, self._filter)
        for field in (self.search, self.card):
            field.setMinimumWidth(60)
            field.setMaximumWidth(140)
        self._unfilter = Button("", self._start_afresh, icon="x", look="icon", name="Show the whole log")
        desk.actions.add(
            "Play",
            Action("log.note", "Write a note in the log", self._start_note, "T", lambda: desk.table.past is None),
        )
        write = desk.actions.button("log.note", icon="notebook-pen")
        desk.actions.add(
            "Edit", Action("log.amend", "Change or strike an earlier action…", self._offer_latest, "Ctrl+J")
        )
        self._amend = desk.actions.button("log.amend", "Change…", look="link")
        self._note_bar: NoteBar | None = None  # built when it is first wanted
        self._above_the_bar = column()
        self.latest = LatestLine(desk, self.log.log)
        desk.actions.add(
            "View", Action("view.timeline", "Timeline and log", self._switch, "Ctrl+G", checked=self.is_open)
        )
        self.fold = Button("Timeline and log", lambda: desk.actions.run("view.timeline"), look="link")
        self._filters = framed(row((self.search, 99), (self.card, 99), self.edits, self._unfilter, STRETCH))
        lines = row((self.log, 1), column((self.chart, 1000), STRETCH, gap=0))
        self._whole = framed(column(self.bands, self._nothing, (lines, 1), gap=4))
        bar = framed(row((self.latest, 1), (self._filters, 1), self._amend, write, self.fold, gap=4))
        bar.setFixedHeight(32)
        self.setLayout(column((self._whole, 1), self._above_the_bar, bar, gap=4, margin=(10, 3)))
        self.setMaximumHeight(_ANY_HEIGHT)
        add_summary_actions(desk)
        desk.actions.add(
            "View",
            Action("log.search", "Search the log", self._start_search, "Ctrl+Shift+F"),
            Action("past.back", "Look one action back", lambda: desk.look_back(desk.table.moment - 1), "Alt+Left"),
            Action("past.forward", "Look one action on", lambda: desk.look_back(desk.table.moment + 1), "Alt+Right"),
        )
        desk.actions.add(
            "File",
            Action("recap.players", "Export this chapter's recap…", partial(self._export, True)),
            Action("recap.fm", "Export this chapter's full log (FM only)…", partial(self._export, False)),
        )
        desk.table.changed.connect(self._refresh)
        desk.table.opened.connect(self._start_afresh)
        desk.history_asked.connect(self._show_history)
        self._set_open(desk.settings.value(_UNFOLDED) in (1, "1"))

    def is_open(self) -> bool:
        return not self._whole.isHidden()

    def _set_open(self, wanted: bool) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self) and not wanted:
            self.desk.focus_asked.emit("map")
        self._whole.setVisible(wanted)
        going, coming = (self.latest, self._filters) if wanted else (self._filters, self.latest)
        going.hide()  # first, or the two together would widen a narrow window
        coming.show()
        self.fold.show_icon("chevron-down" if wanted else "chevron-up")
        if wanted:
            self._refresh()
        else:
            self._start_afresh()

    def event(self, event: QEvent) -> bool:
        """Keeps the folded pane as low as its bar, and the note that is being written, allow."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            most = _ANY_HEIGHT if self.is_open() else self.minimumSizeHint().height()
            if most != self.maximumHeight():
                self.setMaximumHeight(most)
                self.refolded.emit()
        return super().event(event)

    def _unfold(self) -> None:
        if not self.is_open():
            self._set_open(True)
            self.desk.actions.refresh()

    def _switch(self) -> None:
        self._set_open(not self.is_open())
        self.desk.settings.setValue(_UNFOLDED, int(self.is_open()))

    def _start_search(self) -> None:
        self._unfold()
        self.search.setFocus()

    def _show_history(self, card: Id) -> None:
        self._unfold()
        self._filter_to(card)

    def keep_note(self) -> bool:
        return self._note_bar is None or self._note_bar.keep()

    def _offer_latest(self) -> None:
        actions = self.desk.table.latest_actions(_MOST_OFFERED)
        logged = self.desk.table.log(LogQuery(actions[-1].number)) if actions else []
        labels = {entry.action: entry.label for entry in logged}
        offered = [action for action in actions if action.number in labels]
        entries: list[MenuEntry] = [(labels[action.number], amend_entries(self.desk, action)) for action in offered]
        menu = pop_up(self._amend, entries or [("Nothing can be changed yet", None)])
        selected = self.log.selected_action()
        for action, entry in zip(offered, menu.actions(), strict=False):
            if action.number == selected:
                menu.setActiveAction(entry)

    def _start_note(self) -> None:
        if self._note_bar is None:
            self._note_bar = NoteBar(self.desk)
            self._above_the_bar.addWidget(self._note_bar)
        self._note_bar.show()
        self._note_bar.field.setFocus()

    def _typed(self) -> None:
        self._pause.start()

    def _start_afresh(self) -> None:
        self.search.clear()
        self._filter_to(None)

    def _filter_to(self, card: Id | None) -> None:
        self._card = card
        self._filter()

    def _filter(self) -> None:
        self.log.filter(self.search.text().strip(), self._card, self.edits.isChecked())
        self._refresh()

    def _refresh(self) -> None:
        table = self.desk.table
        self.latest.refresh()
        if table.past is not None:
            self._unfold()
        if not self.is_open():
            return
        if self._card is not None and self._card not in table.live.cards:
            self._filter_to(None)
        self.card.present(
            [("Every card", None), *((table.live.full_name(card), card.id) for card in table.live.cards.values())],
            self._card,
        )
        card = table.state.cards.get(self._card or 0)
        self.chart.setVisible(card is not None)
        if card:
            self.chart.present(table, card)
        filtered = self._card is not None or self.search.text().strip()
        self._unfilter.setVisible(bool(filtered))
        unmatched = "No line matches." if self.edits.isChecked() else "No line of play matches. Edits are left out."
        self._nothing.say("" if self.log.log.lines else unmatched if filtered else EMPTY)

    def _export(self, for_players: bool) -> None:
        table = self.desk.table
        campaign, chapter = table.campaign, table.state.clock.chapter

        def write(path: Path) -> None:
            try:
                write_whole(path, recap(campaign, chapter, for_players).encode())
                self.desk.said.emit(f"The recap is in {path}")
            except (OSError, CampaignError) as error:
                tell(self, "The recap was not saved", f"{path} cannot be written: {getattr(error, 'strerror', error)}.")

        name = f"{file_stem(table.live.settings.title)} chapter {chapter}{'' if for_players else ' FM only'}.md"
        ask_to_save(self, "Export a recap", "Markdown (*.md)", campaigns_folder() / name, write)
