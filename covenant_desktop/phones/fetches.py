"""Decides, on the window's thread, which pictures, texts and files a phone may fetch, and takes its portrait."""

from collections.abc import Callable
from contextlib import suppress

from covenant_desktop.controller.campaign import FileTrouble
from covenant_desktop.controller.players.audience import Audience
from covenant_desktop.controller.players.players_bid import Refused
from covenant_desktop.phones.feed import Caller
from covenant_desktop.phones.renditions import TEXT
from covenant_desktop.phones.seating import Seating
from covenant_desktop.phones.transfers import UPLOAD, Job
from rules_core.model.cards import Id

SheetFile = Callable[[Audience, Id, str], Job | None]  # for a character, by the file's suffix


class Fetches:
    def __init__(self, host: Seating, shrinking: Job, sheet_file: SheetFile) -> None:
        self._host, self._shrinking, self._sheet_file = host, shrinking, sheet_file

    def job(self, caller: Caller, route: str) -> Job | str:
        """Gives the work that an upload or a download takes, or the refusal."""
        try:
            maker = self._host.maker(caller)
            if route == UPLOAD:
                self._host.making.writable(maker)
                return self._shrinking
        except Refused as refusal:
            return str(refusal)
        suffix = route.rpartition(".")[2]
        job = None if isinstance(maker, str) else self._sheet_file(self._host.player(maker).audience, maker, suffix)
        return job or "This phone has no sheet just now."

    def take_portrait(self, caller: Caller, content: bytes) -> str | None:
        try:
            with self._host.serving_a_phone():
                self._host.making.drafts.set_picture(self._host.making.writable(self._host.maker(caller)), content)
        except Refused as refusal:
            return str(refusal)
        return None

    def picture(self, caller: Caller, key: str) -> bytes | None:
        if drafted := self._host.making.picture(caller.phone or self._host.seats.of(caller) or 0, key):
            return drafted
        if (who := self._host.seats.of(caller)) is None:
            return None
        audience = self._host.player(who).audience
        audience.view()
        return audience.picture(key)

    def may_fetch(self, caller: Caller, form: str, key: str) -> bool:
        """Says whether a text or a picture is of a handout that the seat has now, or is the stage's backdrop."""
        if (who := self._host.seats.of(caller)) is None or who not in self._host.players:
            return False
        kept, player = self._host.kept_for(caller), self._host.players[who]
        kept.of(self._host.campaign.state, player.plays)
        return key in kept.texts if form == TEXT else key in kept.pictures or key == player.audience.view().backdrop

    def source(self, caller: Caller, form: str, key: str) -> bytes | None:
        """Reads what a rendition is made of."""
        if self.may_fetch(caller, form, key):
            if form == TEXT:
                return self._host.kept_for(caller).texts[key].encode(errors="replace")
            with suppress(FileTrouble):
                return self._host.campaign.picture(key)
        return None
