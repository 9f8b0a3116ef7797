"""Lands hits and recharges on a card, and writes their lines in the log."""

from dataclasses import replace

from rules_core.model.cards import Card, Condition, Id
from rules_core.model.commands import BringBack, CorrectDamage, DealDamage
from rules_core.model.damage import TIER_NAMES, TIERS, Hit, Tier, land_hit
from rules_core.model.names import listed
from rules_core.play.draft import Draft
from rules_core.players.sight import EVERYONE, sees


def struck(card: Card, amount: int, tier: Tier) -> tuple[Card, Hit]:
    hit = land_hit(card.damage, card.free, amount, tier)
    stays_devastated = card.free == 0 and tier == "scene"
    return replace(card.with_damage(hit.damage), last_blow=card.last_blow if stays_devastated else tier), hit


def free_change(before: Card, after: Card) -> str:
    return f"{before.free} to {after.free} free"


def status_change(before: Card, after: Card, name: str = "") -> str:
    """Tells of a change of status in a sentence with its leading space, or gives nothing."""
    if before.status == after.status:
        return ""
    return f" {name or after.name} is {'back in action' if after.status == 'active' else after.status}."


def hit(draft: Draft, target: Id, amount: int, tier: Tier, cause: Card | Condition | str = "") -> None:
    """Lands a hit. Players are told the cause if they know of it; otherwise it looks like any other hit."""
    before = draft.card(target)
    name = cause if isinstance(cause, str) else cause.name
    told = isinstance(cause, str) or sees(draft.state, EVERYONE, cause)
    source = f" from {name}" if name else ""
    public_source = source if told else ""
    after, landed = struck(before, amount, tier)
    draft.put(after)
    takes = f"{draft.name(before)} takes {amount} {TIER_NAMES[tier]} damage"
    working = free_change(before, after)
    if landed.converted:
        working += f"; {landed.converted} of shorter-lasting damage becomes {TIER_NAMES[tier]} damage"
    if landed.dropped:
        working += f"; {landed.dropped} more is dropped"
    status = status_change(before, after, draft.name(after))
    took = f"took {before.free - after.free} {TIER_NAMES[tier]} damage{public_source}"
    draft.note(
        f"{takes}{source}: {working}.{status}",
        [target, cause.id] if isinstance(cause, Card) else [target],
        draft.public_about(
            target, f"{takes}{public_source}.{status}", f"{draft.name(before)} takes damage{public_source}.{status}"
        ),
        receipt=draft.receipt(before, after, took),
    )


def recharge(draft: Draft, target: Id, amount: int, tier: Tier, healer: Id) -> None:
    before = draft.card(target)
    healed = min(amount, before.damage.of(tier))
    after = draft.change(before.with_damage(before.damage.plus(tier, -healed)))
    recharges = f"{draft.name(before)} recharges {healed} {TIER_NAMES[tier]} damage"
    if not healed:
        recharges = f"{draft.name(before)} has no {TIER_NAMES[tier]} damage to recharge"
    excess = f"; {amount - healed} is lost" if amount > healed else ""
    status = status_change(before, after, draft.name(after))
    public = draft.public_about(target, f"{recharges}.{status}", f"{draft.name(before)} recharges.{status}")
    # A line about nothing would only tell players that someone unseen had tried.
    shown = healed or draft.seen(healer)
    working = f": {free_change(before, after)}" if healed else ""
    whose = "your own" if healer == target else f"{draft.card(healer).name}'s"
    how = f" by {whose} bid" if draft.seen(healer) else " by the FM's ruling"
    receipt = draft.receipt(before, after, f"got back {after.free - before.free}{how}")
    draft.note(f"{recharges}{working}{excess}.{status}", [target], public if shown else None, receipt=receipt)


def check_in_play(draft: Draft, card: Card) -> None:
    if card.out:
        draft.add_problem("wrong_target", f"{card.name} is out of play.", card.id)


def targets_in_play(draft: Draft, ids: tuple[Id, ...]) -> list[Card]:
    targets = [draft.card(target) for target in dict.fromkeys(ids)]
    if not targets:
        draft.refuse("wrong_target", "Choose a target.")
    for card in targets:
        check_in_play(draft, card)
    draft.stop_if_refused()
    return targets


def deal_damage(draft: Draft, command: DealDamage) -> None:
    draft.check_amount("Damage", command.amount, 1)
    cause = "" if command.source is None else draft.card(command.source)
    targets = targets_in_play(draft, command.targets)
    draft.label = f"Damage {draft.start.named_briefly(targets)}"
    for card in targets:
        hit(draft, card.id, command.amount, command.tier, cause)


def correct_damage(draft: Draft, command: CorrectDamage) -> None:
    before, damage = draft.card(command.target), command.damage
    for tier in TIERS:
        draft.check_amount("Damage", damage.of(tier))
    if damage.total > max(before.discipline, before.damage.total):
        draft.refuse(
            "bad_value", f"{draft.name(before)} cannot have more than {before.discipline} damage in all.", before.id
        )
    changed = [tier for tier in TIERS if damage.of(tier) != before.damage.of(tier)]
    raised = [tier for tier in changed if damage.of(tier) > before.damage.of(tier)]
    after = draft.change(replace(before.with_damage(damage), last_blow=raised[-1] if raised else before.last_blow))
    changes = listed(
        f"{TIER_NAMES[tier]} damage from {before.damage.of(tier)} to {damage.of(tier)}" for tier in changed
    )
    draft.label = f"Correct {draft.name(before)}'s damage"
    status = status_change(before, after, draft.name(after))
    draft.note(
        f"The FM corrects {draft.name(before)}'s {changes or 'damage'}: {free_change(before, after)}.{status}",
        [before.id],
        draft.public_about(before.id, f"{draft.name(before)} now has {after.free} free Discipline.{status}", None),
        kind="event" if status else "bookkeeping",
        receipt=draft.receipt(before, after),
    )


def bring_back(draft: Draft, command: BringBack) -> None:
    card = draft.card(command.who)
    if not card.out:
        draft.refuse("wrong_target", f"{card.name} is not out.", card.id)
    after = draft.change(replace(card, out=False))
    draft.label = f"Bring back {card.name}"
    warning = f" {card.name} is still {after.status}, at 0 free." if after.free == 0 else ""
    public = f"{card.name} is back in play." if draft.seen(card.id) else None
    draft.note(f"The FM brings {card.name} back into play.{warning}", [card.id], public)
