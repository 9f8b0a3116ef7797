"""What differs between two states. It is worked out once for an action, for both the save and the window."""

from dataclasses import dataclass

from rules_core.model.cards import Id
from rules_core.model.shelves import differing
from rules_core.model.state import State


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
        shelves = ("cards", "maps", "areas", "links", "plans")
        cards, maps, areas, links, plans = (
            frozenset(differing(getattr(old, name), getattr(new, name))) for name in shelves
        )
        return cls(cards, maps, areas, links, plans, old.clock != new.clock, old.settings != new.settings, elsewhere)
