"""Everything on the table at one moment, and the plain questions that can be asked of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules_core.model.areas import Area, AreaMap, Link
from rules_core.model.cards import PARTY, Card, Id
from rules_core.model.game_time import Clock, PlannedScene
from rules_core.model.house_rules import HouseRules
from rules_core.model.names import fold


@dataclass(frozen=True)
class Settings:
    title: str = "Untitled campaign"
    house_rules: HouseRules = HouseRules()


@dataclass(frozen=True)
class State:
    """Ids come from one counter, so none is shared between kinds. Each mapping is in the order of its ids."""

    settings: Settings = Settings()
    clock: Clock = Clock()
    next_id: Id = 1
    cards: Mapping[Id, Card] = field(default_factory=dict)
    maps: Mapping[Id, AreaMap] = field(default_factory=dict)
    areas: Mapping[Id, Area] = field(default_factory=dict)
    links: Mapping[Id, Link] = field(default_factory=dict)
    plans: Mapping[Id, PlannedScene] = field(default_factory=dict)

    @property
    def rules(self) -> HouseRules:
        return self.settings.house_rules

    @cached_property
    def _holdings(self) -> dict[Id, list[Card]]:
        holdings: dict[Id, list[Card]] = {}
        for card in self.cards.values():
            if card.place.holder is not None:
                holdings.setdefault(card.place.holder, []).append(card)
        return holdings

    def held_by(self, holder: Id) -> list[Card]:
        """Gear and passengers that are directly held."""
        return list(self._holdings.get(holder, ()))

    def gear_of(self, holder: Id) -> list[Card]:
        return [card for card in self.held_by(holder) if not card.is_character]

    def with_holders(self, card_id: Id) -> Iterator[Card]:
        """The card, then whatever holds it, outwards."""
        current: Id | None = card_id
        while current is not None:
            card = self.cards[current]
            yield card
            current = card.place.holder

    def outermost(self, ids: tuple[Id, ...]) -> tuple[Id, ...]:
        """Without those that travel inside another of them."""
        return tuple(i for i in ids if not any(card.id in ids for card in [*self.with_holders(i)][1:]))

    def area_of(self, card_id: Id) -> Id | None:
        *_, outermost = self.with_holders(card_id)
        return outermost.place.area

    def whereabouts(self, card_id: Id) -> str:
        """The holder's or the area's name; empty off the map."""
        place = self.cards[card_id].place
        if place.holder is not None:
            return self.cards[place.holder].name
        return "" if place.area is None else self.areas[place.area].name

    def characters(self) -> list[Card]:
        return [card for card in self.cards.values() if card.is_character]

    def in_party(self, card_id: Id) -> bool:
        """An item belongs to the side of the nearest character or sided item that holds it."""
        sided = (card for card in self.with_holders(card_id) if card.is_character or card.side.strip())
        return any(fold(card.side) == PARTY for card in [*sided][:1])

    def is_secret(self, card_id: Id) -> bool:
        """Hidden itself, or held by something hidden, or in a hidden area."""
        area = self.area_of(card_id)
        return any(card.hidden for card in self.with_holders(card_id)) or (area is not None and self.areas[area].hidden)

    def is_in_the_wings(self, card_id: Id) -> bool:
        """Not secret, but being got ready where players cannot see: away from the map in play, and taking no turns."""
        area, order = self.area_of(card_id), self.clock.order
        if (None if area is None else self.areas[area].map) == self.clock.live_map:
            return False
        return not any(self.in_party(c.id) or any(c.id in place for place in order) for c in self.with_holders(card_id))

    def card_named(self, name: str) -> Card | None:
        return next((card for card in self.cards.values() if fold(card.name) == fold(name)), None)

    def area_named(self, name: str) -> Area | None:
        return next((area for area in self.areas.values() if fold(area.name) == fold(name)), None)

    def areas_on(self, map_id: Id | None) -> list[Area]:
        return [area for area in self.areas.values() if area.map == map_id]

    def waiting_plans(self) -> list[PlannedScene]:
        """Planned scenes that have not started, in the FM's order."""
        return sorted((p for p in self.plans.values() if p.id != self.clock.plan), key=lambda p: (p.rank, p.id))


def takers(state: State, place: tuple[Id, ...]) -> list[Id]:
    """Those in one place of the order who get the turn."""
    return [who for who in place if not state.cards[who].out]
