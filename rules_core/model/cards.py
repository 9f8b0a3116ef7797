"""Character and item cards. Field names here are part of the campaign file's format."""

from dataclasses import dataclass
from typing import Literal

from rules_core.model.damage import Damage, Tier
from rules_core.model.names import fold, listed

Id = int
Point = tuple[float, float]
CardType = Literal["character", "item"]
ItemForm = Literal["gear", "weapon", "armour", "vehicle", "building"]
Status = Literal["active", "disabled", "devastated", "out"]
ConditionKind = Literal["physical", "mental", "social"]
Way = Literal["use", "tap", "exhaust", "burn", "destroy"]
Cooldown = Literal["ready", "tapped", "exhausted", "burned", "destroyed"]

PARTY = "party"
INSPIRED = "Inspired"
OVERCLOCKED = "Overclocked"
ITEM_FORMS: tuple[ItemForm, ...] = ("gear", "weapon", "armour", "vehicle", "building")
CONDITION_KINDS: tuple[ConditionKind, ...] = ("physical", "mental", "social")
# From the shortest wait to the longest.
COOLDOWN_OF: dict[Way, Cooldown] = {
    "use": "ready",
    "tap": "tapped",
    "exhaust": "exhausted",
    "burn": "burned",
    "destroy": "destroyed",
}


@dataclass(frozen=True)
class Drain:
    amount: int
    tier: Tier = "scene"


@dataclass(frozen=True)
class Condition:
    """A condition of a character, or a flaw of an item. `difficulty` is the one to identify it."""

    name: str
    difficulty: int = 0
    remove_difficulty: int = 0
    kind: ConditionKind = "physical"
    known: bool = False
    ignored: bool = False
    disadvantages: int = 0
    drain: Drain | None = None

    @property
    def harmful(self) -> bool:
        return fold(self.name) not in (fold(INSPIRED), fold(OVERCLOCKED))


@dataclass(frozen=True)
class Trait:
    name: str
    rating: int = 1
    cooldown: Cooldown = "ready"


@dataclass(frozen=True)
class Use:
    """One named application of an ability or a piece of gear."""

    name: str
    way: Way = "use"
    text: str = ""
    damage: int | None = None  # in place of the weapon's
    tier: Tier | None = None


@dataclass(frozen=True)
class Weapon:
    damage: int
    tier: Tier = "scene"
    range: int = 0  # in areas; 0 is a close weapon
    type: str = ""  # of damage
    blast: bool = False


@dataclass(frozen=True)
class Armour:
    protection: int = 0
    types: tuple[str, ...] = ()  # of damage that it is made for
    cover: int = 0  # a shield's, as disadvantages for an attacker


@dataclass(frozen=True)
class Habits:
    """What a character last fought with, for the next attack to open on. The weapon may since have gone."""

    weapon: Id | None = None
    attack: tuple[str, ...] = ()  # traits, as are the next two
    defence: tuple[str, ...] = ()
    resistance: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ability:
    name: str
    uses: tuple[Use, ...] = ()
    cooldown: Cooldown = "ready"


@dataclass(frozen=True)
class Tie:
    name: str = ""
    discipline: int = 100


@dataclass(frozen=True)
class Place:
    """In an area, held by a card, or neither: off the map.

    `spot` is where the FM dropped the token, in squares from the top left of the area's bounds. No rule reads it.
    """

    area: Id | None = None
    holder: Id | None = None
    spot: Point | None = None


@dataclass(frozen=True)
class Card:
    id: Id
    type: CardType
    name: str
    discipline: int  # the maximum, Ties included
    side: str = ""
    species: str = ""  # of an item, its designer's
    tech_level: int | None = None
    size: int | None = None  # each step doubles it; a human is 5
    picture: str | None = None  # an asset's SHA-256
    notes: str = ""
    fm_notes: str = ""
    hidden: bool = False
    numbers_shown: bool = False  # players see exact numbers although the card is not the party's
    # Characters
    player: str = ""
    pronouns: str = ""
    sapient: bool = True
    benched: bool = False
    ties: tuple[Tie, ...] = ()
    traits: tuple[Trait, ...] = ()
    abilities: tuple[Ability, ...] = ()
    # Items
    form: ItemForm = "gear"
    category: str = ""
    familiar_to: tuple[Id, ...] = ()
    uses: tuple[Use, ...] = ()
    features: tuple[str, ...] = ()
    weapon: Weapon | None = None
    armour: Armour | None = None
    # What play changes
    place: Place = Place()
    damage: Damage = Damage()
    last_blow: Tier = "scene"
    out: bool = False
    conditions: tuple[Condition, ...] = ()  # oldest first
    cooldown: Cooldown = "ready"  # of an item as a whole
    temporary_features: tuple[str, ...] = ()
    jury_rigged: bool = False
    habits: Habits = Habits()

    @property
    def is_character(self) -> bool:
        return self.type == "character"

    def word(self, of_character: str, of_item: str) -> str:
        """The fitting one of two words, such as 'xir' and 'its'."""
        return of_character if self.is_character else of_item

    @property
    def free(self) -> int:
        return max(0, self.discipline - self.damage.total)

    @property
    def status(self) -> Status:
        if self.out:
            return "out"
        if self.free:
            return "active"
        return "disabled" if self.last_blow == "scene" else "devastated"

    def condition(self, name: str) -> Condition | None:
        return next((c for c in self.conditions if fold(c.name) == fold(name)), None)

    def enjoys(self, boon: str) -> bool:
        """Whether Inspired or Overclocked is in effect."""
        condition = self.condition(boon)
        return condition is not None and not condition.ignored

    def trait(self, name: str) -> Trait | None:
        return next((t for t in self.traits if fold(t.name) == fold(name)), None)

    def ability(self, name: str) -> Ability | None:
        return next((a for a in self.abilities if fold(a.name) == fold(name)), None)


def named_briefly(cards: list[Card]) -> str:
    return listed(card.name for card in cards) if len(cards) <= 2 else f"{len(cards)} cards"
