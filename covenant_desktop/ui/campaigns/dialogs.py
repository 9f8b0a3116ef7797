"""Starting a campaign, and restoring one from its backups."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from covenant_desktop.controller.campaign import Campaign, CampaignError, backups_of, copy_campaign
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


class Backups(Dialog):
    def __init__(self, parent: QWidget, campaign: Path, open_copy: Callable[[Path], object]) -> None:
        super().__init__(parent, "Backups")
        self._campaign, self._open_copy, self._backups = campaign, open_copy, backups_of(campaign)
        self.list = QListWidget()
        self.list.setAccessibleName("Backups")
        self.list.setSpacing(2)
        self.list.addItems([f"{backup.made:%a %d %b %Y, %H:%M}  ·  {backup.reason}" for backup in self._backups])
        self.list.setCurrentRow(0)
        self.go = Button("Restore as a copy", self._restore, look="primary")
        self.go.setEnabled(bool(self._backups))
        self.list.itemActivated.connect(self.go.click)
        about = (
            f"Restoring one opens a new file in {campaigns_folder()}. {campaign.name} stays as it is."
            if self._backups
            else "None yet. One is made when a changed campaign is opened, and at each chapter's end."
        )
        buttons = row(STRETCH, Button("Close", self.reject), self.go)
        self.setLayout(
            column(
                title(f"Backups of {campaign.stem}"), Label(about, "muted"), (self.list, 1), buttons, gap=10, margin=18
            )
        )
        self.size_to(560, 420)

    def _restore(self) -> None:
        backup, window, open_copy = self._backups[self.list.currentRow()], self.parentWidget(), self._open_copy
        target = free_path(campaigns_folder(), f"{self._campaign.stem[:26]} from {backup.made:%Y-%m-%d %H.%M}")

        async def restore() -> None:
            try:
                await asyncio.to_thread(copy_campaign, backup.path, target)
            except CampaignError as error:
                tell(window, "The backup was not restored", str(error))
            else:
                open_copy(target)

        self.accept()
        spawn(restore())
