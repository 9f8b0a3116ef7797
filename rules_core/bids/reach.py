"""How far a bid reaches. Adjacency is a stored link, never a guess from the drawing."""

from typing import Literal

from rules_core.model.areas import Link
from rules_core.model.cards import Id
from rules_core.model.state import State

# From best to worst: the actor's own area; one move away; one move away with the FM's leave; out of reach.
Reach = Literal["here", "mobile", "leave", "far"]

_BEST_FIRST: tuple[Reach, ...] = ("here", "mobile", "leave", "far")


def _through(link: Link, origin: Id | None) -> Reach:
    if link.hidden or link.kind == "locked" or (link.one_way and link.a != origin):
        return "far"
    return "leave" if link.kind in ("window", "ladder") else "mobile"


def reach_from(state: State, actor: Id) -> dict[Id | None, Reach]:
    """By area, with None for off the map. An area that is left out is far."""
    origin = state.area_of(actor)
    reach: dict[Id | None, Reach] = {origin: "here"}
    for link in state.links.values():
        if origin in (link.a, link.b):
            other = link.b if link.a == origin else link.a
            reach[other] = min(reach.get(other, "far"), _through(link, origin), key=_BEST_FIRST.index)
    return reach


def why_far(state: State, actor: Id, area: Id | None) -> str:
    origin = state.area_of(actor)
    if origin is None or area is None:
        return "one is on the map and the other is not"
    link = next((link for link in state.links.values() if {link.a, link.b} == {origin, area}), None)
    if link is None:
        return "more than one move away"
    if link.hidden:
        return "the way there is hidden"
    return "the door is locked" if link.kind == "locked" else "the way leads only in the other direction"
