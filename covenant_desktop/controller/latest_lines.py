"""The end of the public log, kept up as play goes on. No Qt here."""

from contextlib import suppress

from covenant_desktop.controller.campaign import Campaign, Commit, Entry, FileTrouble, LogQuery
from rules_core.players.log import public_lines


class LatestLines:
    """An action can change only its own lines and, by hiding again, those of the one before. No others are reread."""

    def __init__(self, campaign: Campaign, most: int) -> None:
        self._campaign, self._most = campaign, most
        self._entries: list[Entry] = []  # newest first
        self._has_all = False  # there are none older
        self._lowest = 0  # that the head has been since they were read
        self._lines: list[str] = []
        self.close = campaign.subscribe_early(self._follow)

    def _follow(self, _: Commit) -> None:
        self._lowest = min(self._lowest, self._campaign.head)

    def _entries_now(self) -> list[Entry]:
        log, spare, first = self._campaign.log, 2 * self._most, min(self._lowest, self._campaign.head)
        kept = [entry for entry in self._entries if entry.action < first]
        if len(kept) >= self._most or self._has_all:
            entries = log(LogQuery(first, public=True, limit=spare)) + kept
        else:
            entries = log(LogQuery(public=True, limit=spare))
            self._has_all = True
        self._has_all &= len(entries) < spare
        return entries[:spare]

    def read(self) -> list[str]:
        """Oldest first. If the file cannot be read, they stay as they were."""
        with suppress(FileTrouble):
            self._entries, self._lowest = self._entries_now(), self._campaign.head
            notes = (note for entry in reversed(self._entries[: self._most]) for note in entry.notes)
            self._lines = public_lines(notes)[-self._most :]
        return self._lines
