"""What a saved action tells those who follow a campaign."""

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from rules_core.model.cards import Id
from rules_core.model.state import State

T = TypeVar("T")


@dataclass(frozen=True)
class Changes:
    """The ids of what was added, changed or removed between two states."""

    cards: frozenset[Id]
    maps: frozenset[Id]
    areas: frozenset[Id]
    links: frozenset[Id]
    plans: frozenset[Id]
    clock: bool
    settings: bool
    elsewhere: bool = False  # not the FM's doing, so it must disturb nothing that the FM has in hand

    @classmethod
    def between(cls, old: State, new: State, elsewhere: bool = False) -> "Changes":
        def differing(shelf: str) -> frozenset[Id]:
            a, b = getattr(old, shelf), getattr(new, shelf)
            ids = () if a is b else a.keys() | b.keys()
            return frozenset(i for i in ids if a.get(i) is not b.get(i) and a.get(i) != b.get(i))

        cards, maps, areas, links, plans = map(differing, ("cards", "maps", "areas", "links", "plans"))
        return cls(cards, maps, areas, links, plans, old.clock != new.clock, old.settings != new.settings, elsewhere)


@dataclass(frozen=True)
class Commit:
    """An action, an undo or a redo that is on the disk."""

    before: State
    after: State
    label: str
    by: str | None = None  # the writer's name; None for the FM
    dropped: int = 0  # how many undone actions it took the place of

    @cached_property
    def changes(self) -> Changes:
        return Changes.between(self.before, self.after, elsewhere=self.by is not None)


class Subscribers(Generic[T]):
    """Each hears of everything in order, even if another fails, or acts on what it hears."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[T], object]] = {}
        self._untold: deque[tuple[object, T]] = deque()

    def add(self, callback: Callable[[T], object]) -> Callable[[], object]:
        """Gives the function that stops it."""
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
