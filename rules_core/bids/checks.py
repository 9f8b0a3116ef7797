"""Everything that can stand in the way of a bid."""

from collections import Counter

from rules_core.bids.kinds import EFFECT_NAMES, KINDS, STUNTS, Kind
from rules_core.bids.pricing import Price, price_of
from rules_core.bids.reach import reach_from, why_far
from rules_core.bids.targets import audience, chosen_conditions, is_area_rally, targets_of
from rules_core.model.cards import Card
from rules_core.model.commands import Bid
from rules_core.model.house_rules import HouseRules
from rules_core.model.names import counted, fold
from rules_core.play.cooldowns import check_able, check_ready, find_spendable
from rules_core.play.draft import Draft
from rules_core.play.hits import check_in_play


def effects_allowed(rules: HouseRules, bid: Bid) -> int:
    return (rules.inspiring_effects if "inspiring" in bid.stunts else 1) + bid.stunts.count("supercharge")


def _check_data(draft: Draft, bid: Bid) -> None:
    bidder = bid.bidder
    draft.check_amount("A bid", bidder.amount, 1)
    draft.check_amount("A cost", bidder.cost or 0)
    draft.check_amount("A difficulty", bid.difficulty or 0)
    for card_id in (bidder.actor, *bid.targets, *bid.cut_off, *(target for target, _ in bid.conditions)):
        draft.card(card_id)
    if bid.area is not None:
        draft.area(bid.area)
    if len([name for name in bid.features if name.strip()]) != bid.effects.count("feature"):
        draft.refuse("bad_value", "Name each feature that is added.")


def _check_bidder(draft: Draft, bid: Bid) -> Price:
    actor = draft.card(bid.bidder.actor)
    check_able(draft, actor)
    for name, times in Counter(map(fold, bid.bidder.traits)).items():
        trait = actor.trait(name) or draft.refuse("missing", f"{actor.name} has no trait called {name}.", actor.id)
        check_ready(draft, actor, find_spendable(draft, actor, name))
        if times > 1:
            draft.object("not_ready", f"{trait.name} is tapped by its first use on this bid.", actor.id)
    if bid.bidder.using is not None:
        check_ready(draft, actor, find_spendable(draft, actor, bid.bidder.using))
    price = price_of(draft.state, bid)
    if price.cost > actor.free:
        draft.object("cannot_afford", f"This costs {price.cost}, and {actor.name} has {actor.free} free.", actor.id)
    return price


def _check_stunts(draft: Draft, bid: Bid, kind: Kind) -> None:
    def bad(message: str, section: str = kind.section) -> None:
        draft.object("bad_stunt", message, section=section)

    for key, times in Counter(bid.stunts).items():
        if key not in kind.stunts:
            bad(f"{kind.name} bids have no {STUNTS[key].name if key in STUNTS else key} stunt.")
        elif times > 1 and not STUNTS[key].repeatable:
            bad(f"{STUNTS[key].name} can be added only once.")
    if bid.own_stunts and kind.resolver == "general":
        bad("General bids have no stunts.")
    if {"jury_rig", "rebuild"} <= set(bid.stunts):
        bad("Jury Rig cannot be combined with Rebuild.", section="")
    if bid.area is not None and not bid.targets and not is_area_rally(bid):
        bad("Only a rally with the Area stunt can be aimed at an area.")


def _check_reach(draft: Draft, bid: Bid, kind: Kind, targets: list[Card]) -> None:
    state, actor = draft.state, bid.bidder.actor
    reach = reach_from(state, actor)
    for target in targets:
        area = state.area_of(target.id)
        distance = reach.get(area, "far")
        if distance == "far":
            message = f"{target.name} is out of reach: {why_far(state, actor, area)}."
            draft.object("out_of_reach", message, target.id, kind.section)
        elif distance != "here" and "mobile" not in bid.stunts:
            draft.object(
                "out_of_reach", f"{target.name} is in the next area, which takes Mobile.", target.id, kind.section
            )
        elif distance == "leave":
            message = f"{target.name} is through a window or up a ladder, which takes the FM's leave."
            draft.object("needs_leave", message, target.id, kind.section)


