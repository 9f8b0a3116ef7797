"""The way in for players. What is theirs to spend is spent at once; a bid waits for the FM. No Qt here."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from covenant_desktop.controller.audience import Audience
from covenant_desktop.controller.campaign import Campaign, FileTrouble
from rules_core.bids.requests import command_for
from rules_core.model.commands import Command
from rules_core.model.outcome import Outcome, Refusal
from rules_core.players.refusals import public_reasons
from rules_core.players.requests import Request, SpendRequest


@dataclass(frozen=True)
class Answer:
    """Safe to send as it is."""

    status: Literal["done", "waiting", "refused"]
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Waiting:
    by: str
    command: Command


class Inbox:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.waiting: list[Waiting] = []

    def submit(self, audience: Audience, by: str, request: Request) -> Answer:
        """`by` names the player to the FM. Each has one bid waiting at most."""
        command = command_for(self._campaign.state, audience.viewer, audience.handles, request)
        if isinstance(command, Refusal):
            return Answer("refused", public_reasons(command))
        if isinstance(request, SpendRequest):
            try:
                result = self._campaign.do(command, by=by)
            except FileTrouble:
                return Answer("refused", ("It could not be saved. The FM has been told.",))
            return Answer("done") if isinstance(result, Outcome) else Answer("refused", public_reasons(result))
        if isinstance(preview := self._campaign.preview(command, allow=("needs_leave",)), Refusal):
            return Answer("refused", public_reasons(preview))
        self.waiting = [*(each for each in self.waiting if each.by != by), Waiting(by, command)]
        return Answer("waiting")

    def accept(self, waiting: Waiting, allow: Collection[str] = ()) -> Outcome | Refusal:
        """The rules check it again, against the table as it now stands. Raises FileTrouble."""
        result = self._campaign.do(waiting.command, allow)
        if isinstance(result, Outcome):
            self.decline(waiting)
        return result

    def decline(self, waiting: Waiting) -> None:
        self.waiting = [each for each in self.waiting if each is not waiting]
