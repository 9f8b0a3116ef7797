"""Keeps each side's sealed part of an attack or an opposed bid apart from the rest until the reveal."""

from collections.abc import Mapping
from dataclasses import replace

from rules_core.bids.bid import Bid
from rules_core.bids.bidder import Bidder, Extra, Ruling
from rules_core.bids.fights.attack import Attack, attack_stake, defence_stake
from rules_core.bids.fights.resistance import Resistance, brace
from rules_core.bids.fights.travel import Travel
from rules_core.bids.opposed import OpposedBid, attackers_stake, defenders_stake, pay_side
from rules_core.bids.paying import checked_bidder
from rules_core.bids.pricing import Stake
from rules_core.model.cards import Id
from rules_core.model.commands import Command
from rules_core.model.field_annotations import Chosen
from rules_core.model.outcome import Problem
from rules_core.model.state import State
from rules_core.play.draft import Draft, worked_out

Contested = Attack | OpposedBid
Sealable = Bid | Travel | Contested


class Part(Command):
    """A part is what one side chooses. It is a command only so that a form can be made of it."""

    bidder: Chosen[Bidder]
    resists_with: Chosen[tuple[str, ...]] = ()


def parts_of(contest: Contested) -> dict[Id, Part]:
    """Gives the parts of a contest by actor, the attacker first."""
    if isinstance(contest, OpposedBid):
        defenders = [Part(contest.defender)]
    else:
        defenders = [Part(each.bidder, each.resists_with) for each in contest.defences]
    return {part.bidder.actor: part for part in (Part(contest.attacker), *defenders)}


def with_parts(contest: Contested, parts: Mapping[Id, Part]) -> Contested:
    """Puts parts into a contest. The FM's rulings and the weapon stay as the contest has them."""

    def bidder(old: Bidder) -> Bidder:
        return replace(parts[old.actor].bidder, ruling=old.ruling) if old.actor in parts else old

    if isinstance(contest, OpposedBid):
        return replace(contest, attacker=bidder(contest.attacker), defender=bidder(contest.defender))
    defences = tuple(
        replace(each, bidder=bidder(each.bidder), resists_with=parts[who].resists_with)
        if (who := each.bidder.actor) in parts
        else each
        for each in contest.defences
    )
    attacker = replace(bidder(contest.attacker), using=contest.attacker.using)
    return replace(contest, attacker=attacker, defences=defences)


def with_seals(bid: Sealable, parts: Mapping[Id, Part]) -> Sealable:
    """Puts sealed parts into any bid, since the FM may turn a contest into another kind while it is sealed."""
    if isinstance(bid, Contested):
        return with_parts(bid, parts)
    if (part := parts.get(bid.bidder.actor)) is None:
        return bid
    return replace(bid, bidder=replace(part.bidder, using=bid.bidder.using, ruling=bid.bidder.ruling))


def undefended(contest: Contested) -> Contested:
    return with_parts(contest, {who: Part(Bidder(who, 0)) for who in [*parts_of(contest)][1:]})


def face_down(contest: Contested) -> Contested:
    """Gives the contest with nothing left of the attacker's amount, nor of what xi puts on it."""
    actor = contest.attacker.actor
    return with_parts(contest, {actor: Part(Bidder(actor, 1))})


def _as_told(ruling: Ruling) -> Ruling:
    """Gives what the FM has done to a side's price, without the reasons."""
    extras = tuple(Extra("The FM's ruling", extra.weight) for extra in ruling.extras)
    return Ruling(extras, ruling.untick, ruling.tick, cost=ruling.cost)


def stake_for(state: State, known: State, contest: Contested, part: Part) -> Stake:
    """Gives a side's stake as its player may know it. The other sides need not be known to xir at all."""
    who = part.bidder.actor
    bidder = replace(part.bidder, ruling=_as_told(parts_of(contest)[who].bidder.ruling))
    if isinstance(contest, OpposedBid):
        return attackers_stake(known, contest, bidder) if who == contest.attacker.actor else defenders_stake(bidder)
    if who != contest.attacker.actor:
        stake = defence_stake(state, contest, bidder)
        return replace(stake, lines=()) if known.area_of(who) is None else stake
    weapon = contest.attacker.using if contest.attacker.using in known.cards else None
    defences = tuple(each for each in contest.defences if each.bidder.actor in known.cards)
    combined = tuple(each for each in contest.combined if each.who in known.cards)
    attacker = replace(bidder, using=weapon)
    return attack_stake(known, replace(contest, attacker=attacker, defences=defences, combined=combined))


def try_part(known: State, stake: Stake, part: Part, least: int) -> Draft:
    """Pays for one side alone, so that it can be refused as it is sealed."""

    def work(draft: Draft) -> None:
        pay_side(draft, replace(stake, bidder=checked_bidder(draft, stake.bidder, least)), "Sealed bid")
        brace(draft, Resistance(part.bidder.actor, part.resists_with))

    return worked_out(known, work)


def leaves_needed(state: State, bidder: Bidder) -> list[Problem]:
    """Lists the leaves that a player's bid needs: it spends an ally's Discipline or traits only once xi agrees."""
    name = state.cards[bidder.actor].name
    return [
        Problem("needs_leave", f"{name} asks {state.cards[ally.who].name} to join in.", ally.who)
        for ally in bidder.allies
        if ally.who in state.cards and bidder.amount
    ]
