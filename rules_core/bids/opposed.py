"""Settles a bid of two sides against each other. Both pay, and a draw goes to the defender."""

from dataclasses import replace

from rules_core.bids.bidder import Bidder
from rules_core.bids.making import plain_bid
from rules_core.bids.paying import check_stake, checked_bidder, pay
from rules_core.bids.pricing import Stake
from rules_core.bids.scoring import check_open, momentum_lines, score
from rules_core.model.cards import Condition, Id
from rules_core.model.commands import Command
from rules_core.model.field_annotations import Chosen
from rules_core.model.names import listed
from rules_core.model.outcome import Paid, Verdict
from rules_core.model.pronouns import reflexive
from rules_core.model.state import State
from rules_core.model.tracks import Exchange, TrackSide
from rules_core.play.conditions import inflict
from rules_core.play.downtime import count_bid
from rules_core.play.draft import Draft
from rules_core.play.hits import check_in_play


class OpposedBid(Command):
    attacker: Chosen[Bidder]
    defender: Chosen[Bidder]  # who may bid 0
    name: Chosen[str] = ""
    inflicts: Condition | None = None  # the FM's ruling
    track: Chosen[TrackSide | None] = None  # the side that the attacker bids for


def wins(attacker: Bidder, defender: Bidder) -> bool:
    return attacker.amount > defender.amount if attacker.ruling.outcome is None else attacker.ruling.outcome


def why_won(attacker: Bidder, defender: Bidder) -> str:
    """Gives the words for a draw or a ruling, with a leading space; or nothing."""
    if attacker.ruling.outcome is not None:
        return " by the FM's ruling"
    return " on a draw" if attacker.amount == defender.amount else ""


def attackers_stake(state: State, bid: OpposedBid, attacker: Bidder) -> Stake:
    return Stake(attacker, momentum_lines(state, bid.track), type="opposed")


def defenders_stake(defender: Bidder) -> Stake:
    return Stake(defender, type="opposed")


def pay_side(draft: Draft, stake: Stake, name: str) -> None:
    """Checks and pays for a side, on the table as earlier sides left it. A bid of 0 is free, and always allowed."""
    bidder = stake.bidder
    if bidder.amount == 0:
        draft.paid.append(Paid(bidder.actor, 0))
        return
    pay(draft, bidder, check_stake(draft, stake))
    count_bid(draft, draft.card(bidder.actor), name)


def alone(draft: Draft, *sides: Bidder) -> str | None:
    """Gives the public line of a contest with someone secret: each seen side reads as making a bid of its own."""
    return " ".join(filter(None, (plain_bid(draft, side) for side in sides if side.amount))) or None


def verdicts_of(
    draft: Draft, attacker: Bidder, defenders: list[Bidder], words: tuple[str, str, str, str]
) -> list[Verdict]:
    """Tells each side how a contest came out. `words` are for an attacker's win and loss, and then a defender's.

    A defender is told even if the attacker is unseen, but not what that one bid.
    """
    verdicts = []
    if seen := [side for side in defenders if draft.seen(side.actor)]:
        won, against = any(wins(attacker, side) for side in seen), listed(str(side.amount) for side in seen)
        verdicts.append(Verdict(attacker.actor, won, f"{words[not won]}: {attacker.amount} against {against}"))
    for side in defenders:
        lost = wins(attacker, side)
        amounts = f": {side.amount} against {attacker.amount}" if draft.seen(attacker.actor) else ""
        verdicts.append(Verdict(side.actor, not lost, words[2 + lost] + amounts))
    return verdicts


def inflict_by_bid(draft: Draft, target: Id, condition: Condition | None, amount: int) -> None:
    if condition:
        inflict(draft, target, replace(condition, difficulty=amount, remove_difficulty=amount))


def oppose(draft: Draft, command: OpposedBid) -> None:
    attack, defence = checked_bidder(draft, command.attacker), checked_bidder(draft, command.defender, least=0)
    attacker, defender = draft.card(attack.actor), draft.card(defence.actor)
    if attacker is defender:
        draft.refuse("wrong_target", f"{attacker.name} cannot oppose {reflexive(attacker)}.", attacker.id)
    check_in_play(draft, defender)
    check_open(draft, command.track)
    draft.succeeded = wins(attack, defence)
    draft.label = f"{attacker.name} opposes {defender.name}"
    name = draft.check_name("A bid's name", command.name)
    contest = (
        f"{attacker.name} bids against {defender.name}{name and f': {name}'}, {attack.amount} to {defence.amount}."
    )
    result = f"{contest} {(attacker if draft.succeeded else defender).name} wins"
    public = f"{result}." if draft.seen(attacker.id, defender.id) else alone(draft, attack, defence)
    verdicts = verdicts_of(draft, attack, [defence], ("You win", "You lose", "You win", "You lose"))
    draft.note(f"{result}{why_won(attack, defence)}.", [attacker.id, defender.id], public, verdicts=verdicts)
    for stake in (attackers_stake(draft.state, command, attack), defenders_stake(defence)):
        pay_side(draft, stake, "Opposed bid")
    if draft.succeeded:
        inflict_by_bid(draft, defender.id, command.inflicts, attack.amount)
    if command.track:
        exchange = Exchange(command.track, attacker.id, attack.traits, name, None, defender.id, defence.traits)
        score(draft, exchange, draft.succeeded)
