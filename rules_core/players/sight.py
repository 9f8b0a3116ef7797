"""Decides what a viewer may see. Nothing else does."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from rules_core.model.areas import Area, Box, Link, rectangle
from rules_core.model.cards import Card, Condition, Id, Point
from rules_core.model.outlines import distance_to
from rules_core.model.state import State
from rules_core.model.tracks import Track
from rules_core.model.writings import Handout


class Sight(IntEnum):
    NOTHING = 0
    OUTWARD = 1  # of a card, how it looks and how hurt it seems; of an area, its name; of a link, its near end
    WHOLE = 2  # a card's sheet too, and an area's shape; never FM notes or difficulties


@dataclass(frozen=True)
class Viewer:
    """A viewer is a player, who sees what everyone does, and these cards too unless they are hidden."""

    plays: frozenset[Id] = frozenset()  # seen whole, with their gear; an outsider only while xi is on the stage
    reads: frozenset[Id] = frozenset()  # handed over on paper, wherever they stand


EVERYONE = Viewer()


def is_covered(area: Area) -> bool:
    return area.hidden or area.unexplored


def _is_concealed(state: State, card: Card) -> bool:
    area = state.stands_in(card.id)
    return state.inherited(card.id).hidden or (area is not None and is_covered(state.areas[area]))


def _is_played(state: State, viewer: Viewer, card: Card) -> bool:
    lent = card.id in viewer.plays and _is_in_play(state, card)
    return not card.hidden and (lent or card.id in viewer.reads or (card.is_character and state.in_party(card.id)))


def _is_in_play(state: State, card: Card) -> bool:
    """Says whether a card is on the live map, has a turn or was brought in. The rest are being got ready for later."""
    area, clock = state.stands_in(card.id), state.clock
    on_the_map = area is not None and state.areas[area].map == clock.live_map
    has_a_part = card.id in clock.has_a_place or card.id in clock.is_called
    return not state.inherited(card.id).benched and (on_the_map or has_a_part)


def _shows(state: State, viewer: Viewer, card: Card) -> bool:
    """Says whether a card shows; a holder may show it too. Players always see their own, and what those carry."""
    if _is_played(state, viewer, card):
        return True
    if not _is_concealed(state, card):
        return state.in_party(card.id) or _is_in_play(state, card)
    theirs = state.in_party(card.id) and not state.inherited(card.id).hidden
    return theirs and any(_is_played(state, viewer, each) for each in state.within(card.id))


def _of_card(state: State, viewer: Viewer, card: Card) -> Sight:
    for each in state.with_holders(card.id):
        if each.hidden or (each.benched and not _is_played(state, viewer, each)):
            break
        if _shows(state, viewer, each):
            theirs = state.in_party(card.id) or any(c.id in viewer.plays for c in _owners(state, card))
            return Sight.WHOLE if theirs or card.numbers_shown or _is_taken_over(state, viewer, card) else Sight.OUTWARD
    return Sight.NOTHING


def _is_taken_over(state: State, viewer: Viewer, card: Card) -> bool:
    """Says whether a card is a vehicle with no side that a player's character is aboard, or a weapon on one."""
    if card.is_character or state.side_of(card.id):
        return False
    holder = card.place.holder
    ride = state.cards[holder] if card.form != "vehicle" and card.weapon and holder is not None else card
    if ride.is_character or ride.form != "vehicle":
        return False
    aboard = (each for each in state.held_by(ride.id) if each.is_character and not each.benched)
    return any(_is_played(state, viewer, each) for each in aboard)


def _owners(state: State, card: Card) -> Iterable[Card]:
    """Gives the card and, of an item, what holds it, out to the first character."""
    for each in state.with_holders(card.id):
        yield each
        if each.is_character:
            break


def _of_area(state: State, viewer: Viewer, area: Area) -> Sight:
    if is_covered(area):
        return Sight.NOTHING
    if area.map == state.clock.live_map:
        return Sight.WHOLE
    leads_here = any(sees(state, viewer, link) for link, _ in state.links_of(area.id))
    read = (state.cards[who] for who in viewer.reads if who in state.cards)
    stood_in = area.id in state.party_areas or any(state.area_of(c.id) == area.id for c in read if not c.benched)
    return Sight.OUTWARD if leads_here or stood_in else Sight.NOTHING


