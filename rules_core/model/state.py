"""Holds everything on the table at one moment, and the plain questions that can be asked of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

from rules_core.model.areas import Area, AreaMap, Link
from rules_core.model.cards import PARTY, Card, Id, Stance
from rules_core.model.copies import names_of_copies
from rules_core.model.derived import Scratch
from rules_core.model.emblems import Emblem, distinct_emblems, figure_of, lone_emblem
from rules_core.model.field_annotations import Stored
from rules_core.model.game_time import Clock, PlannedScene
from rules_core.model.house_rules import HouseRules
from rules_core.model.limits import (
    MAX_AREAS,
    MAX_CARDS,
    MAX_HANDOUTS,
    MAX_LINKS,
    MAX_MAPS,
    MAX_PAGES,
    MAX_PLANS,
    MAX_STARS,
    MAX_TRACKS,
)
from rules_core.model.mappings import grouped_by, once_for_each
from rules_core.model.names import briefly, fold
from rules_core.model.tracks import Track
from rules_core.model.writings import Handout, Page, Star


@dataclass(frozen=True)
class Settings:
    title: str = "Untitled campaign"
    house_rules: HouseRules = HouseRules()


Thing = Card | AreaMap | Area | Link | PlannedScene | Handout | Page | Star | Track
T = TypeVar("T")


class StoredKind(NamedTuple):
    field: str  # of the state
    noun: str
    most: int


class Inherited(NamedTuple):
    """This is what a card has from itself and all that holds it."""

    outermost: Card
    side: str  # folded: that of the nearest character or sided item
    hidden: bool
    benched: bool


@once_for_each  # most actions leave the links alone
def _by_area(links: Mapping[Id, Link]) -> dict[Id, list[Link]]:
    ways: dict[Id, list[Link]] = {}
    for link in links.values():
        ways.setdefault(link.a, []).append(link)
        ways.setdefault(link.b, []).append(link)
    return ways


@dataclass(frozen=True)
class State:
    """The state is a campaign at one moment. Saving, undo and backups all follow from its fields.

    Ids come from one counter, so none is shared between kinds. Each mapping is in the order of its ids.
    """

    settings: Settings = Settings()
    clock: Clock = Clock()
    next_id: Id = 1
    cards: Annotated[Mapping[Id, Card], Stored("card", MAX_CARDS)] = field(default_factory=dict)
    maps: Annotated[Mapping[Id, AreaMap], Stored("map", MAX_MAPS)] = field(default_factory=dict)
    areas: Annotated[Mapping[Id, Area], Stored("area", MAX_AREAS)] = field(default_factory=dict)
    links: Annotated[Mapping[Id, Link], Stored("link", MAX_LINKS)] = field(default_factory=dict)
    plans: Annotated[Mapping[Id, PlannedScene], Stored("planned scene", MAX_PLANS)] = field(default_factory=dict)
    handouts: Annotated[Mapping[Id, Handout], Stored("handout", MAX_HANDOUTS)] = field(default_factory=dict)
    pages: Annotated[Mapping[Id, Page], Stored("page", MAX_PAGES)] = field(default_factory=dict)
    stars: Annotated[Mapping[Id, Star], Stored("star", MAX_STARS)] = field(default_factory=dict)
    tracks: Annotated[Mapping[Id, Track], Stored("track", MAX_TRACKS)] = field(default_factory=dict)

    def all_of(self, kind: type[T]) -> Mapping[Id, T]:
        things: Mapping[Id, T] = getattr(self, STORED_KINDS[kind].field)
        return things

    def thing(self, thing_id: Id) -> Thing | None:
        """Finds the card, area or other thing that has an id."""
        return next((things[thing_id] for kind in STORED_KINDS if thing_id in (things := self.all_of(kind))), None)

    @property
    def rules(self) -> HouseRules:
        return self.settings.house_rules

    @cached_property
    def _holdings(self) -> dict[Id | None, list[Card]]:
        held = (card for card in self.cards.values() if card.place.holder is not None)
        return grouped_by(held, lambda card: card.place.holder)

    @cached_property
    def _standing(self) -> dict[Id | None, list[Card]]:
        unheld = (card for card in self.cards.values() if card.place.holder is None)
        return grouped_by(unheld, lambda card: card.place.area)

    def standing_in(self, area: Id | None) -> list[Card]:
        """Lists the cards in an area, or with None off the map, that nothing holds."""
        return list(self._standing.get(area, ()))

    def held_by(self, holder: Id) -> list[Card]:
        """Lists the gear and passengers that are directly held."""
        return list(self._holdings.get(holder, ()))

    def gear_of(self, holder: Id) -> list[Card]:
        return [card for card in self.held_by(holder) if not card.is_character]

    def with_holders(self, card_id: Id) -> Iterator[Card]:
        """Gives the card, then whatever holds it, outwards."""
        current: Id | None = card_id
        while current is not None:
            card = self.cards[current]
            yield card
            current = card.place.holder

    def outermost(self, ids: tuple[Id, ...]) -> tuple[Id, ...]:
        """Gives the ids without those that travel inside another of them."""
        return tuple(i for i in ids if not any(card.id in ids for card in [*self.with_holders(i)][1:]))

    @cached_property
    def _inherited(self) -> dict[Id | None, Inherited]:
        return Scratch()

    def inherited(self, card_id: Id) -> Inherited:
        """Gives what a card has from its holders. It is cached, so that deep holders make it cost no more."""
        known = self._inherited
        if card_id not in known:
            nest = [self.cards[card_id]]
            while (holder := nest[-1].place.holder) is not None and holder not in known:
                nest.append(self.cards[holder])
            for card in reversed(nest):
                outermost, side, hidden, benched = known.get(card.place.holder) or (card, "", False, False)
                side = fold(card.side) if card.is_character or card.side.strip() else side
                known[card.id] = Inherited(outermost, side, card.hidden or hidden, card.benched or benched)
        return known[card_id]

    def stands_in(self, card_id: Id) -> Id | None:
        """Gives the area of a card's token, which it keeps while it is on the stage."""
        return self.inherited(card_id).outermost.place.area

    def area_of(self, card_id: Id) -> Id | None:
        """Gives the area that counts for the rules. Those on the stage are together, in none."""
        outermost = self.inherited(card_id).outermost
        if outermost.place.area is None or (self.clock.live_map is None and self._is_on_stage(outermost)):
            return None
        return outermost.place.area

    def _is_on_stage(self, outermost: Card) -> bool:
        return not self.clock.by_areas and self._has_a_part(outermost)

    def _has_a_part(self, outermost: Card) -> bool:
        """Says whether a card, or one who is openly aboard it, is of the party, has a turn or was brought in."""
        clock, aboard = self.clock, (c for c in self.within(outermost.id) if not self.inherited(c.id).hidden)
        return any(
            card.id in clock.has_a_place or card.id in clock.is_called or (card.is_character and self.in_party(card.id))
            for card in chain([outermost], aboard)
            if not self.inherited(card.id).benched
        )

    @cached_property
    def cast_in(self) -> dict[Id, list[Id]]:
        """Gives, by card, the planned scenes that cast it, in the FM's order."""
        plans: dict[Id, list[Id]] = {}
        for plan in sorted(self.plans.values(), key=lambda plan: (plan.rank, plan.id)):
            for member in plan.cast:
                plans.setdefault(member.who, []).append(plan.id)
        return plans

    def is_present(self, card_id: Id) -> bool:
        """Says whether a card is of the present cast. A loose one is, unless it is out, put away or for a plan."""
        clock, (outermost, _, _, benched) = self.clock, self.inherited(card_id)
        if benched or self._has_a_part(outermost):
            return not benched
        if outermost.place.area is not None:
            return self.areas[outermost.place.area].map == clock.live_map
        if self.in_party(outermost.id):
            return True
        if outermost.out:
            return False
        if clock.plan is not None:
            return clock.plan in self.cast_in.get(outermost.id, ())
        return outermost.id not in clock.is_away and outermost.id not in self.cast_in

    def on_stage(self) -> list[Card]:
        """Lists the present cast who are in no area and no holder: the stage, or what waits under a map."""
        loose = self.standing_in(None) if self.clock.live_map is not None else self.cards.values()
        return [c for c in loose if c.place.holder is None and self.area_of(c.id) is None and self.is_present(c.id)]

    @cached_property
    def copy_names(self) -> dict[Id, str]:
        return names_of_copies(self.cards, self.is_present)

    def short_name(self, card: Card) -> str:
        """Names a card where its holder is clear: 'Carbine' for what is stored as 'Carbine 3'."""
        return self.copy_names.get(card.id, card.name) if card.is_gear else card.name

    def as_shown(self, card: Card) -> Card:
        """Gives a card under its short name, for whatever shows it whole."""
        name = self.short_name(card)
        return card if name == card.name else replace(card, name=name)

    def full_name(self, card: Card) -> str:
        """Names a card where its holder is not clear. Gear that has copies is as in "Trooper 2's Carbine"."""
        holder = self.cards[card.id].place.holder if card.is_gear and card.id in self.copy_names else None
        name = self.short_name(card)
        return name if holder is None else f"{self.short_name(self.cards[holder])}'s {name}"

    def named_briefly(self, cards: list[Card]) -> str:
        return briefly([self.full_name(card) for card in cards])

    def whereabouts(self, card_id: Id) -> str:
        """Gives the holder's or the area's name; empty off the map."""
        place = self.cards[card_id].place
        if place.holder is not None:
            return self.short_name(self.cards[place.holder])
        return "" if place.area is None else self.areas[place.area].name

    def characters(self) -> list[Card]:
        return [card for card in self.cards.values() if card.is_character]

    def side_of(self, card_id: Id) -> str:
        card = self.cards[card_id]
        return fold(card.side) if card.is_character else self.inherited(card_id).side

    def in_party(self, card_id: Id) -> bool:
        return self.side_of(card_id) == PARTY

    def is_outsider(self, card: Card) -> bool:
        """Says whether a card is a character, a vehicle or a building that is not the party's."""
        return not card.is_gear and not self.in_party(card.id)

    def stance_of(self, card: Card) -> Stance | None:
        """Gives the stance that a card shows. One that has joined the party shows none."""
        return card.stance if card.stance and not self.in_party(card.id) else None

    @cached_property
    def party(self) -> list[Card]:
        return [card for card in self.cards.values() if card.type == "character" and fold(card.side) == PARTY]

    def party_in_play(self) -> list[Card]:
        """Lists the party's characters who are neither benched nor out."""
        return [card for card in self.party if not (card.benched or card.out)]

    @cached_property
    def _party(self) -> list[Card]:
        """Lists the party's characters but the hidden, of whom neither a colour nor a place may tell."""
        return [card for card in self.party if not card.hidden]

    @cached_property
    def party_areas(self) -> frozenset[Id | None]:
        return frozenset(self.area_of(card.id) for card in self._party if not card.benched)

    @cached_property
    def party_emblems(self) -> Mapping[Id, Emblem]:
        return distinct_emblems(tuple((card.id, card.name, card.token_colour, figure_of(card)) for card in self._party))

    def emblem_of(self, card: Card) -> Emblem:
        return self.party_emblems.get(card.id) or lone_emblem(card, self.in_party(card.id))

    @cached_property
    def _ways(self) -> dict[Id, list[Link]]:
        return _by_area(self.links)

    def links_of(self, area: Id | None) -> list[tuple[Link, Id]]:
        """Lists an area's links, each with the area at its other end."""
        links = () if area is None else self._ways.get(area, ())
        return [(link, link.b if link.a == area else link.a) for link in links]

    def present_in(self, area: Id | None) -> list[Card]:
        """Lists whatever is there and in play, held or not."""
        standing = self.on_stage() if area is None and not self.clock.by_areas else self.standing_in(area)
        there = (each for card in standing if self.area_of(card.id) == area for each in (card, *self.within(card.id)))
        return sorted((card for card in there if not (card.out or card.benched)), key=lambda card: card.id)

    def within(self, card_id: Id) -> list[Card]:
        """Lists all that the card holds, at any depth."""
        cards = self.held_by(card_id)
        for card in cards:
            cards += self.held_by(card.id)
        return cards

    def card_named(self, name: str) -> Card | None:
        return next((card for card in self.cards.values() if fold(card.name) == fold(name)), None)

    def area_named(self, name: str) -> Area | None:
        return next((area for area in self.areas.values() if fold(area.name) == fold(name)), None)

    def areas_on(self, map_id: Id | None) -> list[Area]:
        return [area for area in self.areas.values() if area.map == map_id]

    def waiting_plans(self) -> list[PlannedScene]:
        """Lists the planned scenes that have not started, in the FM's order."""
        return sorted((p for p in self.plans.values() if p.id != self.clock.plan), key=lambda p: (p.rank, p.id))


STORED_KINDS: dict[type[Any], StoredKind] = {
    get_args(mapping)[1]: StoredKind(each.name, stored.noun, stored.most)
    for each in fields(State)
    if get_origin(each.type) is Annotated
    for mapping, stored in [get_args(each.type)]
}


def takers(state: State, place: tuple[Id, ...]) -> list[Id]:
    """Lists those in one place of the order who get the turn."""
    return [who for who in place if not state.cards[who].out]


def yet_to_act(state: State, place: tuple[Id, ...]) -> tuple[Id, ...]:
    return tuple(who for who in takers(state, place) if who not in state.clock.has_acted)


def turn_to_come(state: State, place: tuple[Id, ...]) -> bool:
    """Says whether someone in one place of the order has yet to act this round, and is able to."""
    return any(state.cards[who].status == "active" for who in yet_to_act(state, place))
