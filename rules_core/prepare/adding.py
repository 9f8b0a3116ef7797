"""Adds things to the table, and copies cards."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from itertools import count

from rules_core.model.areas import Area, AreaMap
from rules_core.model.cards import PARTY, Card, Id
from rules_core.model.commands import Present, ShowMap
from rules_core.model.description import rewired
from rules_core.model.limits import MAX_BULK, MAX_COPIES, bulk
from rules_core.model.names import Numbering, counted, stem
from rules_core.model.state import STORED_KINDS, State, Thing
from rules_core.model.writings import Handout
from rules_core.play.draft import Draft
from rules_core.play.handouts import present
from rules_core.play.places import name_of
from rules_core.prepare.commands import NEW, Add, Batch, CopyCard, PresentPortrait
from rules_core.prepare.editing import keep_mentions
from rules_core.prepare.validity import UniquelyNamed, check_fit, checked_values, names_beside


def _with_ids(thing: Thing, own: Id, exchanged: Mapping[Id, Id]) -> Thing:
    return replace(rewired(thing, lambda old: exchanged.get(old, old)), id=own)


def _named_apart(state: State, things: list[Thing]) -> list[Thing]:
    numberings: dict[type, Numbering] = {}
    named = []
    for thing in things:
        if isinstance(thing, UniquelyNamed):
            kind = Card if isinstance(thing, Area) else type(thing)
            if kind not in numberings:
                numberings[kind] = names_beside(state, thing)
            thing = replace(thing, name=numberings[kind].take(thing.name))
        named.append(thing)
    return named


def _check_room(draft: Draft, kind: type, more: int) -> None:
    total, (_, noun, most) = len(draft.state.all_of(kind)) + more, STORED_KINDS[kind]
    if more and total > most:
        draft.refuse("bad_value", f"That makes {total:,} {noun}s. A campaign may have up to {most:,}.")


def _check_bulk(draft: Draft, cards: Iterable[Card], times: int = 1) -> None:
    if sum(map(bulk, cards)) * times > MAX_BULK:
        draft.refuse("bad_value", f"These cards hold over {MAX_BULK // 10**6} MB in all. Add fewer at a time.")


def add(draft: Draft, command: Add) -> None:
    last_rank = max((plan.rank for plan in draft.state.plans.values()), default=0)
    plans = [replace(plan, rank=last_rank + n) for n, plan in enumerate(command.plans, 1)]
    command = replace(command, plans=tuple(plans))
    wanted: list[Thing] = [thing for field in fields(command) for thing in getattr(command, field.name)]
    if not wanted:
        draft.refuse("bad_value", "There is nothing to add.")
    for kind, stored in STORED_KINDS.items():
        _check_room(draft, kind, len(getattr(command, stored.field)))
    _check_bulk(draft, command.cards)
    _add(draft, [checked_values(draft, thing) for thing in wanted])


def _add(draft: Draft, wanted: list[Thing]) -> None:
    before = draft.state
    ids = draft.new_ids(wanted)
    real = {thing.id: new_id for thing, new_id in zip(wanted, ids, strict=True) if thing.id < 0}
    things = [_with_ids(thing, new_id, real) for thing, new_id in zip(wanted, ids, strict=True)]
    things = _named_apart(before, things)
    draft.put_new(*things)
    keep_mentions(draft, before)
    for thing in things:
        check_fit(draft, thing)
    for area_map in (draft.state.maps[key] for key in {thing.map for thing in things if isinstance(thing, Area)}):
        if area_map.picture_shown:  # from now on, even if the areas are deleted, only they show it
            draft.put(replace(area_map, picture_shown=False))
    first = things[0]
    if isinstance(first, AreaMap) and not before.maps:
        draft.clock = replace(draft.clock, live_map=first.id)
    alike = [thing for thing in things if type(thing) is type(first)]
    what = name_of(draft.state, first) if len(alike) == 1 else counted(len(alike), STORED_KINDS[type(first)].noun)
    draft.label = f"Add {what}"
    if not isinstance(first, Card):
        draft.note(f"The FM adds {what}.")
    for card in things:
        if isinstance(card, Card):
            draft.note(f"The FM adds {draft.name(card)}, with {card.free} of {card.discipline} free.", [card.id])


def first_map_unplayed(state: State, command: Add) -> Batch | None:
    """Gives a way to add a campaign's first map that keeps play from moving to it. Other additions need none."""
    if state.maps or not command.maps:
        return None
    return Batch("Add a map", (command, ShowMap(None, state.clock.by_areas)), brief=True)


def with_gear(state: State, card_id: Id) -> list[Card]:
    """Lists a card, its gear, and the gear in that; no passengers."""
    cards = [state.cards[card_id]]
    for card in cards:
        cards += state.gear_of(card.id)
    return cards


def copy_card(draft: Draft, command: CopyCard) -> None:
    original = draft.card(command.original)
    if not 1 <= command.count <= MAX_COPIES:
        draft.refuse("bad_value", f"Make from 1 to {MAX_COPIES} copies at a time.")
    family = with_gear(draft.state, original.id)
    _check_room(draft, Card, len(family) * command.count)
    _check_bulk(draft, family, command.count)
    provisional = count(-1, -1)
    copies: list[Thing] = []
    for _ in range(command.count):
        new = {card.id: next(provisional) for card in family}
        copies += (_with_ids(replace(card, place=replace(card.place, spot=None)), new[card.id], new) for card in family)
    _add(draft, copies)
    draft.label = f"Copy {draft.name(original)} ×{command.count}"


def present_portrait(draft: Draft, command: PresentPortrait) -> None:
    """Presents a card's picture. A handout that is only that picture, under that name, serves again."""
    card = draft.card(command.card)
    if card.picture is None:
        draft.refuse("missing", f"{draft.name(card)} has no picture.", card.id)
    wanted = stem(card.name), "", card.picture
    same = (each.id for each in draft.state.handouts.values() if (stem(each.name), each.text, each.picture) == wanted)
    if (handout := next(same, None)) is None:
        add(draft, Add(handouts=(Handout(NEW, card.name, picture=card.picture),)))
        handout = draft.created[-1]
        draft.notes.pop()  # "The FM adds" and the card's name would read as if the card were new
    present(draft, Present(handout))


def likely_side(state: State, is_for_a_plan: bool) -> str:
    """Gives a new character's side. Players see all of the party, so it is assumed only while a party is being made."""
    in_party = [state.in_party(card.id) for card in state.characters()]
    before_play = not (state.plans or state.clock.scene) and state.clock.chapter == 1
    making_party = not any(in_party) or (in_party[-1] and before_play)
    return PARTY if making_party and not is_for_a_plan else "foes"
