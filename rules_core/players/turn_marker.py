"""The round and the turn, as players follow them."""

from rules_core.model.cards import Id
from rules_core.model.state import State, takers


def seen_places(state: State) -> dict[int, list[Id]]:
    """By index, the places of the order that players see, with those in each whom they see."""
    places = ([who for who in takers(state, place) if not state.is_secret(who)] for place in state.clock.order)
    return {index: members for index, members in enumerate(places) if members}


def seen_turn(state: State) -> tuple[int, list[Id]]:
    """The round, and whose turn it is, for players. On a secret character's turn both stay as they were."""
    clock, places = state.clock, seen_places(state)
    if not places:
        return min(clock.round, 1), []
    if clock.turn is None:
        return clock.round, []
    if so_far := [index for index in places if index <= clock.turn]:
        return clock.round, places[so_far[-1]]
    return (clock.round - 1, places[max(places)]) if clock.round > 1 else (1, places[min(places)])
