"""Adding things to the table, and copying cards."""

from dataclasses import replace
from itertools import count, islice
from typing import Any

from rules_core.model.areas import Area, AreaMap, Link
from rules_core.model.cards import Card, Id, Place
from rules_core.model.game_time import PlannedScene
from rules_core.model.limits import MAX_COPIES, MAX_NAME
from rules_core.model.names import counted, fold, stem, unique_name
from rules_core.model.state import State
from rules_core.play.draft import Draft, Thing
from rules_core.play.places import name_of
from rules_core.prepare.commands import Add, CopyCard
from rules_core.prepare.validity import checked

_NOUNS: dict[type, str] = {AreaMap: "map", Area: "area", Link: "link", Card: "card", PlannedScene: "planned scene"}


def taken_names(state: State, thing: Card | Area | AreaMap) -> list[str]:
    """Cards and areas share their names, since a card can be moved to either. Maps have their own."""
    others: list[Card | Area | AreaMap] = (
        [*state.maps.values()] if isinstance(thing, AreaMap) else [*state.cards.values(), *state.areas.values()]
    )
    return [other.name for other in others if other.id != thing.id]


def _with_real_ids(thing: Thing, real: dict[Id, Id]) -> Thing:
    def ref(provisional: Any) -> Any:
        return real.get(provisional, provisional)

    def placed(place: Place) -> Place:
        return replace(place, area=ref(place.area), holder=ref(place.holder))

    match thing:
        case Card():
            return replace(thing, place=placed(thing.place), familiar_to=tuple(map(ref, thing.familiar_to)))
        case Area():
            return replace(thing, map=ref(thing.map))
        case Link():
            return replace(thing, a=ref(thing.a), b=ref(thing.b))
        case PlannedScene():
            cast = tuple(replace(m, who=ref(m.who), start=m.start and placed(m.start)) for m in thing.cast)
            return replace(thing, map=ref(thing.map), cast=cast)
    return thing


def _named_apart(state: State, things: list[Thing]) -> list[Thing]:
    maps = {fold(m.name) for m in state.maps.values()}
    others = {fold(c.name) for c in state.cards.values()} | {fold(a.name) for a in state.areas.values()}
    named = []
    for thing in things:
        if isinstance(thing, Card | Area | AreaMap):
            taken = maps if isinstance(thing, AreaMap) else others
            name = unique_name(thing.name, taken) if fold(thing.name) in taken else thing.name.strip()
            taken.add(fold(name))
            thing = replace(thing, name=name)
        named.append(thing)
    return named


def add(draft: Draft, command: Add) -> None:
    """A card that comes at 0 free counts its longest-lasting damage as the last blow."""
    _add(draft, replace(command, cards=tuple(replace(c, last_blow=c.damage.longest_lasting) for c in command.cards)))


def _add(draft: Draft, command: Add) -> None:
    before = draft.state
    last_rank = max((plan.rank for plan in before.plans.values()), default=0)
    plans = [replace(plan, rank=last_rank + n) for n, plan in enumerate(command.plans, 1)]
    wanted: list[Thing] = [*command.maps, *command.areas, *command.links, *command.cards, *plans]
    if not wanted:
        draft.refuse("bad_value", "There is nothing to add.")
    ids = range(before.next_id, before.next_id + len(wanted))
    real = {thing.id: new_id for thing, new_id in zip(wanted, ids, strict=True) if thing.id < 0}
    things = [replace(_with_real_ids(thing, real), id=new_id) for thing, new_id in zip(wanted, ids, strict=True)]
    things = _named_apart(before, things)
    draft.state = replace(before, next_id=ids.stop)
    draft.put(*things)
    draft.put(*[checked(draft, thing) for thing in things])
    draft.created += ids
    if command.maps and not before.maps:
        draft.set_clock(live_map=ids[0])
    first = things[0]
    alike = [thing for thing in things if type(thing) is type(first)]
    what = name_of(draft.state, first) if len(alike) == 1 else counted(len(alike), _NOUNS[type(first)])
    draft.label = f"Add {what}"
    if not isinstance(first, Card):
        draft.note(f"The FM adds {what}.")
    for card in things:
        if isinstance(card, Card):
            draft.note(f"The FM adds {card.name}, with {card.free} of {card.discipline} free.", [card.id])


def with_gear(state: State, card_id: Id) -> list[Card]:
    """A card, its gear, and the gear in that; no passengers."""
    cards = [state.cards[card_id]]
    for card in cards:
        cards += state.gear_of(card.id)
    return cards


def copy_card(draft: Draft, command: CopyCard) -> None:
    original = draft.card(command.original)
    if not 1 <= command.count <= MAX_COPIES:
        draft.refuse("bad_value", f"Make from 1 to {MAX_COPIES} copies at a time.")
    taken = {fold(name) for name in [original.name, *taken_names(draft.state, original)]}
    names = (f"{stem(original.name)[: MAX_NAME - 6]} {number}" for number in count(2))
    family = with_gear(draft.state, original.id)
    provisional = count(-1, -1)
    copies: list[Card] = []
    for name in islice((name for name in names if fold(name) not in taken), command.count):
        new = {card.id: next(provisional) for card in family}
        for card in family:
            holder = card.place.holder
            copies.append(
                replace(
                    card,
                    id=new[card.id],
                    name=name if card is original else card.name,
                    place=Place(card.place.area, None if holder is None else new.get(holder, holder)),
                    familiar_to=tuple(new.get(who, who) for who in card.familiar_to),
                )
            )
    _add(draft, Add(cards=tuple(copies)))
    draft.label = f"Copy {original.name} ×{command.count}"
