"""Defines the clock: campaign > story > chapter > scene > round > turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from rules_core.model.cards import CardId, Id, MapId, Place
from rules_core.model.field_annotations import Count, FmNotes, Name, Refers, Text
from rules_core.model.mappings import grouped_by
from rules_core.model.tracks import Exchange, TrackTerms

Phase = Literal["scene", "interstitial", "intermission"]
# Each place in the order holds one character, or a group that acts together.
Order = tuple[tuple[Id, ...], ...]

LEARNING, UPGRADING = "Learn an ability", "Upgrade gear"
INTERSTITIAL_ACTIONS = ("Gather information", "Sneak", "Heal")  # these are only tallied


@dataclass(frozen=True)
class DowntimeEntry:
    who: CardId
    name: str


@dataclass(frozen=True)
class Marker:
    """A marker says how far a round has come."""

    round: int = 0
    active: tuple[Id, ...] = ()
    acted: tuple[Id, ...] = ()


@dataclass(frozen=True)
class Clock:
    """The clock says where play has got to. Between scenes or chapters, the numbers are those just played."""

    story: int = 1
    chapter: int = 1
    scene: int = 0  # counted within the chapter
    phase: Phase = "interstitial"
    story_ended: bool = False
    title: str = ""
    round: int = 0
    order: Order = ()
    active: tuple[Id, ...] = ()  # whose turn it is, as they stand in the order
    acted: tuple[Id, ...] = ()  # who has had a turn this round, the active and those who have left the order too
    attacks: tuple[Id, ...] = ()  # the attacker of each attack this round
    held: Marker | None = None  # what players go on seeing during a turn that is secret
    live_map: MapId | None = None  # the map that play is on, and that players see
    plan: Annotated[Id, Refers("plans")] | None = None  # the planned scene that is running
    fm_notes: FmNotes = ""  # of a running scene that has no plan to hold them
    downtime: tuple[DowntimeEntry, ...] = ()  # of this interstitial or intermission
    backdrop: str | None = None  # an asset's SHA-256: the picture behind the stage, while play has no map
    presented: Annotated[Id, Refers("handouts")] | None = None  # what is on the players' screen
    called: tuple[CardId, ...] = ()  # brought into the scene, with or without a turn
    away: tuple[CardId, ...] = ()  # put away at a scene's end
    by_areas: bool = False  # as scripts have it: nobody leaves xir area for the stage
    exchange: Exchange | None = None

    @property
    def scene_end(self) -> str:
        """Gives what follows 'until' or 'when'."""
        return "this scene ends" if self.phase == "scene" else "the next scene ends"

    def is_out_of_turn(self, actor: Id | None) -> bool:
        """Says whether a character would act while it is the turn of others."""
        return bool(self.active) and actor is not None and actor not in self.active

    @cached_property
    def in_order(self) -> tuple[Id, ...]:
        return tuple(who for place in self.order for who in place)

    # As sets, a derived value that asks about one card does not depend on the others.

    @cached_property
    def has_a_place(self) -> frozenset[Id]:
        return frozenset(self.in_order)

    @cached_property
    def is_called(self) -> frozenset[Id]:
        return frozenset(self.called)

    @cached_property
    def is_away(self) -> frozenset[Id]:
        return frozenset(self.away)

    @cached_property
    def has_the_turn(self) -> frozenset[Id]:
        return frozenset(self.active)

    @cached_property
    def has_acted(self) -> frozenset[Id]:
        return frozenset(self.acted)


@dataclass(frozen=True)
class CastMember:
    who: CardId
    start: Place | None = None  # None: wherever xi then is
    squad: Count | None = None  # those with the same number share a turn


@dataclass(frozen=True)
class PlannedScene:
    id: Id
    title: Name  # the FM's own name for it, which players never see
    rank: int = 0
    map: MapId | None = None
    cast: tuple[CastMember, ...] = ()  # its characters, in this order, take the turns
    fm_notes: FmNotes = ""
    public_title: Annotated[str, Text.TITLE] = ""  # what the scene is called once it starts
    backdrop: str | None = None  # of the stage, if it has no map
    tracks: tuple[TrackTerms, ...] = ()  # which start with it


def squads(cast: Iterable[CastMember]) -> list[list[CastMember]]:
    """Parts a cast into those who share a turn, each squad where its first member stands."""
    return list(grouped_by(cast, lambda m: (m.who if m.squad is None else None, m.squad)).values())


def moved(order: Order, index: int, before: int) -> Order:
    """Gives the order with the place at `index` put before the one at `before`."""
    rest = [place for n, place in enumerate(order) if n != index]
    rest.insert(before - (before > index), order[index])
    return tuple(rest)


def grouped(order: Order, members: tuple[Id, ...]) -> Order:
    """Gives the order with these sharing the place of the first of them or, if xi has none, a new one at the end."""
    places = [members if members[0] in place else tuple(w for w in place if w not in members) for place in order]
    displaced = [
        rest for place in order if members[0] in place and (rest := tuple(w for w in place if w not in members))
    ]
    return (*filter(None, places), *displaced, *([] if members in places else [members]))


def period_name(phase: Phase, scene: int, title: str) -> str:
    """Names a period. An interstitial with no title goes by the scene that it follows."""
    if phase == "interstitial":
        return title or (f"After scene {scene}" if scene else "Before scene 1")
    if phase == "intermission":
        return "Intermission"
    return f"Scene {scene}: {title}" if title else f"Scene {scene}"
