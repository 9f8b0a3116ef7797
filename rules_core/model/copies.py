"""Decides what copies of gear are called. They are stored with numbers, but their holders tell them apart."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from rules_core.model.cards import Card, Id
from rules_core.model.mappings import grouped_by, once_for_each
from rules_core.model.names import fold

_NUMBERED = re.compile(r"(.*\S)\s+([1-9][0-9]{0,2})")


@lru_cache(maxsize=8192)
def _parts(name: str) -> tuple[str, int]:
    """Splits a name from its number, which is 0 if it has none."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


@lru_cache(maxsize=8192)
def family_of(name: str) -> str:
    """Gives what the names of copies have in common."""
    return fold(_parts(name)[0])


def _are_copies(family: list[Card]) -> bool:
    """Tells copies from the likes of Keycard 3 and Keycard 7: the first is among them, or they fight alike."""
    if len(family) < 2:
        return False
    arms = [(item.weapon, item.armour) for item in family if item.weapon or item.armour]
    return any(_parts(item.name)[1] <= 1 for item in family) or len(set(arms)) < len(arms)


@once_for_each  # the clock and the map change without the cards
def _copies_by_place(cards: Mapping[Id, Card]) -> tuple[dict[Id, str], list[list[Card]]]:
    """Gives the names of the copies that are alone in their places, and lists those that are together."""
    families = grouped_by((card for card in cards.values() if card.is_gear), lambda item: family_of(item.name))
    groups = [
        together
        for family in filter(_are_copies, families.values())
        for together in grouped_by(family, lambda item: (item.place.holder, item.place.area)).values()
    ]
    alone = {group[0].id: _parts(group[0].name)[0] for group in groups if len(group) == 1}
    return alone, [group for group in groups if len(group) > 1]


def names_of_copies(cards: Mapping[Id, Card], is_present: Callable[[Id], bool]) -> dict[Id, str]:
    """Names each piece of gear that has copies. Only those in one place are numbered.

    What players may not see is numbered last, so that no number counts it.
    """

    def rank(item: Card) -> tuple[bool, bool, int]:
        return item.hidden, item.place.holder is None and not is_present(item.id), _parts(item.name)[1]

    alone, groups = _copies_by_place(cards)
    names = dict(alone)
    for together in groups:
        for number, item in enumerate(sorted(together, key=rank), 1):
            plain = _parts(item.name)[0]
            names[item.id] = plain if number == 1 else f"{plain} {number}"
    return names
