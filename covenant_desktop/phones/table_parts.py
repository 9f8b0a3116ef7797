"""Makes the parts of a phone's view that are shared by all who see the same: clock, cards, map, tracks and log."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations, starmap

from covenant_desktop.controller.players.audience import Audience
from covenant_desktop.controller.players.latest_lines import LatestLines
from covenant_desktop.phones.feed import Parts, Shared, encoded, rounded
from covenant_desktop.phones.link_parts import links_json
from covenant_desktop.presentation.card_words import capitalised, condition_chip, dotted, spent_chips, state_chips
from covenant_desktop.presentation.chips import ChipLook
from covenant_desktop.presentation.cropping import anchor
from covenant_desktop.presentation.map_looks import TRAY, AreaLook, Key, token, tray_centres
from covenant_desktop.presentation.players_map import PlayersMap, floor_of, stage_rows
from covenant_desktop.presentation.token_size import box_around, token_cell
from rules_core.model.areas import Box, Outline, bounds
from rules_core.model.cards import Point
from rules_core.model.emblems import Emblem
from rules_core.model.game_time import period_name
from rules_core.model.names import spelled_out, whose_turn
from rules_core.model.outlines import Shape
from rules_core.play.tracks import score_words
from rules_core.players.public_ids import PublicId
from rules_core.players.seen import PlayerView

Json = dict[str, object]
Part = tuple[str, bytes]  # after its name
_Tokens = tuple[tuple[Key, Point | None, tuple[Key, ...]], ...]  # each with its spot and its passengers
_Spots = tuple[Point | None, ...]
# This is the window's `arrange`, which gives a cell and the tokens' centres.
Arrange = Callable[[Outline, tuple[Outline, ...], float, _Spots, _Spots, bool], tuple[float, list[Point]]]

LOG_LINES = 40


def chips_json(chips: Iterable[ChipLook]) -> list[Json]:
    return [{"text": chip.text, "tone": chip.tone, "hint": chip.hint} for chip in chips]


def emblem_json(emblem: Emblem) -> Json:
    return {"fill": emblem.colour, "figure": emblem.figure, "tag": emblem.tag}


def _card(view: PlayerView, public_id: PublicId) -> Part:
    card = view.by_public_id[public_id]
    look, place = token(card, card.public_id, card.emblem, card.sheet or card.rough), card.holder or card.area
    kind = card.species if card.type == "character" else card.form
    about = ("benched", kind) if card.benched else (kind, place.name if place else "")  # a narrow header cuts the end
    part = {
        "name": card.name,
        "about": capitalised(dotted(about)),
        "picture": card.picture,
        "anchor": list(anchor(card.crop)),
        **emblem_json(card.emblem),
        "ring": rounded(look.ring),
        "caption": look.caption,
        "most": card.sheet.discipline if card.sheet else None,
        "down": look.down,
        "stance": look.stance,
        "active": card.active,
        "holder": card.holder.public_id if card.holder else None,
        "chips": chips_json([*state_chips(card), *map(condition_chip, card.conditions)]),
        "spent": chips_json(spent_chips(view, card)),
    }
    return f"card:{public_id}", encoded(part)


def _table(view: PlayerView) -> Json:
    party = {card.public_id: None for card in view.party}
    others = (
        c for c in view.cards if c.public_id not in party and not c.benched and (c.type == "character" or not c.holder)
    )
    return {"title": view.title, "party": list(party), "others": [card.public_id for card in others]}


def _names(view: PlayerView, members: tuple[PublicId, ...]) -> list[str]:
    return [view.by_public_id[member].name for member in members]


def _order(view: PlayerView) -> bytes:
    names = (spelled_out(_names(view, turn.members)) if len(turn.members) > 1 else turn.name for turn in view.order)
    return encoded([(name, turn.waiting, turn.active) for name, turn in zip(names, view.order, strict=True)])


def _clock(view: PlayerView) -> bytes:
    now = next((turn.members for turn in view.order if turn.active), ())
    now = tuple(member for member in now if view.by_public_id[member].status == "active") or now
    clock = {
        "period": f"Chapter {view.chapter} · {period_name(view.phase, view.scene, view.scene_title)}",
        "round": view.round if view.phase == "scene" else 0,
        "turn": whose_turn(_names(view, now)) if now else "",
    }
    return encoded(clock)


def _tracks(view: PlayerView) -> Parts:
    tracks = [
        {
            "name": track.name,
            "goal": track.goal,
            "sides": [
                {"name": each.side, "marks": each.marks, "won": each.side == track.winner} for each in track.scores
            ],
            "words": score_words(track),
        }
        for track in view.tracks
    ]
    return {"tracks": encoded(tracks)} if tracks else {}


def _stage(view: PlayerView) -> Parts:
    if view.map or not (rows := stage_rows(view)):
        return {}
    faces = [[{"card": face.key, "aboard": [rider.key for rider in face.passengers]} for face in row] for row in rows]
    return {"stage": encoded({"backdrop": view.backdrop, "rows": faces})}


def _ground(area: AreaLook) -> Json:
    return {
        "name": area.name,
        "rings": [[rounded(corner) for corner in ring] for ring in (area.outline, *area.holes)],
        "box": rounded(bounds(area.outline)),
        "chips": chips_json(area.chips),
        "floor": area.floor,
        "picture": area.picture and {"key": area.picture.key, "box": rounded(area.picture.box)},
    }


def _box(view: PlayerView, area: PublicId) -> Box:
    return bounds(view.areas[area].outline)


def _area_parts(view: PlayerView, area: PublicId) -> dict[str, bytes]:
    links = links_json(view, area)
    parts = {f"area:{area}": encoded(_ground(floor_of(view, area)))}
    return parts | {f"links:{area}": encoded(links)} if links else parts


@lru_cache(maxsize=256)
def _placed(arrange: Arrange, shape: Shape, largest: float, on_screen: float | None, tokens: _Tokens) -> bytes:
    """Encodes where an area's tokens stand. Most actions change a token's numbers, and not that.

    Given the cell of the players' screen, they stand as they do there. A finger's cell would push them off their spots.
    """
    spots = tuple(spot for _, spot, _ in tokens)
    if on_screen is None:
        return _standing(*arrange(*shape, largest, spots, (), False), tokens)
    cell, centres = arrange(*shape, on_screen, spots, (), True)
    gap = min(starmap(math.dist, combinations(centres, 2)), default=0) or largest
    return _standing(min(largest, cell * 1.4, gap * 1.3), centres, tokens)  # as large as walls and neighbours allow


def _standing(cell: float, centres: list[Point], tokens: _Tokens) -> bytes:
    placed = [
        {"card": card, "at": rounded(centre), "aboard": aboard}
        for (card, _, aboard), centre in zip(tokens, centres, strict=True)
    ]
    return encoded({"cell": round(cell, 3), "tokens": placed})


class TableParts:
    """This keeps the finished JSON of each part, by its name."""

    def __init__(self, audience: Audience, arrange: Arrange, log: LatestLines) -> None:
        self.audience, self._arrange = audience, arrange
        self._shared = Shared({})
        self._made_of: tuple[object, object] = None, None
        self._map = PlayersMap(audience.view())
        self._log = log

    def close(self) -> None:
        self.audience.close()

    def _arranged(self, area: AreaLook, largest: float, on_screen: float | None = None) -> bytes:
        tokens = tuple((each.key, each.spot, tuple(rider.key for rider in each.passengers)) for each in area.tokens)
        if area.cell:
            return _standing(area.cell, tray_centres(area), tokens)
        return _placed(self._arrange, (area.outline, area.holes), largest, on_screen, tokens)

    def _tokens(self, view: PlayerView, area: PublicId, cell: float) -> Part:
        look = self._map.area(view, area)
        on_screen = self._map.derived.of(self._screens_cell) if any(each.spot for each in look.tokens) else None
        return f"tokens:{area}", self._arranged(look, cell, on_screen)

    def _screens_cell(self, view: PlayerView) -> float:
        return token_cell(self._map.derived.each(_box, view.areas))

    def _cell(self, view: PlayerView) -> float:
        return token_cell(self._map.derived.each(_box, view.areas), for_fingers=True)

    def _floors(self, view: PlayerView) -> dict[str, bytes]:
        return {name: part for parts in self._map.derived.each(_area_parts, view.areas) for name, part in parts.items()}

    def _whole_map(self, view: PlayerView) -> dict[str, bytes]:
        """Gives the parts that name the areas, and those of the cards that are off the map."""
        if not view.map:
            return {}
        of, parts = self._map.derived.of, {}
        boxes = dict(zip(view.areas, self._map.derived.each(_box, view.areas), strict=True))
        if tray := self._map.tray(view):
            boxes[str(TRAY)] = bounds(tray.outline)
            parts = {f"area:{TRAY}": encoded(_ground(tray)), f"tokens:{TRAY}": self._arranged(tray, tray.cell)}
        box = box_around(boxes.values())
        return parts | {
            "map": encoded({"name": view.map.name, "box": box, "cell": of(self._cell), "areas": list(boxes)})
        }

    def _groups(self, view: PlayerView, lines: list[str]) -> dict[str, Parts]:
        self._map.derived.follow(view)
        of, each = self._map.derived.of, self._map.derived.each
        return {
            "floors": of(self._floors),
            "map": of(self._whole_map),
            "stage": of(_stage),
            "tracks": of(_tracks),
            "tokens": dict(each(self._tokens, view.areas, of(self._cell))),
            "cards": dict(each(_card, view.by_public_id)),
            "others": {
                "table": encoded(_table(view)),
                "order": of(_order),
                "clock": of(_clock),
                "log": encoded(lines),
            },
        }

    def shared(self) -> Shared:
        """Gives the parts as they now are: the very same, for as long as the view and the log are."""
        view, lines = self.audience.view(), self._log.read()
        if view is not self._made_of[0] or lines is not self._made_of[1]:
            self._made_of, self._shared = (view, lines), Shared(self._groups(view, lines))
        return self._shared
