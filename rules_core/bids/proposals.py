"""Decides what the app proposes for a bid of one of the kinds: which, its stunts and its amount."""

from dataclasses import replace

from rules_core.bids.bid import Bid, Kind
from rules_core.bids.bidder import Bidder
from rules_core.bids.kinds import KINDS, with_options
from rules_core.bids.making import stake_of
from rules_core.bids.pricing import most_affordable
from rules_core.bids.reach import reach_from
from rules_core.bids.resolvers.recharge import Recharge
from rules_core.bids.stunts import STUNTS, Adds
from rules_core.model.cards import Card, Id
from rules_core.model.state import State
from rules_core.players.stand_ins import has_stand_in

# Where any start would say something of a secret, every bid starts here.
NEUTRAL_AMOUNT = 10


def kinds_for(actor: Card, target: Card) -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.target == target.type and kind.resolver.fits(actor, target)]


def likely_kind(target: Card) -> Kind:
    """Picks a kind of bid for a target, only by what players know, so that the choice gives nothing away."""
    heal, treat = ("medicine", "treatment") if target.is_character else ("repair", "overhaul")
    unhurt = not (has_stand_in(target.damage.scene) or target.damage.scene or target.damage.chapter)
    return KINDS[treat if unhurt and any(c.known and c.harmful for c in target.conditions) else heal]


def needed_stunts(state: State, bid: Bid) -> dict[str, int]:
    """Says how often each stunt that follows from the targets and the options is needed."""
    targets, reach = bid.targets_in(state), reach_from(state, state.area_of(bid.bidder.actor))
    wanted: dict[Adds, int] = {
        "reach": any(reach.get(state.area_of(target.id)) in ("mobile", "leave") for target in targets),
        "target": len(targets) - 1,
        **bid.resolver.wants(targets),
    }
    rows = ((key, STUNTS[key]) for key in bid.kind.stunts)
    return {
        key: max(0, wanted[row.adds]) if row.repeatable else int(wanted[row.adds] > 0)
        for key, row in rows
        if row.adds in wanted
    }


def reshaped(state: State, bid: Bid, earlier: tuple[Id, ...] | None = None) -> Bid:
    """Gives the bid with the stunts that it now calls for; others stay. `earlier` are its targets before a change."""
    bid = replace(bid, resolver=bid.resolver.following(state, bid, bid.targets if earlier is None else earlier))
    needed = needed_stunts(state, bid)
    kept = (stunt for stunt in bid.stunts if stunt not in needed)
    return replace(bid, stunts=(*kept, *(key for key, times in needed.items() for _ in range(times))))


def with_targets(state: State, bid: Bid, targets: tuple[Id, ...]) -> Bid:
    return reshaped(state, replace(bid, targets=targets), bid.targets)


def _within_means(state: State, bid: Bid, whole: int) -> int:
    """Gives a whole heal if it leaves the healer a third of what is free, and otherwise what a half pays for."""
    actor = state.cards[bid.bidder.actor]
    # Without what the bidder has chosen, so that picking a trait lowers the cost and leaves the amount alone.
    stake = stake_of(state, replace(bid, bidder=Bidder(actor.id, 1)))
    if whole <= most_affordable(state, stake, keep=actor.free // 3, up_to=whole):
        return whole
    return max(1, most_affordable(state, stake, keep=actor.free // 2, up_to=whole))


def starting_amount(state: State, bid: Bid) -> int:
    """Gives the amount that is needed, unless saying it would give away a difficulty or an outsider's numbers."""
    targets = bid.targets_in(state)
    needed = bid.resolver.least_needed(state, bid, targets)
    if needed is None or bid.resolver.is_need_secret(state, bid, targets):
        return NEUTRAL_AMOUNT
    return _within_means(state, bid, needed) if isinstance(bid.resolver, Recharge) else needed


def propose(state: State, bidder: Bidder, kind: Kind, targets: tuple[Id, ...], area: Id | None = None) -> Bid:
    bid = Bid(kind, bidder, with_options(kind, {"area": area}), targets)
    bid = reshaped(state, bid.resolver.proposed(state, bid))
    return replace(bid, bidder=replace(bidder, amount=starting_amount(state, bid)))
