"""Most actions change nothing of who sees what. After those, a view need be made afresh only for a few cards."""

from dataclasses import fields

from rules_core.model.cards import Card, Id, Place
from rules_core.model.state import State
from rules_core.players.sight import EVERYONE, Sight, sees

# No sight rests on these, and they show on no other card.
_ITS_OWN = {"damage", "last_blow", "conditions", "cooldown", "traits", "abilities", "habits", "jury_rigged"}
_THE_REST = [field.name for field in fields(Card) if field.name not in (*_ITS_OWN, "place")]


def _is_in_the_open(state: State, place: Place) -> bool:
    area = state.areas.get(place.area or 0)
    return area is not None and sees(state, EVERYONE, area) is Sight.WHOLE


def touched(before: State, after: State) -> set[Id] | None:
    """The cards that may look different, the turn aside. None if anything else may."""
    if (
        any(getattr(before, shelf) is not getattr(after, shelf) for shelf in ("areas", "links", "maps"))
        or (before.clock.live_map, before.clock.order) != (after.clock.live_map, after.clock.order)
        or before.cards.keys() != after.cards.keys()
    ):
        return None
    cards: set[Id] = set()
    for old, new in ((old, after.cards[who]) for who, old in before.cards.items() if old is not after.cards[who]):
        if any(getattr(old, name) != getattr(new, name) for name in _THE_REST):
            return None
        if old.place != new.place:
            if not (_is_in_the_open(before, old.place) and _is_in_the_open(after, new.place)):
                return None
            cards.update(held.id for held in after.within(new.id))
        cards.add(new.id)
    return cards
