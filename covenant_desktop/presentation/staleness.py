"""Which cards may look different after a change, so that the FM's panes redo only those."""

from collections.abc import Mapping

from rules_core.model.cards import Id
from rules_core.model.state import State


def _replaced(before: Mapping[Id, object], after: Mapping[Id, object]) -> set[Id]:
    if before is after:
        return set()
    return {key for key, thing in after.items() if before.get(key) is not thing} | (before.keys() - after.keys())


def stale_cards(before: State, after: State) -> set[Id]:
    """A card's look rests on its area, on all that it travels with, on the turn, and on the party's other emblems."""
    changed = _replaced(before.cards, after.cards)
    if areas := _replaced(before.areas, after.areas):
        changed.update(card.id for card in after.cards.values() if card.place.area in areas)
    if before.clock.active != after.clock.active:
        changed.update(before.clock.active, after.clock.active)
    if before.party_emblems is not after.party_emblems:
        changed.update(who for who, emblem in after.party_emblems.items() if before.party_emblems.get(who) != emblem)
    stale = set(changed)
    for state in (before, after):
        for outermost in {state.footing(who).outermost.id for who in changed if who in state.cards}:
            stale.update([outermost], (card.id for card in state.within(outermost)))
    return stale
