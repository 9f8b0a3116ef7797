"""The finished view for one viewer, built from an allow-list. Whoever draws it filters nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from rules_core.model.areas import UNEXPLORED, Area, Link, bounds
from rules_core.model.cards import Card, Id
from rules_core.model.game_time import Marker
from rules_core.model.names import group_name
from rules_core.model.outlines import doorway
from rules_core.model.state import State
from rules_core.players.backdrop import Cutout, cutout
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
from rules_core.players.turn_marker import seen_marker, seen_places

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

    def card(self, card: Card, whole: bool) -> SeenCard:
        state, viewer, place = self.state, self.viewer, card.place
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

    def link(self, link: Link) -> SeenLink:
        a, b = self.state.areas[link.a], self.state.areas[link.b]
        if sees(self.state, self.viewer, link) is Sight.WHOLE:
            return SeenLink(self.named(a), self.named(b), link.kind, link.one_way, link.at)
        # Each doorway has its own stand-in, so players cannot tell that two lead to one area.
        beyond = Named(self.handles.of(link.id), UNEXPLORED)
        near, far = (b, a) if a.unexplored else (a, b)
        ends = (beyond, self.named(b)) if a.unexplored else (self.named(a), beyond)
        return SeenLink(*ends, link.kind, link.one_way, link.at or doorway(near, far), unexplored=True)

    def map(self, develop: Develop | None) -> SeenMap | None:
        state, viewer = self.state, self.viewer
        areas = state.areas_on(state.clock.live_map)
        shown = [area for area in areas if sees(state, viewer, area)]
        if not shown:
            return None
        live = state.maps[shown[0].map]
        unseen = [(area, bounds(area.outline)) for area in areas if not sees(state, viewer, area)]

        def seen(area: Area) -> SeenArea:
            picture = develop(part) if develop and (part := cutout(live, area, unseen)) else None
            handle = self.handles.of(area.id)
            return SeenArea(
                handle, area.name, area.outline, area.holes, area.facilities, area.terrain, area.height, picture
            )

        seen_areas = tuple(map(seen, shown))
        links = (self.link(link) for link in state.links.values() if sees(state, viewer, link))
        return SeenMap(live.name, seen_areas, tuple(links))

    def order(self) -> tuple[SeenTurn, ...]:
        return tuple(
            SeenTurn(
                group_name([self.state.cards[who].name for who in members]),
                tuple(map(self.handles.of, members)),
                any(who in self.marker.active for who in members),
                any(who not in self.marker.acted for who in members),
            )
            for members in seen_places(self.state)
        )

    def view(self, cards: tuple[SeenCard, ...], seen_map: SeenMap | None, order: tuple[SeenTurn, ...]) -> PlayerView:
        state, clock = self.state, self.state.clock
        return PlayerView(
            title=state.settings.title,
            house_rules=state.rules,
            story=clock.story,
            chapter=clock.chapter,
            scene=clock.scene,
            phase=clock.phase,
            scene_title=clock.title,
            round=self.marker.round,
            cards=cards,
            map=seen_map,
            order=order,
        )


def view_for(
    state: State, viewer: Viewer = EVERYONE, handles: Handles | None = None, develop: Develop | None = None
) -> PlayerView:
    """Without `develop`, the map has no picture."""
    eye = _Eye(state, viewer, handles or Handles(), seen_marker(state))
    sights = ((card, sees(state, viewer, card)) for card in state.cards.values())
    cards = tuple(eye.card(card, sight is Sight.WHOLE) for card, sight in sights if sight)
    return eye.view(cards, eye.map(develop), eye.order())


def view_after(view: PlayerView, cards: set[Id], state: State, viewer: Viewer, handles: Handles) -> PlayerView:
    """What `view_for` would give, from an earlier view and the cards that have been `touched` since."""
    eye = _Eye(state, viewer, handles, seen_marker(state))
    active, acted = (set(map(handles.of, ids)) for ids in (eye.marker.active, eye.marker.acted))

    def card(old: SeenCard) -> SeenCard:
        who = handles.thing(old.handle) or 0
        stale = who in cards or old.active != (old.handle in active)
        return eye.card(state.cards[who], old.sheet is not None) if stale else old

    def turn(old: SeenTurn) -> SeenTurn:
        marks = not active.isdisjoint(old.members), not acted.issuperset(old.members)
        return old if marks == (old.active, old.waiting) else SeenTurn(old.name, old.members, *marks)

    return eye.view(tuple(map(card, view.cards)), view.map, tuple(map(turn, view.order)))


def unseen_party(state: State) -> list[str]:
    """For the FM: the party's characters whom the players' view leaves out."""
    return [card.name for card in state.characters() if state.in_party(card.id) and not sees(state, EVERYONE, card)]
