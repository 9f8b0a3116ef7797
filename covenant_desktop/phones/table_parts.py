"""The parts of a phone's view that are the same for all who see the same: the clock, the cards, the map and the log."""

import statistics
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from covenant_desktop.controller.audience import Audience
from covenant_desktop.controller.campaign import FileTrouble
from covenant_desktop.phones.feed import encoded
from covenant_desktop.presentation.card_words import capitalised, condition_chip, dotted, state_chips
from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.presentation.cropping import anchor
from covenant_desktop.presentation.map_looks import TRAY, AreaLook, LinkLook, MapLook, extent, token
from covenant_desktop.presentation.players_map import players_look
from rules_core.model.areas import Outline, bounds
from rules_core.model.cards import Point
from rules_core.model.game_time import period_name
from rules_core.players.seen import PlayerView, SeenCard

T = TypeVar("T")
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


def _ground(area: AreaLook) -> Json:
    rings = (" ".join(f"{x:.6g},{y:.6g}" for x, y in ring) for ring in (area.outline, *area.holes))
    return {
        "name": area.name,
        "path": "".join(f"M{ring}Z" for ring in rings),
        "box": _rounded(bounds(area.outline)),
        "chips": chips_json(area.chips),
        "picture": area.picture and {"key": area.picture.key, "box": _rounded(area.picture.box)},
    }


def _links(links: Iterable[LinkLook]) -> list[Json]:
    return [
        {
            "a": k.a,
            "b": k.b,
            "kind": k.kind,
            "oneWay": k.one_way,
            "at": k.at,
            "elsewhere": k.elsewhere,
            "unexplored": k.unexplored,
        }
        for k in links
    ]


def _cell(look: MapLook) -> float:
    sizes = [min(bounds(area.outline)[2:]) for area in look.areas]
    return max(1.7, statistics.median(sizes) * 0.6)


class TableParts:
    """Only what has changed is encoded again."""

    def __init__(self, audience: Audience, arrange: Arrange) -> None:
        self.audience, self._arrange = audience, arrange
        self.parts: dict[str, bytes] = {}
        self.cards: dict[str, SeenCard] = {}  # by handle
        self._sources: dict[str, object] = {}
        self._made_of: object = None
        self._log: list[str] = []

    def _standing(self, standing: tuple[AreaLook, float]) -> Json:
        area, largest = standing
        cell, centres = self._arrange(area.outline, area.holes, largest, tuple(each.spot for each in area.tokens))
        tokens = [
            {"card": each.key, "at": _rounded(centre), "aboard": [rider.key for rider in each.passengers]}
            for each, centre in zip(area.tokens, centres, strict=True)
        ]
        return {"cell": round(cell, 3), "tokens": tokens}

    def refresh(self) -> None:
        campaign = self.audience.campaign
        if self._made_of is campaign.state:
            return
        self._made_of, view = campaign.state, self.audience.view()
        self.cards = {card.handle: card for card in view.cards}
        old, old_sources, self.parts, self._sources = self.parts, self._sources, {}, {}

        def put(name: str, source: T, make: Callable[[T], object] = lambda source: source) -> None:
            same = name in old and old_sources[name] == source
            self.parts[name], self._sources[name] = old[name] if same else encoded(make(source)), source

        with suppress(FileTrouble):
            self._log = self.audience.log(most=LOG_LINES)
        put("log", self._log)
        put("table", _table(view))
        put("clock", _clock(view))
        put("order", [(turn.name, turn.waiting) for turn in view.order])
        for card in view.cards:
            put(f"card:{card.handle}", card, _card)
        look = players_look(view)
        if look.areas:
            cell, keys = _cell(look), [str(area.key) for area in look.areas]
            box = extent(area.outline for area in look.areas)
            put("map", {"name": view.map.name if view.map else "", "box": box, "cell": cell, "areas": keys})
            put("links", look.links, _links)
            for area in look.areas:
                put(f"area:{area.key}", area._replace(tokens=()), _ground)
                largest = bounds(area.outline)[2] / 4 if area.key == TRAY else cell
                put(f"tokens:{area.key}", (area, largest), self._standing)
