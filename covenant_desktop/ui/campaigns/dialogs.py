"""Starting a campaign, and restoring one from its backups."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from covenant_desktop.controller.campaign import Backup, Branch, Campaign, CampaignError, backups_of, copy_campaign
from covenant_desktop.controller.jobs import spawn
from covenant_desktop.controller.table import Table
from covenant_desktop.folders import campaigns_folder, free_path
from covenant_desktop.ui.desk.panel import labelled
from covenant_desktop.ui.widgets.buttons import Button
from covenant_desktop.ui.widgets.dialogs import Dialog, ask_for_folder, tell
from covenant_desktop.ui.widgets.fields import TextField
from covenant_desktop.ui.widgets.layouts import STRETCH, column, row
from covenant_desktop.ui.widgets.text import Label, title
from rules_core.model.state import Settings
from rules_core.prepare.commands import EditSettings

_LABELS_SHOWN = 6


class NewCampaign(Dialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent, "New campaign")
        self._table, self.folder = table, campaigns_folder()
        self.name, self.where, self.problem = TextField("Title"), Label(tone="muted", size=12), Label(tone="danger")
        self.go = Button("Create", self._create, look="primary")
        self.name.textChanged.connect(self._refresh)
        self.name.returnPressed.connect(self.go.click)
        elsewhere = Button(
            "Another folder…", lambda: ask_for_folder(self, "Where to keep it", self.folder, self._move), look="link"
        )
        buttons = row(STRETCH, Button("Cancel", self.reject), self.go)
        self.setLayout(
            column(
                title("New campaign"),
                labelled("Title", self.name),
                row((self.where, 1), elsewhere),
                self.problem,
                STRETCH,
                buttons,
                gap=10,
                margin=18,
            )
        )
        self.size_to(520, 230)
        self.name.setFocus()
        self._refresh()

    def _move(self, folder: Path) -> None:
        self.folder = folder
        self._refresh()

    def _refresh(self) -> None:
        self.where.setText(f"Saved as you go, in {free_path(self.folder, self.name.text())}")
        self.go.setEnabled(bool(self.name.text().strip()))

    def _create(self) -> None:
        try:
            campaign = Campaign.create(
                free_path(self.folder, self.name.text()), EditSettings(Settings(self.name.text()))
            )
        except CampaignError as error:
            self.problem.say(str(error))
        else:
            self.accept()
            self._table.switch_to(campaign)


def _when(moment: datetime) -> str:
    return f"{moment:%a %d %b %Y, %H:%M}"


def _backup_line(backup: Backup) -> str:
    chapter = backup.chapter()
    where = "cannot be read" if chapter is None else f"chapter {chapter}"
    return f"{_when(backup.made)}  ·  {where}  ·  {backup.reason}"


def _branch_line(branch: Branch) -> str:
    more = len(branch.labels) - _LABELS_SHOWN
    labels = ", ".join(branch.labels[:_LABELS_SHOWN]) + (f" and {more} more" if more > 0 else "")
    return f"{_when(branch.done)}  ·  chapter {branch.chapter}  ·  {labels}"


def _listing(name: str, lines: Iterable[str]) -> QListWidget:
    listing = QListWidget()
    listing.setAccessibleName(name)
    listing.setSpacing(2)
    listing.setWordWrap(True)
    listing.addItems(list(lines))
    return listing


class Backups(Dialog):
    """Whole backups and, apart so that they never crowd those out, the undone actions that the file keeps."""

    def __init__(
        self, parent: QWidget, campaign: Path, dropped: list[Branch], open_copy: Callable[[Path], object]
    ) -> None:
        super().__init__(parent, "Backups")
        self._campaign, self._open_copy = campaign, open_copy
        self._backups, self._dropped = backups_of(campaign), dropped
        self.list = _listing("Backups", map(_backup_line, self._backups))
        self.undone = _listing("Undone actions", map(_branch_line, dropped))
        self.go = Button("Restore as a copy", self._restore, look="primary")
        self.go.setEnabled(False)
        for listing, other in ((self.list, self.undone), (self.undone, self.list)):
            listing.itemActivated.connect(self._activated)
            listing.itemSelectionChanged.connect(partial(self._chosen, listing, other))
        (self.list if self._backups else self.undone).setCurrentRow(0)
        about = (
            f"Restoring one opens a new file in {campaigns_folder()}. {campaign.name} stays as it is."
            if self._backups or dropped
            else "None yet. One is made when a changed campaign is opened, and at each chapter's end."
        )
        undone = Label("Undone actions: the campaign as it was before you undid these", "muted")
        self.setLayout(
            column(
                title(f"Backups of {campaign.stem}"),
                Label(about, "muted"),
                (self.list, 1),
                undone,
                (self.undone, 1),
                row(STRETCH, Button("Close", self.reject), self.go),
                gap=10,
                margin=18,
            )
        )
        for part in (undone, self.undone):
            part.setVisible(bool(dropped))
        self.size_to(640, 560 if dropped else 420)

    def _chosen(self, listing: QListWidget, other: QListWidget) -> None:
        """One line of the two lists is selected. Merely tabbing through a list selects nothing."""
        if listing.selectedItems():
            other.clearSelection()
        self.go.setEnabled(bool(listing.selectedItems() or other.selectedItems()))

    def _activated(self, line: QListWidgetItem) -> None:
        line.setSelected(True)
        self.go.click()

    def _restore(self) -> None:
        window, open_copy = self.parentWidget(), self._open_copy
        if chosen := self.undone.selectedIndexes():
            branch = self._dropped[chosen[0].row()]
            when, copy_to = branch.done, partial(copy_campaign, self._campaign, branch=branch)
        else:
            backup = self._backups[self.list.selectedIndexes()[0].row()]
            when, copy_to = backup.made, partial(copy_campaign, backup.path)
        target = free_path(campaigns_folder(), f"{self._campaign.stem[:26]} from {when:%Y-%m-%d %H.%M}")

        async def restore() -> None:
            try:
                await asyncio.to_thread(copy_to, target)
            except CampaignError as error:
                tell(window, "The backup was not restored", str(error))
            else:
                open_copy(target)

        self.accept()
        spawn(restore())
