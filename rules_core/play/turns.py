"""Runs rounds and turns. Each character in the order has exactly one turn a round, however the order changes."""

from collections.abc import Iterable
from dataclasses import replace

from rules_core.model.cards import Id
from rules_core.model.commands import NextTurn, SetOrder
from rules_core.model.game_time import Marker, Order
from rules_core.model.names import group_name, whose_turn
from rules_core.model.state import State, takers, yet_to_act
from rules_core.play.cooldowns import own_cooldowns, set_cooldown, spendables
from rules_core.play.draft import Draft
from rules_core.play.hits import hit
from rules_core.players.turn_marker import seen_marker


def checked_order(draft: Draft, order: Order) -> Order:
    placed: set[Id] = set()
    for card in (draft.card(who) for place in order for who in place):
        if not card.is_character:
            draft.refuse("wrong_target", f"{card.name} is an item, and only characters take turns.", card.id)
        if card.id in placed:
            draft.refuse("bad_value", f"{card.name} is in the turn order twice.", card.id)
        placed.add(card.id)
    return tuple(place for place in order if place)


def need_scene(draft: Draft) -> None:
    if draft.clock.phase != "scene":
        draft.refuse("wrong_time", "No scene is running.")


def _names(state: State, ids: tuple[Id, ...]) -> str:
    return group_name([state.cards[who].name for who in ids])


def _drain(draft: Draft, card_id: Id) -> None:
    for condition in draft.card(card_id).conditions:
        if condition.drain and not condition.ignored:
            hit(draft, card_id, condition.drain.amount, condition.drain.tier, condition)


def start_round(draft: Draft) -> None:
    draft.clock = replace(draft.clock, round=draft.clock.round + 1, active=(), acted=(), attacks=())
    # Players learn of a new round from the first turn that they see in it.
    draft.note(f"Round {draft.clock.round} starts.")
    cards = draft.state.cards
    for item in (card for card in cards.values() if not card.is_character):
        if item.place.holder is None or not cards[item.place.holder].is_character:
            for thing in own_cooldowns(item):
                if thing.cooldown == "tapped":
                    set_cooldown(draft, item.id, thing.what, "ready")
                    draft.note(f"{draft.name(item) if thing.what == item.id else thing.name} recharges.", [item.id])
        _drain(draft, item.id)


def _start_turn(draft: Draft, members: tuple[Id, ...], told: Marker | None) -> None:
    """Starts a turn. The public line follows the marker that players see, so the two never disagree.

    With no `told`, the turn is only played through, and the marker never rests on it.
    """
    draft.clock = replace(draft.clock, active=members, acted=(*draft.clock.acted, *members))
    state = draft.state
    marker = seen_marker(state)
    moves_on = told and marker.active and (marker.round, marker.active) != (told.round, told.active)
    names = [state.cards[who].name for who in marker.active]
    public = f"Round {marker.round}: {whose_turn(names)}." if moves_on else None
    draft.note(f"{_names(state, members)}'s turn starts.", members, public, kind="bookkeeping")
    for who in members:
        for thing in spendables(draft.state, who):
            if thing.cooldown == "tapped":
                set_cooldown(draft, who, thing.what, "ready")
                gear = [thing.what] if isinstance(thing.what, int) else []
                draft.note(f"{state.cards[who].name}'s {thing.name} recharges.", [who, *gear])
        _drain(draft, who)


def next_up(state: State) -> tuple[Id, ...]:
    return next((waiting for place in state.clock.order if (waiting := yet_to_act(state, place))), ())


def _first_up(state: State) -> list[Id]:
    return next(members for place in state.clock.order if (members := takers(state, place)))


def _have_fallen(state: State, members: Iterable[Id]) -> bool:
    """Says whether all are outsiders at 0 free. A player's turn is always xir own to pass."""
    return all(state.cards[who].free == 0 and not state.in_party(who) for who in members)


def next_standing(state: State) -> tuple[Id, ...]:
    """Gives those who are next this round, once the turns of fallen outsiders have been played through."""
    waiting = (yet_to_act(state, place) for place in state.clock.order)
    return next((members for members in waiting if not _have_fallen(state, members)), ())


def pass_turn(draft: Draft, told: Marker | None) -> None:
    """Passes the turn to the first who have not had one, or to a new round. `told` is what players last saw."""
    if not takers(draft.state, draft.clock.in_order):
        return
    if not next_up(draft.state):
        start_round(draft)
    _start_turn(draft, next_up(draft.state), told)


def next_turn(draft: Draft, command: NextTurn) -> None:
    need_scene(draft)
    if not takers(draft.state, draft.clock.in_order):
        draft.refuse("wrong_time", "Nobody in the turn order can take a turn.")
    draft.label = "Next turn"
    told = seen_marker(draft.state)
    if command.through_fallen and not _have_fallen(draft.state, takers(draft.state, draft.clock.in_order)):
        while _have_fallen(draft.state, next_up(draft.state) or _first_up(draft.state)):
            pass_turn(draft, None)
    pass_turn(draft, told)


def _reorder(draft: Draft, order: Order) -> None:
    """Sets the order. It starts no turn, unless all whose turn it is have left."""
    old, told = draft.clock, seen_marker(draft.state)
    staying = tuple(who for place in order for who in place if who in old.active)
    draft.clock = replace(old, order=order, active=staying)
    if old.active and not staying:
        pass_turn(draft, told)


def leave_order(draft: Draft, leaving: set[Id]) -> None:
    places = (tuple(who for who in place if who not in leaving) for place in draft.clock.order)
    _reorder(draft, tuple(place for place in places if place))


def set_order(draft: Draft, command: SetOrder) -> None:
    need_scene(draft)
    order = checked_order(draft, command.order)
    draft.label = "Change the turn order"
    draft.note(f"The turn order is now: {'; '.join(_names(draft.state, place) for place in order) or 'nobody'}.")
    _reorder(draft, order)
