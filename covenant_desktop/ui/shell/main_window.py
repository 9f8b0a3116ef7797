"""Lays out the window: cards or notes on the left, map and timeline in the middle, bid or selection on the right."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QWidget

from covenant_desktop.folders import SUFFIX, sample_file
from covenant_desktop.ui.actions import late_panes
from covenant_desktop.ui.actions.contest_actions import add_contest_actions
from covenant_desktop.ui.actions.library_actions import add_library_actions
from covenant_desktop.ui.actions.notes_actions import add_notes_actions
from covenant_desktop.ui.actions.table_actions import add_table_actions
from covenant_desktop.ui.actions.undoing import add_undo_actions
from covenant_desktop.ui.actions.window_actions import add_window_actions
from covenant_desktop.ui.area_map.map_pane import MapPane
from covenant_desktop.ui.bid_panel import opening
from covenant_desktop.ui.bid_panel.amend_panels import open_amendment
from covenant_desktop.ui.campaigns.banners import PastBanner, TroubleBanner
from covenant_desktop.ui.campaigns.switching import Campaigns
from covenant_desktop.ui.cards.listing.card_pane import CardPane
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.desk.panel import Task
from covenant_desktop.ui.desk.refused_text import fields_awaited
from covenant_desktop.ui.desk.registry import Action
from covenant_desktop.ui.drags import CardDrags
from covenant_desktop.ui.phones.switch import PhonesSwitch
from covenant_desktop.ui.player_screen.control import PlayerScreenControl
from covenant_desktop.ui.shell.header import Header
from covenant_desktop.ui.shell.left_pane import LeftPane
from covenant_desktop.ui.shell.side_panel import SidePanel
from covenant_desktop.ui.timeline.timeline_pane import TimelinePane
from covenant_desktop.ui.tracks.track_strip import TrackStrip
from covenant_desktop.ui.widgets.amount_field import AmountField
from covenant_desktop.ui.widgets.buttons import ENTER, fill_menu
from covenant_desktop.ui.widgets.field_faults import note_refusal
from covenant_desktop.ui.widgets.layouts import column, framed, tab_in_reading_order
from covenant_desktop.ui.widgets.typing_guard import TypingGuard
from covenant_desktop.ui.widgets.unsaved import save_typing
from rules_core.model.cards import Id

_TIMELINE = 210  # pixels high, when it is unfolded


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Makes a splitter of the parts, each with its size. The one of size 0 takes the rest."""
    splitter = QSplitter(orientation)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(1)
    for index, (part, size) in enumerate(parts):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, size == 0)
    splitter.setSizes([size or 400 for _, size in parts])
    return splitter


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, actions = desk, desk.actions
        self._warned, self._sample = "", sample_file().resolve()
        for signal in (desk.table.changed, desk.selection_changed, desk.map_changed):
            signal.connect(actions.refresh)
        self.campaigns = Campaigns(desk, self)
        add_undo_actions(desk, self)
        add_table_actions(desk, self)
        add_contest_actions(desk)
        add_window_actions(desk, self)
        add_notes_actions(desk, self)
        self.players = PlayerScreenControl(desk, self)
        self.drags = CardDrags(desk, self)
        add_library_actions(desk, self.drags)
        self.map_pane, self.cards = MapPane(desk, self.drags), CardPane(desk, self.drags)
        self.map, self.timeline, self.side = self.map_pane.map, TimelinePane(desk), SidePanel(desk, self.map_pane)
        self.left = LeftPane(desk, self.cards)
        self.notes = self.left.notes
        self.phones = PhonesSwitch(desk, self.map, self.players)
        desk.is_watched = lambda: self.players.screen is not None or self.phones.is_on()
        self.past, self.trouble = PastBanner(desk), TroubleBanner(desk, self.campaigns)
        actions.add("View", Action("view.next_pane", "Go to the next pane", self._next_pane, "F6"))
        actions.add("View", self._pane_action("cards", "Card list", self.left))
        actions.add("File", Action("file.quit", "Quit", self.close, "Ctrl+Q"))
        actions["file.quit"].setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self.header, self.tracks = Header(desk, self.players), TrackStrip(desk, self)
        self._down = _splitter(
            Qt.Orientation.Vertical,
            (framed(column(self.past, self.tracks, (self.map_pane, 1), gap=0)), 0),
            (self.timeline, _TIMELINE),
        )
        self.timeline.refolded.connect(self._fit_the_timeline)
        self._across = _splitter(Qt.Orientation.Horizontal, (self.left, 258), (self._down, 0), (self.side, 356))
        self.setCentralWidget(framed(column(self.header, self.trouble, (self._across, 1), gap=0)))
        self._recent = QMenu("Recent campaigns", self)
        self._recent.aboutToShow.connect(self._list_recent)
        actions.fill(self.menuBar())["File"].insertMenu(actions["file.sample"], self._recent)
        self.drags.raise_()
        actions.about_to_run.connect(self._save_typing)
        actions["find.palette"].triggered.connect(lambda: desk.learn("palette"))
        desk.aimed.connect(self._aim)
        desk.bid_asked.connect(lambda bid: opening.open_bid(desk, bid))
        desk.amend_asked.connect(lambda number, strike: open_amendment(desk, number, strike))
        desk.focus_asked.connect(self._focus_on)
        desk.table.changed.connect(self._retitle)
        desk.table.refused.connect(lambda refusal, _: note_refusal(refusal.message))
        TypingGuard(self, desk.said.emit)
        self.setAcceptDrops(True)
        self._retitle()
        actions.refresh()
        self.resize(1440, 900)
        self.map.setFocus()

    @staticmethod
    def _pane_action(key: str, name: str, pane: QWidget) -> Action:
        """Makes the action that hides or shows a pane, for a small screen where the map needs the room."""
        return Action(
            f"view.{key}", name, lambda: pane.setVisible(pane.isHidden()), checked=lambda: not pane.isHidden()
        )

    def _fit_the_timeline(self) -> None:
        height = min(_TIMELINE, self.timeline.maximumHeight(), self._down.height() * 2 // 5)
        self._down.setSizes([self._down.height() - height, height])

    def restore_layout(self) -> None:
        room = self.screen().availableGeometry()
        if room.width() < 1500 or room.height() < 940:
            self.resize(room.size())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        if room.height() < 640:
            self._down.setSizes([400, 100])
        parts = {"geometry": self.restoreGeometry, "across": self._across.restoreState, "down": self._down.restoreState}
        for key, restore in parts.items():
            if isinstance(saved := self.desk.settings.value(f"window/{key}"), QByteArray):
                restore(saved)

    def keep_typing(self) -> str:
        """Saves what is typed before the window closes. If some cannot be kept, gives a warning of what to do."""
        refused = [*(field.accessibleName() for field in save_typing(self)), *fields_awaited(self.desk)]
        if not self.desk.table.rescue_typing():
            return "What you typed is not saved anywhere. Choose a place for a copy"
        if not self.timeline.keep_note():
            return "Your half-written note cannot be saved. Press T to see it"
        return f"What you typed under {refused[0]} is not saved. Mend it" if refused else ""

    def closeEvent(self, event: QCloseEvent) -> None:
        if (warning := self.keep_typing()) and warning != self._warned:
            self._warned = warning
            self.desk.said.emit(f"{warning}, or close again to lose it.")
            event.ignore()
            return
        self.phones.turn_off()
        self.players.close()
        parts = {"geometry": self.saveGeometry(), "across": self._across.saveState(), "down": self._down.saveState()}
        for key, saved in parts.items():
            self.desk.settings.setValue(f"window/{key}", saved)
        self.desk.settings.sync()
        self.closed.emit()

    def _retitle(self) -> None:
        table = self.desk.table
        sample = " (sample)" if table.campaign.path == self._sample else ""
        self.setWindowTitle(f"{table.live.settings.title}{sample} – Covenant Companion".replace("[*]", "[*][*]"))

    def _save_typing(self) -> None:
        save_typing(self)

    def _list_recent(self) -> None:
        self._recent.clear()
        fill_menu(self._recent, self.campaigns.recent())

    def _aim(self, actor: Id, target: Id) -> None:
        if self.desk.table.check_is_live():
            opening.aim(self.desk, self.side.page, actor, target)

    def _focus_on(self, part: str) -> None:
        if part == "map":
            self.map.setFocus()

    def _next_pane(self) -> None:
        panes = [
            pane
            for pane in (self.left.tab, self.map_pane, self.side, self.timeline, self.header, self.tracks)
            if pane.isVisible()
        ]
        here = next((index for index, pane in enumerate(panes) if pane.isAncestorOf(self.focusWidget() or self)), -1)
        pane = panes[(here + 1) % len(panes)]
        usual = {self.cards: self.cards.list, self.map_pane: self.map, self.timeline: self.timeline.bands}.get(pane)
        usual = usual if usual and usual.isVisible() else None
        stops = (widget for widget in tab_in_reading_order(pane) if widget.isVisible() and widget.isEnabled())
        (usual or next(stops, self.map)).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handles the keys that no part of the window wanted."""
        desk, task = self.desk, self.side.page if isinstance(self.side.page, Task) else None
        at_the_table = self.focusWidget() in (self.map, self.cards.list)
        if event.key() == Qt.Key.Key_Escape:
            if self.side.floating.isVisible():
                desk.select(())
            elif task:
                desk.task_closed.emit()
            elif desk.table.past is not None:
                desk.look_back(None)
            elif at_the_table:
                desk.select(())
            self.map.setFocus()
        elif at_the_table and task and event.key() in ENTER:
            task.keyPressEvent(event)
        elif at_the_table and (event.text().isdigit() or event.text() in ("-", ".", ",")):
            # A number is for the open bid, or else is damage to the selection.
            if task and isinstance(task.first, AmountField):
                task.first.setFocus()
                task.first.selectAll()
            else:
                desk.actions.run("card.damage")
            if isinstance(field := self.focusWidget(), AmountField):
                field.keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.drags.setGeometry(self.rect())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.desk.table.check_file()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """Opens a dropped campaign, and imports anything else."""
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        at = self.mapToGlobal(event.position().toPoint())
        on_panel = self.side.rect().contains(self.side.mapFromGlobal(at)) and len(self.desk.selected_cards()) == 1
        card = self.desk.selection[0] if on_panel else self.drags.spot_under(at).card
        event.acceptProposedAction()
        self.desk.look_back(None)
        if len(paths) == 1 and paths[0].suffix.lower() == SUFFIX:
            self.campaigns.open(paths[0])
        elif self.notes.isVisible() and self.left.rect().contains(self.left.mapFromGlobal(at)):
            late_panes.importing.import_to_notes(self.desk, self, *paths)
        else:
            late_panes.importing.take_drop(self.desk, self, paths, card)
