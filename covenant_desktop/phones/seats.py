"""Works out from the roster who has a seat now, which keys lead to each, and which NPCs are lent to them."""

from covenant_desktop.phones.feed import Caller
from covenant_desktop.phones.roster import Roster, Seat, has_a_seat
from rules_core.model.cards import Id
from rules_core.model.state import State


class Seats:
    """Holds what follows from a roster and the party. None of it is saved."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.in_party: dict[Id, Seat] = {}
        self.by_key: dict[str, Id] = {}  # includes taken seats whose characters have left the party
        self.keys: frozenset[str] = frozenset()  # all that work, with the table's
        self.stopped: frozenset[str] = frozenset()  # those that would work if joins were not stopped
        self._loans: dict[Id, tuple[Id, str]] = {}  # by NPC: the seat and its key

    def follow(self, state: State) -> None:
        """Updates the roster, and then the seats, keys and loans."""
        roster, here = self._roster, {card.id for card in state.characters() if has_a_seat(state, card)}
        roster.follow(state)
        self.in_party = {who: seat for who, seat in roster.seats.items() if who in here}
        # The phone of a character who is deleted, or has left the party, is shown nothing until xi is back.
        usable = (who for who, seat in roster.seats.items() if seat.taken or (who in here and not roster.closed))
        self.by_key = {roster.seats[who].key: who for who in usable}
        self.keys = frozenset((roster.join_key, *self.by_key))
        self.stopped = frozenset(key for seat in roster.seats.values() if roster.closed for key in seat.unused_keys())
        # A seat's key changes with its phone, and an id is given out again after an undo.
        self._loans = {
            npc: (who, key)
            for npc, (who, key) in self._loans.items()
            if npc in state.cards and who in self.in_party and self.in_party[who].key == key
        }

    def of(self, caller: Caller) -> Id | None:
        """Gives the character whose seat a caller has, if xi is in the party now."""
        who = self.by_key.get(caller.key)
        return who if who in self.in_party else None

    def lend(self, npc: Id, to: Id | None) -> None:
        """Lends an NPC to a seat, until its phone changes, or with None takes it back."""
        self._loans.pop(npc, None)
        if to is not None:
            self._loans[npc] = to, self._roster.seats[to].key

    def lent_to(self, who: Id) -> list[Id]:
        return [npc for npc, (seat, _) in self._loans.items() if seat == who]

    def plays(self, who: Id) -> list[Id]:
        """Lists the cards that are played from a seat."""
        return [who, *self.lent_to(who)] if who in self.in_party else []
