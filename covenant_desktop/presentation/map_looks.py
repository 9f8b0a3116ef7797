"""What a map shows, apart from where it came from; and the FM's, from the state."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from covenant_desktop.presentation.chips import Tone
from covenant_desktop.presentation.discipline import shares
from rules_core.model.areas import Box, LinkKind, Outline, bounds, rectangle
from rules_core.model.cards import INSPIRED, Card, Condition, Id, ItemForm, Point
from rules_core.model.names import fold
from rules_core.model.state import State

if TYPE_CHECKING:
    from rules_core.players.view import SeenCondition

Key = Id | str  # an id for the FM, a name for the players
BLANK_MAP: Box = (0.0, 0.0, 40.0, 24.0)
TRAY: Id = 0  # the stand-in area of cards that are off the map

FORM_ICONS: dict[ItemForm, str] = {
    "gear": "package",
    "weapon": "sword",
    "armour": "shield",
    "vehicle": "car-front",
    "building": "building-2",
}


class TokenLook(NamedTuple):
    key: Key
    name: str
    fill: str
    icon: str  # an item's; a character shows initials
    picture: str | None
    ring: tuple[float, ...]
    free: int | None
    caption: str
    down: bool
    badges: tuple[tuple[str, Tone], ...]
    secret: bool = False
    active: bool = False
    spot: Point | None = None
    passengers: tuple["TokenLook", ...] = ()


class AreaLook(NamedTuple):
    key: Key
    name: str
    outline: Outline
    holes: tuple[Outline, ...] = ()
    facilities: tuple[str, ...] = ()
    secret: bool = False
    tokens: tuple[TokenLook, ...] = ()


class LinkLook(NamedTuple):
    key: Key
    a: Key
    b: Key
    kind: LinkKind
    one_way: bool
    secret: bool
    at: Point | None
    elsewhere: str  # the name of the end that is on another map


class MapLook(NamedTuple):
    areas: tuple[AreaLook, ...] = ()
    links: tuple[LinkLook, ...] = ()
    picture: str | None = None
    picture_box: Box | None = None
    masked: bool = False  # the picture shows only inside the areas


def badges_for(conditions: Iterable["Condition | SeenCondition"], jury_rigged: bool) -> tuple[tuple[str, Tone], ...]:
    badges: list[tuple[str, Tone]] = [("wrench", "warn")] if jury_rigged else []
    for condition in conditions:
        if not condition.harmful:
            badges.append(("sparkles" if fold(condition.name) == fold(INSPIRED) else "zap", "accent"))
        elif isinstance(condition, Condition) and not condition.known:
            badges.append(("circle-help", "secret"))
        else:
            badges.append(("minus", "muted") if condition.ignored else ("biohazard", "danger"))
    return tuple(dict.fromkeys(badges))


def token_of(state: State, card: Card) -> TokenLook:
    return TokenLook(
        card.id,
        card.name,
        "friend" if state.in_party(card.id) else "foe" if card.is_character else "thing",
        "" if card.is_character else FORM_ICONS[card.form],
        card.picture,
        shares(card.discipline, card.damage),
        card.free,
        str(card.free) if card.status == "active" else card.status,
        card.status != "active",
        badges_for(card.conditions, card.jury_rigged),
        card.hidden,
        card.id in state.clock.active,
        card.place.spot,
        tuple(token_of(state, held) for held in state.held_by(card.id) if not held.benched and _rides(state, held)),
    )


def _rides(state: State, card: Card) -> bool:
    """Characters and vehicles show on whatever holds them; plain gear is on its holder's card."""
    return card.is_character or card.form == "vehicle" or any(_rides(state, held) for held in state.held_by(card.id))


def extent(outlines: Iterable[Outline], picture_box: Box | None = None) -> Box | None:
    corners = [point for outline in outlines for point in outline] + list(
        rectangle(*picture_box) if picture_box else ()
    )
    return bounds(tuple(corners)) if corners else None


def tray(name: str, tokens: Sequence[TokenLook], under: Box | None) -> AreaLook:
    """Below the map and as wide; alone, it is the whole table."""
    x, y, width, height = under or (0.0, 0.0, 0.0, 0.0)
    columns = 10 if under else max(4, math.ceil(math.sqrt(len(tokens) * 1.6)))
    cell = max(width, height, 16) / columns if under else 4.0
    box = x, y + height + cell / 3, cell * columns, cell * (math.ceil(len(tokens) / columns) * 1.15 + 0.7)
    return AreaLook(TRAY, name, rectangle(*box), tokens=tuple(token._replace(spot=None) for token in tokens))


def fm_look(state: State, map_id: Id | None, unchanged: Mapping[Id, TokenLook]) -> MapLook:
    """`unchanged` has tokens that need not be worked out again."""
    here = {area.id: area for area in state.areas_on(map_id)}
    standing: dict[Id, list[TokenLook]] = {key: [] for key in (*here, TRAY)}
    for card in state.cards.values():
        if card.place.holder is None and not card.benched and (card.place.area or TRAY) in standing:
            standing[card.place.area or TRAY].append(unchanged.get(card.id) or token_of(state, card))
    areas = [
        AreaLook(a.id, a.name, a.outline, a.holes, a.facilities, a.hidden, tuple(standing[a.id])) for a in here.values()
    ]
    links = [
        LinkLook(
            link.id,
            link.a,
            link.b,
            link.kind,
            link.one_way,
            link.hidden,
            link.at,
            "".join(state.areas[end].name for end in (link.a, link.b) if end not in here),
        )
        for link in state.links.values()
        if link.a in here or link.b in here
    ]
    area_map = None if map_id is None else state.maps.get(map_id)
    picture, box = (area_map.picture, area_map.picture_box) if area_map and area_map.picture else (None, None)
    if standing[TRAY]:
        drawn = extent((area.outline for area in areas), box) or (BLANK_MAP if area_map else None)
        areas.append(tray("Off the map" if area_map else "The table", standing[TRAY], drawn))
    return MapLook(tuple(areas), tuple(links), picture, box)
