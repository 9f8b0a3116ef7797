"""Everything that can be asked of the table in play. `edits` has the commands for preparing it."""

from dataclasses import dataclass
from typing import Literal

from rules_core.model.cards import Condition, ConditionKind, Id, Place, Way
from rules_core.model.damage import Damage, Tier
from rules_core.model.game_time import Order
from rules_core.model.state import State

BidKind = Literal["medicine", "repair", "diagnosis", "debug", "treatment", "overhaul", "rally", "overclock", "general"]
Effect = Literal["ignore", "inspired", "overclocked", "feature", "recharge"]


class Command:
    """Base of all commands."""


@dataclass(frozen=True)
class Extra:
    """Advantages (above 0) or disadvantages (below 0) that the FM adds."""

    name: str
    weight: int


@dataclass(frozen=True)
class Bidder:
    actor: Id
    amount: int
    traits: tuple[str, ...] = ()
    using: Id | None = None
    extras: tuple[Extra, ...] = ()
    untick: tuple[str, ...] = ()  # keys of lines that the app ticked
    tick: tuple[str, ...] = ()  # keys of lines that only the FM can judge
    cost: int | None = None  # the FM's ruling


@dataclass(frozen=True)
class Bid(Command):
    kind: BidKind
    bidder: Bidder
    targets: tuple[Id, ...] = ()
    stunts: tuple[str, ...] = ()
    own_stunts: tuple[str, ...] = ()
    care: ConditionKind = "physical"
    conditions: tuple[tuple[Id, str], ...] = ()  # (target, name) to remove or ignore
    effects: tuple[Effect, ...] = ()
    features: tuple[str, ...] = ()
    area: Id | None = None
    cut_off: tuple[Id, ...] = ()
    name: str = ""  # of a general bid
    difficulty: int | None = None  # of a general bid
    outcome: bool | None = None  # the FM's ruling


@dataclass(frozen=True)
class OpposedBid(Command):
    attacker: Bidder
    defender: Bidder
    inflicts: Condition | None = None  # its difficulties become the attacker's bid
    name: str = ""
    outcome: bool | None = None  # the FM's ruling: whether the attacker wins


@dataclass(frozen=True)
class DealDamage(Command):
    targets: tuple[Id, ...]
    amount: int
    tier: Tier = "scene"
    source: Id | None = None


@dataclass(frozen=True)
class Move(Command):
    moves: tuple[tuple[Id, Place], ...]


@dataclass(frozen=True)
class AddCondition(Command):
    targets: tuple[Id, ...]
    condition: Condition


@dataclass(frozen=True)
class EditCondition(Command):
    """The FM reveals or corrects a condition or, with no replacement, takes it away."""

    target: Id
    name: str
    replacement: Condition | None


@dataclass(frozen=True)
class Spend(Command):
    """`what` is the name of a trait or ability, or the id of an item that `who` holds or is."""

    who: Id
    what: str | Id
    how: Way
    use: str = ""


@dataclass(frozen=True)
class MakeReady(Command):
    """The FM ends a cooldown early."""

    who: Id
    what: str | Id


@dataclass(frozen=True)
class CorrectDamage(Command):
    target: Id
    damage: Damage


@dataclass(frozen=True)
class BringBack(Command):
    who: Id


@dataclass(frozen=True)
class SetHidden(Command):
    """Hide or reveal cards, areas and links."""

    ids: tuple[Id, ...]
    hidden: bool


@dataclass(frozen=True)
class StartScene(Command):
    order: Order | None = None  # None: the plan's cast, or else every character who is not benched
    title: str = ""
    plan: Id | None = None


@dataclass(frozen=True)
class RenameScene(Command):
    title: str


@dataclass(frozen=True)
class NextTurn(Command):
    pass


@dataclass(frozen=True)
class SetOrder(Command):
    order: Order


@dataclass(frozen=True)
class End(Command):
    unit: Literal["scene", "chapter", "story"]
    skip: tuple[str, ...] = ()  # keys from `Outcome.due`


@dataclass(frozen=True)
class StartChapter(Command):
    pass


@dataclass(frozen=True)
class TakeDowntime(Command):
    who: Id
    name: str


@dataclass(frozen=True)
class ShowMap(Command):
    """Move play, and so the players' screen, to a map or to none."""

    map: Id | None


@dataclass(frozen=True)
class Restore(Command):
    """Set the table as it stood at a past moment, as a new action."""

    past: State
    moment: str
