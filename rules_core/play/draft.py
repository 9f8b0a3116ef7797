"""The scratch pad on which one command is worked out. It is thrown away if the command is refused."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NoReturn, TypeVar

from rules_core.model.areas import Area, AreaMap, Link
from rules_core.model.cards import Card, Id
from rules_core.model.game_time import PlannedScene
from rules_core.model.limits import MAX_AMOUNT
from rules_core.model.outcome import Code, Due, Note, Problem
from rules_core.model.state import State

Thing = Card | AreaMap | Area | Link | PlannedScene
T = TypeVar("T")

SHELVES: dict[type, str] = {Card: "cards", AreaMap: "maps", Area: "areas", Link: "links", PlannedScene: "plans"}


class Stop(Exception):
    """The command is refused; the draft has the reasons."""


class Draft:
    def __init__(self, state: State, allow: Collection[str] = ()) -> None:
        self.state = state
        self.label = ""
        self.succeeded: bool | None = None
        self.notes: list[Note] = []
        self.created: list[Id] = []
        self.due: list[Due] = []
        self.problems: list[Problem] = []
        self.waived: list[Problem] = []
        self._allow = allow

    def object(self, code: Code, message: str, card: Id | None = None, section: str = "") -> None:
        """Record a problem that the FM may waive. Checking goes on, so that all of them are found."""
        problem = Problem(code, message, card, section)
        (self.waived if code in self._allow else self.problems).append(problem)

    def refuse(self, code: Code, message: str, card: Id | None = None) -> NoReturn:
        """Stop at a problem that cannot be waived."""
        self.problems.append(Problem(code, message, card, waivable=False))
        raise Stop

    def stop_if_refused(self) -> None:
        if self.problems:
            raise Stop

    def check_amount(self, what: str, amount: int, least: int = 0) -> None:
        if not least <= amount <= MAX_AMOUNT:
            self.refuse("bad_value", f"{what} must be a whole number from {least} to {MAX_AMOUNT:,}.")

    def find(self, shelf: Mapping[Id, T], thing_id: Id, noun: str) -> T:
        if thing_id not in shelf:
            self.refuse("missing", f"That {noun} is no longer on the table.")
        return shelf[thing_id]

    def card(self, card_id: Id) -> Card:
        return self.find(self.state.cards, card_id, "card")

    def area(self, area_id: Id) -> Area:
        return self.find(self.state.areas, area_id, "area")

    def thing(self, thing_id: Id) -> Thing:
        for shelf in SHELVES.values():
            found: Thing | None = getattr(self.state, shelf).get(thing_id)
            if found is not None:
                return found
        self.refuse("missing", "That is no longer on the table.")

    def put(self, *things: Thing) -> None:
        shelves: dict[str, Any] = {}
        for thing in things:
            shelf = SHELVES[type(thing)]
            if shelf not in shelves:
                shelves[shelf] = dict(getattr(self.state, shelf))
            shelves[shelf][thing.id] = thing
        self.state = replace(self.state, **shelves)

    def remove(self, thing: Thing) -> None:
        shelf = SHELVES[type(thing)]
        kept: dict[str, Any] = {shelf: {i: t for i, t in getattr(self.state, shelf).items() if i != thing.id}}
        self.state = replace(self.state, **kept)

    def change(self, card_id: Id, **fields: Any) -> Card:
        card = replace(self.state.cards[card_id], **fields)
        self.put(card)
        return card

    def set_clock(self, **fields: Any) -> None:
        self.state = replace(self.state, clock=replace(self.state.clock, **fields))

    def seen(self, *card_ids: Id) -> bool:
        return not any(self.state.is_secret(i) or self.state.is_in_the_wings(i) for i in card_ids)

    def numbers_seen(self, card_id: Id) -> bool:
        return self.state.cards[card_id].numbers_shown or self.state.in_party(card_id)

    def note(self, text: str, cards: Iterable[Id] = (), public: str | None = None) -> None:
        self.notes.append(Note(text, tuple(dict.fromkeys(cards)), public))

    def announce(self, text: str, *cards: Id) -> None:
        """A line that players may read as it is, unless one of its cards is secret."""
        self.note(text, cards, text if self.seen(*cards) else None)

    def public_about(self, card_id: Id, exact: str, rough: str | None) -> str | None:
        """The wording that players get of something that happens to one card's numbers."""
        if not self.seen(card_id):
            return None
        return exact if self.numbers_seen(card_id) else rough
