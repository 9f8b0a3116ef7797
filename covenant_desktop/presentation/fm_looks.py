"""The map as the FM sees it."""

from covenant_desktop.presentation.card_words import ground_chips
from covenant_desktop.presentation.map_looks import (
    BLANK_MAP,
    TRAY,
    AreaLook,
    LinkLook,
    MapLook,
    TokenLook,
    extent,
    token_of,
    tray,
)
from covenant_desktop.presentation.staleness import stale_cards
from rules_core.model.areas import Area
from rules_core.model.cards import Id
from rules_core.model.state import State


def _area_look(area: Area, tokens: tuple[TokenLook, ...]) -> AreaLook:
    shape = area.id, area.name, area.outline, area.holes
    return AreaLook(*shape, ground_chips(area), area.terrain, area.hidden, tokens, unexplored=area.unexplored)


def _link_looks(state: State, away: dict[Id, str]) -> tuple[LinkLook, ...]:
    return tuple(
        LinkLook(k.id, k.a, k.b, k.kind, k.one_way, k.hidden, k.at, away.get(k.a) or away.get(k.b) or "")
        for k in state.links.values()
        if k.a not in away or k.b not in away
    )


class FmLooks:
    """It remembers the last look, and works out again only what has changed since."""

    def __init__(self) -> None:
        self._state = State()
        self._away: dict[Id, str] = {}  # the names of the areas on other maps
        self._tokens: dict[Id, TokenLook] = {}
        self._areas: dict[Id, AreaLook] = {}
        self._links: tuple[LinkLook, ...] = ()

    def _standing(self, state: State, areas: list[Area]) -> dict[Id, list[TokenLook]]:
        standing: dict[Id, list[TokenLook]] = {TRAY: []} | {area.id: [] for area in areas}
        for card in state.cards.values():
            if card.place.holder is None and not card.benched and (card.place.area or TRAY) in standing:
                if card.id not in self._tokens:
                    self._tokens[card.id] = token_of(state, card)
                standing[card.place.area or TRAY].append(self._tokens[card.id])
        return standing

    def look(self, state: State, map_id: Id | None) -> MapLook:
        before, here, known = self._state, state.areas_on(map_id), self._areas
        for card in stale_cards(before, state):
            self._tokens.pop(card, None)
        away = {area.id: area.name for area in state.areas.values() if area.map != map_id}
        if away != self._away or before.links is not state.links:
            self._links = _link_looks(state, away)
        self._state, self._away, self._areas = state, away, {}
        standing = self._standing(state, here)
        for area in here:
            old, tokens = known.get(area.id), tuple(standing[area.id])
            if old is None or before.areas[area.id] is not area or old.tokens != tokens:
                old = _area_look(area, tokens)
            self._areas[area.id] = old
        areas = list(self._areas.values())
        area_map = None if map_id is None else state.maps.get(map_id)
        picture, box = (area_map.picture, area_map.picture_box) if area_map and area_map.picture else (None, None)
        if standing[TRAY]:
            drawn = extent((area.outline for area in areas), box) or (BLANK_MAP if area_map else None)
            areas.append(tray("Off the map" if area_map else "The table", standing[TRAY], drawn))
        return MapLook(tuple(areas), self._links, picture, box)
