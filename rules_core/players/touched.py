"""Most actions reach only a few things. This finds all that may look different to anyone; `sees` says how."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter

from rules_core.model.cards import Card, Id
from rules_core.model.shelves import differing
from rules_core.model.state import State

# No sight rests on these, and they show on no other card.
_ITS_OWN = {"damage", "last_blow", "conditions", "cooldown", "traits", "abilities", "habits", "jury_rigged"}
_the_rest = attrgetter(*(field.name for field in fields(Card) if field.name not in _ITS_OWN))


@dataclass(frozen=True)
class Touched:
    """Ids, of things that are gone too."""

    cards: set[Id]
    areas: set[Id]
    links: set[Id]


def _beyond_their_own(before: State, after: State, cards: Iterable[Id]) -> set[Id]:
    """Those whose change may show on others."""
    pairs = ((who, before.cards.get(who), after.cards.get(who)) for who in cards)
    return {who for who, old, new in pairs if not (old and new and _the_rest(old) == _the_rest(new))}


def _standing_in(state: State, areas: set[Id]) -> list[Id]:
    return [card.id for card in state.cards.values() if card.place.area in areas] if areas else []


def _leading_to(state: State, areas: set[Id]) -> set[Id]:
    return {link.id for link in state.links.values() if link.a in areas or link.b in areas} if areas else set()


def _named_from_afar(state: State, cards: set[Id], links: set[Id]) -> set[Id]:
    """An area of another map is known by who stands in it, and by the ways that lead there."""
    ends = (end for key in links if (link := state.links.get(key)) for end in (link.a, link.b))
    areas = {*ends, *(state.area_of(who) for who in cards if who in state.cards)}
    return {area for area in areas if area is not None and state.areas[area].map != state.clock.live_map}


def touched(before: State, after: State) -> Touched:
    """The turn and the map's picture aside. From an empty `State`, that is everything."""
    live = after.clock.live_map
    if before.clock.live_map != live or (live is not None and before.maps.get(live) != after.maps.get(live)):
        return Touched({*before.cards, *after.cards}, {*before.areas, *after.areas}, {*before.links, *after.links})
    cards, areas = differing(before.cards, after.cards), differing(before.areas, after.areas)
    links, shifted = differing(before.links, after.links), _beyond_their_own(before, after, cards)
    if before.clock.order != after.clock.order:
        shifted |= set(before.clock.in_order) ^ set(after.clock.in_order)
    if not (shifted or areas or links):
        return Touched(cards, areas, links)
    # Whatever has left one of these areas or holders, or lost a link to them, has itself changed.
    links |= _leading_to(after, areas)
    shifted.update(_standing_in(after, areas))
    # A holder shows or conceals what it holds, and is shown by a player's character inside it.
    shifted |= {*before.travelling_with(shifted), *after.travelling_with(shifted)}
    afar = _named_from_afar(before, shifted, links) | _named_from_afar(after, shifted, links)
    cards.update(
        shifted,
        after.travelling_with(_standing_in(after, afar)),
        (card.id for card in after.cards.values() if card.familiar_to and not shifted.isdisjoint(card.familiar_to)),
        differing(before.party_emblems, after.party_emblems),
    )
    return Touched(cards, areas | afar, links)
