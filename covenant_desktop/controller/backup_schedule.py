"""Decides when the window's campaign is backed up, and keeps what the last backup found."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from covenant_desktop.controller import sitting
from covenant_desktop.controller.campaign import CLOSED, DURING_PLAY, Campaign, Commit, FileTrouble, Version, back_up
from covenant_desktop.controller.jobs import spawn
from covenant_desktop.storage.errors import VersionGone

# One thread: backups never overlap, and each further thread would keep megabytes of its own.
_THREAD = ThreadPoolExecutor(1)
# In seconds. A chapter's end gives the window much to paint, which a backup would slow by taking the interpreter.
_HEAD_START = 0.1


async def _on_thread(version: Path | Version, reason: str, damage: Event) -> Path:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, back_up, version, reason, damage.set)


class BackupSchedule(QObject):
    changed = Signal()  # `failure` or `damaged`

    def __init__(self, parent: QObject, campaign: Campaign) -> None:
        super().__init__(parent)
        self._campaign: Campaign | None = None
        self.failure = ""  # why the last backup was not made
        self.damaged = False  # whether part of the file cannot be read
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(lambda: self.back_up(DURING_PLAY))
        self.follow(campaign)

    def follow(self, campaign: Campaign) -> None:
        self._timer.stop()
        self._campaign = campaign
        campaign.before_closing(lambda: self._forget(campaign))
        campaign.before_closing(campaign.subscribe_to_player_texts(lambda _: self._note_write()))
        self._show("", damaged=False)

    def _forget(self, campaign: Campaign) -> None:
        if campaign is self._campaign:
            self._campaign = None

    def _show(self, failure: str, damaged: bool) -> None:
        if (failure, damaged) != (self.failure, self.damaged):
            self.failure, self.damaged = failure, damaged
            self.changed.emit()

    def note_damage(self) -> None:
        self._show(self.failure, damaged=True)

    def note_commit(self, commit: Commit) -> None:
        if commit.chapter_end:
            _THREAD.submit(time.sleep, _HEAD_START)
            self.back_up(commit.chapter_end)
        else:
            self._note_write()

    def _note_write(self) -> None:
        if self._campaign and self._campaign.backup_is_due:
            self.back_up(DURING_PLAY)
        else:
            self._back_up_soon()

    def _back_up_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start(round(sitting.BACKUP_AFTER * 1000))

    def back_up(self, reason: str) -> None:
        """Starts a backup of the campaign as it is now, whatever is done meanwhile."""
        self._timer.stop()
        if self._campaign and (version := self._campaign.version):
            spawn(self._make(self._campaign, version, reason), needs_campaign=False)

    async def _make(self, campaign: Campaign, version: Path | Version, reason: str) -> None:
        damage, failure = Event(), ""
        try:
            backup = await _on_thread(version, reason, damage)
            # The writes in memory may hold what the damage took, so they are not given up for a backup that lacks it.
            if not (damage.is_set() and campaign.can_be_rebuilt):
                campaign.mark_backed_up(backup)
        except FileTrouble as trouble:
            failure = str(trouble)
        if campaign is self._campaign:
            self._show(failure, self.damaged or damage.is_set())
            if failure:
                self._back_up_soon()

    def end_sitting(self, warn: Callable[[str], object]) -> None:
        """Starts the last backup, if the campaign needs one. `warn` is told if it fails."""

        async def make(version: Path | Version) -> None:
            try:
                await _on_thread(version, CLOSED, Event())
            except FileTrouble as trouble:
                # If the file has been opened and changed since, that sitting backs it up.
                if not isinstance(trouble.__cause__, VersionGone):
                    warn(f"{trouble} It is tried again when the campaign is next opened.")

        if self._campaign and not self._campaign.is_backed_up and (version := self._campaign.version):
            spawn(make(version), needs_campaign=False)
