"""Makes the look of the map as players see it."""

from itertools import chain

from covenant_desktop.presentation.card_words import ground_chips
from covenant_desktop.presentation.map_looks import AreaLook, LinkLook, MapLook, TokenLook, extent, riders, token, tray
from covenant_desktop.presentation.stage import StageRows, in_rows, stage_look
from rules_core.model.areas import Box
from rules_core.model.derived import Derived
from rules_core.model.outlines import outward
from rules_core.players.public_ids import PublicId
from rules_core.players.seen import PlayerView, SeenCard, SeenLink


def seen_token(view: PlayerView, card: SeenCard) -> TokenLook:
    def alone(card: SeenCard) -> TokenLook:
        look = token(card, card.public_id, card.emblem, card.sheet or card.rough)
        return look._replace(active=card.active, spot=card.spot)

    return alone(card)._replace(passengers=tuple(map(alone, riders(card, view.held_by))))


def stage_rows(view: PlayerView) -> StageRows | None:
    """Gives the faces on the stage as players see them, or None while they have a map to look at."""
    return (
        None if view.map else in_rows((seen_token(view, card), card.in_party) for card in view.contents.get(None, ()))
    )


def _token(view: PlayerView, public_id: PublicId) -> TokenLook:
    return seen_token(view, view.by_public_id[public_id])


def _link(view: PlayerView, link: SeenLink) -> LinkLook:
    look = LinkLook(link.public_id, link.a.public_id, link.b.public_id, link.kind, False, False, link.at, "")
    if link.unexplored and link.at:
        near = view.areas.get(link.a.public_id) or view.areas[link.b.public_id]
        return look._replace(unexplored=True, outward=outward(near.outline, link.at))
    elsewhere = "".join(end.name or "another map" for end in (link.a, link.b) if end.public_id not in view.areas)
    return look._replace(one_way=link.one_way, elsewhere=elsewhere)


def links_from(view: PlayerView, area: PublicId) -> tuple[LinkLook, ...]:
    return tuple(_link(view, link) for link in view.ways.get(area, ()))


def links_between(view: PlayerView, a: PublicId, b: PublicId) -> list[LinkLook]:
    return [_link(view, k) for near, far in ((a, b), (b, a)) for k in view.ways.get(near, ()) if k.b.public_id == far]


def floor_of(view: PlayerView, public_id: PublicId) -> AreaLook:
    """Gives an area's look without its tokens."""
    area = view.areas[public_id]
    return AreaLook(
        public_id,
        area.name,
        area.outline,
        area.holes,
        ground_chips(area),
        area.terrain,
        picture=area.picture,
        floor=area.floor,
    )


def _extent(view: PlayerView) -> Box | None:
    return extent(area.outline for area in view.areas.values())


class PlayersMap:
    """This makes the look of the map in view after view. What has not changed keeps its identity."""

    def __init__(self, view: PlayerView) -> None:
        self.derived = Derived(view)

    def _tokens(self, view: PlayerView, area: PublicId | None) -> tuple[TokenLook, ...]:
        return tuple(self.derived.of(_token, card.public_id) for card in view.contents.get(area, ()))

    def area(self, view: PlayerView, public_id: PublicId) -> AreaLook:
        return self.derived.of(floor_of, public_id)._replace(tokens=self._tokens(view, public_id))

    def tray(self, view: PlayerView) -> AreaLook | None:
        if not (tokens := self._tokens(view, None)):
            return None
        return tray("Off the map" if view.areas else "", tokens, self.derived.of(_extent))

    def _links(self, view: PlayerView) -> tuple[LinkLook, ...]:
        return tuple(chain.from_iterable(self.derived.each(links_from, view.areas)))

    def look(self, view: PlayerView) -> MapLook:
        self.derived.follow(view)
        if rows := stage_rows(view):
            return stage_look(rows, view.backdrop)
        of, areas = self.derived.of, self.derived.each(self.area, view.areas)
        return MapLook((*areas, *filter(None, [of(self.tray)])), of(self._links))
