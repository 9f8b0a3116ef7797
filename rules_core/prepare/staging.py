"""Sets out a planned scene: where its cast will start. Only the plan changes, and no card moves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules_core.bids.intent import Intent
from rules_core.model.areas import Area
from rules_core.model.cards import Card, Id, Place
from rules_core.model.game_time import CastMember, PlannedScene
from rules_core.model.limits import MAX_NAME
from rules_core.model.names import group_name, stem
from rules_core.model.state import State
from rules_core.play.draft import worked_out
from rules_core.play.places import check_place
from rules_core.players.sight import EVERYONE, sees
from rules_core.prepare.commands import Add, Batch, Edit


def at_the_start(state: State, plan: PlannedScene) -> State:
    """Puts the cast at their starts, but for any that would make a card hold itself: the scene would refuse it."""
    state = replace(state, clock=replace(state.clock, active=()))
    for member in plan.cast:
        start = member.start
        if start and not (start.holder and any(card.id == member.who for card in state.with_holders(start.holder))):
            state = replace(state, cards={**state.cards, member.who: replace(state.cards[member.who], place=start)})
    return state


def unlinked_starts(state: State, plan: PlannedScene) -> list[Area]:
    """Lists the areas with no link in which some of a plan's cast would start, apart from the rest of it."""
    start = at_the_start(state, plan)
    taken = {start.stands_in(member.who) for member in plan.cast}
    areas = [area for area in state.areas_on(plan.map) if area.id in taken]
    return [area for area in areas if not state.links_of(area.id)] if len(areas) > 1 else []


def staged(state: State, plan: PlannedScene) -> State:
    """Shows the cast as it will start. Those who would be on another map wait off it.

    Others stand aside, unless they are on a map that is not yet in play: its start would show them to the players.
    """
    state = at_the_start(state, plan)
    here, cards = {area.id for area in state.areas_on(plan.map)}, dict(state.cards)
    cast = [member.who for member in plan.cast]
    cast += [card.id for card in state.characters() if plan.map is None and state.in_party(card.id)]
    shown = {card.id for who in cast for card in state.with_holders(who)}
    unplayed = here if plan.map != state.clock.live_map else set()
    for card in (card for card in state.cards.values() if card.place.holder is None):
        if card.id not in shown and card.place.area not in unplayed:
            cards[card.id] = replace(card, benched=True)
        elif card.place.area not in here:
            cards[card.id] = replace(card, place=Place())
    clock = replace(state.clock, live_map=plan.map, backdrop=plan.backdrop, called=tuple(sorted(shown)))
    return replace(state, cards=cards, clock=clock)


def moved_to(state: State, plan: PlannedScene, map_id: Id | None) -> PlannedScene:
    """Gives a plan with another map. A start on the old one is dropped, and off the stage the party has to be cast."""

    def kept(member: CastMember) -> CastMember:
        area = member.start.area if member.start else None
        return member if area is None or state.areas[area].map == map_id else replace(member, start=None)

    cast = {member.who for member in plan.cast}
    uncast = (card.id for card in state.characters() if state.in_party(card.id) and card.id not in cast)
    party = map(CastMember, uncast) if plan.map is None and map_id is not None else ()
    return replace(plan, map=map_id, cast=(*party, *map(kept, plan.cast)))


def start_intent(state: State, plan: PlannedScene, dragged: tuple[Id, ...], place: Place) -> Intent:
    """Says what a drop on the plan's map would do. Whoever is not yet in the cast joins it."""
    start = at_the_start(state, plan)
    ids = start.outermost(dragged)
    cards, cast = [start.cards[who] for who in ids], {member.who: member for member in plan.cast}
    for card in cards:
        if problems := worked_out(start, partial(check_place, card=card, place=place)).problems:
            return Intent(problems[0].message.removesuffix("."), "refused")
    if place.holder is not None:
        holder = state.cards[place.holder]
        where = f"{holder.word('with', 'in')} {holder.name}"
    elif plan.map is None and place.area is None:
        where = "on the stage"
    else:
        where = "off the map" if place.area is None else f"in {state.areas[place.area].name}"
    text = f"Start {state.named_briefly(cards)} {where}"
    placed = {who: replace(cast.get(who, CastMember(who)), start=place) for who in ids}
    recast = replace(plan, cast=tuple((cast | placed).values()))
    joins = "" if cast.keys() >= set(ids) else " · joins the cast"
    return Intent(text + joins, "fine", Batch(f"Plan: {text}", (Edit(recast),)))


def numbered(card: Card, count: int) -> Card:
    """Gives the card from which to add so many, so that the first of several has a number too."""
    name = f"{card.name} 1"
    return replace(card, name=name) if count > 1 and stem(card.name) == card.name and len(name) <= MAX_NAME else card


def casting(state: State, plan: PlannedScene, cards: Sequence[Card], start: Place, count: int = 1) -> Batch:
    """Gives the command that adds copies of a new card, with its gear, to a plan. They wait off the map until then.

    Several characters are a squad. Loot is hidden, and so is a card that players would see even there, as the party.
    """
    card, gear = replace(cards[0], place=Place()), cards[1:]
    waiting = State(cards={each.id: each for each in (card, *gear)})
    is_loot = card.is_gear and start.holder is None
    if is_loot or any(sees(waiting, EVERYONE, each) for each in waiting.cards.values()):
        card = replace(card, hidden=True)
    what = group_name([card.name] * count)
    label = f"Plan: Add {what} to the {'loot' if is_loot else 'cast'}{', hidden' if card.hidden else ''}"
    squad = max((m.squad or 0 for m in plan.cast), default=0) + 1 if count > 1 and card.is_character else None
    start = replace(start, spot=None) if count > 1 else start
    members = (CastMember(state.next_id + n * len(cards), start, squad) for n in range(count))
    adds = (Add(cards=(numbered(card, count), *gear)),) * count
    return Batch(label, (*adds, Edit(replace(plan, cast=(*plan.cast, *members)))))
