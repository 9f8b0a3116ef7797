"""Conditions and flaws as they come, change and go."""

from dataclasses import replace

from rules_core.model.cards import Card, Condition, Id, named_briefly
from rules_core.model.commands import AddCondition, EditCondition
from rules_core.model.damage import TIER_NAMES
from rules_core.model.limits import MAX_NAME
from rules_core.model.names import counted, fold
from rules_core.play.draft import Draft
from rules_core.play.hits import targets_in_play


def describe_condition(condition: Condition) -> str:
    """For the FM: kind, difficulties and what it does."""
    if not condition.harmful:
        return "1 advantage on every bid until the scene ends"
    parts = [condition.kind, f"identify {condition.difficulty}", f"remove {condition.remove_difficulty}"]
    if condition.disadvantages:
        parts.append(counted(condition.disadvantages, "disadvantage"))
    if condition.drain:
        parts.append(f"drains {condition.drain.amount} {TIER_NAMES[condition.drain.tier]} damage")
    return ", ".join(parts)


def checked_condition(draft: Draft, condition: Condition) -> Condition:
    if not 0 < len(condition.name.strip()) <= MAX_NAME:
        draft.refuse("bad_value", f"A condition needs a name of up to {MAX_NAME} letters.")
    draft.check_amount("A difficulty", condition.difficulty)
    draft.check_amount("A difficulty", condition.remove_difficulty)
    draft.check_amount("The number of disadvantages", condition.disadvantages)
    if condition.drain:
        draft.check_amount("A drain", condition.drain.amount, 1)
    return replace(condition, name=condition.name.strip(), known=condition.known or not condition.harmful)


def without_condition(card: Card, name: str) -> tuple[Condition, ...]:
    return tuple(c for c in card.conditions if fold(c.name) != fold(name))


def inflict(draft: Draft, target: Id, condition: Condition) -> None:
    condition = checked_condition(draft, condition)
    card = draft.card(target)
    draft.change(target, conditions=(*without_condition(card, condition.name), condition))
    gains = f"{card.name} gains {condition.name}" if condition.harmful else f"{card.name} is {condition.name}"
    draft.note(
        f"{gains} ({describe_condition(condition)}{'' if condition.known else '; unknown to players'}).",
        [target],
        f"{gains}." if condition.known and draft.seen(target) else None,
    )


def add_condition(draft: Draft, command: AddCondition) -> None:
    targets = targets_in_play(draft, command.targets)
    draft.label = f"Add {command.condition.name.strip()} to {named_briefly(targets)}"
    for card in targets:
        inflict(draft, card.id, command.condition)


def edit_condition(draft: Draft, command: EditCondition) -> None:
    card = draft.card(command.target)
    old = card.condition(command.name) or draft.refuse("missing", f"{card.name} no longer has {command.name}.", card.id)
    seen = draft.seen(card.id)
    if command.replacement is None:
        draft.label = f"Remove {old.name} from {card.name}"
        draft.change(card.id, conditions=without_condition(card, old.name))
        public = f"{card.name} is rid of {old.name}." if old.known and seen else None
        draft.note(f"The FM removes {old.name} from {card.name}.", [card.id], public)
        return
    new = checked_condition(draft, command.replacement)
    kept = (new if c is old else c for c in card.conditions if c is old or fold(c.name) != fold(new.name))
    draft.change(card.id, conditions=tuple(kept))
    revealed = new.known and not old.known
    verb = "Reveal" if revealed else "Change"
    draft.label = f"{verb} {new.name} on {card.name}"
    draft.note(
        f"The FM {verb.lower()}s {new.name} on {card.name} ({describe_condition(new)}).",
        [card.id],
        f"{card.name} has {new.name}." if revealed and seen else None,
    )
