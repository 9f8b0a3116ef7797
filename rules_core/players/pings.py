"""Pointing at a spot of the map, for every screen to show. It is no action, and is not saved."""

from dataclasses import dataclass

from rules_core.model.cards import Id, Point
from rules_core.model.state import State
from rules_core.players.sight import EVERYONE, sees, sees_spot

SECONDS = 3


@dataclass(frozen=True)
class Ping:
    at: Point  # on the map in play
    by: str = ""  # a character's name; none for the FM


def ping_at(state: State, map_id: Id | None, at: Point, by: Id | None = None) -> Ping | None:
    """None outside what everyone sees, where a slip of the hand would point out a secret."""
    if not sees_spot(state, EVERYONE, map_id, at):
        return None
    return Ping(at, state.cards[by].name if by is not None and sees(state, EVERYONE, state.cards[by]) else "")
