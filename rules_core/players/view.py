"""What players may know, built from an allow-list into types of its own.

Nothing here carries an id, since ids count hidden things too. Cards and areas are known by their names.
"""

from dataclasses import dataclass
from typing import Literal

from rules_core.model.areas import Box, LinkKind, Outline
from rules_core.model.cards import (
    Ability,
    Card,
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
)
from rules_core.model.damage import Damage
from rules_core.model.game_time import Phase
from rules_core.model.house_rules import HouseRules
from rules_core.model.names import group_name
from rules_core.model.state import State
from rules_core.players.turn_marker import seen_places, seen_turn

RoughState = Literal["unhurt", "hurt", "badly hurt", "disabled", "devastated", "out"]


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
    """The numbers and details of a card that is the party's, or that the FM has opened to the players."""

    discipline: int
    damage: Damage
    free: int
    tech_level: int | None
    player: str
    ties: tuple[Tie, ...]
    traits: tuple[Trait, ...]
    abilities: tuple[Ability, ...]
    category: str
    familiar_to: tuple[str, ...]
    uses: tuple[Use, ...]
    features: tuple[str, ...]
    temporary_features: tuple[str, ...]
    cooldown: Cooldown


@dataclass(frozen=True)
class SeenCard:
    name: str
    type: CardType
    form: ItemForm
    in_party: bool
    benched: bool
    species: str
    pronouns: str
    picture: str | None
    notes: str
    status: Status
    rough: RoughState
    conditions: tuple[SeenCondition, ...]
    jury_rigged: bool
    area: str | None  # through its holders
    holder: str | None
    spot: Point | None
    sheet: Sheet | None


@dataclass(frozen=True)
class SeenArea:
    name: str
    outline: Outline
    holes: tuple[Outline, ...]
    facilities: tuple[str, ...]


@dataclass(frozen=True)
class SeenLink:
    """One of its ends may be an area on another map."""

    a: str
    b: str
    kind: LinkKind
    one_way: bool
    at: Point | None


@dataclass(frozen=True)
class SeenMap:
    """Whoever draws `picture` must mask all of it that lies outside `areas`."""

    name: str
    picture: str | None
    picture_box: Box | None
    areas: tuple[SeenArea, ...]
    links: tuple[SeenLink, ...]


@dataclass(frozen=True)
class SeenTurn:
    name: str
    members: tuple[str, ...]
    active: bool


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

    def held_by(self, holder: str) -> list[SeenCard]:
        return [card for card in self.cards if card.holder == holder]


def _rough_state(card: Card) -> RoughState:
    if card.status != "active":
        return card.status
    return "unhurt" if card.free == card.discipline else "hurt" if card.free * 2 > card.discipline else "badly hurt"


def _sheet(state: State, card: Card) -> Sheet:
    return Sheet(
        discipline=card.discipline,
        damage=card.damage,
        free=card.free,
        tech_level=card.tech_level,
        player=card.player,
        ties=card.ties,
        traits=card.traits,
        abilities=card.abilities,
        category=card.category,
        familiar_to=tuple(state.cards[who].name for who in card.familiar_to if not state.is_secret(who)),
        uses=card.uses,
        features=card.features,
        temporary_features=card.temporary_features,
        cooldown=card.cooldown,
    )


def _seen_card(state: State, card: Card) -> SeenCard:
    in_party, area, holder = state.in_party(card.id), state.area_of(card.id), card.place.holder
    exact = in_party or card.numbers_shown
    return SeenCard(
        name=card.name,
        type=card.type,
        form=card.form,
        in_party=in_party,
        benched=card.benched,
        species=card.species,
        pronouns=card.pronouns,
        picture=card.picture,
        notes=card.notes,
        status=card.status,
        rough=_rough_state(card),
        conditions=tuple(
            SeenCondition(
                c.name, c.kind, c.harmful, c.ignored, c.disadvantages if exact else 0, c.drain if exact else None
            )
            for c in card.conditions
            if c.known
        ),
        jury_rigged=card.jury_rigged,
        area=None if area is None else state.areas[area].name,
        holder=None if holder is None else state.cards[holder].name,
        spot=card.place.spot,
        sheet=_sheet(state, card) if exact else None,
    )


def _seen_map(state: State) -> SeenMap | None:
    areas = [area for area in state.areas_on(state.clock.live_map) if not area.hidden]
    if not areas:
        return None
    live = state.maps[areas[0].map]
    links = []
    for link in state.links.values():
        a, b = state.areas[link.a], state.areas[link.b]
        if live.id in (a.map, b.map) and not (link.hidden or a.hidden or b.hidden):
            links.append(SeenLink(a.name, b.name, link.kind, link.one_way, link.at))
    seen = tuple(SeenArea(area.name, area.outline, area.holes, area.facilities) for area in areas)
    return SeenMap(live.name, live.picture, live.picture_box, seen, tuple(links))


def _seen_order(state: State) -> tuple[int, tuple[SeenTurn, ...]]:
    round_, marked = seen_turn(state)
    order = []
    for members in seen_places(state).values():
        names = [state.cards[who].name for who in members]
        order.append(SeenTurn(group_name(names), tuple(names), members == marked))
    return round_, tuple(order)


def player_view(state: State) -> PlayerView:
    clock = state.clock
    round_, order = _seen_order(state)
    return PlayerView(
        title=state.settings.title,
        house_rules=state.rules,
        story=clock.story,
        chapter=clock.chapter,
        scene=clock.scene,
        phase=clock.phase,
        scene_title=clock.title,
        round=round_,
        order=order,
        map=_seen_map(state),
        cards=tuple(_seen_card(state, card) for card in state.cards.values() if not state.is_secret(card.id)),
    )


def unseen_party(state: State) -> list[str]:
    """For the FM: the party's characters whom the players' view leaves out."""
    return [card.name for card in state.characters() if state.in_party(card.id) and state.is_secret(card.id)]
