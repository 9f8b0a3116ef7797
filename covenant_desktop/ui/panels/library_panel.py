"""Shows the library in the right panel. The FM finds an entry by typing, and drags it out or presses Enter."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QFileSystemWatcher, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent

from covenant_desktop.folders import library_folder
from covenant_desktop.formats.library import library_files
from covenant_desktop.formats.library.entries import LibraryEntry
from covenant_desktop.ui.cards.from_library import copying, copying_to_selection, facts
from covenant_desktop.ui.cards.open_to_players import OpenToPlayers
from covenant_desktop.ui.desk.desk import KEEPS_THE_PLAN, Desk
from covenant_desktop.ui.desk.panel import Task
from covenant_desktop.ui.drags import CardDrags, Drop, Spot
from covenant_desktop.ui.panels.library_list import EntryList, sort_of
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.chips import ChipRow, choice
from covenant_desktop.ui.widgets.fields import SearchField
from covenant_desktop.ui.widgets.layouts import STRETCH, row
from covenant_desktop.ui.widgets.text import Label, LineLabel, restyle, title
from rules_core.model.names import searchable

_SHELVES = ("All", "Characters", "Vehicles", "Gear", "Conditions", "Removed")
_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)
_MOST_DAMAGED = 3  # that are named at a time


def _shelf_of(entry: LibraryEntry) -> str:
    card = entry.card
    return "Conditions" if card is None else "Gear" if card.is_gear else card.word("Characters", "Vehicles")


def _line(entry: LibraryEntry) -> str:
    """Gives the first line of an entry's notes, which for a built-in one says how to play it."""
    notes = entry.card.fm_notes or entry.card.notes if entry.card else ""
    return shorten(notes.strip().partition("\n")[0], 140, placeholder="…")


def _origin(entry: LibraryEntry) -> str:
    if entry.file:
        with suppress(OSError):
            return f"Saved on {datetime.fromtimestamp(entry.file.stat().st_mtime):%Y-%m-%d at %H:%M}."
    return ""