def _check_rally(draft: Draft, bid: Bid, kind: Kind, targets: list[Card]) -> None:
    actor = draft.card(bid.bidder.actor)
    for target in targets:
        if target.id == actor.id:
            draft.object("wrong_target", f"{actor.name} can only rally someone else.", actor.id, kind.section)
        elif not target.sapient:
            draft.object("wrong_target", f"{target.name} is not sapient.", target.id, kind.section)
    for listener in audience(draft.state, bid) if is_area_rally(bid) else targets:
        if listener.id in bid.cut_off:
            message = f"{actor.name} cannot communicate with {listener.name}."
            draft.object("cannot_communicate", message, listener.id, kind.section)


def _check_targets(draft: Draft, bid: Bid, kind: Kind, targets: list[Card]) -> None:
    if not targets and is_area_rally(bid):
        draft.object("wrong_target", "There is no friend to rally in that area.", section=kind.section)
    elif not targets:
        draft.refuse("wrong_target", "Choose a target.")
    for target in targets:
        check_in_play(draft, target)
        if target.type != kind.target:
            message = f"{kind.name} is for {kind.target}s, and {target.name} is not one."
            draft.object("wrong_target", message, target.id, kind.section)
    if not is_area_rally(bid) and len(targets) > 1 + bid.stunts.count("triage"):
        more = "; each Triage adds one" if "triage" in kind.stunts else ""
        draft.object("too_many_targets", f"A bid has one target{more}.", section=kind.section)
    (_check_rally if kind.key == "rally" else _check_reach)(draft, bid, kind, targets)


def _check_known(draft: Draft, bid: Bid, kind: Kind, targets: list[Card]) -> None:
    for target in targets:
        for name in (name for card_id, name in bid.conditions if card_id == target.id):
            condition = target.condition(name)
            if condition is None:
                draft.refuse("not_identified", f"{target.name} does not have {name}.", target.id)
            if not condition.known:
                message = f"{target.name}'s {condition.name} has not been identified."
                draft.object("not_identified", message, target.id, kind.section)


def _check_removal(draft: Draft, bid: Bid, kind: Kind, targets: list[Card]) -> None:
    _check_known(draft, bid, kind, targets)
    for target in targets:
        if not chosen_conditions(bid, target):
            message = f"Choose a known condition of {target.name}'s to remove."
            draft.object("too_many_conditions", message, target.id, kind.section)
    if sum(len(chosen_conditions(bid, t)) for t in targets) > len(targets) + bid.stunts.count("rapid"):
        message = "A bid removes one condition for each target; each Rapid adds one."
        draft.object("too_many_conditions", message, section=kind.section)


def _check_effects(draft: Draft, bid: Bid, kind: Kind, targets: list[Card]) -> None:
    def too_many(message: str) -> None:
        draft.object("too_many_effects", message, section=kind.section)

    if not bid.effects:
        too_many("Choose an effect.")
    if len(bid.effects) > (allowed := effects_allowed(draft.state.rules, bid)):
        too_many(f"With these stunts the bid has {counted(allowed, 'effect')}.")
    for effect, times in Counter(bid.effects).items():
        if effect not in kind.effects:
            too_many(f"{EFFECT_NAMES[effect]} is not an effect of this bid.")
        elif times > 1 and (kind.key == "rally" or effect not in ("ignore", "feature")):
            too_many(f"{EFFECT_NAMES[effect]} can be chosen only once.")
    if ignoring := bid.effects.count("ignore"):
        _check_known(draft, bid, kind, targets)
        most = max((len(chosen_conditions(bid, target)) for target in targets), default=0)
        if most == 0:
            draft.object("not_identified", "Choose a known condition to ignore.", section=kind.section)
        elif most > ignoring:
            draft.object("too_many_conditions", "Each effect ignores one condition.", section=kind.section)


def check_bid(draft: Draft, bid: Bid) -> Price:
    """Record every problem with the bid on the draft, and give its price."""
    _check_data(draft, bid)
    price = _check_bidder(draft, bid)
    kind, targets = KINDS[bid.kind], targets_of(draft.state, bid)
    _check_stunts(draft, bid, kind)
    if kind.resolver == "general":
        for target in targets:
            check_in_play(draft, target)
    else:
        _check_targets(draft, bid, kind, targets)
    if kind.resolver == "remove":
        _check_removal(draft, bid, kind, targets)
    elif kind.resolver == "boost":
        _check_effects(draft, bid, kind, targets)
    return price
