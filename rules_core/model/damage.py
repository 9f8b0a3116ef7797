"""Defines damage by tier, and how a hit lands."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules_core.model.field_annotations import Count

Tier = Literal["scene", "chapter", "long_term"]

TIERS: tuple[Tier, ...] = ("scene", "chapter", "long_term")
TIER_NAMES: dict[Tier, str] = {"scene": "scene", "chapter": "chapter", "long_term": "long-term"}


@dataclass(frozen=True)
class Damage:
    scene: Count = 0
    chapter: Count = 0
    long_term: Count = 0

    @property
    def total(self) -> int:
        return self.scene + self.chapter + self.long_term

    @property
    def longest_lasting(self) -> Tier:
        return "long_term" if self.long_term else "chapter" if self.chapter else "scene"

    def of(self, tier: Tier) -> int:
        amount: int = getattr(self, tier)
        return amount

    def plus(self, tier: Tier, amount: int) -> "Damage":
        return replace(self, **{tier: self.of(tier) + amount})


class Hit(NamedTuple):
    """A hit records where the points of one hit went."""

    damage: Damage
    taken: int
    converted: int
    dropped: int


def land_hit(damage: Damage, free: int, amount: int, tier: Tier) -> Hit:
    taken = min(amount, free)
    left = amount - taken
    damage = damage.plus(tier, taken)
    for shorter in TIERS[: TIERS.index(tier)]:
        moved = min(left, damage.of(shorter))
        damage = damage.plus(shorter, -moved).plus(tier, moved)
        left -= moved
    return Hit(damage, taken, amount - taken - left, left)
