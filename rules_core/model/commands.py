"""Defines what can be asked of the table in play. Bids and preparing have their commands in their own packages."""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

from rules_core.model.cards import Condition, Id, Place, TieState, Way
from rules_core.model.damage import Damage, Tier
from rules_core.model.field_annotations import Chosen
from rules_core.model.game_time import Order
from rules_core.model.state import State
from rules_core.model.tracks import TrackSide, TrackTerms


@dataclass_transform(frozen_default=True)
class Command:
    """A command is something that is asked of the table. Each kind is a frozen dataclass.

    They share the methods below, since writing a set for each kind would slow start-up.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class DealDamage(Command):
    targets: tuple[Id, ...]
    amount: int
    tier: Tier = "scene"
    source: Id | None = None


class Move(Command):
    moves: tuple[tuple[Id, Place], ...]


class AddCondition(Command):
    targets: tuple[Id, ...]
    condition: Condition


class EditCondition(Command):
    """The FM reveals or corrects a condition or, with no replacement, takes it away."""

    target: Id
    name: str
    replacement: Condition | None


class Spend(Command):
    """This spends `what`: the name of a trait or ability, or the id of an item that `who` holds or is."""

    who: Id
    what: str | Id
    how: Way
    use: str = ""


class MakeReady(Command):
    """The FM ends a cooldown early."""

    who: Id
    what: str | Id


class CorrectDamage(Command):
    target: Id
    damage: Damage


class BringBack(Command):
    who: Id


class SetTie(Command):
    """This cuts off, mends or loses a Tie."""

    who: Id
    name: str
    state: TieState
    nth: int = 0  # among the Ties of that name, which may be blank


class AddToCounter(Command):
    """This adds to a counter or takes from it. One that the card lacks starts at 0."""

    who: Id
    name: str
    by: int


class RemoveCounter(Command):
    who: Id
    name: str


class Award(Command):
    """This gives a character tokens, takes the goals that xi has met off xir card, and restores long-term damage."""

    who: Id
    tokens: int = 0
    goals: tuple[str, ...] = ()
    restores: int = 0


class SetHidden(Command):
    """This hides or reveals cards, areas and links."""

    ids: tuple[Id, ...]
    hidden: bool


class SetUnexplored(Command):
    """This covers areas, or reveals them."""

    areas: tuple[Id, ...]
    unexplored: bool


class StartScene(Command):
    order: Order | None = None  # None: the plan's cast, or else those present
    title: str = ""
    plan: Id | None = None
    off_the_map_too: bool = False  # outsiders who stand in no area count as present
    by_areas: bool = False  # there is no stage to gather on, and a plan's cast is all who take turns


class RenameScene(Command):
    title: str


class SetSceneNotes(Command):
    """This sets the FM's own notes on the running scene."""

    text: str


class NextTurn(Command):
    through_fallen: bool = False  # play through the turns of outsiders who have fallen, and stop at the next


class Joining(Command):
    """This does an action, and gives a place in the turn order to the characters whom it brings into the scene."""

    action: Command
    as_a_squad: bool = False  # they share one place


class SetOrder(Command):
    order: Order


class End(Command):
    unit: Literal["scene", "chapter", "story"]
    skip: tuple[str, ...] = ()  # keys from `Outcome.due`
    put_away: bool = False  # the scene's outsiders leave the present cast


class StartChapter(Command):
    pass


class TakeDowntime(Command):
    who: Id
    name: str


class Learn(Command):
    """This learns an ability, as a downtime action. With a text or advantages, it has one use of the same name."""

    who: Chosen[Id]
    name: Chosen[str]
    text: Chosen[str] = ""
    way: Chosen[Way] = "tap"
    advantages: Chosen[int] = 0


class ShowMap(Command):
    """This moves play, and so the players' screen, to a map or to the stage."""

    map: Id | None
    by_areas: bool = False  # with no map, everyone still counts as in xir area


class BringIn(Command):
    """This brings cards into the present cast, for players to see unless hidden. In a scene, characters get turns."""

    ids: tuple[Id, ...]
    set_down: bool = False  # they leave their holders, which otherwise come too


class WriteNote(Command):
    """This writes a line in the log, for the FM alone or for everyone."""

    text: str
    public: bool = False


class StarLine(Command):
    """This stars a line of the log for its chapter's summary, or takes the star off."""

    action: int
    line: int
    starred: bool = True


class GiveHandout(Command):
    handout: Id
    who: tuple[Id, ...] | None = None  # None: the whole party


class WithdrawHandout(Command):
    handout: Id
    who: tuple[Id, ...] | None = None  # None: all who have it


class Present(Command):
    """This puts a handout on the players' screen and gives it to the party, or with None takes it down."""

    handout: Id | None


class SetBackdrop(Command):
    """This sets the picture behind the stage."""

    picture: str | None


class StartTrack(Command):
    terms: TrackTerms


class Mark(Command):
    """This gives a side of a track marks or, below 0, takes them away."""

    on: TrackSide
    by: int = 1


class EndTrack(Command):
    track: Id


class Restore(Command):
    """This sets the table as it stood at a past moment, as a new action."""

    past: State
    moment: str
