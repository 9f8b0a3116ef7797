"""The map as players see it."""

from covenant_desktop.presentation.card_words import ground_chips
from covenant_desktop.presentation.map_looks import AreaLook, LinkLook, MapLook, TokenLook, extent, riders, token, tray
from rules_core.players.handles import Handle
from rules_core.players.seen import PlayerView, SeenCard


def seen_token(view: PlayerView, card: SeenCard) -> TokenLook:
    def alone(card: SeenCard) -> TokenLook:
        look = token(card, card.handle, card.emblem, card.sheet or card.rough)
        return look._replace(active=card.active, spot=card.spot)

    return alone(card)._replace(passengers=tuple(map(alone, riders(card, view.held_by))))


def players_look(view: PlayerView) -> MapLook:
    away = [seen_token(view, card) for card in view.cards if card.off_the_map]
    if view.map is None:
        return MapLook((tray("", away, None),) if away else ())
    standing: dict[Handle, list[TokenLook]] = {area.handle: [] for area in view.map.areas}
    for card in view.cards:
        if card.holder is None and card.area and card.area.handle in standing:
            standing[card.area.handle].append(seen_token(view, card))
    areas = [
        AreaLook(
            a.handle,
            a.name,
            a.outline,
            a.holes,
            ground_chips(a),
            a.terrain,
            False,
            tuple(standing[a.handle]),
            a.picture,
        )
        for a in view.map.areas
    ]
    links = tuple(
        LinkLook(
            index,
            link.a.handle,
            link.b.handle,
            link.kind,
            link.one_way and not link.unexplored,
            False,
            link.at,
            "" if link.unexplored else "".join(end.name for end in (link.a, link.b) if end.handle not in standing),
            link.unexplored,
        )
        for index, link in enumerate(view.map.links)
    )
    if away:
        areas.append(tray("Off the map", away, extent(area.outline for area in areas)))
    return MapLook(tuple(areas), links)
