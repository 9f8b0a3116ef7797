"""What the app proposes for a bid: its kind, stunts and amount, and hints that help to choose."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from rules_core.bids.checks import check_bid
from rules_core.bids.kinds import KINDS
from rules_core.bids.pricing import price_of
from rules_core.bids.reach import reach_from
from rules_core.bids.targets import chosen_conditions, difficulties, is_area_rally, targets_of
from rules_core.model.cards import INSPIRED, OVERCLOCKED, PARTY, Card, Id
from rules_core.model.commands import Bid, Bidder, BidKind, Effect
from rules_core.model.damage import TIER_NAMES, Tier
from rules_core.model.limits import MAX_AMOUNT
from rules_core.model.names import fold
from rules_core.model.state import State
from rules_core.play.draft import Draft

# Where any start would say something of a secret difficulty, every bid starts here.
NEUTRAL_AMOUNT = 10


def kinds_for(actor: Card, target: Card) -> list[BidKind]:
    fitting = [kind.key for kind in KINDS.values() if kind.target == target.type]
    return [key for key in fitting if key != "rally" or (target.sapient and target is not actor)]


def are_foes(actor: Card, target: Card) -> bool:
    """Only for the kind of bid that is proposed. The party's allies are a side of their own, but no foes."""
    sides = {fold(actor.side), fold(target.side)}
    return actor.is_character and target.is_character and len(sides) == 2 and sides != {PARTY, "allies"}


def likely_kind(actor: Card, target: Card) -> BidKind:
    """Judged only by what players know, so that the choice gives nothing away."""
    heal, _, treat = kinds_for(actor, target)[:3]
    unhurt = not (target.damage.scene or target.damage.chapter)
    return treat if unhurt and any(c.known and c.harmful for c in target.conditions) else heal


def healed_tier(bid: Bid) -> Tier:
    return "chapter" if {"surgery", "rebuild"} & set(bid.stunts) else "scene"


def with_needed_stunts(state: State, bid: Bid) -> Bid:
    """Set the stunts that follow from the bid's targets, conditions and effects. The others stay."""
    kind, targets = KINDS[bid.kind], targets_of(state, bid)
    reach = reach_from(state, bid.bidder.actor)
    needed = {
        "mobile": int(any(reach.get(state.area_of(t.id)) in ("mobile", "leave") for t in targets)),
        "triage": len(targets) - 1,
        "rapid": sum(max(0, len(chosen_conditions(bid, t)) - 1) for t in targets),
        "inspiring": int(len(bid.effects) > 1),
        "supercharge": len(bid.effects) - 1,
    }
    kept = [stunt for stunt in bid.stunts if stunt not in needed]
    return replace(bid, stunts=(*kept, *(key for key in kind.stunts for _ in range(needed.get(key, 0)))))


def most_affordable(state: State, bid: Bid) -> int:
    """The highest bid that the actor can pay for by the rules; 0 if there is none."""
    price, free = price_of(state, bid), state.cards[bid.bidder.actor].free
    return bisect_right(range(1, MAX_AMOUNT + 1), free, key=lambda n: replace(price, amount=n).by_the_rules)


def least_needed(state: State, bid: Bid) -> int | None:
    """The least bid that does the whole job; None if there is no job, or its size is a secret."""
    resolver, targets = KINDS[bid.kind].resolver, targets_of(state, bid)
    if resolver == "recharge":
        return (
            1 if "jury_rig" in bid.stunts else max((t.damage.of(healed_tier(bid)) for t in targets), default=0) or None
        )
    hardest = max((d for d in difficulties(state, bid).values() if d is not None), default=None)
    return None if hardest is None or resolver == "identify" else state.rules.least_to_beat(hardest)


def starting_amount(state: State, bid: Bid) -> int:
    """What is needed, unless saying so aloud would give away a difficulty or an outsider's numbers."""
    resolver, needed = KINDS[bid.kind].resolver, least_needed(state, bid)
    if resolver == "recharge" and "jury_rig" not in bid.stunts:
        open_numbers = all(t.numbers_shown or state.in_party(t.id) for t in targets_of(state, bid))
        return needed if needed and open_numbers else NEUTRAL_AMOUNT
    return NEUTRAL_AMOUNT if needed is None or resolver == "remove" else needed


