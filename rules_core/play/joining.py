"""Decides who joins the cast, and the turn order, by coming into a running scene."""

from dataclasses import replace

from rules_core.model.cards import Card, Id, Place
from rules_core.model.commands import BringIn
from rules_core.model.game_time import CastMember, grouped
from rules_core.model.state import State
from rules_core.play.draft import Draft
from rules_core.play.places import relocate
from rules_core.play.scenes import call, latecomers, party_left_out, who_joins
from rules_core.players.sight import EVERYONE, sees


def _with_turns(state: State, ids: list[Id]) -> State:
    return replace(state, clock=replace(state.clock, order=(*state.clock.order, *((who,) for who in ids))))


def join_newcomers(draft: Draft, before: State) -> None:
    """Gives a last place in the order to each character who came after `before`: new, off the bench or onto the map.

    They join if a scene that started now would have them. A place in the order can bring a character into the
    players' sight, and one whom it would show is left out.
    """
    state = draft.state
    if state.clock.phase != "scene":
        return
    if state.clock.plan is not None:
        # A planned scene has only its cast, and what the FM has just made should not be filed out of sight.
        made = (c.id for c in state.standing_in(None) if c.id not in before.cards and c.id not in state.cast_in)
        if members := tuple(map(CastMember, made)):
            plan = state.plans[state.clock.plan]
            draft.put(replace(plan, cast=(*plan.cast, *members)))
            state = draft.state
    present, were_present = ({card.id for card in who_joins(each, each.clock.live_map)} for each in (state, before))
    new = (state.cards.keys() - before.cards.keys()) | (present - were_present)
    come = [card for card in latecomers(state) if card.id in new or before.cards[card.id].benched]
    all_in, joining = _with_turns(state, [card.id for card in come]), []
    for card in come:
        if card.id in present and sees(all_in, EVERYONE, card) == sees(state, EVERYONE, card):
            joining.append(card.id)
            draft.note(f"{card.name} joins the turn order.", [card.id])
        else:
            draft.note(f"{card.name} is not in this scene, and has no turn.", [card.id])
    if joining:
        draft.clock = _with_turns(state, joining).clock


def form_squad(draft: Draft, before: State) -> None:
    """Makes all who have got a place in the order since `before` share one."""
    if come := tuple(who for who in draft.clock.in_order if who not in before.clock.has_a_place):
        draft.clock = replace(draft.clock, order=grouped(draft.clock.order, come))


def follow_to_the_stage(draft: Draft, before: State, original: Id) -> None:
    """Takes the copies of one who is on the stage out of xir area, so that they are beside xir."""
    if before.area_of(original) is None:
        made = (card for who, card in draft.state.cards.items() if who not in before.cards)
        draft.put(
            *(
                replace(card, place=Place())
                for card in made
                if draft.state.area_of(card.id) is not None and card.place.holder is None
            )
        )


def could_come_in(state: State, card: Card) -> bool:
    """Says whether a card is absent or left out, or is in no area and unseen only for having no part in the scene."""
    unseen = not (state.inherited(card.id).hidden or sees(state, EVERYONE, card))
    is_absent = not state.is_present(card.id) or card in party_left_out(state)
    return is_absent or (unseen and state.area_of(card.id) is None)


def bring_in(draft: Draft, command: BringIn) -> None:
    cards, before = [draft.card(who) for who in dict.fromkeys(command.ids)], draft.state
    if not cards:
        draft.refuse("missing", "Choose someone to bring in.")
    for card in cards:
        if card.benched:
            draft.put(replace(card, benched=False))
        if command.set_down and card.place.holder is not None:
            relocate(draft, card.id, Place(draft.state.stands_in(card.id)))
        area = draft.card(card.id).place.area
        if draft.clock.live_map is not None and area is not None and draft.area(area).map != draft.clock.live_map:
            relocate(draft, card.id, Place())
    call(draft, [card.id for card in cards])
    if draft.clock.phase == "scene":
        come = [card.id for card in cards if card.is_character and card.id not in draft.clock.has_a_place]
        draft.clock = _with_turns(draft.state, come).clock
    for card in cards:
        appears = draft.seen(card.id) and not sees(before, EVERYONE, card)
        draft.note(f"The FM brings {card.name} in.", [card.id], f"{card.name} appears." if appears else None)
    draft.label = f"Bring in {draft.start.named_briefly(cards)}"
