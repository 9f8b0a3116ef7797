"""Defines what a viewer is handed. Nothing here carries an id, and all of it is safe to show a stranger."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules_core.model.areas import Box, Floor, LinkKind, Outline, Terrain
from rules_core.model.cards import (
    BOARDED_FORMS,
    BidType,
    Card,
    CardType,
    ConditionKind,
    Drain,
    ItemForm,
    Point,
    Stance,
    Status,
)
from rules_core.model.emblems import Emblem
from rules_core.model.game_time import Phase
from rules_core.model.house_rules import HouseRules
from rules_core.model.mappings import grouped_by
from rules_core.model.tracks import Track
from rules_core.players.public_ids import PublicId

RoughState = Literal["unhurt", "flagging", "hurt", "badly hurt", "disabled", "devastated", "out"]
WHOLE_PICTURE: PublicId = "picture"  # the stand-in area of a map that is only a picture. Nothing can go there


@dataclass(frozen=True)
class Named:
    public_id: PublicId
    name: str


@dataclass(frozen=True)
class SeenCondition:
    name: str
    kind: ConditionKind
    ignored: bool
    harmful: bool
    disadvantages: int = 0  # this and the rest come only with a sheet
    drain: Drain | None = None
    hinders: tuple[BidType, ...] = ()


@dataclass(frozen=True)
class SeenCard:
    """This is a card as a viewer sees it. With no area or holder, and not off the map, its place is unknown."""

    public_id: PublicId = ""
    name: str = ""
    type: CardType = "character"
    form: ItemForm = "gear"
    in_party: bool = False
    stance: Stance | None = None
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
    off_the_map: bool = False  # on the stage, or under the map
    spot: Point | None = None
    sheet: Card | None = None  # of one that is seen whole: a card of only the fields that are marked for players
    familiar_to: tuple[str, ...] = ()


@dataclass(frozen=True)
class SeenPicture:
    key: str  # the SHA-256 of the finished picture
    box: Box


@dataclass(frozen=True)
class SeenArea:
    public_id: PublicId
    name: str  # empty if nobody chose one
    outline: Outline
    holes: tuple[Outline, ...]
    facilities: tuple[str, ...]
    terrain: Terrain
    height: int
    floor: Floor | None
    picture: SeenPicture | None


@dataclass(frozen=True)
class SeenLink:
    """A seen link may end on another map. If it is `unexplored`, one end is a stand-in with the link's public id."""

    public_id: PublicId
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

    @cached_property
    def by_public_id(self) -> dict[PublicId, SeenArea]:
        return {area.public_id: area for area in self.areas}

    @cached_property
    def ways(self) -> dict[PublicId, list[SeenLink]]:
        here = self.by_public_id
        return grouped_by(self.links, lambda link: link.a.public_id if link.a.public_id in here else link.b.public_id)


@dataclass(frozen=True)
class SeenTurn:
    name: str
    members: tuple[PublicId, ...]
    active: bool
    waiting: bool  # one of them has yet to act this round, and is able to


@dataclass(frozen=True)
class SeenHandout:
    """This is a handout as its holder has it. No two have one name, so it needs no public id."""

    name: str
    text: str
    picture: str | None
    summary_of: int | None
    shared: bool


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
    backdrop: str | None = None  # of the stage, while play has no map
    presented: SeenHandout | None = None
    tracks: tuple[Track, ...] = ()  # of only the fields that are marked for players, with 0 for an id

    @cached_property
    def areas(self) -> Mapping[PublicId, SeenArea]:
        return self.map.by_public_id if self.map else {}

    @cached_property
    def ways(self) -> Mapping[PublicId, list[SeenLink]]:
        """Gives the links by area. Each is with only one of its two."""
        return self.map.ways if self.map else {}

    @cached_property
    def contents(self) -> Mapping[PublicId | None, list[SeenCard]]:
        """Gives the cards by what they are directly in: a holder, an area, or with None off the map."""
        contents: dict[PublicId | None, list[SeenCard]] = {}
        for card in self.cards:
            if (place := card.holder or card.area) or card.off_the_map:
                contents.setdefault(place.public_id if place else None, []).append(card)
        return contents

    @cached_property
    def by_public_id(self) -> Mapping[PublicId, SeenCard]:
        return {card.public_id: card for card in self.cards}

    def shows_picture(self, key: str) -> bool:
        """Says whether a stored picture is part of this view. The pieces of a map are made apart."""
        return key == self.backdrop or any(each and each.picture == key for each in (self.presented, *self.cards))

    def held_by(self, holder: SeenCard) -> list[SeenCard]:
        return list(self.contents.get(holder.public_id, ()))

    @property
    def party(self) -> list[SeenCard]:
        """Lists the party's characters who are here tonight, and its vehicles and buildings."""
        present = (card for card in self.cards if card.in_party and not card.benched)
        return [card for card in present if card.type == "character" or card.form in BOARDED_FORMS]
