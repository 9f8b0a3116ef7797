"""Builds the table as one viewer knows it, from the fields that are marked for players.

A player's forms, previews, routes and refusals are worked out on this by the FM's own code, and so can tell no secret.
It keeps the ids, so it is never sent as it is.
"""

from dataclasses import replace
from typing import Any

from rules_core.model.areas import THAT_AREA, UNEXPLORED, Area, AreaMap, Link, rectangle
from rules_core.model.cards import PARTY, Armour, Card, Condition, Habits, Id, Place
from rules_core.model.damage import TIERS, Damage
from rules_core.model.derived import Derived
from rules_core.model.description import shown_fields
from rules_core.model.field_annotations import Shown
from rules_core.model.game_time import Clock
from rules_core.model.state import State
from rules_core.model.tracks import Track
from rules_core.players.sight import Sight, Viewer, seen_area_of, sees
from rules_core.players.stand_ins import StandIn, StandIns

STAND_INS = StandIns()
_FREE_IDS = 2**53  # past any real one, for what a preview adds
_OUTSIDERS = "outsiders"
_ELSEWHERE = AreaMap(0, "Elsewhere")


def _condition(condition: Condition, whole: bool) -> Condition:
    shown, untold = shown_fields(condition, Shown.WHOLE if whole else Shown.OUTWARD), StandIn(STAND_INS.difficulty)
    return Condition(**shown, difficulty=untold, remove_difficulty=untold, known=True)


def _outward_numbers(card: Card) -> dict[str, Any]:
    """Gives an outsider's numbers, which keep only whether xi is hurt, whether xi can act, and xir shield."""
    active, shield = card.status == "active", card.armour.cover if card.armour and card.cooldown != "destroyed" else 0
    unhurt = active and not card.is_hurt
    damage = Damage() if unhurt else Damage(*(StandIn(STAND_INS.damage.of(tier)) for tier in TIERS))
    return {
        "discipline": StandIn(STAND_INS.free if active else 0) + damage.total,
        "damage": damage,
        "armour": Armour(cover=shield) if shield else None,  # it shows in the price of an attack
    }


def _side(state: State, viewer: Viewer, card: Card, holder: Id | None) -> str:
    """Gives a card's side for players, who are told who is of the party but not how the others stand."""
    if state.in_party(card.id):
        return PARTY
    if card.id in viewer.plays:
        return "played"
    return _OUTSIDERS if card.is_character or (holder is not None and state.in_party(holder)) else ""


def _card(state: State, viewer: Viewer, who: Id) -> Card | None:
    def sight_of(who: Id | None) -> Sight:
        return sees(state, viewer, state.cards[who]) if who is not None and who in state.cards else Sight.NOTHING

    if not (sight := sight_of(who)):
        return None
    card = state.cards[who]
    whole, area = sight is Sight.WHOLE, seen_area_of(state, viewer, card)
    holder = card.place.holder if sight_of(card.place.holder) and not card.benched else None
    shown = shown_fields(card, Shown.WHOLE) if whole else _outward_numbers(card) | shown_fields(card, Shown.IN_PRICES)
    shown["name"] = state.short_name(card)
    return Card(
        **shown,
        id=card.id,
        side=_side(state, viewer, card, holder),
        place=Place(holder=holder) if holder is not None else Place(area.id if area else None),
        last_blow="chapter" if card.status == "devastated" else "scene",
        out=card.out,
        conditions=tuple(_condition(c, whole) for c in card.conditions if sees(state, viewer, c)),
        familiar_to=tuple(who for who in card.familiar_to if sight_of(who) is Sight.WHOLE),
        numbers_shown=whole,
        habits=card.habits if card.id in viewer.plays or state.in_party(card.id) else Habits(),
    )


def _named_only(key: Id, name: str) -> Area:
    height = StandIn(STAND_INS.height)
    return Area(
        key, _ELSEWHERE.id, name, rectangle(0, 0, 1, 1), terrain=STAND_INS.terrain, height=height, name_typed=True
    )


def _area(state: State, key: Id, viewer: Viewer) -> Area | None:
    area = state.areas[key]
    if not (sight := sees(state, viewer, area)):
        return None
    name = area.chosen_name or THAT_AREA
    if sight is Sight.WHOLE:
        return Area(area.id, area.map, **shown_fields(replace(area, name=name), Shown.WHOLE), name_typed=True)
    return _named_only(area.id, name)


def _link(state: State, key: Id, viewer: Viewer) -> Link | None:
    """Gives a link as it is known. What lies beyond an unexplored doorway is a stand-in with the link's id."""
    link = state.links[key]
    if not sees(state, viewer, link):
        return None
    a, b = (key if state.areas[end].unexplored else end for end in (link.a, link.b))
    return Link(key, a, b, **shown_fields(link, Shown.OUTWARD))


def real_area(state: State, known_area: Id) -> Id:
    link = state.links.get(known_area)
    return known_area if link is None else link.a if state.areas[link.a].unexplored else link.b


def area_now_known(before: State, after: State, area: Id) -> Id:
    """Follows an area from one known state to the next. What lay beyond a doorway may have been revealed."""
    was, now = before.links.get(area), after.links.get(area)
    if was is None or now is None:
        return area
    return now.a if was.a == area else now.b


class CachedKnown:
    """This makes what one viewer knows of state after state.

    A card that is seen only outwardly has stand-in numbers, and `numbers_shown` tells it from the others.
    """

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._derived = viewer, Derived(State())

    def _ground(self, state: State) -> State:
        each = self._derived.each
        links = {link.id: link for link in each(self._link, state.links) if link}
        beyond = (_named_only(link.id, UNEXPLORED) for link in links.values() if link.id in (link.a, link.b))
        areas = sorted((*filter(None, each(self._area, state.areas)), *beyond), key=lambda a: a.id)
        maps = {key: replace(_ELSEWHERE, id=key) for key in sorted({area.map for area in areas})}
        return State(maps=maps, areas={area.id: area for area in areas}, links=links)

    def _link(self, state: State, key: Id) -> Link | None:
        return _link(state, key, self._viewer)

    def _area(self, state: State, key: Id) -> Area | None:
        return _area(state, key, self._viewer)

    def _card(self, state: State, who: Id) -> Card | None:
        return _card(state, self._viewer, who)

    def _tracks(self, state: State) -> dict[Id, Track]:
        seen = (track for track in state.tracks.values() if sees(state, self._viewer, track))
        return {track.id: Track(track.id, **shown_fields(track, Shown.OUTWARD)) for track in seen}

    def of(self, state: State) -> State:
        self._derived.follow(state)
        return replace(
            self._derived.of(self._ground),
            settings=state.settings,
            next_id=_FREE_IDS,
            clock=Clock(phase=state.clock.phase, live_map=state.clock.live_map, by_areas=state.clock.by_areas),
            cards={card.id: card for card in self._derived.each(self._card, state.cards) if card},
            tracks=self._derived.of(self._tracks),
        )
