"""Whether a state that comes from outside, such as a file, hangs together."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from rules_core.model.cards import Id, Place
from rules_core.model.description import cards_needed
from rules_core.model.state import State


def _all_in(shelf: Mapping[Id, object], ids: Iterable[Id | None]) -> bool:
    return all(thing_id is None or thing_id in shelf for thing_id in ids)


def _holds_itself(state: State, card_id: Id) -> bool:
    return any(depth > len(state.cards) for depth, _ in enumerate(state.with_holders(card_id)))


def is_sound(state: State) -> bool:
    """Everything that is referred to is there, and nothing holds itself. `decide` keeps a state so."""
    return _fits(state, state)


def is_still_sound(sound: State, state: State, changed: Collection[Id]) -> bool:
    """Of a state that differs from a sound one only in `changed`. Unless something has gone, the rest still fits."""
    shelves: dict[str, Any] = {
        name: {key: shelf[key] for key in changed if key in shelf} for name, shelf in _shelves(state).items()
    }
    gone = any(key in shelf and key not in shelves[name] for name, shelf in _shelves(sound).items() for key in changed)
    return _fits(state if gone or state.next_id < sound.next_id else replace(state, **shelves), state)


def _shelves(state: State) -> dict[str, Mapping[Id, Any]]:
    return {name: getattr(state, name) for name in ("cards", "maps", "areas", "links", "plans")}


def _fits(part: State, state: State) -> bool:
    clock, cards, plans = part.clock, part.cards.values(), part.plans.values()
    cast = [member for plan in plans for member in plan.cast]
    places = [*(card.place for card in cards), *(member.start or Place() for member in cast)]
    people = [
        *(place.holder for place in places),
        *(who for card in cards for who in cards_needed(card)),
        *(member.who for member in cast),
        *(who for place in clock.order for who in place),
        *(entry.who for entry in clock.downtime),
    ]
    ends = [end for link in part.links.values() for end in (link.a, link.b)]
    maps = [clock.live_map, *(area.map for area in part.areas.values()), *(plan.map for plan in plans)]
    return (
        all(key == thing.id < state.next_id for shelf in _shelves(part).values() for key, thing in shelf.items())
        and _all_in(state.cards, people)
        and _all_in(state.areas, [*ends, *(place.area for place in places)])
        and _all_in(state.maps, maps)
        and _all_in(state.plans, [clock.plan])
        and set(clock.active) <= set(clock.in_order)
        and not any(_holds_itself(state, card_id) for card_id in part.cards if part.cards[card_id].place.holder)
    )
