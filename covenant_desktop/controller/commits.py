"""Defines what a saved action tells those who follow a campaign."""

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from covenant_desktop.storage.backups.backup_list import CHAPTER_END
from covenant_desktop.storage.changes import Changes
from rules_core.model.areas import Area
from rules_core.model.cards import Card
from rules_core.model.outcome import Note
from rules_core.model.state import State

T = TypeVar("T")


@dataclass(frozen=True)
class Commit:
    """A commit is an action, an undo or a redo that is on the disk."""

    before: State
    after: State
    changes: Changes
    label: str
    by: str | None = None  # the writer's name; None for the FM
    dropped: int = 0  # how many undone actions it took the place of
    rewords: bool = True  # earlier lines of the log may now read differently
    outdated: frozenset[int] = frozenset()  # the actions that it undid, or that an amendment decided again
    notes: tuple[Note, ...] = ()  # of a new action

    @property
    def changes_the_map(self) -> bool:
        return self.before.clock.live_map != self.after.clock.live_map

    @property
    def passes_the_turn(self) -> bool:
        return self.before.clock.active != self.after.clock.active

    @property
    def moves_or_hides(self) -> bool:
        """Says whether a card has changed its place, or a card or an area has been hidden or revealed."""
        for key in self.changes.ids:
            old, new = self.before.thing(key), self.after.thing(key)
            if isinstance(old, Card | Area) and isinstance(new, Card | Area) and old.hidden != new.hidden:
                return True
            if isinstance(old, Card) and isinstance(new, Card) and old.place != new.place:
                return True
        return False

    @property
    def chapter_end(self) -> str | None:
        """Gives the reason for a backup, if this ends a chapter. Undoing the start of the next one does not."""
        before, after = self.before.clock, self.after.clock
        same_chapter = (before.story, before.chapter) == (after.story, after.chapter)
        ends = same_chapter and after.phase == "intermission" != before.phase
        return f"{CHAPTER_END} {after.chapter}" if ends else None


class Subscribers(Generic[T]):
    """Subscribers are callbacks. Each hears of everything in order, even if another fails or acts on what it hears."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[T], object]] = {}
        self._untold: deque[tuple[object, T]] = deque()

    def add(self, callback: Callable[[T], object]) -> Callable[[], object]:
        """Adds a subscriber, and gives the function that removes it."""
        ticket = object()
        self._callbacks[ticket] = callback
        return lambda: self._callbacks.pop(ticket, None)

    def tell(self, news: T) -> None:
        self._untold.extend((ticket, news) for ticket in self._callbacks)
        while self._untold:
            ticket, oldest = self._untold.popleft()
            try:
                if ticket in self._callbacks:
                    self._callbacks[ticket](oldest)
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
