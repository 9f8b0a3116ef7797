"""Lands a blow: armour lowers it, and the target resists what is left. A hazard is a blow with no attacker."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_core.bids.bidder import Bidder, Ruling
from rules_core.bids.fights.armour import best_armour, seen_to_stop
from rules_core.bids.paying import check_traits, tap
from rules_core.bids.pricing import Stake, price_of
from rules_core.model.cards import Card, Id
from rules_core.model.commands import Command
from rules_core.model.damage import TIER_NAMES, Tier
from rules_core.model.outcome import Blow
from rules_core.model.state import State
from rules_core.play.draft import Draft
from rules_core.play.hits import hit, targets_in_play


@dataclass(frozen=True)
class Resistance:
    """A resistance is what a target resists with, if it is hit."""

    who: Id
    traits: tuple[str, ...] = ()
    ruling: Ruling = Ruling()


class Hazard(Command):
    targets: tuple[Resistance, ...]
    damage: int | None  # None only while the FM has yet to say
    tier: Tier = "scene"
    type: str = ""
    name: str = ""


class Incoming(NamedTuple):
    """This is a blow on its way to one target."""

    damage: int
    tier: Tier
    working: str
    stopped_by: Card | None = None  # the armour that players may be told stopped all of it


def incoming(state: State, target: Id, damage: int, tier: Tier, damage_type: str, for_size: int = 0) -> Incoming:
    stopped, piece = best_armour(state, target, damage_type)
    left = max(0, damage + for_size - stopped)
    steps = [f"{damage} {damage_type}".strip()]
    if for_size:
        steps.append(f"{'plus' if for_size > 0 else 'less'} {abs(for_size)} for size")
    if stopped:
        steps.append(f"less {stopped} for {'its armour' if piece == state.short_name(state.cards[target]) else piece}")
    result = f"{left} {TIER_NAMES[tier]} damage"
    working = f"{', '.join(steps)}: {result}" if steps[1:] or damage_type else result
    return Incoming(left, tier, working, None if left else seen_to_stop(state, target, damage + for_size, damage_type))


def resistance_stake(state: State, resistance: Resistance, damage: int) -> Stake:
    """Gives the stake of the least Resistance bid that succeeds."""
    bidder = Bidder(resistance.who, state.rules.least_to_beat(damage), resistance.traits, ruling=resistance.ruling)
    return Stake(bidder, fitting=("Resistance",), type="resistance")


def brace(draft: Draft, resistance: Resistance) -> None:
    """Checks that the Resistance traits are ready, hit or miss, and remembers them for the next time."""
    card = draft.card(resistance.who)
    if resistance.traits and draft.state.rules.hits == "resistance":
        check_traits(draft, card, resistance.traits)
        draft.put(replace(card, habits=replace(card.habits, resistance=resistance.traits)))


def land(draft: Draft, resistance: Resistance, blow: Incoming, cause: Card | str) -> None:
    before = draft.card(resistance.who)
    amount, working = blow.damage, f"{blow.working}."
    if amount and before.free and draft.state.rules.hits == "resistance":
        price = price_of(draft.state, resistance_stake(draft.state, resistance, amount))
        working += f" Resistance {price.sums}{price.reasons}"
        amount = min(price.cost, before.free)
        working += (
            f".{tap(draft, before, resistance.traits)}"
            if price.cost <= before.free
            else f", more than the {before.free} free."
        )
    known = isinstance(cause, str) or draft.seen(cause.id)
    piece = blow.stopped_by
    why = f": {'its armour' if piece.id == before.id else draft.short_name(piece)} stops it all" if piece else ""
    unharmed = f"{draft.name(before)} is unharmed{why}." if not amount and known and draft.seen(before.id) else None
    draft.note(f"On {draft.name(before)}: {working}", [before.id], unharmed)
    if amount:
        hit(draft, before.id, amount, blow.tier, cause)
    draft.blows.append(Blow(before.id, True, blow.damage, before.free - draft.card(before.id).free, working))


def strike_hazard(draft: Draft, hazard: Hazard) -> None:
    if hazard.damage is None:
        draft.refuse("bad_value", "Say how much damage the hazard deals.")
    draft.check_amount("Damage", hazard.damage)
    name, kind = draft.check_name("A hazard's name", hazard.name), draft.check_name("A damage type", hazard.type)
    struck = {each.who: each for each in hazard.targets}
    for each in struck.values():
        brace(draft, each)
    targets = targets_in_play(draft, tuple(struck))
    draft.label = f"{name or 'Hazard'} on {draft.start.named_briefly(targets)}"
    blows = {who: incoming(draft.state, who, hazard.damage, hazard.tier, kind) for who in struck}
    for who, blow in blows.items():
        land(draft, struck[who], blow, name or "a hazard")
