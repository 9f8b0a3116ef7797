"""The finished view for one viewer, built from an allow-list. Whoever draws it filters nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules_core.model.areas import UNEXPLORED, Area, Box, bounds
from rules_core.model.cards import Card, Id
from rules_core.model.game_time import Marker
from rules_core.model.names import group_name
from rules_core.model.outlines import doorway
from rules_core.model.shelves import mended
from rules_core.model.state import State
from rules_core.players.backdrop import Cutout, cutout, overlapping
from rules_core.players.handles import Handles
from rules_core.players.seen import (
    Named,
    PlayerView,
    RoughState,
    SeenArea,
    SeenCard,
    SeenCondition,
    SeenLink,
    SeenMap,
    SeenPicture,
    SeenTurn,
    Sheet,
)
from rules_core.players.sight import EVERYONE, Sight, Viewer, seen_area_of, sees
from rules_core.players.touched import touched
from rules_core.players.turn_marker import followed_marker, seen_members

Develop = Callable[[Cutout], SeenPicture | None]  # the core has no pixels


def _rough_state(card: Card) -> RoughState:
    if card.status != "active":
        return card.status
    return "unhurt" if card.free == card.discipline else "hurt" if card.free * 2 > card.discipline else "badly hurt"


@dataclass(frozen=True)
class _Eye:
    state: State
    viewer: Viewer
    handles: Handles
    marker: Marker

    def named(self, thing: Card | Area) -> Named:
        return Named(self.handles.of(thing.id), thing.name)

    def sheet(self, card: Card) -> Sheet:
        familiar = (self.state.cards[who] for who in card.familiar_to)
        return Sheet(
            discipline=card.discipline,
            damage=card.damage,
            free=card.free,
            tech_level=card.tech_level,
            size=card.size,
            player=card.player,
            ties=card.ties,
            traits=card.traits,
            abilities=card.abilities,
            category=card.category,
            familiar_to=tuple(who.name for who in familiar if sees(self.state, self.viewer, who)),
            uses=card.uses,
            features=card.features,
            temporary_features=card.temporary_features,
            weapon=card.weapon,
            armour=card.armour,
            cooldown=card.cooldown,
        )

    def card(self, who: Id) -> SeenCard | None:
        state, viewer, card = self.state, self.viewer, self.state.cards.get(who)
        if card is None or not (sight := sees(state, viewer, card)):
            return None
        whole, place = sight is Sight.WHOLE, card.place
        handle, area = self.handles.of(card.id), seen_area_of(state, viewer, card)
        holder = None if place.holder is None or card.benched else state.cards[place.holder]
        return SeenCard(
            handle=handle,
            name=card.name,
            type=card.type,
            form=card.form,
            in_party=state.in_party(card.id),
            benched=card.benched,
            species=card.species,
            pronouns=card.pronouns,
            picture=card.picture,
            crop=card.crop,
            emblem=state.emblem_of(card),
            notes=card.notes,
            status=card.status,
            rough=_rough_state(card),
            conditions=tuple(
                SeenCondition(
                    c.name, c.kind, c.harmful, c.ignored, c.disadvantages if whole else 0, c.drain if whole else None
                )
                for c in card.conditions
                if sees(state, viewer, c)
            ),
            jury_rigged=card.jury_rigged,
            active=card.id in self.marker.active,
            area=self.named(area) if area else None,
            holder=self.named(holder) if holder and sees(state, viewer, holder) else None,
            off_the_map=place.area is None and place.holder is None and not card.benched,
            spot=place.spot if area and area.map == state.clock.live_map else None,
            sheet=self.sheet(card) if whole else None,
        )

    def link(self, key: Id) -> SeenLink | None:
        link = self.state.links.get(key)
        if link is None or not (sight := sees(self.state, self.viewer, link)):
            return None
        handle, a, b = self.handles.of(key), self.state.areas[link.a], self.state.areas[link.b]
        if sight is Sight.WHOLE:
            return SeenLink(handle, self.named(a), self.named(b), link.kind, link.one_way, link.at)
        # Each doorway has its own stand-in, so players cannot tell that two lead to one area.
        beyond = Named(handle, UNEXPLORED)
        near, far = (b, a) if a.unexplored else (a, b)
        ends = (beyond, self.named(b)) if a.unexplored else (self.named(a), beyond)
        return SeenLink(handle, *ends, link.kind, link.one_way, link.at or doorway(near, far), unexplored=True)

    def area(self, key: Id, picture_of: Callable[[Area], SeenPicture | None]) -> SeenArea | None:
        area = self.state.areas.get(key)
        if area is None or area.map != self.state.clock.live_map or not sees(self.state, self.viewer, area):
            return None
        handle, picture = self.handles.of(key), picture_of(area)
        return SeenArea(
            handle, area.name, area.outline, area.holes, area.facilities, area.terrain, area.height, picture
        )

    def turn(self, place: tuple[Id, ...], acted: set[Id]) -> SeenTurn | None:
        if not (members := seen_members(self.state, place)):
            return None
        return SeenTurn(
            group_name([self.state.cards[who].name for who in members]),
            tuple(map(self.handles.of, members)),
            any(who in self.marker.active for who in members),
            not acted.issuperset(members),
        )


class KeptView:
    """One viewer's view, in which only what has been `touched` is made again. The rest keeps its identity."""

    def __init__(self, viewer: Viewer, handles: Handles, develop: Develop | None = None) -> None:
        """Without `develop`, the map has no picture."""
        self._eye, self._develop = _Eye(State(), viewer, handles, Marker()), develop
        self._cards: Mapping[Id, SeenCard] = {}
        self._areas: Mapping[Id, SeenArea] = {}
        self._links: Mapping[Id, SeenLink] = {}
        self._turns: dict[tuple[Id, ...], SeenTurn | None] = {}  # by place in the order
        self._map: SeenMap | None = None
        self._boxes: Mapping[Id, Box] = {}  # of the live map's areas, seen or not
        self._unseen: Mapping[Id, tuple[Area, Box]] = {}

    def _survey(self, eye: _Eye, areas: set[Id]) -> set[Id]:
        """Notes where these now lie. Gives the others that may gain or lose pixels by that."""
        state = eye.state
        here = [area for key in areas if (area := state.areas.get(key)) and area.map == state.clock.live_map]
        boxes = {area.id: bounds(area.outline) for area in here}
        unseen = {area.id: (area, boxes[area.id]) for area in here if not sees(state, eye.viewer, area)}
        covers = {each[key][1] for each in (self._unseen, unseen) for key in areas if key in each}
        self._boxes = mended(self._boxes, {key: boxes.get(key) for key in areas})
        self._unseen = mended(self._unseen, {key: unseen.get(key) for key in areas})
        return overlapping({key: box for key, box in self._boxes.items() if key not in areas}, covers)

    def _mend_map(self, eye: _Eye, areas: set[Id], links: set[Id]) -> None:
        def picture_of(area: Area) -> SeenPicture | None:
            live, develop = eye.state.maps[area.map], self._develop
            return develop(part) if develop and (part := cutout(live, area, self._unseen.values())) else None

        areas = areas | self._survey(eye, areas)
        self._areas = mended(self._areas, {key: eye.area(key, picture_of) for key in sorted(areas)})
        self._links = mended(self._links, {key: eye.link(key) for key in sorted(links)})
        live = eye.state.maps.get(eye.state.clock.live_map or 0)
        shown = tuple(self._areas.values()), tuple(self._links.values())
        self._map = SeenMap(live.name, *shown) if live and self._areas else None

    def _mend_turns(self, eye: _Eye, cards: set[Id]) -> None:
        earlier, acted = self._turns, set(eye.marker.acted)
        stale = cards | acted.symmetric_difference(self._eye.marker.acted)
        self._turns = {
            place: earlier[place] if place in earlier and stale.isdisjoint(place) else eye.turn(place, acted)
            for place in eye.state.clock.order
        }

    def of(self, state: State, every_picture: bool = False) -> PlayerView:
        """With `every_picture`, `develop` is asked again for each area's."""
        last, clock = self._eye, state.clock
        eye, stale = _Eye(state, last.viewer, last.handles, followed_marker(state)), touched(last.state, state)
        cards = stale.cards | set(eye.marker.active).symmetric_difference(last.marker.active)
        areas = stale.areas.union(self._areas) if every_picture else stale.areas
        # In the order of their ids, so that handles are given out alike whatever else was touched.
        self._cards = mended(self._cards, {who: eye.card(who) for who in sorted(cards)})
        if areas or stale.links:
            self._mend_map(eye, areas, stale.links)
        self._mend_turns(eye, cards)
        self._eye = eye
        return PlayerView(
            title=state.settings.title,
            house_rules=state.rules,
            story=clock.story,
            chapter=clock.chapter,
            scene=clock.scene,
            phase=clock.phase,
            scene_title=clock.title,
            round=eye.marker.round,
            cards=tuple(self._cards.values()),
            map=self._map,
            order=tuple(filter(None, self._turns.values())),
        )


def view_for(
    state: State, viewer: Viewer = EVERYONE, handles: Handles | None = None, develop: Develop | None = None
) -> PlayerView:
    return KeptView(viewer, handles or Handles(), develop).of(state)


def unseen_party(state: State) -> list[str]:
    """For the FM: the party's characters whom the players' view leaves out."""
    return [card.name for card in state.characters() if state.in_party(card.id) and not sees(state, EVERYONE, card)]
