"""The map as players see it."""

from collections.abc import Iterator, Mapping

from covenant_desktop.presentation.card_words import ground_chips
from covenant_desktop.presentation.map_looks import AreaLook, LinkLook, MapLook, TokenLook, extent, riders, token, tray
from rules_core.model.areas import Box
from rules_core.model.outlines import outward
from rules_core.model.shelves import differing
from rules_core.players.handles import Handle
from rules_core.players.seen import PlayerView, SeenArea, SeenCard, SeenLink, SeenMap


def seen_token(view: PlayerView, card: SeenCard) -> TokenLook:
    def alone(card: SeenCard) -> TokenLook:
        look = token(card, card.handle, card.emblem, card.sheet or card.rough)
        return look._replace(active=card.active, spot=card.spot)

    return alone(card)._replace(passengers=tuple(map(alone, riders(card, view.held_by))))


def _with_holders(cards: Mapping[Handle, SeenCard], handle: Handle) -> Iterator[SeenCard]:
    card = cards.get(handle)
    while card:
        yield card
        card = cards[card.holder.handle] if card.holder else None


def _area(area: SeenArea, tokens: list[TokenLook]) -> AreaLook:
    chips = ground_chips(area)
    return AreaLook(
        area.handle, area.name, area.outline, area.holes, chips, area.terrain, False, tuple(tokens), area.picture
    )


def _link(link: SeenLink, here: Mapping[Handle, SeenArea]) -> LinkLook:
    look = LinkLook(link.handle, link.a.handle, link.b.handle, link.kind, False, False, link.at, "")
    if link.unexplored and link.at:
        near = here.get(link.a.handle) or here[link.b.handle]
        return look._replace(unexplored=True, outward=outward(near.outline, link.at))
    elsewhere = "".join(end.name for end in (link.a, link.b) if end.handle not in here)
    return look._replace(one_way=link.one_way, elsewhere=elsewhere)


class PlayersMap:
    """The look of one view after another. What has not changed is not made again, and keeps its identity."""

    def __init__(self) -> None:
        self.look = MapLook()
        self.cards: Mapping[Handle, SeenCard] = {}
        self.changed_cards: set[Handle] = set()  # by the last view, those that are gone too
        self._map: SeenMap | None = None
        self._seen_areas: Mapping[Handle, SeenArea] = {}
        self._seen_links: Mapping[Handle, SeenLink] = {}
        self._extent: Box | None = None
        self._tokens: dict[Handle, TokenLook] = {}
        self._areas: dict[Handle, AreaLook] = {}
        self._links: dict[Handle, LinkLook] = {}

    def token(self, view: PlayerView, handle: Handle) -> TokenLook:
        """Of a card in the last view."""
        if handle not in self._tokens:
            self._tokens[handle] = seen_token(view, self.cards[handle])
        return self._tokens[handle]

    def _follow_cards(self, view: PlayerView) -> set[Handle]:
        """Gives the areas whose tokens may look different."""
        before, self.cards = self.cards, view.by_handle
        self.changed_cards = differing(before, self.cards)
        stale = [
            card for who in self.changed_cards for cards in (before, self.cards) for card in _with_holders(cards, who)
        ]
        for card in stale:
            self._tokens.pop(card.handle, None)
        return {card.area.handle for card in stale if card.area}

    def _follow_ground(self, seen: SeenMap | None) -> set[Handle]:
        """Gives the areas that have changed."""
        areas = {area.handle: area for area in seen.areas} if seen else {}
        links = {link.handle: link for link in seen.links} if seen else {}
        stale, changed = differing(self._seen_links, links), differing(self._seen_areas, areas)
        self._links = {
            key: _link(link, areas)
            if key in stale or link.a.handle in changed or link.b.handle in changed
            else self._links[key]
            for key, link in links.items()
        }
        self._extent = None
        self._map, self._seen_areas, self._seen_links = seen, areas, links
        return changed

    def follow(self, view: PlayerView) -> MapLook:
        stale, links = self._follow_cards(view), self.look.links
        if view.map is not self._map:
            stale |= self._follow_ground(view.map)
            links = tuple(self._links.values())
            self._areas = {key: self._areas.get(key) or _area(area, []) for key, area in self._seen_areas.items()}
        standing: dict[Handle, list[TokenLook]] = {key: [] for key in stale if key in self._areas}
        for card in view.cards if standing else ():
            if card.holder is None and card.area and card.area.handle in standing:
                standing[card.area.handle].append(self.token(view, card.handle))
        self._areas |= {key: _area(self._seen_areas[key], tokens) for key, tokens in standing.items()}
        areas = tuple(self._areas.values())
        if away := [self.token(view, card.handle) for card in view.cards if card.off_the_map]:
            self._extent = self._extent or extent(area.outline for area in areas)
            areas += (tray("Off the map" if areas else "", away, self._extent),)
        self.look = MapLook(areas, links)
        return self.look
