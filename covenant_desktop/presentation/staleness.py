"""Which cards may look different after a change, so that the FM's panes redo only those."""

from rules_core.model.cards import Id
from rules_core.model.shelves import differing
from rules_core.model.state import State


def stale_cards(before: State, after: State) -> set[Id]:
    """A card's look rests on its area, on all that it travels with, on the turn, and on the party's other emblems."""
    changed = differing(before.cards, after.cards)
    if areas := differing(before.areas, after.areas):
        changed.update(card.id for card in after.cards.values() if card.place.area in areas)
    if before.clock.active != after.clock.active:
        changed.update(before.clock.active, after.clock.active)
    changed |= differing(before.party_emblems, after.party_emblems)
    return {*before.travelling_with(changed), *after.travelling_with(changed)}