class LibraryPanel(Task):
    """Lists the library's entries to copy. It stays open, since one foe is seldom enough."""

    def __init__(self, desk: Desk, drags: CardDrags) -> None:
        super().__init__(desk)
        self.setProperty(KEEPS_THE_PLAN, True)
        self._shelf, self.count = "All", 1
        self.first = self.search = SearchField("Search the library")
        self.search.setPlaceholderText("Type to find, then drag onto the map or a card")
        self.shelves, self.list = ChipRow("Shelves", size=11), EntryList(drags, self._drop_at)
        self.damaged, self.about = Label(tone="danger", size=12), Label(tone="muted", size=11)
        self.line, self.counts = Label(size=12), ChipRow("How many", size=11)
        self.line.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.line.setMinimumHeight(self.line.fontMetrics().lineSpacing() * 3)
        self.meaning = LineLabel(size=12, bold=True)
        self.remove = Button("", self._remove, icon="trash-2", look="icon", name="Remove from the library")
        folder = Button("Open the folder", self._open_folder, look="link")
        self.to_players = OpenToPlayers(desk)
        self.cancel.label("Close")
        self.cancel.setAccessibleName("Close the library")
        save = desk.actions.button("library.save", "Save the selection", "plus", "link")
        self.lay_out(
            [row(title("Library"), STRETCH, save), self.search, self.shelves, self.damaged],
            [(self.list, 1000)],
            [
                self.line,
                self.to_players,
                row((self.about, 1), self.remove, folder),
                row(LineLabel("How many", "muted", 11), (self.counts, 1)),
                self.meaning,
                self.buttons,
            ],
        )
        with suppress(OSError):  # the listing says so
            library_folder().mkdir(parents=True, exist_ok=True)
        self.remove.setFixedSize(24, 24)
        self._watcher = QFileSystemWatcher(self)
        if library_folder().is_dir():
            self._watcher.addPath(str(library_folder()))
        self._watcher.directoryChanged.connect(self._reread)
        self.search.textChanged.connect(self._typed)
        self.list.currentRowChanged.connect(self.refresh)
        self._list_entries(None)

    def _typed(self) -> None:
        self._list_entries(None)

    def _reread(self) -> None:
        self._list_entries(self.list.chosen)

    def _turn_to(self, name: str) -> None:
        self._shelf = name
        self._list_entries(None)

    def _list_entries(self, chosen: LibraryEntry | None) -> None:
        entries, damaged = library_files.removed() if self._shelf == "Removed" else library_files.current()
        typed = searchable(self.search.text()).strip()
        found = [
            entry
            for entry in entries
            if self._shelf in ("All", "Removed", _shelf_of(entry))
            and all(
                word in searchable(f"{entry.name} {sort_of(entry)} {facts(entry)} {_line(entry)}")
                for word in typed.split()
            )
        ]
        found.sort(
            key=lambda entry: (not searchable(entry.name).startswith(typed), typed not in searchable(entry.name))
        )
        self.list.present(found, chosen)
        self.shelves.present([choice(name, name == self._shelf, partial(self._turn_to, name)) for name in _SHELVES])
        more = [f"And {len(damaged) - _MOST_DAMAGED} more."] if damaged[_MOST_DAMAGED:] else []
        self.damaged.say("\n".join([*(f"Cannot read {fault}" for fault in damaged[:_MOST_DAMAGED]), *more]))
        self.refresh()

    def _set_count(self, count: int) -> None:
        self.count = count
        self.refresh()

    def _once(self, drop: Drop) -> Drop:
        """Makes a drop set the count back to 1, so that six bosses do not follow six mooks."""

        def run() -> None:
            assert drop.run is not None
            drop.run()
            self._set_count(1)

        return drop._replace(run=run) if drop.run else drop

    def _drop_at(self, entry: LibraryEntry, spot: Spot) -> Drop:
        return self._once(copying(self.desk, entry, [spot], self.count))

    def _enter(self) -> Drop:
        entry = self.list.chosen
        if entry is None:
            return Drop()
        if self._shelf == "Removed":
            return Drop(f"Bring back {entry.name}", run=partial(self._change, library_files.bring_back, entry))
        return self._once(copying_to_selection(self.desk, entry, self.count))

    def refresh(self) -> None:
        entry, enter = self.list.chosen, self._enter()
        add = f"Add {self.count} copies" if self.count > 1 and entry and entry.card else "Add a copy"
        self.offer("Bring it back" if self._shelf == "Removed" else add, enter.run)
        self.counts.present([choice(str(n), n == self.count, partial(self._set_count, n)) for n in _COUNTS])
        self.counts.setEnabled(bool(entry and entry.card) and self._shelf != "Removed")
        self.line.setText(_line(entry) if entry else "")
        restyle(self.line, "tone", "secret" if entry and entry.card and entry.card.fm_notes else "text")
        self.meaning.setText(enter.label)
        self.to_players.present(entry.card if entry else None)
        self.remove.setEnabled(bool(entry and entry.file) and self._shelf != "Removed")
        if entry:
            self.about.say(_origin(entry))
        elif self.search.text().strip():
            self.about.say("No entry matches.")
        else:
            self.about.say("Whatever you remove or replace waits here.")

    def confirm(self) -> None:
        if run := self._enter().run:
            run()
            self.search.selectAll()  # so that the next name takes this one's place

    def _change(self, change: Callable[[LibraryEntry], None], entry: LibraryEntry) -> None:
        try:
            change(entry)
        except OSError as error:
            self.desk.said.emit(f"{entry.name} could not be moved: {error.strerror}.")
        self._reread()

    def _remove(self) -> None:
        if entry := self.list.chosen:
            self.desk.said.emit(f"{entry.name} is under Removed, where you can bring it back.")
            self._change(library_files.remove, entry)

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(library_folder()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
