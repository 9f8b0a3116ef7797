"""A player's request as the command that it stands for."""

from dataclasses import dataclass

from rules_core.bids.bid import Bid
from rules_core.bids.bidder import Bidder
from rules_core.bids.fights.proposals import usable_gear
from rules_core.bids.fights.travel import Travel
from rules_core.bids.kinds import KINDS, with_options
from rules_core.bids.resolvers.boost import EFFECT_NAMES
from rules_core.model.cards import Id
from rules_core.model.commands import Command, Spend
from rules_core.model.outcome import Code, Problem, Refusal
from rules_core.model.state import State
from rules_core.players.handles import Handle, Handles
from rules_core.players.requests import BidRequest, Offer, Request, SpendRequest
from rules_core.players.sight import Viewer, sees


class _Refused(Exception):
    def __init__(self, code: Code, message: str) -> None:
        self.problem = Problem(code, message, waivable=False, public=message)


@dataclass(frozen=True)
class _Asker:
    """What xi does not see is, to xir, not there."""

    state: State
    viewer: Viewer
    handles: Handles

    def card(self, handle: Handle) -> Id:
        card = self.state.cards.get(self.handles.thing(handle) or 0)
        if card is None or not sees(self.state, self.viewer, card):
            raise _Refused("missing", "That is no longer there.")
        return card.id

    def area(self, handle: Handle) -> Id:
        area = self.state.areas.get(self.handles.thing(handle) or 0)
        if area is None or not sees(self.state, self.viewer, area):
            raise _Refused("missing", "That is no longer there.")
        return area.id

    def own(self, handle: Handle) -> Id:
        if (who := self.card(handle)) not in self.viewer.plays:
            raise _Refused("wrong_target", "You do not play that card.")
        return who

    def bidder(self, offer: Offer) -> Bidder:
        actor, using = self.own(offer.actor), None if offer.using is None else self.card(offer.using)
        if using is not None and all(item.id != using for item in usable_gear(self.state, actor)):
            raise _Refused("wrong_target", "That is not yours to use.")
        return Bidder(actor, offer.amount, offer.traits, using)

    def bid(self, request: BidRequest) -> Bid:
        if request.kind not in KINDS or not set(request.effects) <= EFFECT_NAMES.keys():
            raise _Refused("bad_value", "There is no such bid.")
        options = vars(request) | {
            "conditions": tuple((self.card(target), name) for target, name in request.conditions),
            "area": None if request.area is None else self.area(request.area),
        }
        kind, targets = KINDS[request.kind], tuple(map(self.card, request.targets))
        return Bid(kind, self.bidder(request.offer), with_options(kind, options), targets, request.stunts)


def command_for(state: State, viewer: Viewer, handles: Handles, request: Request) -> Command | Refusal:
    asker = _Asker(state, viewer, handles)
    try:
        if isinstance(request, SpendRequest):
            what = request.name if request.gear is None else asker.card(request.gear)
            return Spend(asker.own(request.who), what, request.how, request.use)
        if isinstance(request, BidRequest):
            return asker.bid(request)
        return Travel(asker.bidder(request.offer), tuple(map(asker.area, request.path)), request.driving)
    except _Refused as refused:
        return Refusal((refused.problem,))
