"""Whether a state that comes from outside, such as a file, hangs together."""

from collections.abc import Iterable, Mapping

from rules_core.model.cards import Id, Place
from rules_core.model.description import cards_needed
from rules_core.model.state import State


def _all_in(shelf: Mapping[Id, object], ids: Iterable[Id | None]) -> bool:
    return all(thing_id is None or thing_id in shelf for thing_id in ids)


def _holds_itself(state: State, card_id: Id) -> bool:
    return any(depth > len(state.cards) for depth, _ in enumerate(state.with_holders(card_id)))


def is_sound(state: State) -> bool:
    """Everything that is referred to is there, and nothing holds itself. `decide` keeps a state so."""
    clock, cards, plans = state.clock, state.cards.values(), state.plans.values()
    shelves = (state.cards, state.maps, state.areas, state.links, state.plans)
    cast = [member for plan in plans for member in plan.cast]
    places = [*(card.place for card in cards), *(member.start or Place() for member in cast)]
    people = [
        *(place.holder for place in places),
        *(who for card in cards for who in cards_needed(card)),
        *(member.who for member in cast),
        *(who for place in clock.order for who in place),
        *(entry.who for entry in clock.downtime),
    ]
    ends = [end for link in state.links.values() for end in (link.a, link.b)]
    maps = [clock.live_map, *(area.map for area in state.areas.values()), *(plan.map for plan in plans)]
    return (
        all(key == thing.id < state.next_id for shelf in shelves for key, thing in shelf.items())
        and _all_in(state.cards, people)
        and _all_in(state.areas, [*ends, *(place.area for place in places)])
        and _all_in(state.maps, maps)
        and _all_in(state.plans, [clock.plan])
        and set(clock.active) <= set(clock.in_order)
        and not any(_holds_itself(state, card_id) for card_id in state.cards)
    )
