"""Who a bid lands on, and how hard it is for each."""

from rules_core.bids.kinds import BOOST_DIFFICULTY, KINDS
from rules_core.model.cards import Card, Condition, Id
from rules_core.model.commands import Bid
from rules_core.model.names import fold
from rules_core.model.state import State


def is_area_rally(bid: Bid) -> bool:
    return bid.kind == "rally" and "area" in bid.stunts


def audience(state: State, bid: Bid) -> list[Card]:
    """Everyone but the actor in the area of an Area rally: the named one, else the target's, else the actor's."""
    area = bid.area if bid.area is not None else state.area_of((*bid.targets, bid.bidder.actor)[0])
    present = (card for card in state.characters() if not card.out and not card.benched)
    return [card for card in present if card.id != bid.bidder.actor and state.area_of(card.id) == area]


def targets_of(state: State, bid: Bid) -> list[Card]:
    if is_area_rally(bid):
        side = fold(state.cards[bid.bidder.actor].side)
        return [card for card in audience(state, bid) if card.sapient and fold(card.side) == side]
    return [state.cards[target] for target in dict.fromkeys(bid.targets)]


def chosen_conditions(bid: Bid, target: Card) -> list[Condition]:
    names = {fold(name) for card_id, name in bid.conditions if card_id == target.id}
    return [condition for condition in target.conditions if fold(condition.name) in names]


def difficulties(state: State, bid: Bid) -> dict[Id, int | None]:
    """By target. None where any bid succeeds."""
    targets = targets_of(state, bid)
    match KINDS[bid.kind].resolver:
        case "identify":
            return {t.id: max((c.difficulty for c in t.conditions if not c.known), default=None) for t in targets}
        case "remove":
            shared = max((c.remove_difficulty for t in targets for c in chosen_conditions(bid, t)), default=None)
        case "boost":
            shared = BOOST_DIFFICULTY
        case "general":
            return dict.fromkeys([t.id for t in targets] or [bid.bidder.actor], bid.difficulty)
        case "recharge":
            shared = None
    return {t.id: shared for t in targets}


def successes(state: State, bid: Bid) -> dict[Id, bool]:
    """By target, the FM's ruling included."""
    return {
        target: bid.outcome
        if bid.outcome is not None
        else difficulty is None or bid.bidder.amount >= state.rules.least_to_beat(difficulty)
        for target, difficulty in difficulties(state, bid).items()
    }
