"""Says what the parts that answer phones may use of the host, which owns them."""

from contextlib import AbstractContextManager
from typing import Protocol

from covenant_desktop.controller.campaign import Campaign
from covenant_desktop.controller.commits import Subscribers
from covenant_desktop.controller.players.player import Player
from covenant_desktop.phones.feed import Caller
from covenant_desktop.phones.kept_parts import KeptParts
from covenant_desktop.phones.lobby import Lobby
from covenant_desktop.phones.making import Maker, Making
from covenant_desktop.phones.roster import Roster
from covenant_desktop.phones.seats import Seats
from rules_core.model.cards import Id
from rules_core.players.pings import Ping


class Seating(Protocol):
    campaign: Campaign
    roster: Roster
    seats: Seats
    lobby: Lobby
    making: Making
    players: dict[Id, Player]
    changes: Subscribers[None]
    pings: Subscribers[Ping]
    is_paused: bool

    def pause(self, is_paused: bool) -> None: ...
    def player(self, who: Id) -> Player: ...
    def kept_for(self, caller: Caller) -> KeptParts: ...
    def maker(self, caller: Caller) -> Maker: ...
    def serving_a_phone(self) -> AbstractContextManager[None]: ...