def _of_link(state: State, link: Link) -> Sight:
    a, b = state.areas[link.a], state.areas[link.b]
    in_view = any(end.map == state.clock.live_map and not end.unexplored for end in (a, b))
    if not in_view or link.hidden or a.hidden or b.hidden:
        return Sight.NOTHING
    return Sight.OUTWARD if a.unexplored or b.unexplored else Sight.WHOLE


def sees(state: State, viewer: Viewer, thing: Card | Area | Link | Condition | Handout | Track) -> Sight:
    """Says how well a viewer sees a thing. Of a condition, it assumes that the bearer is seen."""
    match thing:
        case Card():
            return _of_card(state, viewer, thing)
        case Area():
            return _of_area(state, viewer, thing)
        case Link():
            return _of_link(state, thing)
        case Condition():
            return Sight.WHOLE if thing.known else Sight.NOTHING
        case Track():
            return Sight.NOTHING if thing.hidden else Sight.WHOLE
        case Handout():
            has_it = thing.id == state.clock.presented or not viewer.plays.isdisjoint(thing.holders)
            return Sight.WHOLE if has_it else Sight.NOTHING


def seen_area_of(state: State, viewer: Viewer, card: Card) -> Area | None:
    """Gives the area where a seen card is known to be."""
    inherited = state.inherited(card.id)
    area = state.area_of(card.id)
    if area is None or inherited.hidden or inherited.benched or not sees(state, viewer, inherited.outermost):
        return None
    return state.areas[area] if sees(state, viewer, state.areas[area]) else None


def sees_token(state: State, viewer: Viewer, card: Card) -> bool:
    """Says whether a card is on the viewer's map: in a seen area of it, or among the cards that are off it."""
    inherited = state.inherited(card.id)
    if not sees(state, viewer, card) or inherited.benched:
        return False
    area = seen_area_of(state, viewer, card)
    return area.map == state.clock.live_map if area else state.area_of(card.id) is None and not inherited.hidden


def open_picture(state: State) -> Box | None:
    """Gives the box of the live map's picture if players see all of it: the FM has said so, and it has no areas."""
    live = state.maps.get(state.clock.live_map or 0)
    return live.picture_box if live and live.picture_shown and live.picture and not state.areas_on(live.id) else None


def is_picture_withheld(state: State, map_id: Id | None) -> bool:
    """Says whether a map has a picture of which players may not see all."""
    area_map = state.maps.get(map_id or 0)
    if area_map is None or area_map.picture is None:
        return False
    return map_id != state.clock.live_map or not open_picture(state)


def has_unseen_picture(state: State, map_id: Id | None) -> bool:
    """Says whether a map is only a picture, which players do not see."""
    return is_picture_withheld(state, map_id) and not state.areas_on(map_id)


def sees_spot(state: State, viewer: Viewer, map_id: Id | None, spot: Point) -> bool:
    """Says whether a spot lies in a seen area, so that pointing at it tells of no other."""
    if map_id == state.clock.live_map and (box := open_picture(state)):
        return not distance_to(rectangle(*box), spot)
    seen = (area for area in state.areas_on(map_id) if sees(state, viewer, area) is Sight.WHOLE)
    return any(not distance_to(area.outline, spot) for area in seen)


def shared_viewer(state: State, viewer: Viewer) -> Viewer:
    """Gives the plainest viewer who sees the same cards and map, so that most players can share one view of those.

    Whatever is for one player alone is asked of xir own viewer.
    """
    played = [state.cards[who] for who in viewer.plays if who in state.cards]
    apart = [card.id for card in played if not all(state.in_party(c.id) for c in (card, *state.within(card.id)))]
    return Viewer(frozenset(apart), viewer.reads)


def is_hidden_away(state: State, card: Card) -> bool:
    """Says, for the FM's marks, whether a card is unseen as it, its holder or its area is covered, not off stage."""
    return _is_concealed(state, card) and not sees(state, EVERYONE, card)


def reader_of(state: State, cards: Iterable[Card]) -> Viewer:
    """Gives a viewer who is handed these cards on paper: those whose numbers the FM has opened, even off the stage."""
    return Viewer(reads=frozenset(card.id for card in cards if card.numbers_shown and not is_hidden_away(state, card)))
