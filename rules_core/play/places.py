"""Moves cards, and hides or reveals things."""

from dataclasses import replace

from rules_core.model.areas import Area, Link, in_range
from rules_core.model.cards import Card, Id, Place
from rules_core.model.commands import Move, SetBackdrop, SetHidden, ShowMap
from rules_core.model.game_time import PlannedScene
from rules_core.model.limits import MAX_COORDINATE, MAX_DEPTH
from rules_core.model.state import State, Thing
from rules_core.model.tracks import Track
from rules_core.model.writings import Star
from rules_core.play.draft import Draft
from rules_core.play.exploring import enter
from rules_core.players.log import secret_key
from rules_core.players.sight import EVERYONE, seen_area_of, sees


def name_of(state: State, thing: Thing) -> str:
    if isinstance(thing, Link):
        return f"the link between {state.areas[thing.a].name} and {state.areas[thing.b].name}"
    if isinstance(thing, Star):
        return "a star"
    if isinstance(thing, Card):
        return state.full_name(thing)
    return thing.title if isinstance(thing, PlannedScene) else thing.name


def check_position(draft: Draft, what: str, position: tuple[float, ...] | None) -> None:
    if not in_range(position or ()):
        draft.refuse("bad_value", f"{what} must lie within {MAX_COORDINATE:,} squares of the origin.")


def _layers_within(state: State, card: Card) -> int:
    """Counts how deep a card's contents go, no further than the limit."""
    layer, layers = [card], 0
    while layers < MAX_DEPTH and (layer := [held for holder in layer for held in state.held_by(holder.id)]):
        layers += 1
    return layers


def check_place(draft: Draft, card: Card, place: Place) -> None:
    check_position(draft, f"{card.name}'s token", place.spot)
    if place.area is not None and place.holder is not None:
        draft.refuse("bad_place", f"{card.name} cannot both stand in an area and be held.", card.id)
    if place.area is not None:
        draft.area(place.area)
    passed, holder = {card.id}, place.holder
    while holder is not None:
        if holder in passed:
            draft.refuse("bad_place", f"{card.name} cannot be put there: nothing can hold itself.", card.id)
        passed.add(holder)
        holder = draft.card(holder).place.holder
    # A campaign may be older than the limit, and a card in it may stay where it is.
    is_new = place.holder is not None and card.id in draft.created
    stays = place.holder == card.place.holder and not is_new
    if place.holder is not None and not stays and len(passed) - 1 + _layers_within(draft.state, card) > MAX_DEPTH:
        draft.refuse("bad_place", f"{card.name} cannot be put there: holders go at most {MAX_DEPTH} deep.", card.id)


def _arrival(draft: Draft, card: Card) -> str:
    if card.place.holder is not None:
        holder = draft.card(card.place.holder)
        if holder.is_character:
            return f"{holder.name} {'carries' if card.is_character else 'takes'} {draft.short_name(card)}."
        return f"{draft.short_name(card)} {'gets' if card.is_character else 'goes'} into {draft.name(holder)}."
    return "" if card.place.area is None else f"{draft.short_name(card)} moves to {draft.area(card.place.area).name}."


def relocate(draft: Draft, card_id: Id, place: Place) -> None:
    """Moves a card and logs it. Wherever players cannot follow it, it reads as leaving the map."""
    before, state = draft.card(card_id), draft.state
    check_place(draft, before, place)
    card = draft.change(replace(before, place=place))
    if card_id in draft.clock.is_away:
        draft.clock = replace(draft.clock, away=tuple(who for who in draft.clock.away if who != card_id))
    if (place.area, place.holder) == (before.place.area, before.place.holder):
        return
    if (area := draft.state.stands_in(card_id)) != state.stands_in(card_id):
        enter(draft, card_id, area)
    was_in = state.stands_in(card_id)
    from_elsewhere = was_in is not None and state.clock.live_map not in (None, state.areas[was_in].map)
    goes = "comes to the edge of" if from_elsewhere and place == Place() else "leaves"
    leaves = f"{draft.short_name(card)} {goes} the map."
    text = _arrival(draft, card) or (f"{draft.short_name(card)} is set down." if was_in is None else leaves)
    holders = [] if place.holder is None else [place.holder]
    public = None
    if holders and draft.seen(card_id, *holders):
        public = text
    elif not holders and draft.seen(card_id) and (there := seen_area_of(draft.state, EVERYONE, card)):
        unnamed = "moves to another area" if seen_area_of(state, EVERYONE, before) else "comes onto the map"
        unnamed = "is set down" if area == was_in else unnamed
        public = text if there.chosen_name else f"{card.name} {unnamed}."
    elif sees(state, EVERYONE, before) and seen_area_of(state, EVERYONE, before):
        public = leaves
    draft.note(text, [card_id, *holders], public)


def move(draft: Draft, command: Move) -> None:
    if not command.moves:
        draft.refuse("missing", "Choose something to move.")
    for card_id, place in command.moves:
        relocate(draft, card_id, place)
    draft.label = f"Move {draft.start.named_briefly([draft.card(card_id) for card_id, _ in command.moves])}"


def set_hidden(draft: Draft, command: SetHidden) -> None:
    if not command.ids:
        draft.refuse("missing", "Choose something to hide or reveal.")
    verb = "Hide" if command.hidden else "Reveal"
    draft.label = f"{verb} {len(command.ids)} things"
    for thing in map(draft.thing, command.ids):
        if not isinstance(thing, Card | Area | Link | Track):
            draft.refuse("bad_value", "Only cards, areas, links and tracks can be hidden.")
        draft.put(replace(thing, hidden=command.hidden))
        name = name_of(draft.state, thing)
        if len(command.ids) == 1:
            draft.label = f"{verb} {name}"
        text, key = f"The FM {verb.lower()}s {name}.", secret_key(thing.id)
        if not isinstance(thing, Card):
            draft.note(text)
        elif command.hidden:
            draft.note(text, [thing.id], conceals=[key])
        else:
            draft.note(
                text,
                [thing.id],
                f"{draft.name(thing)} appears." if thing.hidden and draft.seen(thing.id) else None,
                [key],
            )


def left_behind(state: State, map_id: Id) -> list[Id]:
    """Lists those of the party who stand on other maps, if none of it stands on this one."""
    party = (card.id for card in state.party_in_play())
    maps = {who: state.areas[area].map for who in party if (area := state.stands_in(who)) is not None}
    return [] if map_id in maps.values() else list(maps)


def show_map(draft: Draft, command: ShowMap) -> None:
    name = "the stage" if command.map is None else draft.find(draft.state.maps, command.map, "map").name
    draft.clock = replace(draft.clock, live_map=command.map, by_areas=command.by_areas)
    draft.label = f"Play on {name}"
    draft.note("Play goes on without a map." if command.map is None else f"Play moves to {name}.")


def set_backdrop(draft: Draft, command: SetBackdrop) -> None:
    draft.clock = replace(draft.clock, backdrop=command.picture)
    draft.label = "Set the backdrop" if command.picture else "Take the backdrop away"
    draft.note("The FM changes the backdrop.")
