"""Hands each message from a phone to whatever carries it out, once, on the window's thread."""

from collections import OrderedDict
from collections.abc import Callable

from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.phones import messages
from covenant_desktop.phones.carrying_out import carry_out
from covenant_desktop.phones.feed import Caller
from covenant_desktop.phones.seating import Seating

_ANSWERS_KEPT = 256  # for each sender


class Dispatch:
    def __init__(self, host: Seating, run: str, soon: Callable[[], object]) -> None:
        self._host, self._run, self._soon = host, run, soon
        self._answers: dict[str, OrderedDict[str, str | None]] = {}

    def forget(self, key: str) -> None:
        """Drops the answers that were given to a seat's key."""
        self._answers.pop(key, None)

    def _dispatch(self, caller: Caller, message: messages.Message) -> None:
        if message.run != self._run:
            raise Refused("The app has been restarted. Look at the table, and try again if you need to.")
        if isinstance(message, messages.Drafting):
            self._host.making.act(self._host.maker(caller), message)
        elif (who := self._host.seats.of(caller)) is not None:
            player = self._host.player(who)
            player.follow()
            if isinstance(message, messages.PointAt):
                self._host.pings.tell(player.ping(message.actor, message.target, (message.x, message.y)))
            elif isinstance(message, messages.SaveNotes):
                self._host.kept_for(caller).save_notes(self._host.campaign, message.version, message.text)
            elif isinstance(message, messages.EndTurn):
                player.end_turn()
                self._host.changes.tell(None)
            else:
                carry_out(player, message)
        elif caller.key == self._host.roster.join_key and isinstance(message, messages.Claim):
            self._host.lobby.claim(self._host.campaign.state, caller.phone, message.card)
            self._host.changes.tell(None)
        else:
            raise Refused("This phone has no seat.")

    def act(self, caller: Caller, message: messages.Message) -> str | None:
        """Carries out a message and saves what it did, then gives the refusal, if any. A retry gets the same answer."""
        if isinstance(message, messages.XCard):  # before anything notes who sent it
            if caller.phone and self._host.roster.closed and not self._host.making.key_of(caller.phone):
                return "The FM has stopped new joins."
            if not self._host.is_paused:
                self._host.pause(True)
            return None
        answers, request_id = self._answers.setdefault(caller.key, OrderedDict()), caller.phone + message.id
        if request_id not in answers:
            answers[request_id] = "Something went wrong in the app. The FM has been told."
            try:
                with self._host.serving_a_phone():
                    self._dispatch(caller, message)
                answers[request_id] = None
            except Refused as refusal:
                answers[request_id] = str(refusal)
            if len(answers) > _ANSWERS_KEPT:
                answers.popitem(last=False)
            self._soon()
        return answers[request_id]
