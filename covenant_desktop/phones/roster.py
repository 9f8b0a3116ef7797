"""The roster records who has a seat, and the keys. It is kept in the app's own folder, and never in a campaign."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, PrivateAttr, ValidationError

from covenant_desktop.files import write_whole
from covenant_desktop.folders import data_folder
from covenant_desktop.phones.feed import REMOTE
from rules_core.model.cards import Card, Id
from rules_core.model.state import State
from rules_core.players.sight import EVERYONE, sees

_NUMBERS = frozenset(map(str, range(100, 1000)))


def new_key() -> str:
    return secrets.token_urlsafe(16)


def _new_remote_key() -> str:
    return f"seat-{new_key()}"  # by which the page knows to wait for a tap


def has_a_seat(state: State, card: Card) -> bool:
    return card.is_character and state.in_party(card.id)


def can_be_claimed(state: State, card: Card) -> bool:
    return has_a_seat(state, card) and not card.benched and bool(sees(state, EVERYONE, card))


def _character(state: State, who: Id) -> tuple[str, bool] | None:
    """Gives all that the roster knows of a character: the name, and whether xi has a seat."""
    card = state.cards.get(who)
    return (card.name, has_a_seat(state, card)) if card and card.is_character else None


def characters_differ(before: State, after: State, changed: Collection[Id]) -> bool:
    """Says whether the roster may have to follow a change to these things."""
    old, new = ([_character(state, who) for who in changed] for state in (before, after))
    return old != new or before.next_id != after.next_id


class Seat(BaseModel):
    name: str  # of its character, since another campaign in the same file would give the id another meaning
    key: str = Field(default_factory=new_key, repr=False)
    remote_key: str = Field(default_factory=_new_remote_key, repr=False)  # the other travels in clear, on Wi-Fi
    taken: bool = False  # a phone has had one of them
    used: set[str] = Field(default_factory=set, repr=False)  # those of the two that a phone has come with
    phone: str = Field(default="", repr=False)  # the one that the FM let in, which the table's code leads back here
    untold: list[tuple[str, str, tuple[str, ...]]] = []  # for its player after a restart: status, heading and lines
    _missing: bool = PrivateAttr(False)  # its card was not in the campaign when this was loaded

    def vacate(self) -> None:
        self.key, self.taken, self.phone, self.untold = new_key(), False, "", []
        self.remote_key, self.used = _new_remote_key(), set()

    def unused_keys(self) -> set[str]:
        """Gives the keys that no phone has had. A seat that was taken in release 2.0.0 has only `taken` to say so."""
        given = self.remote_key if self.phone.startswith(REMOTE) else self.key
        return {self.key, self.remote_key} - (self.used or ({given} if self.taken else set()))


class Roster(BaseModel):
    join_key: str = Field(default_factory=new_key, repr=False)
    closed: bool = False  # to new joins
    seats: dict[Id, Seat] = {}
    _file: Path | None = PrivateAttr(None)
    _saved: str = PrivateAttr("")
    _numbers: dict[str, str] = PrivateAttr(default_factory=dict)  # by phone, the last asked for last

    def number_of(self, phone: str) -> str:
        """Gives the number that a phone and the FM are shown. No other has it, and no phone can choose its own."""
        numbers = self._numbers
        numbers[phone] = numbers.pop(phone, "") or secrets.choice([*_NUMBERS.difference(numbers.values())])
        if len(numbers) > len(_NUMBERS) // 2:
            del numbers[next(iter(numbers))]
        return numbers[phone]

    def name_of(self, phone: str) -> str:
        """Names a phone for the FM, who cannot look across the table at one that is elsewhere."""
        return f"Phone {self.number_of(phone)}{' (elsewhere)' if phone.startswith(REMOTE) else ''}"

    def follow(self, state: State) -> None:
        """Updates the seats. A deleted character keeps one for an undo, but not one whose id an undo has freed."""
        self.seats = {who: seat for who, seat in self.seats.items() if who < state.next_id}
        for card in state.characters():
            if seat := self.seats.get(card.id):
                if seat._missing and seat.name != card.name:
                    seat.vacate()
                seat.name, seat._missing = card.name, False
            elif has_a_seat(state, card):
                self.seats[card.id] = Seat(name=card.name)

    def move_to(self, campaign: Path | None) -> None:
        """Makes this the roster of a copy of its campaign, from the next save on."""
        self._file, self._saved = _file_of(campaign), ""

    def save(self) -> None:
        """Writes the roster to its file, if it has changed. Raises OSError."""
        text = self.model_dump_json()
        if self._file and text != self._saved:
            self._saved = text  # a failure is told once
            self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            write_whole(self._file, text.encode())


def _file_of(campaign: Path | None) -> Path | None:
    name = campaign and hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:32]
    return data_folder() / "phones" / f"{name}.json" if name else None


def open_roster(campaign: Path | None, state: State) -> Roster:
    """Loads a campaign's roster. If its file is missing or damaged, everyone joins afresh."""
    roster = Roster()
    if file := _file_of(campaign):
        with suppress(OSError, ValidationError):
            roster = Roster.model_validate_json(file.read_bytes())
    for who, seat in list(roster.seats.items()):
        seat._missing = who not in state.cards
        if not seat._missing and state.cards[who].name != seat.name:
            del roster.seats[who]
    roster.move_to(campaign)
    roster.follow(state)
    return roster
