"""What a viewer is handed. Nothing here carries an id, and all of it is safe to show a stranger as it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules_core.model.areas import Box, LinkKind, Outline, Terrain
from rules_core.model.cards import (
    Ability,
    Armour,
    CardType,
    ConditionKind,
    Cooldown,
    Drain,
    ItemForm,
    Point,
    Status,
    Tie,
    Trait,
    Use,
    Weapon,
)
from rules_core.model.damage import Damage
from rules_core.model.emblems import Emblem
from rules_core.model.game_time import Phase
from rules_core.model.house_rules import HouseRules
from rules_core.players.handles import Handle

RoughState = Literal["unhurt", "hurt", "badly hurt", "disabled", "devastated", "out"]


@dataclass(frozen=True)
class Named:
    handle: Handle
    name: str


@dataclass(frozen=True)
class SeenCondition:
    name: str
    kind: ConditionKind
    harmful: bool
    ignored: bool
    disadvantages: int = 0  # this and the drain are numbers, so they come only with a sheet
    drain: Drain | None = None


@dataclass(frozen=True)
class Sheet:
    """The numbers and details of a card that is seen whole."""

    discipline: int
    damage: Damage
    free: int
    tech_level: int | None
    size: int | None
    player: str
    ties: tuple[Tie, ...]
    traits: tuple[Trait, ...]
    abilities: tuple[Ability, ...]
    category: str
    familiar_to: tuple[str, ...]
    uses: tuple[Use, ...]
    features: tuple[str, ...]
    temporary_features: tuple[str, ...]
    weapon: Weapon | None
    armour: Armour | None
    cooldown: Cooldown


@dataclass(frozen=True)
class SeenCard:
    """With no area, no holder and not off the map, it has no place that the viewer knows of."""

    handle: Handle = ""
    name: str = ""
    type: CardType = "character"
    form: ItemForm = "gear"
    in_party: bool = False
    benched: bool = False
    species: str = ""
    pronouns: str = ""
    picture: str | None = None
    crop: int | None = None
    emblem: Emblem = Emblem()
    notes: str = ""
    status: Status = "active"
    rough: RoughState = "unhurt"
    conditions: tuple[SeenCondition, ...] = ()
    jury_rigged: bool = False
    active: bool = False
    area: Named | None = None  # through its holders
    holder: Named | None = None
    off_the_map: bool = False
    spot: Point | None = None
    sheet: Sheet | None = None


@dataclass(frozen=True)
class SeenPicture:
    key: str  # the SHA-256 of the finished picture
    box: Box


@dataclass(frozen=True)
class SeenArea:
    handle: Handle
    name: str
    outline: Outline
    holes: tuple[Outline, ...]
    facilities: tuple[str, ...]
    terrain: Terrain
    height: int
    picture: SeenPicture | None


@dataclass(frozen=True)
class SeenLink:
    """An end may be on another map. If it is `unexplored`, one end is a stand-in, with the link's own handle."""

    handle: Handle
    a: Named
    b: Named
    kind: LinkKind
    one_way: bool
    at: Point | None
    unexplored: bool = False


@dataclass(frozen=True)
class SeenMap:
    name: str
    areas: tuple[SeenArea, ...]
    links: tuple[SeenLink, ...]


@dataclass(frozen=True)
class SeenTurn:
    name: str
    members: tuple[Handle, ...]
    active: bool
    waiting: bool  # one of them has yet to act this round


@dataclass(frozen=True)
class PlayerView:
    title: str
    house_rules: HouseRules
    story: int
    chapter: int
    scene: int
    phase: Phase
    scene_title: str
    round: int
    order: tuple[SeenTurn, ...]
    map: SeenMap | None  # the live one
    cards: tuple[SeenCard, ...]

    @cached_property
    def _holdings(self) -> dict[Handle, list[SeenCard]]:
        holdings: dict[Handle, list[SeenCard]] = {}
        for card in self.cards:
            if card.holder:
                holdings.setdefault(card.holder.handle, []).append(card)
        return holdings

    @cached_property
    def by_handle(self) -> Mapping[Handle, SeenCard]:
        return {card.handle: card for card in self.cards}

    def held_by(self, holder: SeenCard) -> list[SeenCard]:
        return list(self._holdings.get(holder.handle, ()))

    @property
    def party(self) -> list[SeenCard]:
        """Its characters who are here tonight, and its vehicles and buildings."""
        present = (card for card in self.cards if card.in_party and not card.benched)
        return [card for card in present if card.type == "character" or card.form in ("vehicle", "building")]
