"""Defines the commands for preparing the table: cards, maps, planned scenes and settings.

New things come with provisional ids below 0, by which they may refer to each other within one command.
"""

from rules_core.model.areas import Area, AreaMap, Border, Link
from rules_core.model.cards import Card, Id
from rules_core.model.commands import Command
from rules_core.model.game_time import PlannedScene
from rules_core.model.outlines import Shape
from rules_core.model.state import Settings, Thing
from rules_core.model.tracks import Track
from rules_core.model.writings import Handout, Page, Star

NEW: Id = -1


class Add(Command):
    """This adds anything at once. A taken name gets a number. `Outcome.created` has the real ids, in this order."""

    maps: tuple[AreaMap, ...] = ()
    areas: tuple[Area, ...] = ()
    links: tuple[Link, ...] = ()
    cards: tuple[Card, ...] = ()
    plans: tuple[PlannedScene, ...] = ()
    handouts: tuple[Handout, ...] = ()
    pages: tuple[Page, ...] = ()
    stars: tuple[Star, ...] = ()
    tracks: tuple[Track, ...] = ()


class PresentPortrait(Command):
    """This presents a card's picture, as a handout with the card's name."""

    card: Id


class GiveGear(Command):
    """This makes gear the receiver's: xi holds it, and it is no longer hidden, loot, or of a side of its own."""

    gear: tuple[Id, ...]
    to: Id


class Edit(Command):
    """This replaces the thing with this id.

    Of a card, what play changes stays as it is (place, damage, conditions, counters, cooldowns, the states of
    Ties), and a change to what its Ties give changes its maximum by as much. Of a handout, who has it stays.
    """

    edited: Thing


class Delete(Command):
    """This deletes anything. What it held is set down in its place; cards in a deleted area go off the map."""

    ids: tuple[Id, ...]


class CopyCard(Command):
    """This makes numbered, independent copies, with gear and without passengers."""

    original: Id
    count: int


class SplitArea(Command):
    """This splits an area. The first piece stays it; the others are new, and take the doors and tokens in them."""

    area: Id
    pieces: tuple[Shape, ...]
    borders: tuple[Border, ...] = ()  # each gets an open link; with none, every piece is open to the first


class MergeAreas(Command):
    """This merges areas into the first, with this shape. It is hidden if any was, so that merging reveals nothing."""

    areas: tuple[Id, ...]
    shape: Shape


class TurnMap(Command):
    """This turns a map a quarter clockwise, with all that is on it. The core has no pixels, so is given the picture."""

    map: Id
    picture: str | None = None  # turned
    made_from: str | None = None  # the picture as it was


class EditSettings(Command):
    settings: Settings


class Batch(Command):
    """A batch is several commands as one action: all of them or none."""

    label: str
    commands: tuple[Command, ...]
    brief: bool = False  # the log has the label, in place of each private line that concerns no card
