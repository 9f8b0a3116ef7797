"""The parts of a phone's view that are the same for all who see the same: the clock, the cards, the map and the log."""

from collections.abc import Callable, Iterable, Mapping

from covenant_desktop.controller.audience import Audience
from covenant_desktop.controller.latest_lines import LatestLines
from covenant_desktop.phones.feed import Shared, encoded
from covenant_desktop.presentation.card_words import capitalised, condition_chip, dotted, state_chips
from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.presentation.cropping import anchor
from covenant_desktop.presentation.map_looks import TRAY, AreaLook, Key, LinkLook, MapLook, token
from covenant_desktop.presentation.players_map import PlayersMap
from covenant_desktop.presentation.token_size import box_around, token_cell
from rules_core.model.areas import Box, Outline, bounds
from rules_core.model.cards import Point
from rules_core.model.game_time import period_name
from rules_core.model.shelves import differing
from rules_core.players.seen import PlayerView, SeenCard

Json = dict[str, object]
# As on the other screens: from an outline, its holes, the largest cell and the spots, to a cell and the centres.
Arrange = Callable[[Outline, tuple[Outline, ...], float, tuple[Point | None, ...]], tuple[float, list[Point]]]

LOG_LINES = 40


def chips_json(chips: Iterable[ChipLook]) -> list[Json]:
    return [{"text": chip.text, "tone": chip.tone, "hint": chip.hint} for chip in chips]


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 3) for number in numbers]


def _card(card: SeenCard) -> Json:
    look, place = token(card, card.handle, card.emblem, card.sheet or card.rough), card.holder or card.area
    kind = card.species if card.type == "character" else card.form
    return {
        "name": card.name,
        "initials": card.emblem.initials,
        "about": capitalised(dotted((kind, place.name if place else ""))),
        "picture": card.picture,
        "anchor": list(anchor(card.crop)),
        "fill": card.emblem.colour,
        "icon": look.icon,
        "ring": _rounded(look.ring),
        "caption": look.caption,
        "most": card.sheet.discipline if card.sheet else None,
        "down": look.down,
        "active": card.active,
        "holder": card.holder.handle if card.holder else None,
        "chips": chips_json([*state_chips(card), *map(condition_chip, card.conditions)]),
    }


def _listing(card: SeenCard | None) -> object:
    """All of a card that `_table` reads."""
    return card and (card.type, card.form, card.in_party, card.benched, card.holder is None)


def _table(view: PlayerView) -> Json:
    party = {card.handle: None for card in view.party}
    others = (
        c for c in view.cards if c.handle not in party and not c.benched and (c.type == "character" or not c.holder)
    )
    return {"title": view.title, "party": list(party), "others": [card.handle for card in others]}


def _clock(view: PlayerView) -> Json:
    return {
        "period": f"Chapter {view.chapter} · {period_name(view.phase, view.scene, view.scene_title)}",
        "round": view.round if view.phase == "scene" else 0,
        "turn": next((turn.name for turn in view.order if turn.active), ""),
    }


def _bare(area: AreaLook | None) -> AreaLook | None:
    return area and area._replace(tokens=())


def _ground(area: AreaLook) -> Json:
    rings = (" ".join(f"{x:.6g},{y:.6g}" for x, y in ring) for ring in (area.outline, *area.holes))
    return {
        "name": area.name,
        "path": "".join(f"M{ring}Z" for ring in rings),
        "box": _rounded(bounds(area.outline)),
        "chips": chips_json(area.chips),
        "picture": area.picture and {"key": area.picture.key, "box": _rounded(area.picture.box)},
    }


def _map(view: PlayerView, boxes: Mapping[Key, Box], cell: float) -> Json:
    name = view.map.name if view.map else ""
    return {"name": name, "box": box_around(boxes.values()), "cell": cell, "areas": list(map(str, boxes))}


