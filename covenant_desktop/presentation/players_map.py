"""The map as players see it."""

from covenant_desktop.presentation.discipline import shares
from covenant_desktop.presentation.map_looks import (
    FORM_ICONS,
    AreaLook,
    LinkLook,
    MapLook,
    TokenLook,
    badges_for,
    extent,
    tray,
)
from rules_core.players.view import PlayerView, SeenCard

_ROUGH_SHARES = {"unhurt": 1.0, "hurt": 0.7, "badly hurt": 0.3}


def seen_token(view: PlayerView, card: SeenCard) -> TokenLook:
    sheet = card.sheet
    return TokenLook(
        card.name,
        card.name,
        "friend" if card.in_party else "foe" if card.type == "character" else "thing",
        "" if card.type == "character" else FORM_ICONS[card.form],
        card.picture,
        shares(sheet.discipline, sheet.damage) if sheet else (_ROUGH_SHARES.get(card.rough, 0.0), 0, 0, 0),
        sheet.free if sheet else None,
        str(sheet.free) if sheet and card.status == "active" else card.rough,
        card.status != "active",
        badges_for(card.conditions, card.jury_rigged),
        active=any(turn.active and card.name in turn.members for turn in view.order),
        spot=card.spot,
        passengers=tuple(
            seen_token(view, held)
            for held in view.held_by(card.name)
            if not held.benched and (held.type == "character" or held.form == "vehicle")
        ),
    )


def players_look(view: PlayerView) -> MapLook:
    present = [card for card in view.cards if card.holder is None and not card.benched]
    in_order = {name for turn in view.order for name in turn.members}
    # Off the map, only those who are plainly in play: the rest may be waiting for a later scene.
    in_play = [card for card in present if card.name in in_order or (card.in_party and card.type == "character")]
    if view.map is None:
        tokens = [seen_token(view, card) for card in in_play]
        return MapLook((tray("", tokens, None),) if tokens else ())
    areas = [
        AreaLook(
            a.name,
            a.name,
            a.outline,
            a.holes,
            a.facilities,
            tokens=tuple(seen_token(view, c) for c in present if c.area == a.name),
        )
        for a in view.map.areas
    ]
    here = {area.name for area in areas}
    links = tuple(
        LinkLook(index, link.a, link.b, link.kind, link.one_way, False, link.at, "".join({link.a, link.b} - here))
        for index, link in enumerate(view.map.links)
    )
    if away := [seen_token(view, card) for card in in_play if card.area is None]:
        areas.append(tray("Off the map", away, extent(area.outline for area in areas)))
    return MapLook(
        tuple(areas), links, view.map.picture, view.map.picture_box if view.map.picture else None, masked=True
    )
