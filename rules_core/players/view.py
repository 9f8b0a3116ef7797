"""Builds one viewer's view, of the fields that are marked for players. Whoever draws it filters nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_core.model.areas import UNEXPLORED, Area, Box, bounds, rectangle
from rules_core.model.cards import Card, Id
from rules_core.model.derived import Derived
from rules_core.model.description import shown_fields
from rules_core.model.field_annotations import Shown
from rules_core.model.floors import floor_shown
from rules_core.model.game_time import Marker
from rules_core.model.names import group_name
from rules_core.model.outlines import doorway
from rules_core.model.state import State, turn_to_come
from rules_core.model.tracks import Track
from rules_core.players.backdrop import Cutout, boxes_meet, cutout
from rules_core.players.public_ids import PublicId, PublicIds
from rules_core.players.seen import (
    WHOLE_PICTURE,
    Named,
    PlayerView,
    RoughState,
    SeenArea,
    SeenCard,
    SeenCondition,
    SeenHandout,
    SeenLink,
    SeenMap,
    SeenPicture,
    SeenTurn,
)
from rules_core.players.sight import EVERYONE, Sight, Viewer, open_picture, seen_area_of, sees
from rules_core.players.turn_marker import followed_marker, seen_members

CutPiece = Callable[[Cutout], SeenPicture | None]  # the core has no pixels


def _rough_state(card: Card) -> RoughState:
    if card.status != "active":
        return card.status
    if card.free * 2 > card.discipline:
        return "hurt" if card.is_hurt else "unhurt"
    return "badly hurt" if card.is_hurt else "flagging"


def _as_followed(state: State) -> State:
    """Gives the state with the round and the turn as players follow them."""
    marker, clock = followed_marker(state), state.clock
    if marker == Marker(clock.round, clock.active, clock.acted):
        return state
    return replace(state, clock=replace(clock, round=marker.round, active=marker.active, acted=marker.acted))


def _box(state: State, area: Id) -> Box:
    return bounds(state.areas[area].outline)


def seen_handout(state: State, key: Id) -> SeenHandout:
    """Gives a handout as whoever is handed it has it."""
    return SeenHandout(**shown_fields(state.handouts[key], Shown.OUTWARD))


def handouts_for(state: State, viewer: Viewer) -> tuple[SeenHandout, ...]:
    """Lists the handouts that one player has, the newest first. Ask it of xir own viewer, not of a shared one."""
    return tuple(seen_handout(state, key) for key, each in state.handouts.items() if sees(state, viewer, each))[::-1]


class CachedView:
    """This makes one viewer's view of state after state. What has not changed keeps its identity.

    Things are made in the order of their ids, so that public ids are given out alike whatever was kept.
    """

    def __init__(self, viewer: Viewer, public_ids: PublicIds, cut_piece: CutPiece | None = None) -> None:
        """Starts with nothing cached. Without `cut_piece`, the map has no picture."""
        self._viewer, self._public_ids, self._cut_piece = viewer, public_ids, cut_piece
        self._cards, self._ground = Derived(State()), Derived(State())

    def _named(self, thing: Card | Area) -> Named:
        return Named(self._public_ids.of(thing.id), thing.chosen_name if isinstance(thing, Area) else thing.name)

    def _card(self, state: State, who: Id) -> SeenCard | None:
        viewer, card = self._viewer, state.cards[who]
        if not (sight := sees(state, viewer, card)):
            return None
        card = state.as_shown(card)
        whole, place = sight is Sight.WHOLE, card.place
        public_id, area = self._public_ids.of(who), seen_area_of(state, viewer, card)
        holder = None if place.holder is None or card.benched else state.cards[place.holder]
        familiar = (state.cards[other] for other in card.familiar_to if whole)
        outward = shown_fields(card, Shown.OUTWARD)
        outward["stance"] = state.stance_of(card)
        return SeenCard(
            **outward,
            public_id=public_id,
            in_party=state.in_party(who),
            emblem=state.emblem_of(card),
            status=card.status,
            rough=_rough_state(card),
            conditions=tuple(
                SeenCondition(**shown_fields(c, Shown.WHOLE if whole else Shown.OUTWARD), harmful=c.harmful)
                for c in card.conditions
                if sees(state, viewer, c)
            ),
            active=who in state.clock.has_the_turn,
            area=self._named(area) if area else None,
            holder=self._named(state.as_shown(holder)) if holder and sees(state, viewer, holder) else None,
            off_the_map=place.holder is None and state.area_of(who) is None and not card.benched,
            spot=place.spot if area and area.map == state.clock.live_map else None,
            sheet=Card(0, **shown_fields(card, Shown.WHOLE)) if whole else None,
            familiar_to=tuple(other.name for other in familiar if sees(state, viewer, other)),
        )

    def _link(self, state: State, key: Id) -> SeenLink | None:
        link = state.links[key]
        if not (sight := sees(state, self._viewer, link)):
            return None
        public_id, a, b = self._public_ids.of(key), state.areas[link.a], state.areas[link.b]
        # Each doorway has its own stand-in, so players cannot tell that two lead to one area.
        start, end = (Named(public_id, UNEXPLORED) if each.unexplored else self._named(each) for each in (a, b))
        seen = SeenLink(public_id, start, end, **shown_fields(link, Shown.OUTWARD))
        near, far = (b, a) if a.unexplored else (a, b)
        return seen if sight is Sight.WHOLE else replace(seen, at=link.at or doorway(near, far), unexplored=True)

    def _area(self, state: State, with_neighbours: tuple[Id, tuple[Id, ...]]) -> SeenArea:
        key, unseen = with_neighbours
        return self._floor(state, self._public_ids.of(key), state.areas[key], unseen)

    def _floor(self, state: State, public_id: PublicId, area: Area, unseen: tuple[Id, ...] = ()) -> SeenArea:
        part = cutout(state.maps[area.map], area, (state.areas[other] for other in unseen))
        picture = self._cut_piece(part) if self._cut_piece and part else None
        shown: dict[str, Any] = {"name": area.chosen_name, "floor": floor_shown(state.maps[area.map], area)}
        return SeenArea(public_id, **shown_fields(area, Shown.WHOLE) | shown, picture=picture)

    def _is_seen(self, state: State, key: Id) -> bool:
        return bool(sees(state, self._viewer, state.areas[key]))

    def _map(self, state: State) -> SeenMap | None:
        if box := open_picture(state):
            live = state.maps[state.clock.live_map or 0]
            return SeenMap(live.name, (self._floor(state, WHOLE_PICTURE, Area(0, live.id, "", rectangle(*box))),), ())
        each = self._ground.each
        here = [area.id for area in state.areas_on(state.clock.live_map)]
        boxes = dict(zip(here, each(_box, here), strict=True))
        unseen = {key: boxes[key] for key, seen in zip(here, each(self._is_seen, here), strict=True) if not seen}
        covers: dict[Id, tuple[Id, ...]] = {key: () for key in here if key not in unseen}
        for other, cover in unseen.items():
            covers |= {key: (*others, other) for key, others in covers.items() if boxes_meet(boxes[key], cover)}
        areas = tuple(each(self._area, covers.items()))
        links = tuple(filter(None, each(self._link, state.links)))
        return SeenMap(state.maps[state.clock.live_map or 0].name, areas, links) if areas else None

    def _turn(self, state: State, place: tuple[Id, ...]) -> SeenTurn | None:
        if not (members := seen_members(state, place)):
            return None
        return SeenTurn(
            group_name([state.cards[who].name for who in members]),
            tuple(map(self._public_ids.of, members)),
            any(who in state.clock.has_the_turn for who in members),
            turn_to_come(state, members),
        )

    def _tracks(self, state: State) -> tuple[Track, ...]:
        seen = (track for track in state.tracks.values() if sees(state, self._viewer, track))
        return tuple(Track(0, **shown_fields(track, Shown.OUTWARD)) for track in seen)

    def of(self, state: State, every_picture: bool = False) -> PlayerView:
        """Gives the view of a state. With `every_picture`, that of each area is asked for again."""
        state = _as_followed(state)
        if every_picture:
            self._ground = Derived(state)
        self._ground.follow(state)
        self._cards.follow(state)
        clock, each = state.clock, self._cards.each
        return PlayerView(
            title=state.settings.title,
            house_rules=state.rules,
            story=clock.story,
            chapter=clock.chapter,
            scene=clock.scene,
            phase=clock.phase,
            scene_title=clock.title,
            round=clock.round,
            cards=tuple(filter(None, each(self._card, state.cards))),
            map=self._ground.of(self._map),
            order=tuple(filter(None, each(self._turn, clock.order))),
            backdrop=clock.backdrop if clock.live_map is None else None,
            presented=None if clock.presented is None else self._cards.of(seen_handout, clock.presented),
            tracks=self._cards.of(self._tracks),
        )


def view_for(
    state: State, viewer: Viewer = EVERYONE, public_ids: PublicIds | None = None, cut_piece: CutPiece | None = None
) -> PlayerView:
    return CachedView(viewer, public_ids or PublicIds(), cut_piece).of(state)


def unseen_party(state: State) -> list[str]:
    """Lists, for the FM, the party's characters whom the players' view leaves out."""
    return [card.name for card in state.characters() if state.in_party(card.id) and not sees(state, EVERYONE, card)]
