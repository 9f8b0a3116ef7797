"""All that one viewer gets of a campaign: the view, its pictures and the public log. No Qt here."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from covenant_desktop.controller.campaign import Campaign, FileTrouble, LogQuery, asset_id
from covenant_desktop.late import late
from rules_core.model.state import State
from rules_core.players.backdrop import Cutout
from rules_core.players.handles import Handles
from rules_core.players.log import account, public_lines
from rules_core.players.seen import PlayerView, SeenPicture
from rules_core.players.showdown import Contest, Showdown, showdown_for
from rules_core.players.sight import EVERYONE, Viewer
from rules_core.players.touched import touched
from rules_core.players.view import view_after, view_for

if TYPE_CHECKING:
    from covenant_desktop.presentation import backdrop
    from rules_core.players import known as knowing
else:
    backdrop = late("covenant_desktop.presentation.backdrop")
    knowing = late("rules_core.players.known")


class Audience:
    def __init__(self, campaign: Campaign, viewer: Viewer = EVERYONE, salt: bytes = b"") -> None:
        self.campaign = campaign
        self.viewer, self.handles = viewer, Handles(salt)
        self._pieces: dict[Cutout, tuple[SeenPicture, bytes] | None] = {}
        self._portraits: set[str | None] = set()
        self._known: tuple[State, State] | None = None

    @property
    def known(self) -> State:
        """The table as the viewer knows it, for working out xir bids. It has ids, and is never to be sent."""
        state = self.campaign.state
        if self._known is None:
            self._known = state, knowing.known_state(state, self.viewer)
        elif self._known[0] is not state:
            cards, viewer = touched(self._known[0], state), self.viewer
            known = (
                knowing.known_state(state, viewer)
                if cards is None
                else knowing.known_after(self._known[1], cards, state, viewer)
            )
            self._known = state, known
        return self._known[1]

    def view(self, backdrops: bool = True) -> PlayerView:
        earlier, self._pieces, source = self._pieces, {}, cache(self.campaign.picture)

        def made(cutout: Cutout) -> tuple[SeenPicture, bytes] | None:
            piece = backdrop.developed(source(cutout.picture) or b"", cutout)
            return (SeenPicture(asset_id(piece[0]), piece[1]), piece[0]) if piece else None

        def develop(cutout: Cutout) -> SeenPicture | None:
            with suppress(FileTrouble):  # the FM is told of that, and play goes on without the picture
                self._pieces[cutout] = earlier[cutout] if cutout in earlier else made(cutout)
            piece = self._pieces.get(cutout)
            return piece[0] if piece else None

        view = view_for(self.campaign.state, self.viewer, self.handles, develop if backdrops else None)
        self._portraits = {card.picture for card in view.cards}
        return view

    def view_since(self, before: State, view: PlayerView) -> PlayerView | None:
        """Quickly, from the view of an earlier state. None if it has to be made afresh."""
        state = self.campaign.state
        cards = touched(before, state)
        return None if cards is None else view_after(view, cards, state, self.viewer, self.handles)

    def picture(self, key: str) -> bytes | None:
        """Only one that the last view names."""
        if key in self._portraits:
            with suppress(FileTrouble):
                return self.campaign.picture(key)
        return next((piece[1] for piece in self._pieces.values() if piece and piece[0].key == key), None)

    def log(self, first: int = 1, last: int | None = None, most: int | None = None) -> list[str]:
        """Oldest first, of these actions. Raises FileTrouble."""
        entries = self.campaign.log(LogQuery(first, last, public=True, limit=most))
        lines = public_lines(note for entry in reversed(entries) for note in entry.notes)
        return lines[-most:] if most else lines

    def account(self, first: int, last: int) -> list[str]:
        """The same without its bookkeeping. Raises FileTrouble."""
        entries = self.campaign.log(LogQuery(first, last, public=True))
        return account(note for entry in reversed(entries) for note in entry.notes)

    def showdown(self, contest: Contest) -> Showdown | None:
        return showdown_for(self.campaign.state, self.viewer, self.handles, contest)