def _links(links: Iterable[LinkLook]) -> list[Json]:
    return [
        {
            "a": k.a,
            "b": k.b,
            "kind": k.kind,
            "oneWay": k.one_way,
            "at": k.at,
            "elsewhere": k.elsewhere,
            "outward": _rounded(k.outward) if k.unexplored else None,
        }
        for k in links
    ]


class TableParts:
    """Only the parts of what has changed are made again."""

    def __init__(self, audience: Audience, arrange: Arrange) -> None:
        self.audience, self._arrange = audience, arrange
        self.shared = Shared({})
        self._parts: dict[str, bytes] = {}
        self._map = PlayersMap()
        self._log = LatestLines(audience.campaign, LOG_LINES)
        self._view: PlayerView | None = None
        self._cell = 1.0
        self._areas: dict[Key, AreaLook] = {}
        self._boxes: dict[Key, Box] = {}
        self._ways: dict[Key, list[LinkLook]] = {}  # each link is with one of its areas

    def close(self) -> None:
        self._log.close()
        self.audience.close()

    @property
    def cards(self) -> Mapping[str, SeenCard]:
        """By handle."""
        return self._map.cards

    def _put(self, name: str, part: object) -> None:
        """None takes it away."""
        if part is None:
            self._parts.pop(name, None)
        else:
            self._parts[name] = encoded(part)

    def _tokens(self, area: AreaLook) -> Json:
        largest = bounds(area.outline)[2] / 4 if area.key == TRAY else self._cell
        spots = tuple(each.spot for each in area.tokens)
        cell, centres = self._arrange(area.outline, area.holes, largest, spots)
        tokens = [
            {"card": each.key, "at": _rounded(centre), "aboard": [rider.key for rider in each.passengers]}
            for each, centre in zip(area.tokens, centres, strict=True)
        ]
        return {"cell": round(cell, 3), "tokens": tokens}

    def _mend_links(self, look: MapLook) -> None:
        before, self._ways = self._ways, {}
        for link in look.links:
            self._ways.setdefault(link.a if link.a in self._areas else link.b, []).append(link)
        for key in differing(before, self._ways):
            self._put(f"links:{key}", _links(self._ways[key]) if key in self._ways else None)

    def _mend_map(self, view: PlayerView, look: MapLook, last: MapLook) -> None:
        before, self._areas = self._areas, {area.key: area for area in look.areas}
        stale = differing(before, self._areas)
        ground = {key for key in stale if _bare(before.get(key)) != _bare(self._areas.get(key))}
        if look.links is not last.links:
            self._mend_links(look)
        if ground or view.map is not (self._view and self._view.map):
            self._boxes = {
                key: bounds(area.outline) if key in ground else self._boxes[key] for key, area in self._areas.items()
            }
            rooms = [box for key, box in self._boxes.items() if key != TRAY]
            cell, self._cell = self._cell, token_cell(rooms, for_fingers=True)
            stale.update(self._areas if cell != self._cell else ())
            self._put("map", _map(view, self._boxes, self._cell) if self._boxes else None)
        for key in ground:
            self._put(f"area:{key}", _ground(self._areas[key]) if key in self._areas else None)
        for key in stale:
            self._put(f"tokens:{key}", self._tokens(self._areas[key]) if key in self._areas else None)

    def refresh(self) -> None:
        last, view = self._view, self.audience.view()
        if view is last:
            return
        last_look, last_cards = self._map.look, self.cards
        self._mend_map(view, self._map.follow(view), last_look)
        changed = [(who, last_cards.get(who), self.cards.get(who)) for who in self._map.changed_cards]
        for who, _, card in changed:
            self._put(f"card:{who}", card and _card(card))
        if not last or last.title != view.title or any(_listing(old) != _listing(new) for _, old, new in changed):
            self._put("table", _table(view))
        if not last or last.order != view.order:
            self._put("order", [(turn.name, turn.waiting) for turn in view.order])
        self._put("clock", _clock(view))
        self._put("log", self._log.read())
        self._view, self.shared = view, Shared(dict(self._parts))
