"""The parts of a phone's view that are the same for all who see the same: the clock, the cards, the map and the log."""

import statistics
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from covenant_desktop.controller.audience import Audience
from covenant_desktop.controller.campaign import FileTrouble
from covenant_desktop.phones.feed import encoded
from covenant_desktop.presentation.card_words import capitalised, condition_chip, dotted, state_chips
from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.presentation.cropping import anchor
from covenant_desktop.presentation.map_looks import TRAY, AreaLook, Key, LinkLook, MapLook, extent, token
from covenant_desktop.presentation.players_map import players_look
from rules_core.model.areas import Outline, bounds
from rules_core.model.cards import Point
from rules_core.model.game_time import period_name
from rules_core.model.state import State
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
    """After most actions, only the parts of the cards that changed are made again."""

    def __init__(self, audience: Audience, arrange: Arrange) -> None:
        self.audience, self._arrange = audience, arrange
        self.parts: dict[str, bytes] = {}
        self.cards: dict[str, SeenCard] = {}  # by handle
        self._made_of: tuple[State, PlayerView] | None = None
        self._cell = 1.0
        self._laid: dict[Key, tuple[AreaLook, float]] = {}  # what each area's parts were made of
        self._log: list[str] = []

    def _put(self, name: str, part: object) -> None:
        self.parts[name] = encoded(part)

    def _put_tokens(self, area: AreaLook) -> None:
        largest = bounds(area.outline)[2] / 4 if area.key == TRAY else self._cell
        spots = tuple(each.spot for each in area.tokens)
        cell, centres = self._arrange(area.outline, area.holes, largest, spots)
        tokens = [
            {"card": each.key, "at": _rounded(centre), "aboard": [rider.key for rider in each.passengers]}
            for each, centre in zip(area.tokens, centres, strict=True)
        ]
        self._put(f"tokens:{area.key}", {"cell": round(cell, 3), "tokens": tokens})

    def _make_all(self, view: PlayerView) -> None:
        old, self.parts, look = self.parts, {}, players_look(view)
        self._put("table", _table(view))
        for card in view.cards:
            name = f"card:{card.handle}"
            self.parts[name] = old[name] if self.cards.get(card.handle) == card else encoded(_card(card))
        if look.areas:
            self._cell, keys = _cell(look), [str(area.key) for area in look.areas]
            box = extent(area.outline for area in look.areas)
            self._put("map", {"name": view.map.name if view.map else "", "box": box, "cell": self._cell, "areas": keys})
            self._put("links", _links(look.links))
        laid, self._laid = self._laid, {area.key: (area, self._cell) for area in look.areas}
        for area in look.areas:
            if laid.get(area.key) == self._laid[area.key]:
                self.parts |= {name: old[name] for name in (f"area:{area.key}", f"tokens:{area.key}")}
            else:
                self._put(f"area:{area.key}", _ground(area))
                self._put_tokens(area)

    def _mend(self, before: PlayerView, view: PlayerView) -> None:
        trodden = set()
        for old, new in zip(before.cards, view.cards, strict=True):
            if old is not new:
                self._put(f"card:{new.handle}", _card(new))
                if (old.area, old.spot) != (new.area, new.spot):
                    trodden |= {area.handle for area in (old.area, new.area) if area}
        if view.title != before.title:
            self._put("table", _table(view))
        if trodden and view.map:
            there = replace(view.map, areas=tuple(a for a in view.map.areas if a.handle in trodden), links=())
            cards = tuple(card for card in view.cards if card.area and card.area.handle in trodden)
            for area in players_look(replace(view, map=there, cards=cards)).areas:
                self._laid[area.key] = area, self._cell
                self._put_tokens(area)

    def refresh(self) -> None:
        state, made_of = self.audience.campaign.state, self._made_of
        if made_of and made_of[0] is state:
            return
        if made_of and (view := self.audience.view_since(*made_of)):
            self._mend(made_of[1], view)
        else:
            self._make_all(view := self.audience.view())
        self._made_of, self.cards = (state, view), {card.handle: card for card in view.cards}
        with suppress(FileTrouble):
            self._log = self.audience.log(most=LOG_LINES)
        self._put("log", self._log)
        self._put("clock", _clock(view))
        self._put("order", [(turn.name, turn.waiting) for turn in view.order])
