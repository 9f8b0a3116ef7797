"""Describes the map's links for phones, each on the line that the other screens draw it on."""

import math

from covenant_desktop.phones.feed import rounded
from covenant_desktop.presentation.map_looks import Key, LinkLook
from covenant_desktop.presentation.places import link_lines
from covenant_desktop.presentation.players_map import links_between, links_from
from rules_core.model.cards import Point
from rules_core.model.outlines import Shape, way_through
from rules_core.players.public_ids import PublicId
from rules_core.players.seen import PlayerView

_TOUCHING = 0.01  # squares


def _crossing(view: PlayerView, link: LinkLook) -> dict[str, object] | None:
    """Gives a link's ends and its heading in degrees, if both of its areas are in view."""
    a, b = str(link.a), str(link.b)
    if a not in view.areas or b not in view.areas:
        return None
    shapes: dict[Key, Shape] = {key: (view.areas[key].outline, view.areas[key].holes) for key in (a, b)}
    start, end = link_lines(links_between(view, a, b), shapes)[link.key]
    step: Point = end[0] - start[0], end[1] - start[1]
    if touching := math.hypot(*step) < _TOUCHING:
        step = way_through(shapes[a], start)
    heading = round(math.degrees(math.atan2(step[1], step[0])))
    return {"from": rounded(start), "to": rounded(end), "heading": heading, "touching": touching}


def links_json(view: PlayerView, area: PublicId) -> list[dict[str, object]]:
    return [
        {
            "a": link.a,
            "b": link.b,
            "kind": link.kind,
            "oneWay": link.one_way,
            "at": link.at,
            "crossing": _crossing(view, link),
            "elsewhere": link.elsewhere,
            "outward": rounded(link.outward) if link.unexplored else None,
        }
        for link in links_from(view, area)
    ]
