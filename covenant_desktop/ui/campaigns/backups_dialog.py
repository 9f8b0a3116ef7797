"""Restores a campaign from its backups."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from covenant_desktop.controller.campaign import (
    Backup,
    Branch,
    CampaignError,
    backups_folder,
    backups_of,
    copy_campaign,
    every_backup,
    newest_own,
    restore_backup,
)
from covenant_desktop.controller.jobs import spawn
from covenant_desktop.folders import KINDS, campaigns_folder, free_path
from covenant_desktop.ui.campaigns.losses import tell_what_it_lacks
from covenant_desktop.ui.desk.desk import Desk
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.dialogs import Dialog, ask_to_save, tell
from covenant_desktop.ui.widgets.layouts import STRETCH, column, row
from covenant_desktop.ui.widgets.picker import Picker
from covenant_desktop.ui.widgets.text import Label, title

_LABELS_SHOWN = 6


def _when(moment: datetime) -> str:
    return f"{moment:%a %d %b %Y, %H:%M}"


def _backup_line(backup: Backup, folder: Path) -> str:
    chapter = backup.chapter()
    where = "cannot be read" if chapter is None else f"chapter {chapter}"
    formerly = "" if backup.path.parent == folder else f"  ·  as {backup.made_from() or backup.name}"
    return f"{_when(backup.made)}  ·  {where}  ·  {backup.reason}{formerly}"


def _branch_line(branch: Branch) -> str:
    more = len(branch.labels) - _LABELS_SHOWN
    labels = ", ".join(branch.labels[:_LABELS_SHOWN]) + (f" and {more} more" if more > 0 else "")
    return f"{_when(branch.done)}  ·  chapter {branch.chapter}  ·  {labels}"


def _campaign_line(newest: Backup) -> str:
    path = newest.made_from()
    return f"{newest.name}  ·  {newest.made:%d %b %Y}" + (f"  ·  {path.parent}" if path else "")


def _listing(name: str, lines: Iterable[str] = ()) -> QListWidget:
    listing = QListWidget()
    listing.setAccessibleName(name)
    listing.setSpacing(2)
    listing.setWordWrap(True)
    listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    listing.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    listing.addItems(list(lines))
    return listing


class Backups(Dialog):
    """Lists a campaign's backups and, apart so as never to crowd those out, the undone actions that its file keeps.

    Any other campaign's can be chosen, since one whose file is gone cannot be opened to ask for them.
    """

    def __init__(self, parent: QWidget, desk: Desk, campaign: Path, open_copy: Callable[[Path], object]) -> None:
        super().__init__(parent, "Backups")
        self._desk, self._campaign, self._open_copy = desk, campaign, open_copy
        self._file = desk.table.campaign if campaign == desk.table.campaign.path else None
        self._dropped = desk.table.dropped() if self._file else []
        self._backups: list[Backup] = []
        self.whose, self.about = Picker("Campaign", self._show), Label(tone="muted")
        self.list = _listing("Backups")
        self.undone = _listing("Undone actions", map(_branch_line, self._dropped))
        self._undone_heading = Label("Undone actions: the campaign as it was before you undid these", "muted")
        self.go = Button("Restore as a copy", partial(self._restore, None), look="primary")
        self.save = Button("Save it elsewhere…", self._ask_where)
        for listing, other in ((self.list, self.undone), (self.undone, self.list)):
            listing.itemActivated.connect(self._activated)
            listing.itemSelectionChanged.connect(partial(self._chosen, listing, other))
        others = [backups for backups in every_backup() if backups[0].path.parent != backups_folder(campaign)]
        self.whose.present([(campaign.stem, None), *((_campaign_line(backups[0]), backups) for backups in others)])
        self.setLayout(
            column(
                row(title("Backups of"), (self.whose, 1), gap=10),
                self.about,
                (self.list, 1),
                self._undone_heading,
                (self.undone, 1),
                row(self.save, STRETCH, Button("Close", self.reject), self.go),
                gap=10,
                margin=18,
            )
        )
        self._show(None)
        self.list.setFocus()
        self.size_to(680, 560 if self._dropped else 420)

    def _show(self, others: list[Backup] | None) -> None:
        self._backups = others or backups_of(self._campaign)
        folder = others[0].path.parent if others else backups_folder(self._campaign)
        has_undone = bool(self._dropped) and not others
        self.undone.clearSelection()
        self.list.clear()
        self.list.addItems([_backup_line(backup, folder) for backup in self._backups])
        for part in (self._undone_heading, self.undone):
            part.setVisible(has_undone)
        if self._backups or has_undone:
            own = others[0] if others else newest_own(self._campaign, self._backups)
            if own:
                self.list.setCurrentRow(self._backups.index(own))
            elif not self._backups:
                self.undone.setCurrentRow(0)
            self.about.setText(
                f"Restoring one opens a new file in {campaigns_folder()}. Nothing is replaced. "
                "Players' phones must join the copy afresh."
            )
        else:
            self.about.setText(
                "None yet. One is made every few minutes of play, at each chapter's end, and on closing. "
                "If it once had another name, choose that above."
            )
        self._chosen(self.list, self.undone)

    def _chosen(self, listing: QListWidget, other: QListWidget) -> None:
        """Keeps at most one line of the two lists selected. Merely tabbing through a list selects nothing."""
        if listing.selectedItems():
            other.clearSelection()
        for button in (self.go, self.save):
            button.setEnabled(bool(listing.selectedItems() or other.selectedItems()))

    def _activated(self, line: QListWidgetItem) -> None:
        line.setSelected(True)
        self.go.click()

    def _choice(self) -> tuple[Path, Callable[[Path], str]]:
        """Gives a path for the selected line, and a function that writes it there and says what it lacks."""
        name = self._campaign.stem
        write: Callable[[Path], str]
        if chosen := self.undone.selectedIndexes():
            branch = self._dropped[chosen[0].row()]
            source = (self._file and self._file.version) or self._campaign
            when, write = branch.done, partial(copy_campaign, source, branch=branch)
        else:
            backup = self._backups[self.list.selectedIndexes()[0].row()]
            name, spare = (backup.name, backup.made_from()) if self.whose.value else (name, self._campaign)
            when, write = backup.made, partial(restore_backup, backup, campaign=spare)
        return free_path(campaigns_folder(), f"{name[:26]} from {when:%Y-%m-%d %H.%M}"), write

    def _ask_where(self) -> None:
        ask_to_save(self, "Save the backup as a campaign", KINDS, self._choice()[0], self._restore)

    def _restore(self, elsewhere: Path | None) -> None:
        """Restores the selected line. One saved elsewhere stays unopened, and so not upgraded, for an older release."""
        window, said, open_copy = self.parentWidget() or self, self._desk.said, self._open_copy
        proposed, write = self._choice()
        target = elsewhere or proposed

        async def restore() -> None:
            said.emit("Restoring…")
            try:
                lacks = await asyncio.to_thread(write, target)
            except CampaignError as error:
                tell(window, "The backup was not restored", str(error))
                return
            if not elsewhere:
                open_copy(target)
            said.emit(f"Restored as {target}")
            tell_what_it_lacks(window, target, lacks)

        self.accept()
        spawn(restore())