def propose(state: State, bidder: Bidder, kind_key: BidKind, targets: tuple[Id, ...], area: Id | None = None) -> Bid:
    kind, cards = KINDS[kind_key], [state.cards[target] for target in targets]
    bid = Bid(kind_key, bidder, targets)
    if kind_key == "rally" and (area is not None or len(targets) != 1):
        bid = replace(bid, stunts=("area",), area=area)
    if kind.resolver == "recharge" and all(not c.damage.scene for c in cards) and any(c.damage.chapter for c in cards):
        bid = replace(bid, stunts=("surgery" if kind_key == "medicine" else "rebuild",))
    elif kind.resolver == "remove":
        known = [[(card.id, c.name) for c in card.conditions if c.known and c.harmful] for card in cards]
        bid = replace(bid, conditions=tuple(choices[0] for choices in known if choices))
    elif kind.resolver == "boost":
        effect: Effect = "inspired" if kind_key == "rally" else "overclocked"
        has_it = cards and all(card.enjoys(INSPIRED if kind_key == "rally" else OVERCLOCKED) for card in cards)
        bid = replace(bid, effects=("recharge" if has_it else effect,))
    bid = with_needed_stunts(state, bid)
    return replace(bid, bidder=replace(bidder, amount=starting_amount(state, bid)))


@dataclass(frozen=True)
class Aim:
    """What letting go over a target would do."""

    text: str
    legal: bool


def aim_at_card(state: State, actor_id: Id, target_id: Id) -> Aim:
    actor, target = state.cards[actor_id], state.cards[target_id]
    if are_foes(actor, target) and actor.status == target.status == "active":
        return Aim(f"Oppose {target.name}", True)
    kind = KINDS[likely_kind(actor, target)]
    bid = propose(state, Bidder(actor_id, 1), kind.key, (target_id,))
    draft = Draft(state, allow=("cannot_afford", "needs_leave"))
    check_bid(draft, bid)
    if draft.problems:
        return Aim(draft.problems[0].message.removesuffix("."), False)
    leave = any(problem.code == "needs_leave" for problem in draft.waived)
    how = (
        " · needs Mobile and the FM's leave"
        if leave
        else " · next area, needs Mobile"
        if "mobile" in bid.stunts
        else ""
    )
    return Aim(f"{kind.verb} {target.name}{how}", True)


def aim_at_area(state: State, actor_id: Id, area: Id) -> Aim:
    actor = state.cards[actor_id]
    if actor.status != "active":
        return Aim(f"{actor.name} is {actor.status} and cannot act", False)
    friends = targets_of(state, propose(state, Bidder(actor_id, 1), "rally", (), area))
    name = state.areas[area].name
    return Aim(f"Rally everyone in {name}", True) if friends else Aim(f"No friend to rally in {name}", False)


def trait_hint(state: State, bid: Bid) -> str | None:
    """Names a ready trait that would lower the cost, the suggested ones first."""
    bidder, suggested = bid.bidder, set(map(fold, KINDS[bid.kind].traits))
    used = set(map(fold, bidder.traits))
    ready = [t for t in state.cards[bidder.actor].traits if t.cooldown == "ready" and fold(t.name) not in used]
    for trait in sorted(ready, key=lambda t: fold(t.name) not in suggested):
        cost = price_of(state, replace(bid, bidder=replace(bidder, traits=(*bidder.traits, trait.name)))).cost
        if cost < price_of(state, bid).cost:
            return f"One more trait, such as {trait.name}, would lower the cost to {cost}."
    return None


def warnings_for(state: State, bid: Bid) -> list[str]:
    """Waste, and a bid that would disable the actor."""
    actor, cost = state.cards[bid.bidder.actor], price_of(state, bid).cost
    warnings = []
    if 0 < actor.free <= cost:
        warnings.append(f"Paying {'this' if cost > actor.free else 'the last point'} leaves {actor.name} disabled.")
    targets = targets_of(state, bid)
    if KINDS[bid.kind].resolver == "recharge" and "jury_rig" not in bid.stunts and targets:
        tier = healed_tier(bid)
        # The cost is paid first, so someone who heals xirself can heal that too.
        room = max(t.damage.of(tier) + (cost if t.id == actor.id and tier == "scene" else 0) for t in targets)
        if bid.bidder.amount > room:
            warnings.append(
                f"{bid.bidder.amount - room} would be wasted: there is {room} {TIER_NAMES[tier]} damage to heal."
            )
    elif "jury_rig" in bid.stunts:
        warnings.append("A jury-rigged item collapses when the scene ends.")
    elif not is_area_rally(bid) and "recharge" in bid.effects and not any(t.damage.scene for t in targets):
        warnings.append("There is no scene damage to recharge.")
    return warnings


def gives_a_clue(state: State, bid: Bid) -> bool:
    """Whether something that players do not know changes what the actor pays."""
    if state.is_secret(bid.bidder.actor):
        return False
    price = price_of(state, bid)
    return replace(price, lines=tuple(line for line in price.lines if not line.secret)).cost != price.cost
