"""All that a player may ask for. No ruling can be said in these types, and they name things only by handle."""

from dataclasses import dataclass

from rules_core.model.cards import ConditionKind, Way
from rules_core.players.handles import Handle


@dataclass(frozen=True)
class SpendRequest:
    """Of a trait or an ability by its name, or of a piece of gear."""

    who: Handle
    how: Way
    name: str = ""
    gear: Handle | None = None
    use: str = ""


@dataclass(frozen=True)
class Offer:
    """A player's own part in any bid."""

    actor: Handle
    amount: int
    traits: tuple[str, ...] = ()
    using: Handle | None = None


@dataclass(frozen=True)
class BidRequest:
    kind: str
    offer: Offer
    targets: tuple[Handle, ...] = ()
    stunts: tuple[str, ...] = ()
    care: ConditionKind = "physical"
    conditions: tuple[tuple[Handle, str], ...] = ()
    effects: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    area: Handle | None = None
    name: str = ""


@dataclass(frozen=True)
class TravelRequest:
    offer: Offer
    path: tuple[Handle, ...]
    driving: bool = False


Request = SpendRequest | BidRequest | TravelRequest
