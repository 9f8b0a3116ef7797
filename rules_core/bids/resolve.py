"""Making a bid: check it, pay for it, and let it take effect."""

from dataclasses import replace

from rules_core.bids.checks import check_bid
from rules_core.bids.effects import EFFECTS, nothing_found
from rules_core.bids.kinds import KINDS
from rules_core.bids.modifiers import stunt_names
from rules_core.bids.pricing import Price, sides_of
from rules_core.bids.targets import difficulties, successes, targets_of
from rules_core.model.cards import Card, named_briefly
from rules_core.model.commands import Bid, OpposedBid
from rules_core.model.names import listed
from rules_core.play.conditions import inflict
from rules_core.play.cooldowns import find_spendable, start_cooldown
from rules_core.play.draft import Draft
from rules_core.play.hits import check_in_play, free_change, status_change, struck

# These count targets, distance and conditions, secret ones included, so players are never told of them.
_TELLING_STUNTS = ("triage", "mobile", "rapid")


def _pay(draft: Draft, bid: Bid, price: Price) -> None:
    """The cost is never in the public log: an unknown condition may have doubled it."""
    before = draft.card(bid.bidder.actor)
    after = struck(before, price.cost, "scene")[0] if price.cost else before
    draft.put(after)
    traits = [find_spendable(draft, before, name) for name in bid.bidder.traits]
    for trait in traits:
        start_cooldown(draft, before.id, trait, "tap")
    reasons = ", ".join(f"{line.weight:+} {line.text}" for line in price.lines if line.ticked and line.weight)
    taps = f" {before.word('Xi', 'It')} taps {listed(trait.name for trait in traits)}." if traits else ""
    status = status_change(before, after)
    working = f"{price.working} ({reasons})" if reasons else price.working
    draft.note(
        f"{working}. {before.name}: {free_change(before, after)}.{taps}{status}",
        [before.id],
        status.strip() if status and draft.seen(before.id) else None,
    )


def _wording(bid: Bid, actor: Card, targets: list[Card], amount: str) -> str:
    kind = KINDS[bid.kind]
    names = listed(actor.word("xirself", "itself") if card.id == actor.id else card.name for card in targets)
    if kind.resolver == "general":
        return f"{actor.name} bids{amount}{f' on {names}' if names else ''}{f': {bid.name}' if bid.name else ''}"
    stunts = f", with {listed(stunt_names(bid))}" if stunt_names(bid) else ""
    return f"{actor.name} bids{amount} to {kind.verb.lower()} {names or 'nobody'}{stunts}"


def _public_wording(draft: Draft, bid: Bid, targets: list[Card]) -> str | None:
    """The bid as it would read if its secret targets did not exist. With only such targets, a plain general bid."""
    actor, seen = draft.card(bid.bidder.actor), [target for target in targets if draft.seen(target.id)]
    if not draft.seen(actor.id):
        return None
    shown = replace(
        bid,
        kind=bid.kind if seen else "general",
        stunts=tuple(stunt for stunt in bid.stunts if stunt not in _TELLING_STUNTS),
        name=bid.name if seen == targets else "",
    )
    return f"{_wording(shown, actor, seen, f' {bid.bidder.amount}' if draft.numbers_seen(actor.id) else '')}."


def _announce(draft: Draft, bid: Bid) -> None:
    actor, targets = draft.card(bid.bidder.actor), targets_of(draft.state, bid)
    using = [] if bid.bidder.using is None else [draft.card(bid.bidder.using)]
    text = _wording(bid, actor, targets, f" {bid.bidder.amount}") + "".join(f", using {item.name}" for item in using)
    draft.note(f"{text}.", [card.id for card in (actor, *targets, *using)], _public_wording(draft, bid, targets))


def bid(draft: Draft, command: Bid) -> None:
    price = check_bid(draft, command)
    draft.stop_if_refused()
    kind, actor = KINDS[command.kind], draft.card(command.bidder.actor)
    targets = targets_of(draft.state, command)
    needed, succeeds = difficulties(draft.state, command), successes(draft.state, command)
    draft.succeeded = all(succeeds.values())
    _announce(draft, command)
    _pay(draft, command, price)
    if command.outcome is not None:
        draft.note(f"The FM rules that the bid {'succeeds' if command.outcome else 'fails'}.", [actor.id])
    if kind.resolver == "general":
        draft.label = f"{actor.name} bids {command.bidder.amount}"
        if command.difficulty is not None or command.outcome is not None:
            verdict = f"{actor.name} {'succeeds' if draft.succeeded else 'fails'}"
            against = "" if command.difficulty is None else f" against difficulty {command.difficulty}"
            draft.note(f"{verdict}{against}.", [actor.id], f"{verdict}." if draft.seen(actor.id) else None)
        return
    draft.label = f"{actor.name} {kind.does} {named_briefly(targets) or 'nobody'}"
    for target in targets:
        if succeeds[target.id]:
            EFFECTS[kind.resolver](draft, command, draft.card(target.id))
            continue
        fails = f"The bid fails on {target.name}"
        text = f"{fails}." if needed[target.id] is None else f"{fails}: the difficulty is {needed[target.id]}."
        if kind.resolver == "identify":
            nothing_found(draft, command, target, text)
        else:
            draft.note(text, [actor.id, target.id], f"{fails}." if draft.seen(actor.id, target.id) else None)


def opposed_bid(draft: Draft, command: OpposedBid) -> None:
    sides = sides_of(command)
    prices = [check_bid(draft, side) for side in sides]
    attacker, defender = draft.card(command.attacker.actor), draft.card(command.defender.actor)
    if attacker is defender:
        draft.refuse(
            "wrong_target", f"{attacker.name} cannot oppose {attacker.word('xirself', 'itself')}.", attacker.id
        )
    check_in_play(draft, defender)
    draft.stop_if_refused()
    attack, defence = command.attacker.amount, command.defender.amount
    draft.succeeded = attack > defence if command.outcome is None else command.outcome
    draft.label = f"{attacker.name} opposes {defender.name}"
    contest = f"{attacker.name} bids against {defender.name}{f': {command.name}' if command.name else ''}"
    why = "by the FM's ruling" if command.outcome is not None else "on a draw" if attack == defence else ""
    wins = f"{(attacker if draft.succeeded else defender).name} wins"
    # Against someone secret, a side that players see reads as making a bid of its own.
    alone = [wording for side in sides if (wording := _public_wording(draft, side, []))]
    draft.note(
        f"{contest}, {attack} to {defence}. {f'{wins} {why}'.strip()}.",
        [attacker.id, defender.id],
        f"{contest}. {wins}." if len(alone) == 2 else next(iter(alone), None),
    )
    for side, price in zip(sides, prices, strict=True):
        _pay(draft, side, price)
    if draft.succeeded and command.inflicts:
        inflict(draft, defender.id, replace(command.inflicts, difficulty=attack, remove_difficulty=attack))
